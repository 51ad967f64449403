package solve

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/regola/regola/interp/internal/chain"
	"github.com/regola/regola/interp/internal/machine"
	"github.com/regola/regola/interp/internal/model"
	"github.com/regola/regola/interp/internal/num"
	"github.com/regola/regola/interp/internal/value"
)

// What things cost, in the budget's rough nanoseconds.
const (
	workPerNode = 2000
	workPerFace = 150
	workPerStep = 40

	checkEvery = 1 << 10 // faces between looks at the budgets and the context
	// longRun is the steps without a draw after which the state becomes a node anyway, so that a loop with no dice shows as a cycle.
	longRun = 1 << 12
)

// A target is where a face leads: a node, or if negative the end numbered ^to, and by how much it raises the tally.
type target struct {
	to    int32
	label int64
}

// An explorer finds every state that the machine can reach, breadth first.
type explorer struct {
	Options
	*states
	ctx context.Context

	graph     chain.Graph
	parents   []int32
	expanding int32
	atDraw    bool            // the node being expanded is a draw
	sinceDraw map[int32]int64 // the steps behind each node that is no draw

	ends      table[int64]
	endValues [][]value.Value // empty where the given condition fails

	draws     map[drawKey]*draw
	certain   *draw
	drawBytes int64

	fading, cut bool // the nodes not yet expanded hardly matter; and are left so

	work, faces int64
	passed      passed
	edges       edgeSums
}

func (e *explorer) bytes() int64 {
	const perEnd = 400
	return e.states.bytes() + e.graph.Bytes() + int64(cap(e.parents))*4 + e.drawBytes + e.ends.bytes() + int64(e.ends.len())*perEnd
}

func (e *explorer) explore() error {
	e.gatherStack()
	e.node()
	for e.parents = []int32{0}; int(e.expanding) < e.nodes.len(); e.expanding++ {
		if e.cut = e.hasFaded(); e.cut {
			return nil
		}
		if err := e.expand(); err != nil {
			fault, ok := errors.AsType[*Fault](err)
			if e.cut = ok && fault.Limit() && e.isNegligible(); e.cut {
				return nil
			}
			return err
		}
	}
	return nil
}

func (e *explorer) expand() error {
	e.load(e.expanding)
	d, bonus, err := e.drawHere()
	if err != nil {
		return err
	}
	e.work -= workPerNode
	e.passed.reset()
	e.edges.reset(d)
	for i, slot := range d.slots {
		if e.faces++; e.faces%checkEvery == 0 || e.work < 0 {
			if err := e.checkBudgets(); err != nil {
				return err
			}
		}
		next, ok := e.follow(slot + bonus)
		if !ok {
			return e.failure(slot + bonus)
		}
		e.edges.add(next, i)
		e.rewind()
	}
	e.graph.Add(e.edges.finish(&e.graph))
	return nil
}

func (e *explorer) checkBudgets() error {
	if e.Progress != nil && e.faces%(64*checkEvery) == 0 {
		e.Progress(int64(e.nodes.len()))
	}
	// The other half is for growing the tables, for the collector, and for solving the chain.
	if e.work < 0 || e.bytes() > e.Memory/2 || e.nodes.len() > 1<<30 || len(e.stacks.items) > 1<<31-1<<26 || len(e.worlds.items) > 1<<31-1<<26 {
		return e.tooManyStates()
	}
	return e.ctx.Err()
}

// follow answers the draw and runs on to the next. It reports false at a fault.
//
// Most faces of a die come to the same thing. So it pauses after ever longer stretches,
// and stops as soon as it is where an earlier face has been.
func (e *explorer) follow(slot int64) (target, bool) {
	m := e.m
	var steps int64
	if e.atDraw {
		m.Answer(slot)
	} else {
		steps = e.sinceDraw[e.expanding]
	}
	e.work -= workPerFace
	for stretch, fuel := int64(0), int64(0); ; {
		m.Fuel = fuel
		stop := m.Run()
		steps, e.work = steps+fuel-m.Fuel, e.work-(fuel-m.Fuel)*workPerStep
		switch {
		case stop == machine.Finished:
			next, ok := e.end()
			return e.passed.settle(next), ok
		case stop == machine.Failed:
			return target{}, false
		case steps > e.Steps:
			m.OutOfSteps()
			return target{}, false
		case !e.gatherStack():
			fuel = 0
			continue
		}
		if next, again := e.passed.visit(e.stack, m); again {
			return e.passed.settle(next), true
		}
		if stop == machine.Drawing || stretch >= longRun {
			return e.passed.settle(e.arrive(steps)), true
		}
		stretch = 4*stretch + 3
		fuel = stretch
	}
}

func (e *explorer) arrive(steps int64) target {
	id, isNew := e.node()
	if isNew {
		e.parents = append(e.parents, e.expanding)
		if !e.m.Instr().Op.Draws() {
			e.sinceDraw[id] = steps
		}
	}
	return target{id, e.m.Counter.Raised}
}

// end numbers the results of a play that has finished.
func (e *explorer) end() (target, bool) {
	m := e.m
	e.record = append(e.record[:0], m.Results...)
	key := e.record
	for i, slot := range m.Results {
		switch t := m.Instr().Site.Types[i]; {
		case slot == num.None:
		case t.Kind == model.Outcome:
			key[i] = m.Heap.List(slot)[0]
		case e.program.Names:
			v, _ := m.Export(slot, t, machine.MaxExport)
			key[i] = m.Heap.NewText(v.Quoted())
		}
	}
	id, isNew := e.ends.intern(key)
	if isNew {
		var values []value.Value
		for i := range m.Results {
			v, err := m.Measure(i)
			if err != nil {
				m.Fail(err)
				return target{}, false
			}
			values, e.drawBytes = append(values, v), e.drawBytes+int64(len(v.Items))*128
		}
		e.endValues = append(e.endValues, values)
	}
	return target{^id, m.Counter.Raised}, true
}

// passed remembers the states that the faces of one draw have gone through, and where each led.
type passed struct {
	slots   []int64
	entries []passedState
	settled int
}

type passedState struct {
	hash     uint64
	from, to int
	led      target
}

func (p *passed) reset() { p.slots, p.entries, p.settled = p.slots[:0], p.entries[:0], 0 }

// visit reports whether an earlier face has been here.
func (p *passed) visit(stack []int64, m *machine.Machine) (target, bool) {
	const most = 128
	from := len(p.slots)
	p.slots = append(append(p.slots, stack...), m.Counter.Raised)
	for _, write := range m.Journal {
		p.slots = append(p.slots, int64(write.Address), m.Fields[write.Address])
	}
	state := p.slots[from:]
	sum := hash(state)
	for i := p.settled - 1; i >= 0; i-- {
		if earlier := &p.entries[i]; earlier.hash == sum && slices.Equal(p.slots[earlier.from:earlier.to], state) {
			p.slots = p.slots[:from]
			return earlier.led, true
		}
	}
	if len(p.entries) < most {
		p.entries = append(p.entries, passedState{hash: sum, from: from, to: len(p.slots)})
	} else {
		p.slots = p.slots[:from]
	}
	return target{}, false
}

func (p *passed) settle(led target) target {
	for ; p.settled < len(p.entries); p.settled++ {
		p.entries[p.settled].led = led
	}
	return led
}

// edgeSums adds up the weights of the faces that lead to one target.
type edgeSums struct {
	draw    *draw
	targets []target
	index   map[target]int // each one's position plus 1, once there are many
	small   []uint64
	large   []*big.Int
	edges   []chain.Edge
}

func (s *edgeSums) reset(d *draw) {
	s.draw, s.targets, s.index, s.small, s.large = d, s.targets[:0], nil, s.small[:0], s.large[:0]
}

func (s *edgeSums) add(next target, face int) {
	const few = 24
	i := slices.Index(s.targets[:min(few, len(s.targets))], next)
	if i < 0 && s.index != nil {
		i = s.index[next] - 1
	}
	if i < 0 {
		if i = len(s.targets); i == few {
			s.index = map[target]int{}
		}
		if s.targets, s.small = append(s.targets, next), append(s.small, 0); i >= few {
			s.index[next] = i + 1
		}
		if s.draw.large != nil {
			s.large = append(s.large, new(big.Int))
		}
	}
	if s.draw.large != nil {
		s.large[i].Add(s.large[i], s.draw.large[face])
	} else {
		s.small[i] += s.draw.small[face]
	}
}

func (s *edgeSums) finish(graph *chain.Graph) []chain.Edge {
	s.edges = s.edges[:0]
	for i, next := range s.targets {
		edge := chain.Edge{To: next.to}
		if s.draw.large != nil {
			edge.Weight = graph.BigWeight(s.large[i], s.draw.total, next.label)
		} else {
			edge.Weight = graph.Weight(s.small[i], s.draw.total.Uint64(), next.label)
		}
		s.edges = append(s.edges, edge)
	}
	return s.edges
}
