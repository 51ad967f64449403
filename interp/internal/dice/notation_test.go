package dice_test

import (
	"context"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/regola/regola/interp/internal/dice"
)

var (
	poolPattern     = regexp.MustCompile(`^(\d*)d(\d+|F|\{[^}]*\})(.*)$`)
	modifierPattern = regexp.MustCompile(`(kh|kl|dh|dl|ro|rr|!!|!|min|max)(<=|>=)?(-?\d+)?`)
)

// recipe reads the notation that Recipe.String writes.
func recipe(tb testing.TB, text string) dice.Recipe {
	tb.Helper()
	number := func(digits string) int64 {
		n, err := strconv.ParseInt(digits, 10, 64)
		require.NoError(tb, err, text)
		return n
	}
	var r dice.Recipe
	for _, term := range strings.Fields(strings.NewReplacer(" + ", " ", " - ", " -").Replace(text)) {
		unsigned, negative := strings.CutPrefix(term, "-")
		parts := poolPattern.FindStringSubmatch(unsigned)
		if parts == nil {
			r.Flat += number(term)
			continue
		}
		pool := dice.Pool{Count: 1, Negative: negative}
		if parts[1] != "" {
			pool.Count = number(parts[1])
		}
		if faces, listed := strings.CutPrefix(strings.Replace(parts[2], "F", "{-1,0,1}", 1), "{"); listed {
			for face := range strings.SplitSeq(strings.TrimSuffix(faces, "}"), ",") {
				pool.Die.Faces = append(pool.Die.Faces, number(face))
			}
			pool.Die.Sides = int64(len(pool.Die.Faces))
		} else {
			pool.Die.Sides = number(parts[2])
		}
		for _, m := range modifierPattern.FindAllStringSubmatch(parts[3], -1) {
			modifier := dice.Modifier{Effect: dice.Effect(m[1]), Test: dice.TopFace}
			if m[3] != "" {
				modifier.Test, modifier.N = dice.Test(m[2]), number(m[3])
			}
			pool.Modifiers = append(pool.Modifiers, modifier)
		}
		r.Pools = append(r.Pools, pool)
	}
	return r
}

func ample() *dice.Budget { return &dice.Budget{Work: 20e9, Bytes: 1 << 30} }

func totals(tb testing.TB, text string) *dice.Distribution {
	tb.Helper()
	d, err := dice.Totals(context.Background(), recipe(tb, text), ample())
	require.NoError(tb, err, text)
	return d
}

func fraction(weight, total *big.Int) string { return new(big.Rat).SetFrac(weight, total).RatString() }

func sum(values []int64) (total int64) {
	for _, value := range values {
		total += value
	}
	return total
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomRecipe makes a small recipe that can be rolled, with modifiers drawn from effects.
func randomRecipe(random *rand.Rand, mostDice int64, effects ...dice.Effect) dice.Recipe {
	r := dice.Recipe{Flat: random.Int64N(7) - 3}
	for pools := pick(random, 1, 1, 1, 2, 3); len(r.Pools) < pools; {
		pool := dice.Pool{Count: random.Int64N(mostDice/int64(pools) + 1), Negative: random.IntN(4) == 0}
		pool.Die.Sides = pick[int64](random, 1, 2, 2, 3, 3, 4, 4, 5)
		if random.IntN(3) == 0 {
			for range pool.Die.Sides {
				pool.Die.Faces = append(pool.Die.Faces, pick[int64](random, -2, -1, 0, 1, 1, 2, 3, 4, 6, 1000))
			}
		}
		for range random.IntN(4) {
			m := dice.Modifier{Effect: pick(random, effects...), N: pool.Die.Face(random.Int64N(pool.Die.Sides)) + pick[int64](random, 0, 0, 0, 1, -1)}
			switch m.Effect {
			case dice.AtLeast, dice.AtMost:
			case dice.RerollOnce, dice.Reroll:
				m.Test = pick(random, dice.Exactly, dice.OrLess, dice.OrMore)
			case dice.Explode, dice.Compound:
				m.Test = pick(random, dice.TopFace, dice.TopFace, dice.Exactly, dice.OrLess, dice.OrMore)
			default:
				m.N = pick(random, 1, random.Int64N(pool.Count+2), max(0, pool.Count-1))
			}
			pool.Modifiers = append(pool.Modifiers, m)
		}
		if pool.Validate() == nil {
			r.Pools = append(r.Pools, pool)
		}
	}
	return r
}
