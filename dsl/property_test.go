package dsl_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/regola/regola/dsl"
	"github.com/regola/regola/dsl/internal/lex"
	"github.com/regola/regola/dsl/internal/treetest"
	"github.com/regola/regola/dsl/syntax"
)

// checkFormat holds the formatter to its promises, and reports whether text was a file that it accepts.
func checkFormat(t *testing.T, text string) bool {
	t.Helper()
	before, err := dsl.Parse("test.rules", []byte(text))
	if err != nil {
		return false
	}
	once := formatted(t, text)
	after, err := dsl.Parse("test.rules", []byte(once))
	require.NoError(t, err, "%q became %q", text, once)
	require.Equal(t, treetest.Shape(before.Decls), treetest.Shape(after.Decls), "%q became %q", text, once)
	require.Equal(t, ink(before), ink(after), "%q became %q", text, once)
	require.Equal(t, once, formatted(t, once), "from %q", text)
	return true
}

// ink is all that is written in a file, comments included, but for blanks and what rulers and bars are made of.
func ink(file *syntax.File) string {
	return strings.Map(func(r rune) rune {
		if lex.IsBlank(r) || strings.ContainsRune("\n|-:", r) {
			return -1
		}
		return r
	}, file.Source.Text)
}

// In the grammar of generated files a capital letter stands for one of its forms, and a space for any gap or none.
func generatedForms() map[rune][]string {
	return map[rune][]string{
		'F': {"D", "D\nF", "# note\nD\n\n\nF", "D ; D"},
		'D': {
			"rule_N = X", "rule_N ( N : T = X , ) : T = X_where_N = X , N = X", `except_N "l" = X_when_X`, `amend_adjust_N "l" by_X`,
			"sheet_N { N : T = X \n N : T , N : T }", "action_N B", `after_N "l" when_X B`, `scenario "s" B`, "unit_N / N = X", "drop_N . N",
			"table_N { | a | b: text |\n|--|\n|C|C|\n# note\n|C|C| # note |\n}", "table_N {\n|a|\n|C\n|C| }",
		},
		'C': {"", "1 - 3", " 力 ", `a\|b`, "#1", "-", "{2d6}", `\ `},
		'T': {"int", "0 ..", ".. 5", "- 1 .. + 1", "list_of_T", "T_per_N", "( T )"},
		'B': {"{ }", "{ S }", "{\nS\nS ; S\n}"},
		'S': {"X", "N = X", "N [ X ] -= X", "let_N = X", "show X", "dice X , X", "if X B else B", "for_N_in X B", "outcome_N ( N : X )", "require X_else X"},
		'N': {"a", "d", "w", "show", "per", "città", "kg", "min", "rule"},
		'X': {
			"N", "N", "1", "1", "12.5", "40%", "5d10", "d20", "d6!", "d6ro<=2", "d%", "( X )d6", "2d( X )kh", "1 N", "1 / 2 N", "( X ) N",
			"X + X", "X - X", "X − X", "X / X", "X > X", "X != X", "X .. X", "X_and_X", "X_not_in X", "- X", "not X", "if X_then X_else X",
			"X . N", "X [ X ]", "N ( X , N : X )", "[ X , ]", "[ X_for_N_in X_by X ]", "{ N : X }", "{ }", `"a  {1+ 2} #"`,
		},
	}
}

func generate(out *strings.Builder, random *rand.Rand, forms map[rune][]string, form string) {
	gaps := []string{"", "", "", "", "", " ", " ", " ", " ", " ", "  ", "\t", "\u00a0"}
	for _, r := range form {
		switch choices := forms[r]; {
		case r == 'X' && out.Len() > 200:
			out.WriteString("1")
		case choices != nil:
			generate(out, random, forms, choices[random.IntN(len(choices))])
		case (r == ' ' || r == '_') && random.IntN(20) == 0:
			out.WriteString([]string{"\n", "\n\n", " # note\n", "\n# note\n"}[random.IntN(4)])
		case r == ' ':
			out.WriteString(gaps[random.IntN(len(gaps))])
		case r == '_':
			out.WriteString(" ")
		default:
			out.WriteRune(r)
		}
	}
}

func generated(seed uint64) string {
	var text strings.Builder
	generate(&text, rand.New(rand.NewPCG(seed, 0)), generatedForms(), "F")
	return text.String()
}

func TestFormatKeepsMeaningAndIsIdempotent(t *testing.T) {
	accepted := 0
	for seed := range uint64(5000) {
		if checkFormat(t, generated(seed)) {
			accepted++
		}
	}
	assert.Greater(t, accepted, 500, "too few generated files are free of faults for this test to mean much")
}

func FuzzFormat(f *testing.F) {
	f.Add(laidOut)
	f.Add("table t {|a|\n# no documentation\n|b|}; rule r = 1")
	for seed := range uint64(100) {
		f.Add(generated(seed))
	}
	f.Fuzz(func(t *testing.T, text string) { checkFormat(t, text) })
}
