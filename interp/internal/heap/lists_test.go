package heap_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/regola/regola/interp/internal/heap"
)

// Appending writes into spare room, which must never show through another list.
func TestAListNeverChanges(t *testing.T) {
	for _, unique := range []bool{false, true} {
		r, h := rand.New(rand.NewPCG(1, 1)), &heap.Heap{}
		slots, want := []int64{heap.Empty}, [][]int64{{}}
		if unique {
			h.KeepListsUnique()
		}
		for range 2000 {
			from, item := len(slots)-1-r.IntN(min(len(slots), 5)), r.Int64N(2)
			slot, err := h.Append(slots[from], item)
			require.NoError(t, err)
			slots, want = append(slots, slot), append(want, append(slices.Clone(want[from]), item))
		}
		for i, slot := range slots {
			require.True(t, slices.Equal(want[i], h.List(slot)))
			if unique {
				require.Equal(t, slot, h.NewList(want[i]))
			}
		}
	}
}
