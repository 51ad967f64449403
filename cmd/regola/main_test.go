package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/regola/regola/rulesets"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const repository = "../.."

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"regola": main}) }

// TestCommands runs the transcripts in testdata/commands, each in a folder that holds a copy of rulesets.
func TestCommands(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join(repository, "testdata", "commands"),
		UpdateScripts: *update,
		Setup:         func(env *testscript.Env) error { return copyRulesets(env.WorkDir) },
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": status},
	})
}

func copyRulesets(folder string) error {
	return os.CopyFS(filepath.Join(folder, "rulesets"), rulesets.FS)
}

// status is the script command `status N regola ARGUMENTS…`, which requires that exit status.
func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N COMMAND…")
	}
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
