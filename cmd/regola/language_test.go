package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
)

// TestDiagnostics pins each kind of message, in a folder that holds base.rules.
func TestDiagnostics(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(repository, "testdata", "diagnostics")
	testscript.Run(t, testscript.Params{
		Dir:           folder,
		UpdateScripts: *update,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": status},
		Setup: func(env *testscript.Env) error {
			base, err := os.ReadFile(filepath.Join(folder, "base.rules"))
			if err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(env.WorkDir, "base.rules"), base, 0o666)
		},
	})
}

// TestLanguage plays the tests that are written in the language itself.
func TestLanguage(t *testing.T) {
	t.Parallel()
	got := regola(t, repository, "test", filepath.Join("testdata", "rules"))
	assert.Zero(t, got.status, got.output())
}
