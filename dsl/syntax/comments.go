package syntax

import (
	"slices"
	"strings"

	"github.com/regola/regola/dsl/internal/lex"
	"github.com/regola/regola/dsl/source"
)

// attachComments gives each declaration and field that starts a line the comment lines directly above it,
// and the file its opening comment.
func (f *File) attachComments() {
	firstLine := strings.Count(f.Source.Text, "\n") + 2
	attach := func(head *Heading) {
		top := f.Source.Line(head.At.Start)
		if f.startsLine(head.At.Start) {
			head.Doc, top = f.commentAbove(top)
		}
		firstLine = min(firstLine, top)
	}
	for _, decl := range f.Decls {
		attach(decl.Head())
		if sheet, ok := decl.(*Sheet); ok {
			for _, field := range sheet.Body.List {
				attach(field.Head())
			}
		}
	}
	var intro []string
	for line := 1; line < firstLine; line++ {
		text, _ := f.commentOn(line)
		intro = append(intro, text)
	}
	f.Intro = strings.TrimSpace(strings.Join(intro, "\n"))
}

func (f *File) startsLine(pos source.Pos) bool {
	before := strings.TrimRightFunc(f.Source.Text[:pos-f.Source.Base], lex.IsBlank)
	return before == "" || strings.HasSuffix(before, "\n")
}

// commentAbove also gives the line on which the comment starts.
func (f *File) commentAbove(line int) (comment string, top int) {
	var lines []string
	for top = line; top > 1; top-- {
		text, ok := f.commentOn(top - 1)
		if !ok {
			break
		}
		lines = append(lines, text)
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n"), top
}

func (f *File) commentOn(line int) (string, bool) {
	text, ok := strings.CutPrefix(strings.TrimFunc(f.Source.LineText(line), lex.IsBlank), "#")
	return strings.TrimPrefix(text, " "), ok
}
