package value

import (
	"strconv"

	"github.com/regola/regola/interp/internal/model"
)

// A State is what one statement of a game leaves to the next. It is replaced, never changed.
type State struct {
	Characters []*Character // a character's index never changes; nil is a free place
	Globals    map[*model.Global]Value
	Locals     []Binding
}

// A Character is a sheet's fields, in the sheet's order.
type Character struct {
	Sheet   *model.Sheet
	Name    string
	Ordinal int64 // the 2 of "goblin 2", or 0
	Fields  []Value
}

// Title is how a character prints.
func Title(name string, ordinal int64) string {
	if ordinal <= 0 {
		return name
	}
	return name + " " + strconv.FormatInt(ordinal, 10)
}

// A Binding is a name given by let, with its value.
type Binding struct {
	Local *model.Local
	Value Value
}

// DropUnreachable frees the places of the characters that no name leads to.
func (s *State) DropUnreachable() {
	reached := make([]*Character, len(s.Characters))
	var pending []Value
	for _, global := range s.Globals {
		pending = append(pending, global)
	}
	for _, local := range s.Locals {
		pending = append(pending, local.Value)
	}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = append(pending[:len(pending)-1], v.Items...)
		if v.Kind() == model.Character && reached[v.Int] == nil {
			reached[v.Int] = s.Characters[v.Int]
			pending = append(pending, reached[v.Int].Fields...)
		}
	}
	for len(reached) > 0 && reached[len(reached)-1] == nil {
		reached = reached[:len(reached)-1]
	}
	s.Characters = reached
}
