package num_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/regola/regola/interp/internal/num"
)

// nearAnEdge favours the sizes at which a fraction stops fitting its slot, or a whole number overflows.
func nearAnEdge(r *rand.Rand) int64 {
	edges := []int64{3, 1000, 1 << 16, math.MaxInt32, 1 << 32, 3_037_000_500, math.MaxInt64 - 3}
	return (edges[r.IntN(len(edges))] + r.Int64N(7) - 3) * (2*r.Int64N(2) - 1)
}

func TestWholeNumbersNeverWrap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		a, b := nearAnEdge(r), nearAnEdge(r)
		check := func(want *big.Int, got int64, ok bool) {
			if require.Equal(t, want.BitLen() < 64, ok, "%d and %d", a, b); ok {
				require.Equal(t, want.Int64(), got)
			}
		}
		sum, ok := num.Add(a, b)
		check(new(big.Int).Add(big.NewInt(a), big.NewInt(b)), sum, ok)
		product, ok := num.Mul(a, b)
		check(new(big.Int).Mul(big.NewInt(a), big.NewInt(b)), product, ok)
	}
}

func TestFractionsAreExactAndEqualOnesShareASlot(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var f num.Fractions
	for range 5000 {
		x, y := big.NewRat(nearAnEdge(r), nearAnEdge(r)|1), big.NewRat(nearAnEdge(r)|1, nearAnEdge(r)|1)
		a, b := f.Slot(x), f.Slot(y)
		check := func(want *big.Rat, operation func(a, b int64) (int64, error)) {
			got, err := operation(a, b)
			require.NoError(t, err)
			require.Equal(t, f.Slot(want), got, "%s and %s", x, y)
		}
		check(new(big.Rat).Add(x, y), f.Add)
		check(new(big.Rat).Mul(x, y), f.Mul)
		check(new(big.Rat).Quo(x, y), f.Div)
		require.Equal(t, f.Slot(new(big.Rat).Neg(x)), f.Neg(a))
		require.Equal(t, x.Cmp(y), f.Compare(a, b))
		floor, err := f.Floor(a)
		require.NoError(t, err)
		require.Equal(t, num.Floor(x).Int64(), floor)
	}
}
