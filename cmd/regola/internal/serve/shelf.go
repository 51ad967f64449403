package serve

import (
	"bytes"
	"errors"
	"maps"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/regola/regola/interp"
)

// settling is how long files must stay the same before they count as saved, since editors write in several steps.
const settling = 40 * time.Millisecond

// A shelf holds the rule files that the server started with. It compares their contents whenever it is asked,
// which works for every way of saving and on every file system.
type shelf struct {
	config interp.Config

	mutex  sync.Mutex
	seen   copies
	latest edition
}

// An edition is the last rules that loaded, and what is wrong with the files as they are now.
type edition struct {
	version string
	broken  error
	table   side
	files   copies
	base    func() *side // nil where there is nothing to compare with
}

// A side is loaded rules, with the way to load them again without the disk.
type side struct {
	name   string
	config interp.Config
	rules  *interp.Rules
}

// copies are files as they were read, by absolute path.
type copies map[string]fileCopy

type fileCopy struct {
	data []byte
	err  error
}

var errNotOnShelf = errors.New("the page reads only the files that it was started with; start regola serve again to add one")

func absolute(name string) string {
	if path, err := filepath.Abs(name); err == nil {
		return path
	}
	return name
}

func (c copies) read(name string) ([]byte, error) {
	file, known := c[absolute(name)]
	if !known {
		return nil, errNotOnShelf
	}
	return file.data, file.err
}

func (c copies) equal(other copies) bool {
	return maps.EqualFunc(c, other, func(a, b fileCopy) bool { return bytes.Equal(a.data, b.data) && (a.err == nil) == (b.err == nil) })
}

func (s *shelf) copyOf(path string) fileCopy {
	data, err := s.config.ReadFile(path)
	return fileCopy{data, err}
}

func (s *shelf) reread() copies {
	fresh := copies{}
	for path := range s.seen {
		fresh[path] = s.copyOf(path)
	}
	return fresh
}

func newShelf(config interp.Config) (*shelf, error) {
	s := &shelf{config: config, seen: copies{}}
	config.ReadFile = func(name string) ([]byte, error) {
		s.seen[absolute(name)] = s.copyOf(name)
		return s.seen.read(name)
	}
	if _, err := interp.Load(config); err != nil {
		return nil, err
	}
	s.load()
	return s, s.latest.broken
}

func (s *shelf) current() edition {
	const mostRereads = 25
	s.mutex.Lock()
	defer s.mutex.Unlock()
	rereads := 0
	for now := s.reread(); !now.equal(s.seen) && rereads < mostRereads; now = s.reread() {
		s.seen, rereads = now, rereads+1
		time.Sleep(settling)
	}
	if rereads > 0 {
		s.load()
	}
	return s.latest
}

// load takes the version from the clock, so that an open page also notices a new server.
func (s *shelf) load() {
	config := s.config
	config.ReadFile = s.seen.read
	rules, err := interp.Load(config)
	if s.latest.version, s.latest.broken = strconv.FormatInt(time.Now().UnixNano(), 36), err; err != nil {
		return
	}
	table := side{"house rules", config, rules}
	s.latest.table, s.latest.files = table, s.seen
	s.latest.base = sync.OnceValue(func() *side { return withoutHouseRules(table) })
}
