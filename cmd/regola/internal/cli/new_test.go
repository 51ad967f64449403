package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestStartersPassWithTheirExamplesOnOrOff(t *testing.T) {
	for _, from := range [][]string{nil, {"--from", "nos"}, {"--from", "godbound/bestiary"}, {"--from", "house/encounters"}} {
		name := filepath.Join(t.TempDir(), "a.rules")
		require.Zero(t, runCommand(t, append([]string{"new", name}, from...)...).status)
		assert.Equal(t, commandResult{}, runCommand(t, "fmt", "--check", name), from)
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		for _, text := range []string{string(text), strings.ReplaceAll(string(text), "\n#   ", "\n   ")} {
			require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
			got := runCommand(t, "test", name)
			assert.Zero(t, got.status, got.stdout)
			assert.Empty(t, got.stderr)
		}
	}
}

func TestCopyPlaysAsTheOriginalDoes(t *testing.T) {
	plays := map[string]string{
		"nos":           "take_time(adventurer(load: 30 kg), athletics, str, hard, time: 1 hour)",
		"house/two_d10": "check(adventurer(), athletics, str, hard)",
		"godbound":      "fight([god(level: 2), god(weapon: heavy)], 4 of npc(hit_dice: 2))",
	}
	for ruleset, play := range plays {
		name := filepath.Join(t.TempDir(), "copy.rules")
		require.Zero(t, runCommand(t, "new", name, "--from", ruleset, "--copy").status)
		want := runCommand(t, "eval", "-r", ruleset, play, "--seed", "5")
		require.Zero(t, want.status, want.stderr)
		assert.Equal(t, want, runCommand(t, "eval", "-r", name, play, "--seed", "5"))
	}
}
