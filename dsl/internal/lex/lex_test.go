package lex

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// spell gives the tokens of text with spaces between. Dice are marked, and a closing line end is ¶.
func spell(text string) string {
	tokens, _ := Scan(text, 1)
	var words []string
	for _, t := range tokens[:len(tokens)-1] {
		switch t.Kind {
		case Break:
			words = append(words, "¶")
		case Dice, DiceHead, DiceTail:
			words = append(words, "<"+t.Value+">")
		case Bad:
			words = append(words, "BAD")
		default:
			words = append(words, t.Value)
		}
	}
	return strings.Join(words, " ")
}

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"12.5kg 40% 1..10 0..":          "12.5 kg 40% 1 .. 10 0 ..",
		"d20 3D6 2W6 d% 4dF d{1,1,2}":   "<d20> <3D6> <2W6> <d%> <4dF> <d{1,1,2}>",
		"4d6kh3 d6ro<=2rr1 d6!>=5 d8!!": "<4d6kh3> <d6ro<=2rr1> <d6!>=5> <d8!!>",
		"(level)d6 2d(sides)kh":         "( level ) <d6> <2d> ( sides ) <kh>",
		"d20_bonus dfoo d w dex 3days":  "d20_bonus dfoo d w dex 3 days",
		"d20>=15 1d20<3 5d10 > 7":       "<d20> >= 15 <1d20> < 3 <5d10> > 7",
		"d(2d(4))>3":                    "<d> ( <2d> ( 4 ) <> ) <> > 3",
		"d6 != 5":                       "<d6> != 5",
		"a − b – c × d ÷ e ≥ f ≤ g ≠ h": "a - b - c * d / e >= f <= g != h",
		"a\u00a0−= 1…3\u200b":           "a -= 1 .. 3",
		"città citta\u0300 力":           "città citta\u0300 力",
		`"a {b + "c"} {{d}} \"e\" #"`:   `" a  { b + " c " }  {d} "e" # "`,
		`“curly” "a “b” c"`:             `“ curly ” " a “b” c "`,
		"a # b\n# c\n\nd; e":            "a ¶ d ¶ e",
		"{\n| a | # b\n| c | }":         "{ ¶ | a | # b ¶ | c | }",
		"{ | a \\| }":                   "{ | a \\| }",
	} {
		assert.Equal(t, want, spell(text))
	}
}

func TestWhereALineEndClosesAStatement(t *testing.T) {
	for _, text := range []string{
		"(a\nb)", "[a\nb]", "{a: 1\n, b: 2}", "{\n# why\na: 1\n}",
		"a +\nb", "a -\nb", "a *\nb", "a ==\nb", "a and\nb", "a OR\nb", "a in\nb", "4 of\nb", "a is not\nb",
		"a,\nb", "a =\nb", "a by\nb", "a then\nb", "a else\nb", "a when\nb", "a where\nb",
		"a\nwhen b", "a\nwhere b", "a\nthen b", "a\nelse b", "a\nand b", "a\nor b", "a\n+ b", "a # why\n\n# more\n  + b",
	} {
		assert.NotContains(t, spell(text), "¶", "%q goes on", text)
	}
	for _, text := range []string{
		"a\nb", "0..\nb", "a\n- b", "a\n(b)", "a\n[b]", "a\nandrew", "a.by\nb", "FOR\nb", "a\nwhere: text",
		"{ a\nb }", "sheet s { a: int\nb: int }", "f(a\nrule b = 1", "a +\nlet b = 1",
	} {
		assert.Equal(t, 1, strings.Count(spell(text), "¶"), "%q is two lines", text)
	}
}

func TestAmbiguousDiceOfferTheirSpellings(t *testing.T) {
	for text, spellings := range map[string][]string{
		"4d6k3":      {"4d6kh3", "4d6kl3"},
		"4d6d1":      {"4d6dl1", "4d6dh1"},
		"d6r1":       {"d6ro1", "d6rr1"},
		"d6x":        {"d6!", "d6!!"},
		"d6cs":       {"count([f for f in faces(d6) if f >= 5])"},
		"d6!>5":      {"d6!>=5", "d6! > 5"},
		"d66":        {"d6 * 10 + d6", "d(66)"},
		"d6!=5":      {"d6 != 5", "d6!5"},
		"5d10>7":     {"5d10 > 7", "faces(5d10) if f > 7"},
		"5d10≥7":     {"5d10 >= 7"},
		"5d10=7":     {"5d10 == 7"},
		"2d(n)>7":    {"2d(n) > 7"},
		"2d(d(n))>7": {"2d(d(n)) > 7"},
		"(n)d10>7":   {"(…)d10 > 7"},
		"(n)d(m)>7":  {"(…)d(m) > 7"},
	} {
		tokens, _ := Scan(text, 1)
		last := tokens[len(tokens)-2]
		require.Equal(t, Bad, last.Kind, text)
		cause, fix, _ := strings.Cut(last.Value, "\n")
		assert.Contains(t, cause, "is read in different ways")
		for _, spelling := range spellings {
			assert.Contains(t, fix, spelling, text)
		}
	}
}

func TestFold(t *testing.T) {
	assert.Equal(t, "dex", Fold("DEX"))
	assert.Equal(t, "città", Fold("CITTA\u0300"))
}

func TestSplitRow(t *testing.T) {
	const wales = "🏴\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F"
	for _, c := range []struct {
		row     string
		width   int
		cells   []string
		comment string
	}{
		{"| a |b||", 3, []string{"a", "b", ""}, ""},
		{"| a | b", 2, []string{"a", "b"}, ""},
		{`| a \| b | #1 | # c | d`, 2, []string{`a \| b`, "#1"}, "# c | d"},
		{"| a | # b |", 0, []string{"a"}, "# b |"},
		{"|\u00a0" + wales + "|", 1, []string{wales}, ""},
	} {
		cells, comment := SplitRow(Token{Kind: Row, Value: c.row}, c.width)
		var texts []string
		for _, cell := range cells {
			assert.Equal(t, cell.Text, c.row[cell.At.Start:cell.At.End])
			texts = append(texts, cell.Text)
		}
		assert.Equal(t, c.cells, texts)
		assert.Equal(t, c.comment, comment)
	}
}
