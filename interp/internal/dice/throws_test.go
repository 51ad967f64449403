package dice_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/regola/regola/interp/internal/dice"
)

func reachesTotal(t *testing.T, r dice.Recipe, total int64) {
	t.Helper()
	throws, ok := dice.ThrowsForTotal(r, total)
	require.True(t, ok, "%s makes %d", r, total)
	require.Equal(t, total, sum(rollWith(t, r, throws))+r.Flat, "%s", r)
}

func reachesFaces(t *testing.T, r dice.Recipe, kept []int64) {
	t.Helper()
	throws, ok := dice.ThrowsForFaces(r, kept)
	require.True(t, ok, "%s keeps %v", r, kept)
	require.Equal(t, descending(kept), rollWith(t, r, throws), "%s", r)
}

// reachesEverything tries about 40 totals and 40 hands, spread over all there are, and the totals next to them.
func reachesEverything(t *testing.T, r dice.Recipe, hands *dice.Hands) {
	t.Helper()
	d, err := dice.Totals(context.Background(), r, ample())
	require.NoError(t, err)
	for i := len(d.Values) - 1; i >= 0; i -= 1 + len(d.Values)/40 {
		reachesTotal(t, r, d.Values[i])
		if !slices.Contains(d.Values, d.Values[i]+1) {
			_, ok := dice.ThrowsForTotal(r, d.Values[i]+1)
			require.False(t, ok, "%s cannot make %d", r, d.Values[i]+1)
		}
	}
	for i := 0; i < hands.Len(); i += 1 + hands.Len()/40 {
		kept, _ := hands.At(i)
		reachesFaces(t, r, kept)
	}
}

func TestThrowsForChainsThatAddNoDice(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for checked := 0; checked < 200; {
		r := randomRecipe(random, 6, append([]dice.Effect{dice.Compound}, steadyEffects...)...)
		if hands, err := dice.KeptFaces(context.Background(), r, &dice.Budget{Work: 1e6, Bytes: 1 << 30}); err == nil {
			reachesEverything(t, r, hands)
			checked++
		}
	}
}

func TestThrowsForExplosions(t *testing.T) {
	for _, text := range []string{
		"d6!", "2d6!", "d4!>=3", "d1!", "d6! - d4 + 2", "d4! + d6!", "4d6!kh3", "3d4!kl2", "2d4!dl1", "d6!dl2", "2d4!dh1", "3d4!>=3kh2",
		"3d6kh2!", "2d6ro1!", "2d4min2!", "d6!min2", "d6!max5", "2d3!kh2ro1", "dF!", "2d4!1",
	} {
		t.Run(text, func(t *testing.T) {
			r := recipe(t, text)
			hands, err := dice.KeptFaces(context.Background(), r, ample())
			require.NoError(t, err)
			reachesEverything(t, r, hands)
		})
	}
}

func TestThrowsForLargePools(t *testing.T) {
	for text, total := range map[string]int64{
		"d1000000000": 123_456_789, "100000d1000": 77_777_777, "100d20kh50": 800, "10d10!!kh5": 333, "50d6!": 4321,
		"100000d{0,10}": 4560, "1000d{1,10,100} - 2d6": 50_000, "30d{1,10,100,1000,10000}": 66_666,
	} {
		reachesTotal(t, recipe(t, text), total)
	}
	for _, text := range []string{"1000d6", "20d10 + 20d8 + 20d6 - 20d4", "100d10!", "100d6!kh10", "30d10! + 5d6"} {
		r, stream := recipe(t, text), dice.NewStream(1)
		kept, err := new(dice.Roller).Roll(r, &stream)
		require.NoError(t, err)
		reachesFaces(t, r, kept)
	}
}

func TestThrowsAreTheShortestForSimpleRolls(t *testing.T) {
	throws, _ := dice.ThrowsForTotal(recipe(t, "d6! + 1"), 15)
	assert.Equal(t, []int64{6, 6, 2}, throws)
	throws, _ = dice.ThrowsForTotal(recipe(t, "d6ro1"), 4)
	assert.Equal(t, []int64{4}, throws)
}

func TestNoThrowsForWhatCannotBeRolled(t *testing.T) {
	for text, total := range map[string]int64{"d6!": 6, "2d6": 1, "d6rr3": 3, "5": 4, "d6rr<=6": 1, "d20": -1 << 63} {
		_, ok := dice.ThrowsForTotal(recipe(t, text), total)
		assert.False(t, ok, text)
	}
	for text, kept := range map[string][]int64{"d6!": {6}, "2d6": {3}, "d6 + d8": {7, 8}, "-d4": {1}, "5": {5}, "2d6!kh1": {3, 3}} {
		_, ok := dice.ThrowsForFaces(recipe(t, text), kept)
		assert.False(t, ok, text)
	}
}
