package serve

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/regola/regola/interp"
	"github.com/regola/regola/rulesets"
)

// patient is how long a test waits for what should take a moment.
const patient = 2 * time.Minute

const houseRules = `use "nos"
character aria = adventurer(ranks: {athletics: 2})
amend rule check_die = 2d10
`

const simpleCheck = "check(aria, athletics, str, simple)"

// A fixture is a server on a free port of this computer, with house.rules in a folder of its own.
type fixture struct {
	*testing.T
	server      *Server
	url, folder string

	mutex sync.Mutex
	read  map[string]bool
}

func start(t *testing.T, rules string, prepare ...func(*Server)) *fixture {
	t.Helper()
	f := &fixture{T: t, folder: t.TempDir(), read: map[string]bool{}}
	f.save("house.rules", rules)
	config := interp.Config{Rules: []string{filepath.Join(f.folder, "house.rules")}, Library: rulesets.FS}
	config.ReadFile = func(name string) ([]byte, error) {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.read[filepath.Base(name)] = true
		return os.ReadFile(name)
	}
	var err error
	f.server, err = New(Options{Config: config, Seed: 1})
	require.NoError(t, err)
	for _, change := range prepare {
		change(f.server)
	}
	listener, err := Listen(0)
	require.NoError(t, err)
	require.True(t, listener.Addr().(*net.TCPAddr).IP.IsLoopback())
	f.url = "http://" + listener.Addr().String()
	ended := make(chan error)
	go func() { ended <- f.server.Serve(t.Context(), listener) }()
	t.Cleanup(func() { assert.ErrorIs(t, <-ended, context.Canceled) })
	return f
}

// save writes a new file and renames it, as many editors do.
func (f *fixture) save(name, text string) {
	draft := filepath.Join(f.folder, "draft")
	require.NoError(f, os.WriteFile(draft, []byte(text), 0o600))
	require.Eventually(f, func() bool { return os.Rename(draft, filepath.Join(f.folder, name)) == nil }, patient, time.Millisecond)
}

func (f *fixture) request(ctx context.Context, path string, asked request) *http.Request {
	body, err := json.Marshal(asked)
	require.NoError(f, err)
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, f.url+path, bytes.NewReader(body))
	require.NoError(f, err)
	r.Header.Set("Content-Type", "application/json")
	return r
}

func (f *fixture) do(r *http.Request) (status int, body []byte) {
	response, err := http.DefaultClient.Do(r)
	require.NoError(f, err)
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	require.NoError(f, err)
	return response.StatusCode, body
}

func post[T any](f *fixture, path string, asked request) (answered T) {
	status, body := f.do(f.request(f.Context(), path, asked))
	require.Equal(f, http.StatusOK, status)
	require.NoError(f, json.Unmarshal(body, &answered))
	return answered
}

// words is what a reader sees of some HTML.
func words(html string) string {
	return strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(html, " ")), " ")
}

func (f *fixture) ask(path string, asked request) string {
	return words(post[answer](f, path, asked).HTML)
}

func TestOddsPutBaseHouseRulesAndScratchSideBySide(t *testing.T) {
	f := start(t, houseRules)
	// 8 or more: 13 faces of a d20, 79 of the 100 throws of 2d10, and 5 faces of a d12.
	text := f.ask("/odds", request{Question: simpleCheck, Scratch: "amend rule check_die = d12"})
	assert.Contains(t, text, "result base house rules difference scratch difference")
	assert.Regexp(t, `success 65\.00% 79\.00% \S+ (\S+ )?41\.67%`, text)

	text = f.ask("/odds", request{Question: "check(aria, athletics, str, task) is success", Sweep: "task=difficulty"})
	assert.Regexp(t, `hard 15\.00% 6\.00%`, text)
	text = f.ask("/odds", request{Question: simpleCheck + " is success", Sweep: "simple.target=12, 22"})
	assert.Regexp(t, `22 5\.00% 1\.00%`, text)
}

func TestTheBaseIsWithoutBuiltInHouseRulesToo(t *testing.T) {
	f := start(t, "use \"house/two_d10\"\nuse \"house/halfling\"\n")
	assert.Regexp(t, `success 55\.00% 64\.00%`, f.ask("/odds", request{Question: "check(adventurer(), athletics, str, simple)"}))

	text := f.ask("/odds", request{Question: "adventurer(race: halfling).speed"})
	assert.Contains(t, text, "7 m 100")
	assert.Contains(t, text, "“base” is left out")
	assert.Contains(t, f.ask("/odds", request{Question: "chek_die"}), "did you mean check_die?")
}

func TestRulesThatOnlyAddHaveNothingToCompareWith(t *testing.T) {
	f := start(t, "use \"nos\"\ncharacter aria = adventurer()\n")
	assert.Contains(t, f.ask("/odds", request{Question: simpleCheck}), "result chance")
}

func TestRollExplainsAndReplays(t *testing.T) {
	f := start(t, houseRules)
	text := f.ask("/roll", request{Question: simpleCheck, Dice: "3, 4"})
	assert.Contains(t, text, "aria fails at athletics: 9 against 10")
	assert.Contains(t, text, "2d10")

	first := post[answer](f, "/roll", request{Question: "d1000000"})
	assert.NotEqual(t, first.Seed, post[answer](f, "/roll", request{Question: "d1000000"}).Seed)
	assert.Equal(t, first, post[answer](f, "/roll", request{Question: "d1000000", Seed: first.Seed}))
	assert.Contains(t, f.ask("/roll", request{Question: "d6", Dice: "x"}), "x is not the face of a die")
	assert.Contains(t, f.ask("/roll", request{Question: "d6", Seed: "-1"}), "the seed is not a whole number")
}

func TestABrokenFileKeepsTheLastGoodRules(t *testing.T) {
	f := start(t, houseRules)
	good := post[bookAnswer](f, "/book", request{})
	assert.Equal(t, good, post[bookAnswer](f, "/book", request{}))

	f.save("house.rules", houseRules+"amend rule sped = 1 m\n")
	broken := post[bookAnswer](f, "/book", request{})
	assert.NotEqual(t, good.Version, broken.Version)
	assert.Equal(t, good.Book, broken.Book)
	assert.Regexp(t, `(?s)house\.rules:4:12.*did you mean speed`, broken.Broken)
	assert.Contains(t, f.ask("/odds", request{Question: simpleCheck, Scratch: "rule x = 1"}), "79.00%")

	require.NoError(t, os.Remove(filepath.Join(f.folder, "house.rules")))
	assert.Contains(t, post[bookAnswer](f, "/book", request{}).Broken, "there is no file")

	f.save("house.rules", strings.Replace(houseRules, "2d10", "3d6", 1))
	mended := post[bookAnswer](f, "/book", request{})
	assert.Empty(t, mended.Broken)
	assert.Contains(t, mended.Book, "3d6")
}

func TestOnlyTheFilesOfTheStartAreRead(t *testing.T) {
	f := start(t, houseRules)
	f.save("other.rules", "rule secret = 1\n")
	other := filepath.ToSlash(filepath.Join(f.folder, "other.rules"))
	for _, path := range []string{other, "./other.rules", "../party.csv"} {
		assert.Contains(t, post[bookAnswer](f, "/book", request{Scratch: `use "` + path + `"`}).Scratch, "the scratch box cannot use other files")
	}
	assert.Contains(t, f.ask("/roll", request{Question: "secret", Scratch: `use "` + other + `"`}), "there is nothing called secret")
	assert.Contains(t, post[bookAnswer](f, "/book", request{Scratch: `use "house/halfling"`}).Book, "mezzuomo")

	f.save("house.rules", houseRules+`use "./other.rules"`)
	assert.Contains(t, post[bookAnswer](f, "/book", request{}).Broken, "start regola serve again")
	r, err := http.NewRequestWithContext(t.Context(), http.MethodGet, f.url+"/other.rules", nil)
	require.NoError(t, err)
	status, _ := f.do(r)
	assert.Equal(t, http.StatusNotFound, status)

	assert.Equal(t, map[string]bool{"house.rules": true}, f.read)
	files, err := os.ReadDir(f.folder)
	require.NoError(t, err)
	assert.Len(t, files, 2)
}

func TestOnlyThePageItselfIsAnswered(t *testing.T) {
	f := start(t, houseRules)
	for name, c := range map[string]struct {
		host, header, value string
		status              int
	}{
		"the page":         {"", "Origin", f.url, http.StatusOK},
		"localhost":        {"localhost:1", "Origin", "http://localhost:1", http.StatusOK},
		"another name":     {"rules.example", "Origin", "http://rules.example", http.StatusForbidden},
		"a longer name":    {"localhost.example", "Accept", "*/*", http.StatusForbidden},
		"another site":     {"", "Origin", "http://rules.example", http.StatusForbidden},
		"another port":     {"", "Origin", "http://127.0.0.1:1", http.StatusForbidden},
		"a file's page":    {"", "Origin", "null", http.StatusForbidden},
		"a site's picture": {"", "Sec-Fetch-Site", "cross-site", http.StatusForbidden},
		"a plain form":     {"", "Content-Type", "text/plain", http.StatusUnsupportedMediaType},
	} {
		r := f.request(t.Context(), "/roll", request{Question: "1"})
		r.Host = c.host
		r.Header.Set(c.header, c.value)
		status, _ := f.do(r)
		assert.Equal(t, c.status, status, name)
	}
}

func TestSizeAndWorkAreBounded(t *testing.T) {
	f := start(t, houseRules)
	status, _ := f.do(f.request(t.Context(), "/book", request{Scratch: strings.Repeat("#", maxRequest)}))
	assert.Equal(t, http.StatusRequestEntityTooLarge, status)
	assert.Contains(t, f.ask("/odds", request{Question: "x", Sweep: "x=1..201"}), "200 values at most")
	assert.Contains(t, f.ask("/odds", request{Question: "x", Sweep: "x=1..200"}), "Exact")
	assert.Contains(t, f.ask("/roll", request{Question: "while yes { }"}), "steps")
	assert.Contains(t, f.ask("/roll", request{Question: `for i in 1..5000 { say "{i}" }`}), "only the start of a long play")
	assert.Less(t, len(f.ask("/roll", request{Question: "1..100000"})), 10_000)
}

func endless(s *Server) { s.options.Limits.Steps = 1 << 62 }

func TestWorkEndsWithItsTime(t *testing.T) {
	f := start(t, houseRules, endless, func(s *Server) { s.patience = 50 * time.Millisecond })
	assert.Contains(t, f.ask("/roll", request{Question: "while yes { }"}), "this takes more than")
}

func TestWorkEndsWhenItsClientHasGone(t *testing.T) {
	f := start(t, houseRules, endless, func(s *Server) { s.patience = time.Hour })
	for _, path := range []string{"/roll", "/odds"} {
		ctx, leave := context.WithCancel(t.Context())
		r := f.request(ctx, path, request{Question: "let n = 0; while n >= 0 { n += d6 }; n"})
		go func() {
			if response, err := http.DefaultClient.Do(r); err == nil {
				response.Body.Close()
			}
		}()
		require.Eventually(t, func() bool { return len(f.server.turns) == 1 }, patient, time.Millisecond)
		leave()
		require.Eventually(t, func() bool { return len(f.server.turns) == 0 }, patient, time.Millisecond)
	}
}

func TestTextStaysText(t *testing.T) {
	const markup = "<img src=x>"
	f := start(t, strings.ReplaceAll(`# M

# M
table t {
  | n | words: text |
  | 1 | M           |
}
rule r = "M"
except r "M" = "M!" when d == 1
rule d = 1
action a { say "M"; outcome o(v: "M") }
`, "M", markup))
	for _, html := range []string{
		post[bookAnswer](f, "/book", request{}).Book,
		post[bookAnswer](f, "/book", request{Scratch: markup}).Scratch,
		post[answer](f, "/roll", request{Question: "r; a"}).HTML,
		post[answer](f, "/roll", request{Question: markup}).HTML,
		post[answer](f, "/odds", request{Question: "r"}).HTML,
		post[answer](f, "/odds", request{Question: "x", Sweep: `x="` + markup + `"`}).HTML,
	} {
		assert.NotContains(t, html, "<img")
		assert.Contains(t, html, "&lt;img")
	}
}

func TestEveryFormStartsAsAQuestionThatChecks(t *testing.T) {
	for _, ruleset := range []string{"nos", "godbound/bestiary"} {
		f := start(t, `use "`+ruleset+`"`)
		rules, forms := f.server.shelf.current().table.rules, post[bookAnswer](f, "/book", request{}).Forms
		require.NotEmpty(t, forms)
		for _, form := range forms {
			var args []string
			for _, in := range form.Inputs {
				args = append(args, in.Start)
			}
			_, err := rules.Ask(interp.Query{Text: form.Name + "(" + strings.Join(args, ", ") + ")"})
			assert.NoError(t, err, form.Name)
		}
	}
}
