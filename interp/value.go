package interp

import (
	"math/big"
	"slices"

	"github.com/regola/regola/dsl/syntax"
	"github.com/regola/regola/interp/internal/model"
	"github.com/regola/regola/interp/internal/value"
)

// A Value is a value of the language. The zero Value is none.
type Value struct{ v value.Value }

// A Kind is a family of values.
type Kind string

// The kinds of value.
const (
	None      Kind = "none"
	Int       Kind = "int"
	Number    Kind = "number"
	Quantity  Kind = "quantity"
	Bool      Kind = "bool"
	Text      Kind = "text"
	Dice      Kind = "dice"
	Row       Kind = "row"
	Character Kind = "character"
	List      Kind = "list"
	Per       Kind = "per"
	Outcome   Kind = "outcome"
)

// Kind says what the value is.
func (v Value) Kind() Kind {
	return [...]Kind{
		model.Invalid: None, model.Absent: None, model.Int: Int, model.Number: Number, model.Quantity: Quantity, model.Bool: Bool, model.Text: Text,
		model.Dice: Dice, model.Row: Row, model.Character: Character, model.List: List, model.Per: Per, model.Outcome: Outcome,
	}[v.v.Kind()]
}

// String spells the value much as a rule file would: 5.5 m, [1, 2], hit(damage: 2). A text by itself has no quotes.
func (v Value) String() string { return v.v.String() }

// MarshalJSON gives the form that the command's JSON has.
func (v Value) MarshalJSON() ([]byte, error) { return v.v.AppendJSON(nil), nil }

// Amount is an int, a number, or a quantity in its base unit. It is nil for anything else.
func (v Value) Amount() *big.Rat {
	if amount := v.v.Amount(); amount != nil {
		return new(big.Rat).Set(amount)
	}
	return nil
}

// Unit is the base unit of a quantity.
func (v Value) Unit() string {
	if v.Kind() != Quantity {
		return ""
	}
	return v.v.Type.Measure.Base().Singular
}

// IsTrue reports whether the value is the bool true.
func (v Value) IsTrue() bool { return v.Kind() == Bool && v.v.Int != 0 }

// Name is the name of an outcome, a row or a character.
func (v Value) Name() string {
	switch v.Kind() {
	case Outcome, Character:
		return v.v.Text
	case Row:
		return v.String()
	default:
		return ""
	}
}

// Items gives the items of a list, the rows of a per, or the values of an outcome.
func (v Value) Items() []Value {
	items := make([]Value, len(v.v.Items))
	for i, item := range v.v.Items {
		items[i] = Value{item}
	}
	return items
}

// Get gives a named value of an outcome or a per, or none.
func (v Value) Get(name string) Value {
	if i := slices.IndexFunc(v.v.Names(), func(n string) bool { return syntax.Fold(n) == syntax.Fold(name) }); i >= 0 {
		return Value{v.v.Items[i]}
	}
	return Value{}
}

// Compare orders values as odds list them: none first, numbers ascending, rows in table order, outcomes by name.
func (v Value) Compare(other Value) int { return value.Compare(v.v, other.v) }
