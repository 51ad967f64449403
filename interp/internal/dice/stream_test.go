package dice_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/regola/regola/interp/internal/dice"
)

// splitMix is SplitMix64 in its usual form, with a state that moves.
type splitMix uint64

func (s *splitMix) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z ^= z >> 30
	z *= 0xbf58476d1ce4e5b9
	z ^= z >> 27
	z *= 0x94d049bb133111eb
	return z ^ (z >> 31)
}

func TestStreamIsSplitMixWithLemiresReduction(t *testing.T) {
	reference := splitMix(1234567)
	require.Equal(t, []uint64{6457827717110365317, 3203168211198807973}, []uint64{reference.next(), reference.next()})

	for _, sides := range []int64{1, 6, 20, dice.MaxSides, 3 << 61} { // the last rejects a quarter of all numbers
		seeder := splitMix(sides)
		numbers, stream, drawn := splitMix(seeder.next()), dice.NewStream(uint64(sides)), uint64(0)
		span := new(big.Int).Lsh(big.NewInt(1), 64)
		surplus := new(big.Int).Mod(span, big.NewInt(sides))
		for range 200 {
			drawn++
			scaled := new(big.Int).SetUint64(numbers.next())
			if index, rest := scaled.QuoRem(scaled.Mul(scaled, big.NewInt(sides)), span, new(big.Int)); rest.Cmp(surplus) >= 0 {
				require.Equal(t, index.Int64(), stream.Index(sides))
				require.Equal(t, drawn, stream.Position)
			}
		}
	}
}

// These figures hold in every release. They come from a separate implementation.
func TestSeedsKeepTheirDice(t *testing.T) {
	for seed, want := range map[uint64][]int64{
		0:  {14, 15, 8, 14, 16, 3, 16, 6, 8, 12},
		1:  {8, 19, 1, 16, 5, 16, 13, 5, 4, 5},
		42: {7, 20, 10, 2, 14, 2, 4, 15, 3, 15},
	} {
		stream := dice.NewStream(seed)
		faces, err := new(dice.Roller).Roll(recipe(t, "10d20"), &stream)
		require.NoError(t, err)
		assert.Equal(t, want, faces)
	}
	assert.Equal(t, []uint64{42, 6343482661322, 308742911727959}, []uint64{dice.TrialSeed(42, 0), dice.TrialSeed(42, 1), dice.TrialSeed(42, 2)})
}

func TestAStreamResumesFromItsPosition(t *testing.T) {
	played, resumed := dice.NewStream(9), dice.NewStream(9)
	for range 5 {
		played.Index(6)
	}
	resumed.Position = played.Position
	assert.Equal(t, played.Index(dice.MaxSides), resumed.Index(dice.MaxSides))
}
