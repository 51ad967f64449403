package dsl_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/regola/regola/dsl"
	"github.com/regola/regola/dsl/source"
)

func formatted(t *testing.T, text string) string {
	t.Helper()
	out, err := dsl.Format("test.rules", []byte(text))
	require.NoError(t, err, text)
	return string(out)
}

func TestFormatSpacing(t *testing.T) {
	for typed, want := range map[string]string{
		"a+b*-c":                         "a + b * -c",
		"5d10   >7":                      "5d10 > 7",
		"d20>=15":                        "d20 >= 15",
		"( n )d6+2d( s )kh1":             "(n)d6 + 2d(s)kh1",
		"12.5kg+(1+con)turns":            "12.5 kg + (1 + con) turns",
		"1/2kg + 1 /2+a/2":               "1/2 kg + 1 / 2 + a / 2",
		"x [ 1 ] . y ( 2 , z : 3 )":      "x[1].y(2, z: 3)",
		"d (6) + x.W (6)":                "d (6) + x.W (6)",
		"1 .. n+1":                       "1..n + 1",
		"not(a)and b in[1]":              "not (a) and b in [1]",
		"FOR -1 + x.of -1 + 2 of -1":     "FOR - 1 + x.of - 1 + 2 of -1",
		"- - a":                          "- -a",
		"{ str:2,dex : -1 }":             "{str: 2, dex: -1}",
		`"{ a+b }  #"+“c”`:               `"{ a+b }  #" + “c”`,
		"a≥b×−2":                         "a ≥ b × −2",
		"[ f for f in(x)if f>0 by - f ]": "[f for f in (x) if f > 0 by -f]",
	} {
		assert.Equal(t, "rule r = "+want+"\n", formatted(t, "rule r="+typed))
	}
	for typed, want := range map[string]string{
		"sheet s{a:0.. =1,b: ..5,c:-1 .. 1;d :0..per t}":  "sheet s { a: 0.. = 1, b: ..5, c: -1..1; d: 0.. per t }",
		"rule r (a:0.. ):0..=1":                           "rule r(a: 0..): 0.. = 1",
		"unit round/rounds=6s":                            "unit round / rounds = 6 s",
		`scenario"s"{show [1];show[1]=2;show(a);dice -1}`: `scenario "s" { show [1]; show[1] = 2; show (a); dice -1 }`,
		"action a{if b{ }else{outcome c (d:1)}}":          "action a { if b {} else { outcome c(d: 1) } }",
	} {
		assert.Equal(t, want+"\n", formatted(t, typed))
	}
}

const laidOut = `# The opening comment.

sheet hero {
  # A field.
  level: 1..10 = 1   # aligned
  name: text = "力"  # by width
  mod: int per attribute = {
    str: 1,
    # inside a literal
    dex: 2,
  }
  # the last word
}

rule burden(
  who: hero,
  extra: kg = 0 kg,
) =
  if who.mounted then
    if a then b
    else c
  else if who.load > max(1 kg,
    extra) then heavy
  else
    light
  where a = 1,
    b = 2
except burden "x" = light
  # why
  when a
    and b

before wound "shield"
  when target.shield {
  require a
    else "no"

  if b {  # trailing
    c
  }
  else {
    d
  }
}
# The end.
`

func TestFormatIndents(t *testing.T) {
	var flat, ragged strings.Builder
	for line := range strings.Lines(laidOut) {
		flat.WriteString(strings.TrimLeft(line, " "))
		ragged.WriteString("\t " + strings.TrimSuffix(line, "\n") + " \r\n")
	}
	assert.Equal(t, laidOut, formatted(t, flat.String()))
	assert.Equal(t, laidOut, formatted(t, "\ufeff"+ragged.String()))
}

func TestFormatBlankLines(t *testing.T) {
	assert.Equal(t, "action a {\n  b\n\n  c\n}\n\n# d\n", formatted(t, "\n\naction a {\n\n b\n\n\n c\n\n}\n\n\n# d\n\n"))
	assert.Empty(t, formatted(t, " \n\n"))
}

func TestFormatTables(t *testing.T) {
	assert.Equal(t, `table t {
  | name  | says: text  |  # the header
  |-------|-------------|
  | 力    | 🎲  a+b     |
  # between rows

  | citta`+"\u0300"+` | #1 \| {2d6} |  # a | b
  | x     |             |
}
`, formatted(t, "table t { |name|says: text|# the header\n|:-:|--|\n|力|🎲  a+b\n# between rows\n\n|citta\u0300|#1 \\| {2d6}|# a | b\n|x|| }"))
}

func TestFormatDoesNotPadToAHugeCell(t *testing.T) {
	huge := strings.Repeat("x", 200)
	assert.Equal(t, "table t {\n  | ab |\n  | "+huge+" |\n  | c  |\n}\n", formatted(t, "table t {\n|ab|\n|"+huge+"|\n|c|\n}"))
}

func TestFormatRefuses(t *testing.T) {
	for _, c := range [][2]string{
		{"rule a = 1\nrule b = 4d6k3", "test.rules:2:10: error: 4d6k3 is read in different ways"},
		{"%PDF-1.7", "test.rules: error: this is a PDF document"},
		{strings.Repeat("rule a = ?\n", 103), "further errors are not shown (3)"},
		{"table t {\n|" + strings.Repeat("a", 100) + "|\n" + strings.Repeat("|b|\n", 50_000) + "}", "larger than the limit of 4 MB"},
	} {
		out, err := dsl.Format("test.rules", []byte(c[0]))
		assert.Nil(t, out)
		require.ErrorAs(t, err, &source.Diagnostics{})
		assert.ErrorContains(t, err, c[1])
	}
}

// BenchmarkFormat shows that time grows in step with size, whatever the shape: compare the MB/s of the two sizes.
func BenchmarkFormat(b *testing.B) {
	for _, shape := range []struct{ name, start, unit, end string }{
		{"file", "", laidOut, ""},
		{"one line", "", "rule a = 1; ", ""},
		{"one line of errors", "", "rule a = ?; ", ""},
		{"one list", "rule a = [", `"a", d(6), `, "]"},
		{"one text", `rule a = "`, "{a} b ", `"`},
		{"one block", "action a {\n", "if b { c }  # d\n", "}"},
		{"comments", "", "# a\n", "rule a = 1"},
		{"table", "table t {\n", "| a row of a table | città | 12 kg | 2d6 + 1 |\n", "}"},
		{"unclosed", "", "rule a = \"{(\n", ""},
	} {
		for name, size := range map[string]int{"small": source.MaxFileSize / 16, "large": source.MaxFileSize - 1000} {
			text := []byte(shape.start + strings.Repeat(shape.unit, size/len(shape.unit)) + shape.end)
			b.Run(shape.name+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					_, _ = dsl.Format("big.rules", text) // some shapes are faulty on purpose
				}
			})
		}
	}
}
