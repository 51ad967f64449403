package syntax

import (
	"slices"
	"strings"

	"github.com/regola/regola/dsl/internal/lex"
	"github.com/regola/regola/dsl/source"
)

// attachComments gives each declaration and field the comment lines directly above it, and the file its opening comment.
func (f *File) attachComments() {
	firstLine := strings.Count(f.Source.Text, "\n") + 2
	for i, decl := range f.Decls {
		doc, top := f.commentAbove(decl.Span().Start)
		if decl.Head().Doc = doc; i == 0 {
			firstLine = top
		}
		if sheet, ok := decl.(*Sheet); ok {
			for _, field := range sheet.Body.List {
				if f.Source.Line(field.At.Start) != f.Source.Line(sheet.At.Start) {
					field.Doc, _ = f.commentAbove(field.At.Start)
				}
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
func (f *File) commentAbove(pos source.Pos) (comment string, top int) {
	var lines []string
	for top = f.Source.Line(pos); top > 1; top-- {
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
