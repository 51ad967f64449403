package solve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/interp/internal/chain"
	"github.com/regola/regola/interp/internal/machine"
)

// ErrImpossible means that no play meets the given condition.
var ErrImpossible = errors.New("the given condition never holds, so there is nothing to measure; loosen it, or ask for its own odds")

// Endless means that some plays never end.
type Endless struct{ Chance chain.Chance }

func (*Endless) Error() string { return "this may never end" }

// TooLarge means that the solve would pass its budget.
type TooLarge struct {
	At    source.Span // may be empty
	Cause string
}

func (t *TooLarge) Error() string { return t.Cause }

// A Fault is an error that some dice reach. Dice are the fewest draws that do, where faces for them were found.
type Fault struct {
	*machine.Fault
	Dice  []int64
	Found bool
}

func (f *Fault) Error() string { return f.Cause.Error() }

// failure retraces the way to the fault that slot has just led to.
func (e *explorer) failure(slot int64) error {
	fault := &Fault{Fault: e.m.Fault, Found: true}
	if errors.Is(fault.Cause, machine.ErrNotACounter) {
		return fault
	}
	e.rewind()
	defer func(node int32) { e.expanding = node }(e.expanding)
	for {
		throws, found := e.throwsFor(slot)
		slices.Reverse(throws)
		fault.Dice, fault.Found = append(fault.Dice, throws...), fault.Found && found
		if e.expanding == 0 {
			slices.Reverse(fault.Dice)
			return fault
		}
		child := e.expanding
		e.expanding = e.parents[child]
		e.load(e.expanding)
		e.passed.reset()
		d, bonus, _ := e.drawHere() // worked out before, without an error
		for _, face := range d.slots {
			next, _ := e.follow(face + bonus)
			if e.rewind(); next.to == child {
				slot = face + bonus
				break
			}
		}
	}
}

// tooManyStates names the fields and locals that take the most values.
func (e *explorer) tooManyStates() error {
	const sampled, named = 50_000, 3
	seen := map[string]map[int64]bool{}
	note := func(name string, slot int64) {
		if seen[name] == nil {
			seen[name] = map[int64]bool{}
		}
		seen[name][slot] = true
	}
	for id := 0; id < e.records.len(); id += 1 + e.records.len()/sampled {
		record := e.records.at(int32(id))
		for i, slot := range e.layouts[record[0]] {
			if slot >= machine.FirstField {
				sheet := e.m.Model.Sheets[record[0]-1]
				note(sheet.Name.Text+"."+sheet.Fields[slot-machine.FirstField].Name.Text, record[i])
			}
		}
	}
	for id := 0; id < e.stacks.len(); id += 1 + e.stacks.len()/sampled {
		stack := e.stacks.at(int32(id))
		positions, slots := stack[1:1+stack[0]], stack[2+int(stack[0])+len(e.program.Globals):]
		for i, pc := range positions {
			regs, _ := e.liveAt(int32(pc), i < len(positions)-1)
			for j, r := range regs {
				if name := e.m.Code.Origins[pc].Function.Names[r]; name != "" && !e.m.MayBeCharacter(slots[j]) {
					note(name, slots[j])
				}
			}
			slots = slots[len(regs):]
		}
	}
	names := slices.SortedFunc(maps.Keys(seen), func(a, b string) int { return cmp.Or(len(seen[b])-len(seen[a]), cmp.Compare(a, b)) })
	var worst []string
	for _, name := range names[:min(named, len(names))] {
		if len(seen[name]) > 1 {
			worst = append(worst, fmt.Sprintf("%s (%d values or more)", name, len(seen[name])))
		}
	}
	cause := fmt.Sprintf("it has %d states or more", e.nodes.len())
	if worst != nil {
		cause += ", multiplied most by " + strings.Join(worst, ", ")
	}
	return &TooLarge{Cause: cause}
}
