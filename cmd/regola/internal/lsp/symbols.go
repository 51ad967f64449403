package lsp

import (
	"cmp"
	"strings"

	"github.com/regola/regola/dsl"
	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/dsl/syntax"
)

// The protocol's kinds of symbol.
const (
	symbolMethod     = 6
	symbolProperty   = 7
	symbolField      = 8
	symbolEnum       = 10
	symbolFunction   = 12
	symbolConstant   = 14
	symbolObject     = 19
	symbolEnumMember = 22
	symbolStruct     = 23
	symbolEvent      = 24
	symbolPackage    = 4
)

// maxSymbols bounds an outline, which nobody reads past this length.
const maxSymbols = 5000

type outline struct {
	files source.Set
	count int
}

// symbols is the outline of whatever can be read of the document.
func (d *document) symbols() []symbol {
	var o outline
	symbols := []symbol{}
	for _, decl := range syntax.Parse(o.files.Add(d.path, d.text)).Decls {
		symbols = append(symbols, o.declaration(decl)...)
	}
	return symbols
}

// symbol gives one symbol, or none once the outline is full.
func (o *outline) symbol(name string, kind int, at source.Span, node syntax.Node) []symbol {
	if o.count++; o.count > maxSymbols {
		return nil
	}
	whole := node.Span()
	end := startOf(o.files.Place(source.Span{Start: whole.End, End: whole.End}))
	return []symbol{{
		Name: cmp.Or(strings.TrimSpace(name), `""`), Kind: kind,
		Detail:         strings.TrimSpace(o.files.Text(source.Span{Start: whole.Start, End: at.Start})), // its keywords
		Range:          textRange{startOf(o.files.Place(whole)), end},
		SelectionRange: rangeOf(o.files.Place(at)),
	}}
}

func (o *outline) declaration(decl syntax.Decl) []symbol {
	named := func(name syntax.Name, kind int) []symbol { return o.symbol(name.Text, kind, name.At, decl) }
	labelled := func(name syntax.Name, last source.Span, kind int) []symbol {
		return o.symbol(o.files.Text(name.At.To(last)), kind, name.At.To(last), decl)
	}
	switch decl := decl.(type) {
	case *syntax.Unit:
		return named(decl.Names[0], symbolConstant)
	case *syntax.Table:
		table := named(decl.Name, symbolEnum)
		for _, row := range decl.Grid.Rows {
			if key := row.Cells[0]; table != nil && key.Text != "" {
				table[0].Children = append(table[0].Children, o.symbol(key.Text, symbolEnumMember, key.At, &syntax.Extent{At: key.At})...)
			}
		}
		return table
	case *syntax.Sheet:
		sheet := named(decl.Name, symbolStruct)
		for _, field := range decl.Body.List {
			if sheet != nil {
				sheet[0].Children = append(sheet[0].Children, o.symbol(field.Name.Text, symbolField, field.Name.At, field)...)
			}
		}
		return sheet
	case *syntax.Character:
		return named(decl.Name, symbolObject)
	case *syntax.Rule:
		return named(decl.Name, symbolFunction)
	case *syntax.Action:
		return named(decl.Name, symbolMethod)
	case *syntax.Clause:
		return labelled(decl.Rule, decl.Label.At, symbolProperty)
	case *syntax.Hook:
		return labelled(decl.Action, decl.Label.At, symbolEvent)
	case *syntax.Drop:
		if decl.Row != nil {
			return labelled(decl.Target, decl.Row.At, symbolProperty)
		}
		return labelled(decl.Target, decl.Label.At, symbolProperty)
	case *syntax.Scenario:
		return o.symbol(decl.Name.Text, symbolPackage, decl.Name.At, decl)
	}
	return nil
}

// format gives one edit, of the lines from the first that changes to the last, so that the cursor stays where it can.
// A document with faults of syntax is left alone; its diagnostics say why.
func (d *document) format() []textEdit {
	formatted, err := dsl.Format(d.path, []byte(d.text))
	if err != nil || string(formatted) == d.text {
		return []textEdit{}
	}
	old, fresh := strings.SplitAfter(d.text, "\n"), strings.SplitAfter(string(formatted), "\n")
	start, end := 0, len(d.text)
	for len(old) > 1 && len(fresh) > 1 && old[0] == fresh[0] {
		start, old, fresh = start+len(old[0]), old[1:], fresh[1:]
	}
	for len(old) > 0 && len(fresh) > 0 && old[len(old)-1] == fresh[len(fresh)-1] {
		end, old, fresh = end-len(old[len(old)-1]), old[:len(old)-1], fresh[:len(fresh)-1]
	}
	text := strings.ReplaceAll(strings.Join(fresh, ""), "\n", d.lineEnding)
	return []textEdit{{textRange{positionAt(d.text, start), positionAt(d.text, end)}, text}}
}
