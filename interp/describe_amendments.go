package interp

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/dsl/syntax"
	"github.com/regola/regola/interp/internal/load"
	"github.com/regola/regola/interp/internal/merge"
)

// houseRules picks the files that [Chapter].HouseRule describes.
func (w describer) houseRules() map[*load.File]bool {
	rulesets := map[string]bool{}
	for _, file := range w.loaded {
		if folder, name := path.Split(file.Source.Name); file.BuiltIn && name == path.Clean(folder)+".rules" {
			rulesets[folder] = true
		}
	}
	amends := map[*load.File]bool{}
	for _, change := range w.book.Changes {
		amends[change.File] = amends[change.File] || change.File != change.Decl.File
	}
	house, past := map[*load.File]bool{}, false
	for i, file := range w.loaded {
		folder, name := path.Split(file.Source.Name)
		top := !slices.ContainsFunc(w.loaded[i+1:], func(later *load.File) bool { return later.Uses(file) })
		switch {
		case file.BuiltIn && rulesets[folder], !strings.EqualFold(path.Ext(name), ".rules"):
		case len(rulesets) > 0, past, amends[file], top && w.addsParts(file):
			house[file] = true
		}
		past = past || top || house[file]
	}
	return house
}

// addsParts reports whether a file adds to a rule or an action of another.
func (w describer) addsParts(file *load.File) bool {
	return slices.ContainsFunc(file.Decls, func(decl syntax.Decl) bool {
		target, _ := w.target(decl)
		return target != nil && target.File != file
	})
}

// target gives what a clause or a hook is attached to, and its label.
func (w describer) target(decl syntax.Decl) (*merge.Decl, syntax.Label) {
	switch decl := decl.(type) {
	case *syntax.Clause:
		return w.book.ByKey[decl.Rule.Key], decl.Label
	case *syntax.Hook:
		return w.book.ByKey[decl.Action.Key], decl.Label
	}
	return nil, syntax.Label{}
}

// An amendmentAt is an amendment before it is put in order.
type amendmentAt struct {
	Amendment
	at source.Span
}

func (w describer) amendments(house map[*load.File]bool) (amendments []Amendment) {
	all := slices.Concat(w.changes(house), w.additions(house))
	order := w.loadOrder()
	slices.SortStableFunc(all, func(a, b amendmentAt) int { return order(a.at.Start, b.at.Start) })
	for _, a := range all {
		if !hidden(a.Name) && !hidden(strings.Trim(a.Subject, `"`)) && (a.Subject == "" || a.Subject[0] == '"' || !strings.Contains(a.Subject, "._")) {
			a.Place = w.files.Place(a.at)
			amendments = append(amendments, a.Amendment)
		}
	}
	return amendments
}

func (w describer) additions(house map[*load.File]bool) (all []amendmentAt) {
	whole := func(name syntax.Name, decl syntax.Decl) {
		all = append(all, amendmentAt{Amendment{Name: name.Text, New: w.files.Text(decl.Span()), Doc: decl.Head().Doc}, name.At})
	}
	for _, d := range w.book.Decls {
		if house[d.File] {
			whole(d.Name, d.Original)
		}
	}
	for _, file := range w.loaded {
		if !house[file] {
			continue
		}
		for _, decl := range file.Decls {
			if unit, ok := decl.(*syntax.Unit); ok {
				whole(unit.Names[0], unit)
			}
			if target, label := w.target(decl); target != nil && !decl.Head().Amend {
				added := Amendment{Name: target.Name.Text, Subject: `"` + label.Text + `"`, New: w.files.Text(decl.Span()), Doc: decl.Head().Doc}
				all = append(all, amendmentAt{added, label.At})
			}
		}
	}
	return all
}

func (w describer) changes(house map[*load.File]bool) (all []amendmentAt) {
	newRow := -1 // the amendment that gathers the cells of the row just added
	for _, change := range w.book.Changes {
		if change.File != nil && !house[change.File] && slices.Contains(w.loaded, change.File) {
			continue
		}
		a := Amendment{Name: change.Decl.Name.Text, Subject: change.Subject, Old: w.side(change, change.Old), New: w.side(change, change.New), Doc: docAt(change)}
		if change.Decl.Table != nil {
			column, inRow := "", false
			if newRow >= 0 && all[newRow].Name == a.Name && w.files.Place(change.At).Line == w.files.Place(all[newRow].at).Line && change.File.Source == w.files.File(all[newRow].at.Start) {
				column, inRow = strings.CutPrefix(a.Subject, all[newRow].Subject+".")
			}
			if inRow {
				if !hidden(column) {
					all[newRow].New += ", " + column + ": " + a.New
				}
				continue
			}
			if newRow = -1; change.Old.Start == 0 && isRowKey(change) {
				newRow = len(all)
			}
		}
		all = append(all, amendmentAt{a, change.At})
	}
	return all
}

// isRowKey tells the change that adds a row from one that fills an empty cell.
func isRowKey(change merge.Change) bool {
	return !slices.ContainsFunc(change.Decl.Table.Columns, func(c *syntax.Field) bool { return strings.HasSuffix(change.Subject, "."+c.Name.Text) })
}

// side is the text before or after a change; of a formula, only what follows the =.
func (w describer) side(change merge.Change, at source.Span) string {
	for _, formula := range change.Decl.Formulas {
		if formula.At == at {
			return w.part(formula).Body
		}
	}
	return w.files.Text(at)
}

// docAt is the documentation of the field, or else the declaration, that makes a change.
func docAt(change merge.Change) string {
	if change.File == nil {
		return ""
	}
	decls := change.File.Decls
	i := sort.Search(len(decls), func(i int) bool { return decls[i].Span().End > change.At.Start })
	if i == len(decls) {
		return ""
	}
	if sheet, ok := decls[i].(*syntax.Sheet); ok {
		for _, field := range sheet.Body.List {
			if field.At == change.New && field.Doc != "" {
				return field.Doc
			}
		}
	}
	return decls[i].Head().Doc
}
