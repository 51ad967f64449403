package interp_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/regola/regola/interp"
)

// FuzzRules holds that checking never panics, and that what passes it never panics in play, solve or sample.
func FuzzRules(f *testing.F) {
	for seed := range uint64(6) {
		text, question := generateGame(seed)
		f.Add(text, question)
	}
	f.Add(loops, "walk(ada); ada.time + until_six.misses * 1 round")
	files, err := filepath.Glob("../testdata/rules/*.rules")
	require.NoError(f, err)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(f, err)
		// Small inputs are quicker to run and to mutate, so each scenario makes one of its own.
		parts := strings.Split(string(text), "\nscenario ")
		for _, scenario := range parts[1:] {
			f.Add(parts[0]+"\nscenario "+scenario, "d6")
		}
	}
	f.Fuzz(func(t *testing.T, text, question string) {
		rules, err := loadText(text)
		if err != nil {
			require.NotEmpty(t, diagnosticsOf(t, err))
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		limits := interp.Limits{Steps: 5000, Memory: 1 << 20}
		explain := func(play *interp.Play, _ error) {
			play.Trace()
			play.Changes()
		}
		for _, scenario := range rules.Scenarios() {
			explain(scenario.Play(ctx, interp.PlayOptions{Limits: limits}))
		}
		if q, err := rules.Ask(interp.Query{Text: question}); err == nil {
			explain(q.Play(ctx, interp.PlayOptions{Limits: limits}))
			_, _ = q.Odds(ctx, interp.OddsOptions{Fractions: true, Limits: limits})
			_, _ = q.Odds(ctx, interp.OddsOptions{Method: interp.Sampled, Trials: 8, Limits: limits})
			_, _ = rules.NewGame(1).Play(ctx, question, interp.PlayOptions{Limits: limits})
		}
	})
}
