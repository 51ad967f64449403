package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/regola/regola/dsl/internal/treetest"
	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/dsl/syntax"
)

func parse(text string) *syntax.File { return syntax.Parse(new(source.Set).Add("test.rules", text)) }

func parseClean(t *testing.T, text string) *syntax.File {
	t.Helper()
	file := parse(text)
	require.Empty(t, file.Errors, text)
	return file
}

func first[T syntax.Decl](t *testing.T, text string) T {
	t.Helper()
	decl, ok := parseClean(t, text).Decls[0].(T)
	require.True(t, ok, text)
	return decl
}

func formula(t *testing.T, text string) syntax.Expr {
	t.Helper()
	return first[*syntax.Rule](t, "rule r = "+text).Value
}

func typeNames[T any](nodes []T) string {
	var names []string
	for _, node := range nodes {
		names = append(names, strings.TrimPrefix(fmt.Sprintf("%T", node), "*syntax."))
	}
	return strings.Join(names, " ")
}

func TestPrecedence(t *testing.T) {
	for bare, bracketed := range map[string]string{
		"if a then b else c or d":    "if a then b else (c or d)",
		"a or b and not c == d":      "a or (b and (not (c == d)))",
		"a not in 1..n + 1":          "a not in (1..(n + 1))",
		"a is not b and c":           "(a is not b) and c",
		"a - b - c":                  "(a - b) - c",
		"[a] + 2 * n of b":           "[a] + ((2 * n) of b)",
		"-a.b[1] * c / d":            "((-((a.b)[1])) * c) / d",
		"1/2 kg":                     "(1/2) kg",
		"a / 2 kg":                   "a / (2 kg)",
		"2 * 1d6 rounds":             "2 * ((1d6) rounds)",
		"1 + if a then 2 else 3 + 4": "1 + (if a then 2 else (3 + 4))",
		"a AND b ≥ 010":              "a and (b >= 10)",
		"40%":                        "0.4",
		"d%":                         "d100",
		"3W6KH2":                     "(3)d(6)kh2",
		"4dF":                        "4d{-1, 0, +1}",
		"x [1]":                      "x[1]",
		"f(a, b: [1,\n2,],\n)":       "f(a, b: [1, 2])",
	} {
		assert.Equal(t, treetest.Shape(formula(t, bracketed)), treetest.Shape(formula(t, bare)), bare)
	}
	assert.NotEqual(t, treetest.Shape(formula(t, "a - b - c")), treetest.Shape(formula(t, "a - (b - c)")))
}

func TestDiceAndText(t *testing.T) {
	dice, ok := formula(t, "4d6ro<=2!kh3").(*syntax.Dice)
	require.True(t, ok)
	assert.Equal(t, []syntax.DiceModifier{
		{Name: "ro", Test: "<=", Number: new(int64(2))}, {Name: "!"}, {Name: "kh", Number: new(int64(3))},
	}, dice.Modifiers)

	text, ok := formula(t, `"{who} says \"{{{2d6}}}\""`).(*syntax.Text)
	require.True(t, ok)
	assert.Equal(t, []string{"", ` says "{`, `}"`}, text.Parts)
	assert.Equal(t, "Ident Dice", typeNames(text.Fills))
}

func TestEveryDeclaration(t *testing.T) {
	lines := []string{
		`use "nos"`,
		`unit round / rounds = 6 s`,
		`amend table t { | name | }`,
		`sheet s { a: 0.. = 1, b: list of int per t }`,
		`group g = 4 of goblin`,
		`rule r(a: int = 1,): -1..1 = b where b = a, c: dice = d6`,
		`AMEND Except r "x" = previous when a where b = 1`,
		`action act(who: s) { }`,
		`after act "y" when result is done { }`,
		`drop t.orc`,
		`scenario "z" { }`,
	}
	file := parseClean(t, strings.Join(lines, "\n"))
	require.Equal(t, "Use Unit Table Sheet Character Rule Clause Action Hook Drop Scenario", typeNames(file.Decls))
	for i, decl := range file.Decls {
		assert.Equal(t, lines[i], file.Source.Slice(decl.Span()))
		assert.Equal(t, i == 2 || i == 6, decl.Head().Amend)
	}
}

func TestParametersHaveSpans(t *testing.T) {
	file := parseClean(t, "rule r(a, b: list of int, c: int = 1 + 2) = 1")
	rule, _ := file.Decls[0].(*syntax.Rule)
	for i, want := range []string{"a", "b: list of int", "c: int = 1 + 2"} {
		assert.Equal(t, want, file.Source.Slice(rule.Params[i].At))
	}
}

func TestStatements(t *testing.T) {
	for text, want := range map[string]string{
		`let a = 1; a += 2; say "x"; outcome of r; require a else "b"`:  "Let Simple Say Outcome Require",
		"dice 1,\n2\nexpect a\nshow [1]":                                "Queue Expect Show",
		"if a { }\nelse if b { } else { }\nfor x in y { }; while a { }": "If For While",
		"if a then b else c":                                            "Simple",
		"show = 1; show[1] = 2; dice.x -= 1; FOR = 3":                   "Simple Simple Simple Simple",
		"group not in foes; action == a":                                "Simple Simple",
	} {
		block, errs := syntax.ParseStatements(new(source.Set).Add("question", text))
		require.Empty(t, errs, text)
		assert.Equal(t, want, typeNames(block.Stmts))
	}
	_, errs := syntax.ParseStatements(new(source.Set).Add("question", "rule a = 1"))
	require.Len(t, errs, 1)
	assert.Equal(t, "a declaration cannot stand in a question", errs[0].Message)
}

func TestABraceMayStartTheNextLine(t *testing.T) {
	assert.Len(t, first[*syntax.Sheet](t, "sheet s\n{\n  a: 0..\n  where: text\n}").Body.List, 2)
	assert.Len(t, first[*syntax.Action](t, "action a\n{\n  b\n  c\n}").Body.Stmts, 2)
}

func TestTables(t *testing.T) {
	grid := first[*syntax.Table](t, `table t {
  | d6 | event: text | # the header
  |:--:|-------------| # a ruler
  | a / b | #1 \| {2d6} |
  | -  | 2 m
}`).Grid
	require.Len(t, grid.Rows, 2)
	assert.Equal(t, "d6", grid.Columns[0].Name.Text)
	assert.Equal(t, "text", grid.Columns[1].Type.Name.Key)

	names, err := grid.Rows[0].Cells[0].Names()
	require.Nil(t, err)
	assert.Equal(t, []string{"a", "b"}, []string{names[0].Key, names[1].Key})
	prose, err := grid.Rows[0].Cells[1].Prose()
	require.Nil(t, err)
	assert.Equal(t, treetest.Shape(formula(t, `"#1 | {2d6}"`)), treetest.Shape(prose))
	value, err := grid.Rows[1].Cells[1].Formula()
	require.Nil(t, err)
	assert.Equal(t, treetest.Shape(formula(t, "2 m")), treetest.Shape(value))
}

func TestDocumentation(t *testing.T) {
	file := parseClean(t, "# The file.\n\n# One,\n#two.\nrule a = 1; rule b = 2 # not b's\nsheet s {\n  # A field.\n  f: int\n}\n# Apart.\n\nrule c = 3")
	assert.Equal(t, "The file.", file.Intro)
	var docs []string
	for _, decl := range file.Decls {
		docs = append(docs, decl.Head().Doc)
	}
	assert.Equal(t, []string{"One,\ntwo.", "", "", ""}, docs)
	sheet, ok := file.Decls[2].(*syntax.Sheet)
	require.True(t, ok)
	assert.Equal(t, "A field.", sheet.Body.List[0].Doc)
	assert.Len(t, file.Comments, 6)
}
