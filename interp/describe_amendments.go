package interp

import (
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/dsl/syntax"
	"github.com/regola/regola/interp/internal/load"
	"github.com/regola/regola/interp/internal/merge"
	"github.com/regola/regola/interp/internal/model"
	"github.com/regola/regola/interp/internal/report"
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
	changes := slices.DeleteFunc(slices.Clone(w.book.Changes), func(change merge.Change) bool {
		return !house[change.File] && slices.Contains(w.loaded, change.File)
	})
	earlier := map[*load.File]*merge.Book{}
	for i := 0; i < len(changes); i++ {
		change := changes[i]
		a := Amendment{Name: change.Decl.Written(), Subject: change.Subject, Old: w.side(change, change.Old), New: w.side(change, change.New), Doc: docAt(change)}
		if addsRow(change) {
			// Its cells are the changes that follow on the same line.
			file := change.File.Source
			for i+1 < len(changes) && changes[i+1].File == change.File && file.Line(changes[i+1].At.Start) == file.Line(change.At.Start) {
				i++
				a.New += namedCell(strings.TrimPrefix(changes[i].Subject, change.Subject+"."), w.files.Text(changes[i].New))
			}
			a.Old = w.overlapped(change, earlier)
		}
		all = append(all, amendmentAt{a, change.At})
	}
	return all
}

// addsRow tells the change that adds a row from one that fills an empty cell.
func addsRow(change merge.Change) bool {
	return change.Decl.Table != nil && change.Old.Start == 0 &&
		!slices.ContainsFunc(change.Decl.Table.Columns, func(c *syntax.Field) bool { return strings.HasSuffix(change.Subject, "."+c.Name.Text) })
}

func namedCell(column, text string) string {
	if hidden(column) || text == "" {
		return ""
	}
	return ", " + column + ": " + text
}

// overlapped spells the rows that a new range takes its numbers from, as the files before its own left them.
func (w describer) overlapped(change merge.Change, earlier map[*load.File]*merge.Book) string {
	if !change.Decl.Table.Ranged {
		return ""
	}
	if earlier[change.File] == nil {
		earlier[change.File] = merge.Files(w.loaded[:max(0, slices.Index(w.loaded, change.File))], nil, &report.List{Files: w.files})
	}
	before := earlier[change.File].ByKey[change.Decl.Name.Key]
	if before == nil || before.Table == nil || !before.Table.Ranged {
		return ""
	}
	taken, rows := boundsOf(change.Subject), before.Table.Rows
	var lines []string
	for i := sort.Search(len(rows), func(i int) bool { return rows[i].Range.High >= taken.Low }); i < len(rows) && rows[i].Range.Low <= taken.High; i++ {
		line := rows[i].String()
		for c, column := range before.Table.Columns {
			line += namedCell(column.Name.Text, rows[i].Cell(c).Text)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// boundsOf reads what [model.Bounds.String] writes.
func boundsOf(text string) model.Bounds {
	low, high, isRange := strings.Cut(text, "..")
	if !isRange {
		high = low
	}
	end := func(digits string, open int64) int64 {
		if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
			return n
		}
		return open
	}
	return model.Bounds{Low: end(low, -model.Unbounded), High: end(high, model.Unbounded)}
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
