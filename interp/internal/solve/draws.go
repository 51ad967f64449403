package solve

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/regola/regola/interp/internal/dice"
	"github.com/regola/regola/interp/internal/heap"
	"github.com/regola/regola/interp/internal/ir"
)

// A draw is every result of one recipe: totals, or lists of faces. Its weights are in small where their total fits.
type draw struct {
	slots []int64
	small []uint64
	large []*big.Int
	total *big.Int
}

type drawKey struct {
	recipe int64
	op     ir.Op
}

// certain is the draw of a node with one way on.
func certain() *draw { return &draw{slots: []int64{0}, small: []uint64{1}, total: big.NewInt(1)} }

// isUnused reports whether nothing reads the result of the draw at which the machine stands.
func (e *explorer) isUnused() bool {
	origin := e.m.Code.Origins[e.m.PC]
	after, _ := e.liveIn(origin.Function, origin.Index+1)
	return !slices.Contains(after, origin.Instr().Dst)
}

// drawHere gives the results of the instruction at which the machine stands, and what to add to each.
func (e *explorer) drawHere() (d *draw, bonus int64, err error) {
	in := e.m.Instr()
	if e.atDraw = in.Op.Draws(); !e.atDraw || e.isUnused() {
		return e.certain, 0, nil
	}
	slot := e.m.Reg(in.A)
	if in.Op == ir.Draw {
		bonus = heap.Bonus(slot)
	}
	key := drawKey{heap.WithoutBonus(slot), in.Op}
	if e.draws[key] == nil {
		if e.draws[key], err = e.newDraw(e.m.Heap.Dice(key.recipe), in.Op); errors.Is(err, dice.ErrTooLarge) {
			err = &TooLarge{At: in.Site.At, Cause: fmt.Sprintf("%s can fall in too many ways", e.m.Heap.Dice(slot))}
		}
	}
	return e.draws[key], bonus, err
}

func (e *explorer) newDraw(recipe dice.Recipe, op ir.Op) (*draw, error) {
	budget := &dice.Budget{Work: e.work, Bytes: max(1, e.Memory/2-e.bytes())}
	defer func() { e.work = budget.Work }()
	d := &draw{}
	add := func(slot int64, weight *big.Int) {
		if d.slots = append(d.slots, slot); d.total.IsUint64() {
			d.small = append(d.small, weight.Uint64())
		} else {
			d.large = append(d.large, weight)
			e.drawBytes += int64(weight.BitLen()/8) + 40
		}
		e.drawBytes += 16
	}
	if op == ir.Draw {
		totals, err := dice.Totals(e.ctx, recipe, budget)
		if err != nil {
			return nil, err
		}
		d.total = totals.Total
		for i, total := range totals.Values {
			add(total, totals.Weights[i])
		}
		return d, nil
	}
	hands, err := dice.KeptFaces(e.ctx, recipe, budget)
	if err != nil {
		return nil, err
	}
	d.total = hands.Total
	for i := range hands.Len() {
		faces, weight := hands.At(i)
		if i%checkEvery == 0 && e.bytes() > e.Memory/2 || len(faces) > heap.MaxItems {
			return nil, dice.ErrTooLarge
		}
		add(e.m.Heap.NewList(faces), weight)
	}
	return d, nil
}

// throwsFor gives faces that make the draw at which the machine stands come out as slot.
func (e *explorer) throwsFor(slot int64) ([]int64, bool) {
	in := e.m.Instr()
	if !in.Op.Draws() {
		return nil, true
	}
	switch recipe := e.m.Heap.Dice(e.m.Reg(in.A)); {
	case e.isUnused():
		low, _ := recipe.Bounds()
		return dice.ThrowsForTotal(recipe, low)
	case in.Op == ir.Draw:
		return dice.ThrowsForTotal(recipe, slot)
	default:
		return dice.ThrowsForFaces(recipe, e.m.Heap.List(slot))
	}
}
