package interp

import (
	"slices"

	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/dsl/syntax"
)

// A Description is the effective rules as plain data, in load order. Names that start with _ are left out.
// Types and formulas are spelt as in a rule file.
type Description struct {
	Chapters     []Chapter
	Declarations []Declaration
	Builtins     []Declaration // without those whose name a declaration has taken
	Amendments   []Amendment
}

// A Chapter is a loaded file. Its declarations are those whose Place is in it.
type Chapter struct {
	File
	Intro string // the opening comment
	// HouseRule tells a file that changes the game from one that makes it. Beside a built-in ruleset, every other rule file is one.
	// In a game of one's own, it is one that amends or drops, one that nothing uses and that adds a part to another file's
	// rule or action, and whatever loads after those or after the game's main file.
	HouseRule bool
}

// A Declaration is one name, with all that was amended and added to it.
type Declaration struct {
	Kind  string // its keyword: unit, table, sheet, character, group, rule or action; or built-in
	Name  string // as an expression has it: sir_bors for a roster's Sir Bors
	Doc   string
	Place source.Place // of the name

	Params   []Field  // of a rule, an action or a built-in
	Type     string   // of a rule's result, a character or a group; the base unit of a unit
	Outcomes []string // that an action and its hooks can give
	// Fields are those of a sheet, the columns of a table from the first on, or the values of an action's outcomes.
	Fields []Field
	Rows   []TableRow
	// Pieces are the effective form of all but tables and sheets, in the order in which they apply.
	// A formula that was amended is among them only if the next one uses previous.
	Pieces []Piece
}

// A Field is a parameter, a field, a column or a value of an outcome.
type Field struct {
	Name    string
	Type    string
	Default string // empty where it must be given
	Doc     string
	Place   source.Place // of the name, where it was last amended
}

// A TableRow has a cell for each column. The first holds its names, as in "hard / ardua", or its range.
type TableRow struct {
	Names []string // its own, then its aliases; none for a range
	Cells []Cell
}

// A Cell is as it was typed. An empty one has the place of its row.
type Cell struct {
	Text  string
	Place source.Place
}

// A Piece is one part of a declaration, as it was typed.
type Piece struct {
	Kind  string // formula, adjust, except, before, body, after, or set for a character's field given in [Config].Set
	Label string // of an adjust, an except or a hook; the field of a set
	Doc   string // empty for the original formula or body, whose documentation is the declaration's
	Text  string // all of it
	Body  string // the end of Text: what follows the name, parameters, label and =
	Place source.Place
}

// An Amendment is one thing that a house rule or a setting changes. Old is empty for something new, and New for something dropped.
// The Old of a new range is the rows that it takes its numbers from.
type Amendment struct {
	Name string // of the declaration
	// Subject is what changes in it: formula, body, declaration (of a character), a label in quotes, a field, a row, or row.column. It is empty for a new declaration.
	Subject  string
	Old, New string
	Doc      string // of the declaration or field that makes the change
	Place    source.Place
}

// Describe gives the effective rules, for a rulebook, an editor or a prompt.
func (r *Rules) Describe() *Description {
	w := newDescriber(r)
	d := &Description{Declarations: w.declarations(), Builtins: w.builtins()}
	house := w.houseRules()
	for _, file := range r.loaded {
		d.Chapters = append(d.Chapters, Chapter{File{Name: file.Source.Name, BuiltIn: file.BuiltIn}, file.Intro, house[file]})
	}
	d.Amendments = w.amendments(house)
	return d
}

// Find gives the declaration of a name, however its letters are cased, or nil. A unit or a built-in yields to any other.
func (d *Description) Find(name string) *Declaration {
	key := syntax.Fold(name)
	var unit *Declaration
	for _, list := range [][]Declaration{d.Declarations, d.Builtins} {
		for i := range list {
			if found := &list[i]; syntax.Fold(found.Name) == key {
				if found.Kind != "unit" {
					return found
				}
				unit = found
			}
		}
	}
	return unit
}

func hidden(name string) bool { return name != "" && name[0] == '_' }

func visible(fields []Field) []Field {
	return slices.DeleteFunc(fields, func(f Field) bool { return hidden(f.Name) })
}
