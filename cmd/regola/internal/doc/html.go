package doc

import (
	"embed"
	"html/template"
	"io"
	"strings"

	"github.com/regola/regola/cmd/regola/internal/render"
	"github.com/regola/regola/interp"
)

//go:embed book.html book.css
var assets embed.FS

// Stylesheet is the look of the HTML, on screen and on paper.
func Stylesheet() []byte {
	css, _ := assets.ReadFile("book.css") // embedded, so it is there
	return css
}

// HTML writes the rulebook, or only its changes, as a page that needs no other file.
func (b *Book) HTML(w io.Writer, changes bool) error {
	return b.execute(w, "page", struct {
		*Book
		Changes bool
	}{b, changes})
}

// Fragment is the rulebook for a page that brings the [Stylesheet].
func (b *Book) Fragment() (string, error) {
	var html strings.Builder
	err := b.execute(&html, "book", b)
	return html.String(), err
}

func (b *Book) execute(w io.Writer, name string, data any) error {
	templates, err := template.New("").Funcs(template.FuncMap{
		"code": b.Code, "cell": b.CellText, "prose": b.Prose, "mark": b.Mark, "house": b.HouseFile, "rowMarks": b.RowMarks, "dropped": b.Dropped,
		"body": Body, "caption": Caption, "printable": render.Safe, "spans": spansHTML,
		"signature":  func(e *Entry) string { return strings.TrimPrefix(Signature(e.Declaration), e.Name) },
		"numeric":    b.numeric,
		"stylesheet": func() template.CSS { return template.CSS(Stylesheet()) }, //nolint:gosec // our own file
	}).ParseFS(assets, "book.html")
	if err != nil {
		return err
	}
	return templates.ExecuteTemplate(w, name, data)
}

// spansHTML is not a template because a large table has millions of spans.
func spansHTML(spans []Span) template.HTML {
	var html strings.Builder
	for _, span := range spans {
		text := template.HTMLEscapeString(render.SafeLines(span.Text))
		if span.Class != "" {
			text = `<span class="` + span.Class + `">` + text + `</span>`
		}
		if span.Link != nil {
			text = `<a href="#` + span.Link.Anchor + `">` + text + `</a>`
		}
		html.WriteString(text)
	}
	return template.HTML(html.String()) //nolint:gosec // the text is escaped, and classes and anchors are plain words
}

// numeric reports whether a column holds numbers or quantities, which line up on the right.
func (b *Book) numeric(column interp.Field) bool {
	switch kind := column.Type; kind {
	case "int", "number":
		return true
	case "text", "bool", "dice":
		return false
	default:
		return b.Find(kind) == nil && !strings.Contains(kind, " ")
	}
}
