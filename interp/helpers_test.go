package interp_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/interp"
)

// inMemory reads files from a map.
func inMemory(files map[string]string) func(string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		if text, ok := files[name]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}
}

func loadText(text string) (*interp.Rules, error) {
	return interp.Load(interp.Config{Files: []string{"test.rules"}, ReadFile: inMemory(map[string]string{"test.rules": text})})
}

func ask(tb testing.TB, text, question string) *interp.Question {
	tb.Helper()
	rules, err := loadText(text)
	require.NoError(tb, err)
	q, err := rules.Ask(interp.Query{Text: question})
	require.NoError(tb, err)
	return q
}

func diagnosticsOf(tb testing.TB, err error) source.Diagnostics {
	tb.Helper()
	var diagnostics source.Diagnostics
	require.ErrorAs(tb, err, &diagnostics)
	return diagnostics
}
