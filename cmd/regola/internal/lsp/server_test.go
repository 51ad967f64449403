package lsp

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/regola/regola/rulesets"
)

func TestLifeCycle(t *testing.T) {
	e := connect(t)
	codeOf := func(method string, params object) int64 {
		var failure *jsonrpc2.Error
		require.ErrorAs(t, e.conn.Call(t.Context(), method, params, nil), &failure)
		return failure.Code
	}
	assert.EqualValues(t, -32002, codeOf("textDocument/hover", e.about("a.rules")))
	assert.Contains(t, call[object](e, "initialize", object{})["capabilities"], "hoverProvider")
	assert.EqualValues(t, -32601, codeOf("workspace/symbol", object{}))
	assert.EqualValues(t, -32602, codeOf("textDocument/hover", e.about("closed.rules")))
	assert.EqualValues(t, -32602, codeOf("textDocument/hover", object{"position": "here"}))
	e.notify("$/cancelRequest", object{"id": 1})
	assert.Nil(t, call[*hover](e, "shutdown", nil))
	assert.EqualValues(t, -32600, codeOf("shutdown", nil))
	e.notify("exit", nil)
	assert.NoError(t, <-e.ended)
}

func TestHangingUpEndsTheServer(t *testing.T) {
	e := start(t)
	require.NoError(t, e.conn.Close())
	assert.NoError(t, <-e.ended)

	e = start(t)
	e.notify("exit", nil)
	assert.ErrorIs(t, <-e.ended, ErrNoShutdown)
}

func TestErrorsAsYouType(t *testing.T) {
	e := start(t)
	const text = "rule città = 1\r\nrule b = if \"🎲é\" == \"\" then cità else 2\r\n"
	e.open("never saved.rules", text)
	fault := e.await("never saved.rules", 1)[0]
	assert.Equal(t, textRange{position{1, 29}, position{1, 33}}, fault.Range)
	assert.Equal(t, "cità", covered(text, fault.Range))
	assert.Equal(t, 1, fault.Severity)
	assert.Contains(t, fault.Message, "did you mean città?")

	e.change("never saved.rules", "rule sum = 1")
	assert.Equal(t, 2, e.await("never saved.rules", 1)[0].Severity, "taking a built-in's name is a warning")
	e.notify("textDocument/didClose", e.about("never saved.rules"))
	e.await("never saved.rules", 0)

	e.open("untitled:Untitled-1", "use \"nos\"\nrule check_die = d6")
	related := e.await("untitled:Untitled-1", 1)[0].Related
	require.Len(t, related, 1)
	assert.Contains(t, related[0].Location.URI, "/nos/")
}

func TestErrorsAcrossUse(t *testing.T) {
	e := start(t)
	e.save("base.rules", "rule speed = 9")
	const house = "# Mine.\nuse \"./base.rules\"\namend rule speed = 10"
	e.open("house.rules", house)
	e.await("house.rules", 0)

	e.open("base.rules", "rule pace = 9")
	assert.Equal(t, "speed", covered(house, e.await("house.rules", 1)[0].Range), "the unsaved text counts")
	e.notify("textDocument/didClose", e.about("base.rules"))
	e.await("house.rules", 0)

	e.save("base.rules", "rule speed = 9\nrule other = nothing")
	e.notify("workspace/didChangeWatchedFiles", object{})
	assert.Equal(t, 1, e.await("base.rules", 1)[0].Range.Start.Line)
	told := e.await("house.rules", 1)[0]
	assert.Equal(t, `"./base.rules"`, covered(house, told.Range))
	assert.Contains(t, told.Message, "in base.rules: there is nothing called nothing")

	e.change("house.rules", `use "./gone.rules"`)
	e.await("base.rules", 0)
	assert.Contains(t, e.await("house.rules", 1)[0].Message, "there is no file")
}

func TestRulesFromTheCommandLineLoadFirst(t *testing.T) {
	e := start(t, "nos")
	e.open("house.rules", "amend rule check_die = 2d10")
	e.await("house.rules", 0)
	e.open("other game.rules", "rule check_die = d6")
	e.await("other game.rules", 0)
}

// The parts of a ruleset count on one another without use lines of their own.
func TestTheShippedFilesOpenClean(t *testing.T) {
	e, texts := start(t), map[string]string{}
	require.NoError(t, eachFile(rulesets.FS, func(name string, data []byte) error {
		texts[name] = string(data)
		e.save(name, texts[name])
		return nil
	}))
	names, err := fs.Glob(rulesets.FS, "*/*.rules")
	require.NoError(t, err)
	for i := 0; i < len(names); i += 4 {
		e.open(names[i], texts[names[i]])
		e.await(names[i], 0)
		e.notify("textDocument/didClose", e.about(names[i]))
	}
}

func TestSymbols(t *testing.T) {
	e := start(t)
	const text = "unit m\ntable race {\n | name |\n | elfo / 🧝 |\n}\nsheet città { level: int = 1 }\nrule broken = ?\n" +
		"except speed \"🎲 load\" = 1; drop race.orc\naction rest {\n}\nscenario \"\" { }"
	var outline []string
	for _, s := range call[[]symbol](e, "textDocument/documentSymbol", e.open("a.rules", text)) {
		assert.True(t, strings.HasPrefix(covered(text, s.Range), s.Detail+" "+covered(text, s.SelectionRange)), s.Name)
		for _, child := range s.Children {
			s.Name += " > " + child.Name
		}
		outline = append(outline, s.Detail+" "+s.Name)
	}
	assert.Equal(t, []string{
		"unit m", "table race > elfo / 🧝", "sheet città > level", `except speed "🎲 load"`, "drop race.orc", "action rest", `scenario ""`,
	}, outline)
}

func TestFormatting(t *testing.T) {
	e := start(t)
	for text, want := range map[string]string{
		"# 🎲\nrule a=\"é\"\nrule b = 2\n":  "# 🎲\nrule a = \"é\"\nrule b = 2\n",
		"rule a=1\r\n\r\n\r\nrule b=\"🎲\"": "rule a = 1\r\n\r\nrule b = \"🎲\"\r\n",
		"rule a = 1\n\n\n":                 "rule a = 1\n",
		"\n\n":                             "",
	} {
		edits := call[[]textEdit](e, "textDocument/formatting", e.open("a.rules", text))
		require.Len(t, edits, 1)
		before, _, after := textIn(text, edits[0].Range)
		assert.Equal(t, want, before+edits[0].NewText+after)
	}
	for _, text := range []string{"rule a = 1\n", "rule a=?"} {
		assert.Empty(t, call[[]textEdit](e, "textDocument/formatting", e.open("a.rules", text)))
	}
}
