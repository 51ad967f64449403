package lsp

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/require"

	"github.com/regola/regola/rulesets"
)

// An editor is the other end of a JSON-RPC connection, with a folder of its own.
type editor struct {
	*testing.T
	conn      *jsonrpc2.Conn
	folder    string
	version   int
	published chan publishParams
	ended     chan error
}

type object = map[string]any

func connect(t *testing.T, rules ...string) *editor {
	t.Helper()
	e := &editor{T: t, folder: filepath.Join(t.TempDir(), "la città #1"), published: make(chan publishParams, 1000), ended: make(chan error, 1)}
	options := Options{Library: rulesets.FS, Rules: rules, Cache: t.TempDir(), Log: io.Discard}
	near, far := net.Pipe()
	go func() { e.ended <- Serve(t.Context(), far, far, options) }()
	e.conn = jsonrpc2.NewConn(t.Context(), jsonrpc2.NewBufferedStream(near, jsonrpc2.VSCodeObjectCodec{}), e)
	return e
}

func start(t *testing.T, rules ...string) *editor {
	t.Helper()
	e := connect(t, rules...)
	call[object](e, "initialize", object{"capabilities": object{}})
	e.notify("initialized", object{})
	return e
}

func (e *editor) Handle(_ context.Context, _ *jsonrpc2.Conn, message *jsonrpc2.Request) {
	var params publishParams
	if message.Method == "textDocument/publishDiagnostics" && json.Unmarshal(*message.Params, &params) == nil {
		e.published <- params
	}
}

func call[T any](e *editor, method string, params object) (result T) {
	e.Helper()
	require.NoError(e, e.conn.Call(e.Context(), method, params, &result))
	return result
}

func (e *editor) notify(method string, params object) {
	e.Helper()
	require.NoError(e, e.conn.Notify(e.Context(), method, params))
}

func (e *editor) uri(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(e.folder, name)), "/")}).String()
}

func (e *editor) save(name, text string) {
	e.Helper()
	path := filepath.Join(e.folder, name)
	require.NoError(e, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(e, os.WriteFile(path, []byte(text), 0o600))
}

func (e *editor) about(name string) object { return object{"textDocument": object{"uri": e.uri(name)}} }

// open shows a text in which ‸ marks the cursor, and gives the parameters of a request there.
func (e *editor) open(name, marked string) object {
	e.version++
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(name), "version": e.version, "text": strings.Replace(marked, "‸", "", 1)}})
	before, _, _ := strings.Cut(marked, "‸")
	lines, params := strings.Split(before, "\n"), e.about(name)
	params["position"] = object{"line": len(lines) - 1, "character": len(utf16.Encode([]rune(lines[len(lines)-1])))}
	return params
}

func (e *editor) change(name, text string) {
	e.version++
	e.notify("textDocument/didChange", object{
		"textDocument": object{"uri": e.uri(name), "version": e.version}, "contentChanges": []object{{"text": text}},
	})
}

// await gives the next diagnostics of a file that are so many.
func (e *editor) await(name string, count int) []diagnostic {
	e.Helper()
	var seen []publishParams
	for timeout := time.After(time.Minute); ; {
		select {
		case params := <-e.published:
			if seen = append(seen, params); params.URI == e.uri(name) && len(params.Diagnostics) == count {
				return params.Diagnostics
			}
		case <-timeout:
			require.FailNow(e, "the diagnostics never came", "wanted %d for %s, and saw %+v", count, name, seen)
		}
	}
}

// textIn cuts a range out of a text, counting as the protocol does.
func textIn(text string, r textRange) (before, inside, after string) {
	units := utf16.Encode([]rune(text))
	index := func(p position) (i int) {
		for _, line := range strings.SplitAfter(text, "\n")[:p.Line] {
			i += len(utf16.Encode([]rune(line)))
		}
		return i + p.Character
	}
	start, end := index(r.Start), index(r.End)
	return string(utf16.Decode(units[:start])), string(utf16.Decode(units[start:end])), string(utf16.Decode(units[end:]))
}

func covered(text string, r textRange) string {
	_, inside, _ := textIn(text, r)
	return inside
}
