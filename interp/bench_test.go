package interp_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/regola/regola/interp"
)

const (
	twoGods    = "fight(2 of god(level: 3), [npc(hit_dice: 4), npc(hit_dice: 2), npc(hit_dice: 1)])"
	threeGods  = "fight(3 of god(level: 3), [npc(hit_dice: n) for n in [4, 2, 1, 1]])"
	largeFight = "fight(4 of god(level: 3), [npc(hit_dice: n) for n in [6, 4, 3, 2, 1, 1]])"
	duelRules  = "../testdata/rules/duel.rules"
)

func askOf(tb testing.TB, ruleset, question string) *interp.Question {
	tb.Helper()
	rules, err := interp.Load(interp.Config{Rules: []string{ruleset}, Library: os.DirFS("../rulesets")})
	require.NoError(tb, err)
	q, err := rules.Ask(interp.Query{Text: question})
	require.NoError(tb, err)
	return q
}

func BenchmarkLoadAndPlay(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		_, err := askOf(b, "godbound", "attack(god(level: 3), npc())").Play(b.Context(), interp.PlayOptions{})
		require.NoError(b, err)
	}
}

func BenchmarkSample(b *testing.B) {
	for name, q := range map[string]*interp.Question{"duel": askOf(b, duelRules, "duel(30, 30) is victory"), "fight": askOf(b, "godbound", largeFight)} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			_, err := q.Odds(b.Context(), interp.OddsOptions{Method: interp.Sampled, Trials: int64(b.N)})
			require.NoError(b, err)
		})
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, work := range []struct {
		name, rules, question string
		fractions             bool
	}{
		{"duel", duelRules, "duel(60, 60) is victory", true},
		{"pool", "godbound", "attack(npc(damage: 10d10 + 2), god(level: 10)).damage", false},
		{"two gods", "godbound", twoGods, false},
		{"rounds", "godbound", twoGods + ".rounds", false},
		{"three gods", "godbound", threeGods, false},
	} {
		b.Run(work.name, func(b *testing.B) {
			q := askOf(b, work.rules, work.question)
			for b.Loop() {
				odds, err := q.Odds(b.Context(), interp.OddsOptions{Method: interp.Exact, Fractions: work.fractions})
				require.NoError(b, err)
				b.ReportMetric(float64(odds.States), "states")
			}
		})
	}
}
