package lsp

import (
	"fmt"
	"strings"
)

func (s *server) definition(d *document, at position) (*location, error) {
	meaning, _ := s.analyze(d).Lookup(at.offsetIn(d.text))
	if meaning.Declared.File == "" {
		return nil, nil
	}
	found, err := s.locate(meaning.Declared)
	return &found, err
}

func (s *server) complete(d *document, at position) []completionItem {
	offset := at.offsetIn(d.text)
	start, completions := s.analyze(d).Complete(offset)
	replaced := textRange{positionAt(d.text, start), positionAt(d.text, offset)}
	items := []completionItem{}
	for i, c := range completions {
		// Bookkeeping is offered only to those who ask for it.
		if !strings.HasPrefix(c.Text, "_") || strings.HasPrefix(d.text[start:offset], "_") {
			items = append(items, completionItem{
				Label: strings.TrimSpace(c.Text), Kind: completionKind(c.Kind), Detail: c.Form, Documentation: c.Doc,
				SortText: fmt.Sprintf("%06d", i), TextEdit: textEdit{replaced, c.Text},
			})
		}
	}
	return items
}

// completionKind is the protocol's number for the icon that fits best.
func completionKind(kind string) int {
	switch kind {
	case "action":
		return 2
	case "rule", "built-in":
		return 3
	case "field", "column", "parameter":
		return 5
	case "local":
		return 6
	case "ruleset":
		return 9
	case "unit":
		return 11
	case "table":
		return 13
	case "keyword":
		return 14
	case "row":
		return 20
	case "sheet", "type":
		return 22
	case "outcome":
		return 23
	}
	return 12 // a value
}
