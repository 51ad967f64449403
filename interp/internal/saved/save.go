package saved

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/interp/internal/check"
	"github.com/regola/regola/interp/internal/ir"
	"github.com/regola/regola/interp/internal/model"
	"github.com/regola/regola/interp/internal/roster"
	"github.com/regola/regola/interp/internal/value"
)

// unnumbered is the ordinal of a fresh character that a list may yet number.
const unnumbered = ir.Unnumbered

// A Ledger is what a game in play must remember of its document. The zero Ledger is that of a new game.
type Ledger struct {
	left Document // the names that are out of play, and every character as it was read
	ids  []string // of the state's characters; empty for a new one
}

// After is the ledger of a later state, in which characters may have gone.
func (l Ledger) After(state *value.State) Ledger {
	l.ids = slices.Clone(l.ids[:min(len(l.ids), len(state.Characters))])
	for i := range l.ids {
		if state.Characters[i] == nil {
			l.ids[i] = ""
		}
	}
	return l
}

// Rules are checked rules with their text.
type Rules struct {
	*check.Rules
	Files *source.Set
}

type saver struct {
	Rules
	ids []string
}

// Save gives the document of a state, but for its dice.
func Save(rules Rules, state *value.State, ledger Ledger) *Document {
	s, left := &saver{rules, identify(state, ledger)}, ledger.left
	d := &Document{
		Declarations: maps.Clone(left.Declarations), Replaced: slices.Clone(left.Replaced),
		Names: map[string]json.RawMessage{}, Lets: map[string]Let{}, Characters: map[string]*Character{},
	}
	maps.Copy(d.Names, left.Names)
	maps.Copy(d.Lets, left.Lets)
	maps.Copy(d.Characters, left.Characters)
	for i, who := range state.Characters {
		if who != nil {
			d.Characters[s.ids[i]] = s.character(who, left.Characters[s.ids[i]])
		}
	}
	for _, global := range rules.Globals {
		v, made := state.Globals[global]
		if !made {
			continue
		}
		if old, taken := d.Names[global.Name.Key]; taken {
			d.Replaced = append(d.Replaced, Replaced{global.Name.Key, old})
		}
		if d.Names[global.Name.Key] = s.value(v); !global.Group {
			d.Characters[s.ids[v.Int]].Fingerprint = rules.fingerprint(global)
		}
	}
	for _, binding := range state.Locals {
		key := binding.Local.Name.Key
		if old, taken := d.Lets[key]; taken {
			d.Replaced = append(d.Replaced, Replaced{key, old.Value})
		}
		d.Lets[key] = Let{rules.spellType(binding.Local.Type), s.value(binding.Value)}
	}
	d.Characters, _ = d.reachable()
	return d
}

// identify gives each character an id that people can read: the one that it has, or its title.
func identify(state *value.State, ledger Ledger) []string {
	ids := make([]string, len(state.Characters))
	copy(ids, ledger.ids)
	taken, tried := map[string]bool{}, map[string]int{}
	for i, who := range state.Characters {
		if who == nil || ids[i] != "" {
			continue
		}
		title := strings.ToValidUTF8(value.Title(who.Name, who.Ordinal), "?")
		for ids[i] = title; taken[ids[i]] || ledger.left.Characters[ids[i]] != nil; {
			tried[title]++
			ids[i] = fmt.Sprintf("%s (%d)", title, 1+tried[title])
		}
		taken[ids[i]] = true
	}
	return ids
}

func (s *saver) character(who *value.Character, old *Character) *Character {
	c := &Character{Name: who.Name, Number: who.Ordinal, Sheet: who.Sheet.Name.Key, Fields: map[string]json.RawMessage{}}
	for i, field := range who.Sheet.Fields {
		c.Fields[field.Name.Key] = s.value(who.Fields[i])
	}
	if old == nil {
		return c
	}
	for _, aside := range old.SetAside {
		if now := c.read(aside.slot()); aside.StandIn != nil && !same(now, aside.StandIn) {
			aside.StandIn, aside.Outdated = nil, true
		}
		c.SetAside = append(c.SetAside, aside)
	}
	return c
}

func (s *saver) value(v value.Value) json.RawMessage {
	switch v.Kind() {
	case model.Absent, model.Invalid, model.Int, model.Bool:
		return v.AppendJSON(nil)
	case model.Quantity:
		return encode(value.Value{Type: model.NumberType, Rat: v.Rat}.String() + " " + v.Type.Measure.Base().Singular)
	case model.Row:
		return encode(rowKey(v.Type.Table.Rows[v.Int]))
	case model.Character:
		return encode(map[string]string{referenceKey: s.ids[v.Int]})
	case model.List:
		items := make([]json.RawMessage, len(v.Items))
		for i, item := range v.Items {
			items[i] = s.value(item)
		}
		return encode(items)
	case model.Per:
		rows := map[string]json.RawMessage{}
		for i, item := range v.Items {
			rows[rowKey(v.Type.Table.Rows[i])] = s.value(item)
		}
		return encode(rows)
	case model.Outcome:
		o := outcome{Name: v.Text}
		for i, item := range v.Items {
			o.Values = append(o.Values, outcomeValue{v.Keys[i], s.value(item)})
		}
		return encode(o)
	default:
		return encode(v.String())
	}
}

type outcome struct {
	Name   string         `json:"outcome"`
	Values []outcomeValue `json:"values,omitempty"`
}

type outcomeValue struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

func rowKey(row *model.TableRow) string {
	if row.Table.Ranged {
		return row.Range.String()
	}
	return row.Names[0].Key
}

// fingerprint changes with what a character is declared as, but not with spacing, or with the order of a roster's columns.
func (r Rules) fingerprint(global *model.Global) string {
	d := r.Book.ByKey[global.Name.Key]
	parts := []string{r.Files.Text(d.Character.Span())}
	if d.Row != nil {
		parts[0] = d.Row.Sheet.Key
		for _, entry := range d.Row.Entries {
			parts = append(parts, entry.Column.Key+"="+entry.Value.Text)
		}
		slices.Sort(parts)
	}
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(strings.ToLower(strings.Join(parts, ","))), "")))
	return hex.EncodeToString(sum[:4])
}

// template is how the declared character of a name is made, or nil.
func (r *restorer) template(name string) *model.Make {
	if global := r.globals[roster.Key(name)]; global != nil && !global.Group {
		made, _ := global.Value.Value.(*model.Make)
		return made
	}
	return nil
}
