package interp_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/regola/regola/interp"
)

// withinMemory caps all that run allocates, which bounds both its peak and its work.
func withinMemory(t *testing.T, run func()) {
	t.Helper()
	const most = 1 << 30
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	t.Logf("allocated %d MB", (after.TotalAlloc-before.TotalAlloc)>>20)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(most))
}

func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(format))
	}
	return text.String()
}

func TestInputPastALimitIsRefused(t *testing.T) {
	const hero = "sheet hero { n: int = 0 }\ncharacter aria = hero()\n"
	repeat := strings.Repeat
	for _, c := range []struct{ name, rules, question, want string }{
		{"file size", repeat("# padding\n", 430_000), "1", "4 MB"},
		{"brackets", "rule a = " + repeat("(", 100_000) + "1" + repeat(")", 100_000), "a", "100 deep"},
		{"blocks", "action a {" + repeat("if true {\n", 1000) + repeat("}", 1001), "a", "100 deep"},
		{"signs", "rule a = " + repeat("- ", 100_000) + "1", "a", "100 deep"},
		{"types", "rule a: " + repeat("list of ", 100_000) + "int = []", "a", "100 deep"},
		{"chain of operators", "rule a = 1" + repeat(" + 1", 500_000), "a", "20,000 operators"},
		{"chain of inferred rules", numbered(20_000, "rule r# = r@\n") + "rule r20000 = 1", "r0", "take their types from one another"},
		{"errors shown", numbered(5000, "rule r# = nothing#\n"), "1", "more are not shown"},
		{"rows", "table t {\n| roll |\n" + numbered(100_001, "|#|\n") + "}", "1", "100,000 rows"},
		{"columns", "table t {\n|" + numbered(257, " c# |") + "\n}", "1", "256 columns"},
		{"dice in a roll", "", "let n = 100001; (n)d6", "100,000"},
		{"dice that double", "", "let x: dice = d6; while true { x = x + x }", "100,000"},
		{"sides", "", "let n = 1000000001; d(n)", "1,000,000,000"},
		{"rerolls", "", "d1000000000rr>=2", "5,000,000 dice"},
		{"range", "", "1..1000001", "1,000,000 items"},
		{"repetition", "", "1000001 of 1", "0..1000000"},
		{"list that doubles", "", "let x = [1]; while true { x = x + x }", "1,000,000 items"},
		{"nested lists that double", "", "let x0 = [1, 1]; " + numbered(60, "let x@ = [x#, x#]; ") + "x60", "too large to show"},
		{"text that doubles", "", `let x = "ab"; while true { x = "{x}{x}" }`, "1 MB"},
		{"characters", hero, "10001 of hero()", "10,000 characters"},
		{"fraction that squares", "", "let x = 2/3; while true { x = x * x }", "4,096 bits"},
		{"whole number that squares", "", "let x = 3; while true { x = x * x }", "too large"},
		{"rule that calls itself", "rule a(n: int): int = a(n + 1)", "a(0)", "1,000 deep"},
		{"table that rolls itself", "table t {\n| roll | event: text |\n| 1..6 | {t[d6].event} |\n}", "t[d6].event", "1,000 deep"},
		{"default that makes its like", "sheet s { pet: s = s() }", "s()", "1,000 deep"},
		{"hooks that call each other", "action a { }\naction b { }\nafter a \"b\" { b }\nbefore b \"a\" { a }", "a", "1,000 deep"},
		{"rules that branch", numbered(60, "rule r#: int = r@ + r@\n") + "rule r60 = 0", "r0", "limit of steps"},
		{"endless loop", hero, "while true { aria.n += d2; say \"again\" }", "limit of steps"},
		{"endless copying", "", "let x = 1..500000; while true { x[1] += 1 }", "limit of steps"},
		{"trials", "", "chance(d6 > 3, trials: 1000000001)", "1,000,000,000"},
	} {
		t.Run(c.name, func(t *testing.T) {
			withinMemory(t, func() {
				rules, err := loadText(c.rules)
				if err == nil {
					_, err = rules.Eval(t.Context(), c.question, interp.PlayOptions{})
				}
				assert.Contains(t, diagnosticsOf(t, err).Error(), c.want)
			})
		})
	}
}

func TestTooManyFilesAreRefused(t *testing.T) {
	files := map[string]string{"f1001.rules": ""}
	for i := range 1001 {
		files[fmt.Sprintf("f%d.rules", i)] = fmt.Sprintf(`use "./f%d.rules"`, i+1)
	}
	_, err := interp.Load(interp.Config{Rules: []string{"f0.rules"}, ReadFile: inMemory(files)})
	require.ErrorContains(t, err, "1,000 files")
}

func TestInputWithinTheLimitsPlays(t *testing.T) {
	for _, c := range []struct{ rules, question, want string }{
		{"rule a(n: int): int = if n == 0 then 0 else 1 + a(n - 1)\nexcept a \"same\" = previous", "a(999)", "999"},
		{"rule a(n: int) = n" + strings.Repeat(" + n", 10_000), "a(1)", "10001"},
		{"table t {\n| roll | n |\n" + numbered(100_000, "|#|@|\n") + "}", "t[99999].n", "100000"},
		{"", "count(faces(100000d6))", "100000"},
		{"", "let x: list of int = []; for i in 1..1000000 { x += i }; sum(x)", "500000500000"},
		{"sheet s { }", "count(10000 of s())", "10000"},
	} {
		withinMemory(t, func() {
			play, err := ask(t, c.rules, c.question).Play(t.Context(), interp.PlayOptions{})
			require.NoError(t, err)
			assert.Equal(t, c.want, play.Value.String())
		})
	}
}

func TestALongExplanationIsCutButTheResultIsWhole(t *testing.T) {
	play, err := ask(t, "", "let n = 0; while n < 200000 { n += 1 }; n").Play(t.Context(), interp.PlayOptions{})
	require.NoError(t, err)
	assert.True(t, play.Truncated)
	assert.Len(t, play.Trace(), 100_000)
	assert.Equal(t, "200000", play.Value.String())
}

func TestASolveStopsAtItsMemory(t *testing.T) {
	withinMemory(t, func() {
		q := ask(t, "", "let height = 0; while height < 3 { height += d3 - 2 }; height")
		_, err := q.Odds(t.Context(), interp.OddsOptions{Method: interp.Exact, Limits: interp.Limits{Memory: 16 << 20}})
		require.ErrorContains(t, err, "multiplied most by height")
	})
}
