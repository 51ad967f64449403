package lsp

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/regola/regola/dsl"
	"github.com/regola/regola/interp"
)

// maxHoverLines is about what fits on a screen.
const maxHoverLines = 40

func (s *server) hover(d *document, at position) *hover {
	meaning, ok := s.analyze(d).Lookup(at.offsetIn(d.text))
	if !ok {
		return nil
	}
	form := meaning.Form
	if meaning.Declaration != nil {
		form = effectiveForm(meaning.Declaration)
	}
	if lines := strings.Split(form, "\n"); len(lines) > maxHoverLines {
		form = strings.Join(lines[:maxHoverLines-1], "\n") + fmt.Sprintf("\n# and %d more lines", len(lines)-maxHoverLines+1)
	}
	fence := "```"
	for strings.Contains(form, fence) {
		fence += fence
	}
	text := fence + "regola\n" + form + "\n" + fence
	if meaning.Doc != "" {
		text = asMarkdown(meaning.Doc) + "\n\n" + text
	}
	return &hover{markup{"markdown", text}, rangeOf(meaning.At)}
}

// effectiveForm is a declaration with its house rules applied. A part from another file says which.
func effectiveForm(d *interp.Declaration) string {
	var lines, header []string
	switch d.Kind {
	case "table":
		for _, column := range d.Fields {
			header = append(header, column.Name)
		}
		lines = append(lines, "| "+strings.Join(header, " | ")+" |")
		for _, row := range d.Rows {
			line := "|"
			for _, cell := range row.Cells {
				line += " " + cell.Text + " |"
			}
			lines = append(lines, line)
		}
	case "sheet":
		for _, field := range d.Fields {
			lines = append(lines, strings.TrimSuffix(field.Name+": "+field.Type+" = "+field.Default, " = "))
		}
	default:
		file := d.Place.File
		for i, piece := range d.Pieces {
			if i == 0 && piece.Kind == "formula" && strings.EqualFold(firstWord(piece.Text), "amend") {
				piece.Text = signature(d) + " = " + piece.Body // an amendment need not repeat the parameters
			}
			if piece.Place.File != file {
				file, lines = piece.Place.File, append(lines, "# from "+filepath.Base(piece.Place.File))
			}
			lines = append(lines, piece.Text)
		}
		return laidOut(strings.Join(lines, "\n"))
	}
	return laidOut(d.Kind + " " + d.Name + " {\n" + strings.Join(lines, "\n") + "\n}")
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

func signature(rule *interp.Declaration) string {
	var params []string
	for _, param := range rule.Params {
		params = append(params, strings.TrimSuffix(param.Name+": "+param.Type+" = "+param.Default, " = "))
	}
	return strings.TrimSuffix("rule "+rule.Name+"("+strings.Join(params, ", ")+")", "()") + ": " + rule.Type
}

// laidOut is text formatted, if it can be.
func laidOut(text string) string {
	if formatted, err := dsl.Format("", []byte(text)); err == nil {
		return strings.TrimSpace(string(formatted))
	}
	return text
}

// asMarkdown keeps a comment from becoming a link, a picture, HTML or a heading. Names in `backticks` show as code.
func asMarkdown(comment string) string {
	return strings.NewReplacer(`\`, `\\`, "```", "\\`\\`\\`", "<", `\<`, "[", `\[`, "*", `\*`, "#", `\#`, "&", `\&`, "~", `\~`).Replace(comment)
}
