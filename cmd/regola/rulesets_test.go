package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/regola/regola/rulesets"
)

// shippedFiles gives the built-in files that hold a text.
func shippedFiles(t *testing.T, pattern, text string) (names []string) {
	t.Helper()
	files, err := fs.Glob(rulesets.FS, pattern)
	require.NoError(t, err)
	for _, file := range files {
		data, err := rulesets.FS.ReadFile(file)
		require.NoError(t, err)
		if strings.Contains(string(data), text) {
			names = append(names, strings.TrimSuffix(file, ".rules"))
		}
	}
	require.NotEmpty(t, names)
	return names
}

// TestTranscripts plays every shipped scenario, each of whose expects must hold, and pins what run tells of it.
func TestTranscripts(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(repository, "testdata", "transcripts")
	var goldens []string
	for _, name := range append(shippedFiles(t, "*/scenarios/*", ""), shippedFiles(t, "*/*.rules", "\nscenario ")...) {
		golden := filepath.Join(folder, strings.Replace(name, "/scenarios", "", 1)+".golden")
		goldens = append(goldens, golden)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := regola(t, ".", "run", name, "--seed", "1")
			require.Empty(t, got.stderr)
			require.Zero(t, got.status, got.stdout)
			if *update {
				require.NoError(t, os.MkdirAll(filepath.Dir(golden), 0o777))
				require.NoError(t, os.WriteFile(golden, []byte(got.stdout), 0o666))
			}
			want, err := os.ReadFile(golden)
			require.NoError(t, err, "go test ./cmd/regola -run Transcripts -update writes it")
			assert.Equal(t, string(want), got.stdout)
		})
	}
	found, err := filepath.Glob(filepath.Join(folder, "*", "*"))
	require.NoError(t, err)
	assert.Subset(t, goldens, found, "a golden file has outlived its scenarios")
}

func TestScenariosReachEveryPartOfTheRulesets(t *testing.T) {
	t.Parallel()
	for _, ruleset := range []string{"nos", "godbound"} {
		got := regola(t, ".", "test", ruleset, "--require-cover")
		assert.Zero(t, got.status, got.output())
		assert.Contains(t, got.stdout, "reach every part")
	}
}

func TestHouseRulesOfOneGameWorkTogether(t *testing.T) {
	t.Parallel()
	plays := map[string]string{
		"nos":      "check(adventurer(), athletics, str, common) is refused",
		"godbound": "fight([god(level: 2), god(weapon: ranged)], 3 of npc(hit_dice: 2)) is refused",
	}
	for game, play := range plays {
		args := []string{"eval", play, "--seed", "1", "--times", "20", "-r", "house/encounters"}
		for _, name := range shippedFiles(t, "house/*", `use "`+game+`"`) {
			args = append(args, "-r", name)
		}
		got := regola(t, ".", args...)
		assert.Empty(t, got.stderr, game)
		assert.Equal(t, 20, strings.Count(got.stdout, "\nfalse\n"), game)
	}
}

// The folder itself is read, so that a file which the embed patterns miss is noticed too.
func TestShippedFilesAreBuiltInSoundAndLaidOut(t *testing.T) {
	t.Parallel()
	folder := os.DirFS(filepath.Join(repository, "rulesets"))
	require.NoError(t, fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(name, ".rules") {
			_, err = fs.Stat(rulesets.FS, name)
		}
		return err
	}))
	assert.Empty(t, regola(t, repository, "check", "rulesets").stderr)
	assert.Equal(t, result{}, regola(t, repository, "fmt", "--check", "rulesets"))
}
