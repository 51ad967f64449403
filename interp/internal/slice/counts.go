package slice

import (
	"slices"

	"github.com/regola/regola/interp/internal/ir"
	"github.com/regola/regola/interp/internal/model"
)

// A count that a loop keeps raising gives the solver states without end. Two kinds can be tamed:
// one that is only compared with constants stops rising past the greatest of them,
// and one that is only reported becomes a tally, which the solver keeps on its edges.

// A count is a local or a field, and the instructions that add to it.
type count struct {
	at     place
	raises map[*ir.Instr]bool
	loads  map[*ir.Instr]bool // those that feed a raise of a field
	site   *ir.Site
}

// treatCounts gives the number of tallies found, of which it converts the one that the start asks for.
func (s *slicer) treatCounts() (tallies int) {
	s.numberPlaces()
	after := map[*ir.Instr]ir.Instr{}
	before := map[*ir.Instr]ir.Instr{}
	for _, c := range s.findCounts() {
		if limit, ok := s.ceilingOf(c); ok {
			for raise := range c.raises {
				after[raise] = ir.Instr{Op: ir.Min, Dst: raise.Dst, A: raise.Dst, K: limit, Region: raise.Region}
			}
		} else if s.isOnlyReported(c) {
			if tallies++; tallies == s.start.Tally {
				s.makeTally(c, before, after)
			}
		}
	}
	for _, f := range s.order {
		fn := s.Functions[f]
		code := make([]ir.Instr, 0, len(fn.Code))
		for i := range fn.Code {
			if added, ok := before[&fn.Code[i]]; ok {
				code = append(code, added)
			}
			code = append(code, fn.Code[i])
			if added, ok := after[&fn.Code[i]]; ok {
				code = append(code, added)
			}
		}
		fn.Code = code
	}
	return tallies
}

// each visits every instruction.
func (s *slicer) each(visit func(f int, in *ir.Instr)) {
	for _, f := range s.order {
		for i := range s.Functions[f].Code {
			visit(f, &s.Functions[f].Code[i])
		}
	}
}

// findCounts gives those that are raised while a while loop runs.
func (s *slicer) findCounts() (counts []*count) {
	const most = 64 // each takes a pass over the program
	byPlace, repeats := map[place]*count{}, make([]bool, len(s.Functions))
	for _, f := range slices.Backward(s.order) {
		fn := s.Functions[f]
		at, loopStart := labelIndexes(fn), len(fn.Code)
		_, uses := tally(fn)
		for i := len(fn.Code) - 1; i >= 0; i-- {
			in := &fn.Code[i]
			if in.Op == ir.Exit && in.Site != nil {
				loopStart = min(loopStart, at[in.Label])
			}
			looping := repeats[f] || i > loopStart
			if in.Op == ir.Call && looping {
				repeats[in.K] = true
			}
			target, load, ok := s.raised(f, i, uses)
			if !ok {
				continue
			}
			c := byPlace[target]
			if c == nil {
				c = &count{at: target, raises: map[*ir.Instr]bool{}, loads: map[*ir.Instr]bool{}, site: in.Site}
				byPlace[target] = c
			}
			if c.raises[in], c.loads[load] = true, true; looping && len(counts) < most && !slices.Contains(counts, c) {
				counts = append(counts, c)
			}
		}
	}
	return counts
}

// raised gives the place that instruction i adds to, if it is a += or spells one out.
func (s *slicer) raised(f, i int, uses []int32) (_ place, load *ir.Instr, ok bool) {
	code := s.Functions[f].Code
	in := &code[i]
	if in.Op != ir.Add && in.Op != ir.FracAdd {
		return 0, nil, false
	}
	if written, isSum := in.Site.Expr.(*model.Operation); !isSum || written.Op != model.Add {
		return 0, nil, false
	}
	if in.Dst == in.A {
		return s.reg(f, in.A), nil, true
	}
	store := &code[i+1]
	if store.Op == ir.Check {
		store = &code[i+2]
	}
	reads := int32(1)
	for j := i - 1; j >= 0 && store.Op == ir.Store && store.B == in.Dst; j-- {
		if load = &code[j]; load.Op == ir.Need && load.A == in.A {
			reads++
		} else if load.Dst == in.A {
			inPlace := load.Op == ir.Load && load.Site.Field == store.Site.Field && sameCharacter(code[:i], load.A, store.A)
			return s.field(store.Site.Field), load, inPlace && uses[in.A] == reads
		}
	}
	return 0, nil, false
}

// sameCharacter reports whether two registers are one, or were last set to the same declared character.
func sameCharacter(code []ir.Instr, a, b ir.Reg) bool {
	global := func(r ir.Reg) int64 {
		for i := len(code) - 1; i >= 0; i-- {
			if code[i].Dst == r && code[i].Op == ir.GetGlobal {
				return code[i].K
			} else if code[i].Dst == r || code[i].Op == ir.Label {
				break
			}
		}
		return -int64(r)
	}
	return a == b || global(a) == global(b)
}

// usesOf visits each instruction that does more than copy a value that comes from the count. carries says which sums pass it on.
func (s *slicer) usesOf(c *count, carries func(f int, in *ir.Instr) bool, visit func(f int, in *ir.Instr, tainted func(ir.Reg) bool)) (contained bool) {
	edges := make([][]place, s.count)
	s.each(func(f int, in *ir.Instr) {
		s.copies(f, in, func(from, to place, _ ir.Reg) { edges[from] = append(edges[from], to) })
		if carries(f, in) {
			in.Operands(func(r *ir.Reg) { edges[s.reg(f, *r)] = append(edges[s.reg(f, *r)], s.reg(f, in.Dst)) })
		}
	})
	reached := spread(edges, []place{c.at})
	s.each(func(f int, in *ir.Instr) {
		tainted, used := func(r ir.Reg) bool { return r != 0 && reached[s.reg(f, r)] }, false
		in.Operands(func(r *ir.Reg) { used = used || tainted(*r) })
		passesOn := []ir.Op{ir.Move, ir.ToFraction, ir.Store, ir.Call, ir.Return, ir.Need}
		if used && !slices.Contains(passesOn, in.Op) && (in.Op != ir.Outcome || s.readsWholeOutcomes) {
			visit(f, in, tainted)
		}
	})
	return !reached[anyItem]
}

// ceilingOf gives a value past which the count makes no difference.
func (s *slicer) ceilingOf(c *count) (ceiling int64, ok bool) {
	ok = true
	contained := s.usesOf(c, func(_ int, in *ir.Instr) bool { return c.raises[in] }, func(_ int, in *ir.Instr, _ func(ir.Reg) bool) {
		switch {
		case in.B != 0 || in.K == model.Unbounded:
			ok = false
		case c.raises[in]:
			ok = ok && in.K >= 0
		case in.Op == ir.Holds || in.Op == ir.Branch || in.Op == ir.Min:
			ceiling = max(ceiling, in.K+1)
		default:
			ok = false
		}
	})
	return ceiling, ok && contained
}

// isOnlyReported reports whether the results depend on the count through sums and whole multiples alone.
func (s *slicer) isOnlyReported(c *count) bool {
	const largestFactor = 100 // keeps the mark from overflowing
	factors := make([]map[ir.Reg]int64, len(s.Functions))
	linear := func(f int, in *ir.Instr) bool {
		if in.Op == ir.FracMul {
			if factors[f] == nil {
				factors[f] = constants(s.Functions[f])
			}
			k, isConst := factors[f][in.B]
			return isConst && k != s.Heap.Whole(0) && k > -1<<62 && s.Heap.Rat(k).IsInt()
		}
		return in.Op == ir.Add || in.Op == ir.Sub || in.Op == ir.FracAdd || in.Op == ir.FracNeg ||
			in.Op == ir.Mul && in.B == 0 && max(in.K, -in.K) <= largestFactor
	}
	sums := map[place]bool{}
	s.each(func(f int, in *ir.Instr) {
		if c.raises[in] {
			sums[s.reg(f, in.Dst)] = true
		}
	})
	ok := true
	contained := s.usesOf(c, linear, func(f int, in *ir.Instr, tainted func(ir.Reg) bool) {
		switch {
		case c.raises[in]:
			ok = ok && !tainted(in.B)
		case in.Op == ir.Check: // what only rises stays above a lower bound
			ok = ok && sums[s.reg(f, in.A)] && in.Site.Types[0].Bounds.High == model.Unbounded
		default:
			ok = ok && (in.Op == ir.Finish || linear(f, in))
		}
	})
	return ok && contained
}

func (s *slicer) makeTally(c *count, before, after map[*ir.Instr]ir.Instr) {
	s.each(func(f int, in *ir.Instr) {
		reveal := ir.Instr{Op: ir.Reveal, Site: c.site, Region: in.Region}
		switch {
		case c.raises[in]:
			in.Op = ir.Tally
		case in.Op == ir.Load && s.field(in.Site.Field) == c.at && !c.loads[in]:
			reveal.A = in.Dst
			after[in] = reveal
		case in.Op != ir.Need && in.Op != ir.Check:
			in.Operands(func(r *ir.Reg) {
				if reveal.A = *r; s.reg(f, *r) == c.at {
					before[in] = reveal
				}
			})
		}
	})
}
