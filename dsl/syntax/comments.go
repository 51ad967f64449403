package syntax

import (
	"slices"
	"strings"

	"github.com/regola/regola/dsl/internal/lex"
)

// attachComments gives each declaration and field the comment lines directly above it, and the file its opening comment.
// Of several on one line, the first has the comment.
func (f *File) attachComments() {
	firstLine, lastLine := strings.Count(f.Source.Text, "\n")+2, 0
	attach := func(head *Heading) {
		if line := f.Source.Line(head.At.Start); line != lastLine {
			doc, top := f.commentAbove(line)
			head.Doc, firstLine, lastLine = doc, min(firstLine, top), line
		}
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
