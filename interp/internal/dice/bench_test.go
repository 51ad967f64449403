package dice_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/regola/regola/interp/internal/dice"
)

// benchmarkKernel also reports the work charged, which should stay near the time taken.
func benchmarkKernel[T any](b *testing.B, kernel func(context.Context, dice.Recipe, *dice.Budget) (T, error), recipes ...string) {
	b.Helper()
	for _, text := range recipes {
		b.Run(text, func(b *testing.B) {
			r, budget := recipe(b, text), ample()
			b.ReportAllocs()
			for b.Loop() {
				*budget = *ample()
				if _, err := kernel(context.Background(), r, budget); err != nil {
					require.NoError(b, err)
				}
			}
			b.ReportMetric(float64(ample().Work-budget.Work), "work/op")
		})
	}
}

func BenchmarkTotals(b *testing.B) {
	benchmarkKernel(b, dice.Totals,
		"d20", "2d6", "2d20kh1", "4d6dl1", "3d20dl1kl1", "2d6 - d4 + 1", "2d6rr<=2min3", "4d6kh3ro1", "d6!", "5d10!", "4d6!kh3",
		"100d20", "1000d6", "100d20kh50", "100d20kl50", "10d10!!kh5", "100d20 + 100d6", "1000d6 + 1000d8", "100d100kh50",
		"40d20dh10dl10", "100d20ro20kh50", "10d10!kh5", "6d6!dl1", "100d6!", "20d{1,100,10000,1000000}", "d1000000")
}

func BenchmarkKeptFaces(b *testing.B) {
	benchmarkKernel(b, dice.KeptFaces, "2d6", "4d6kh3", "10d10", "100d20kh4", "3d6!", "5d10!", "5d10 + 3d6", "6d6kh4ro1")
}

func BenchmarkBounds(b *testing.B) {
	r := recipe(b, "4d6ro1kh3 + d8! - 2")
	for b.Loop() {
		r.Bounds()
	}
}

func BenchmarkRoll(b *testing.B) {
	r, stream := recipe(b, "4d6kh3"), dice.NewStream(1)
	var roller dice.Roller
	b.ReportAllocs()
	for b.Loop() {
		if _, err := roller.Roll(r, &stream); err != nil {
			require.NoError(b, err)
		}
	}
}
