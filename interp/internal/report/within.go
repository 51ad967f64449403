package report

import "github.com/regola/regola/dsl/source"

// Within runs check, and says where, in words, at the start of what it reports inside the span.
func (l *List) Within(span source.Span, where func() string, check func()) {
	before := len(l.entries)
	check()
	for _, entry := range l.entries[before:] {
		if entry.At.Start >= span.Start && entry.At.Start <= span.End {
			entry.Message = where() + ": " + entry.Message
		}
	}
}
