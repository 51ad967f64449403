package saved

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/regola/regola/dsl/syntax"
	"github.com/regola/regola/interp/internal/heap"
	"github.com/regola/regola/interp/internal/machine"
	"github.com/regola/regola/interp/internal/model"
	"github.com/regola/regola/interp/internal/num"
	"github.com/regola/regola/interp/internal/value"
)

// value reads a value of type t, or says why it is none. Of a list it then still gives the items that fit.
func (r *restorer) value(raw json.RawMessage, t *model.Type) (value.Value, error) {
	if isNull(raw) {
		return value.Value{}, nil
	}
	if r.room--; r.room < 0 {
		return value.Value{}, errTooLarge
	}
	switch t.Kind {
	case model.Row:
		name, _ := decode[string](raw)
		if row := r.row(t.Table, name); row != nil {
			return value.Value{Type: t, Int: int64(row.Index)}, nil
		}
		return value.Value{}, errNoRow(t.Table, brief(raw))
	case model.Character:
		return r.reference(raw, t)
	case model.List:
		return r.list(raw, t)
	case model.Per:
		return r.per(raw, t)
	case model.Outcome:
		return r.outcome(raw, t)
	default:
		if v, ok := r.plain(raw, t); ok {
			return v, nil
		}
		return value.Value{}, errMisfit(t)
	}
}

var errTooLarge = errors.New("it holds more than a game can")

func errMisfit(t *model.Type) error { return fmt.Errorf("the rules now ask for %s", t) }

func errNoRow(table *model.Table, name string) error {
	return fmt.Errorf("the table %s has no row %s", table.Name.Text, name)
}

func (r *restorer) plain(raw json.RawMessage, t *model.Type) (v value.Value, ok bool) {
	text, quoted := decode[string](raw)
	if v.Type = t; !quoted {
		text = string(raw)
	}
	switch t.Kind {
	case model.Int:
		n := readNumber(text)
		if ok = n != nil && n.IsInt() && n.Num().IsInt64(); ok {
			v.Int = n.Num().Int64()
		}
		ok = ok && v.Int != num.None && (t.Bounds == nil || t.Bounds.Holds(v.Int))
	case model.Number:
		v.Rat = readNumber(text)
		ok = v.Rat != nil
	case model.Quantity:
		amount, name, _ := strings.Cut(text, " ")
		if n, unit := readNumber(amount), r.units[syntax.Fold(name)]; n != nil && unit != nil && unit.Measure == t.Measure {
			v.Rat = n.Mul(n, unit.Size)
			ok = num.Bits(v.Rat) <= num.MaxBits
		}
	case model.Bool:
		if ok = !quoted && (text == "true" || text == "false"); text == "true" {
			v.Int = 1
		}
	case model.Text:
		v.Text, ok = text, quoted && len(text) <= heap.MaxText
	case model.Dice:
		recipe, isDice := readRecipe(text)
		v.Recipe, ok = &recipe, isDice
	default:
	}
	return v, ok
}

var numberPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+|/[1-9]\d*)?$`) })

func readNumber(text string) *big.Rat {
	if len(text) > num.MaxBits || !numberPattern().MatchString(text) {
		return nil
	}
	if n, ok := new(big.Rat).SetString(text); ok && num.Bits(n) <= num.MaxBits {
		return n
	}
	return nil
}

// row finds a row by any of its names, or by its range.
func (r *restorer) row(table *model.Table, name string) *model.TableRow {
	if r.rows[table] == nil {
		r.rows[table] = map[string]*model.TableRow{}
		for _, row := range table.Rows {
			r.rows[table][rowKey(row)] = row
			for _, alias := range row.Names {
				r.rows[table][alias.Key] = row
			}
		}
	}
	return r.rows[table][syntax.Fold(name)]
}

func referredTo(raw json.RawMessage) string {
	object, _ := decode[map[string]string](raw)
	return object[referenceKey]
}

func (r *restorer) reference(raw json.RawMessage, t *model.Type) (value.Value, error) {
	id := referredTo(raw)
	stored := r.document.Characters[id]
	if stored == nil || r.sheetOf(id) != t.Sheet {
		return value.Value{}, errMisfit(t)
	}
	index, known := r.indexes[id]
	if !known {
		if index = len(r.ledger.ids); index == machine.MaxCharacters {
			r.room = -1
			return value.Value{}, errTooLarge
		}
		r.indexes[id], r.ledger.ids = index, append(r.ledger.ids, id)
		r.state.Characters = append(r.state.Characters, &value.Character{Sheet: t.Sheet, Name: stored.Name, Ordinal: stored.Number})
	}
	return value.Value{Type: t, Int: int64(index), Text: value.Title(stored.Name, stored.Number)}, nil
}

func (r *restorer) list(raw json.RawMessage, t *model.Type) (v value.Value, first error) {
	items, ok := decode[[]json.RawMessage](raw)
	if !ok || len(items) > heap.MaxItems {
		return v, errMisfit(t)
	}
	v.Type = t
	for _, item := range items {
		if read, err := r.value(item, t.Item); err == nil {
			v.Items = append(v.Items, read)
		} else if first == nil {
			first = err
		}
	}
	return v, first
}

// per reads one that is not itself a field, and so has no default for new rows but none.
func (r *restorer) per(raw json.RawMessage, t *model.Type) (value.Value, error) {
	rows, ok := decode[map[string]json.RawMessage](raw)
	if r.room -= len(t.Table.Rows); !ok || r.room < 0 {
		return value.Value{}, errMisfit(t)
	}
	v := value.Value{Type: t, Items: make([]value.Value, len(t.Table.Rows))}
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		row := r.row(t.Table, name)
		if row == nil || v.Items[row.Index].Type != nil {
			return value.Value{}, errNoRow(t.Table, name)
		}
		var err error
		if v.Items[row.Index], err = r.value(rows[name], t.Item); err != nil {
			return value.Value{}, err
		}
	}
	return v, nil
}

func (r *restorer) outcome(raw json.RawMessage, t *model.Type) (value.Value, error) {
	stored, ok := decode[outcome](raw)
	if !ok || stored.Name == "" {
		return value.Value{}, errMisfit(t)
	}
	v := value.Value{Type: t, Text: stored.Name, Keys: []string{}}
	for _, named := range stored.Values {
		slot := t.Outcomes.Value(syntax.Fold(named.Name))
		if slot == nil || named.Value == nil {
			return value.Value{}, fmt.Errorf("%s no longer gives a %s", t.Outcomes.Owner, named.Name)
		}
		item, err := r.value(named.Value, slot.Type)
		if err != nil {
			return value.Value{}, err
		}
		v.Keys, v.Items = append(v.Keys, slot.Name.Text), append(v.Items, item)
	}
	return v, nil
}

// brief spells a stored value for a message.
func brief(raw json.RawMessage) string {
	const longest = 40
	text := []rune(strings.NewReplacer(`"`+referenceKey+`":`, "", `"`, "", ",", ", ", ":", ": ").Replace(string(encode(raw))))
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return string(text)
}
