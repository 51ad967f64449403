package chain

import "slices"

// field is the arithmetic of a factorisation: floats, or integers modulo a prime.
type field[E float64 | uint64] interface {
	Add(a, b E) E
	Mul(a, b E) E
	Invert(a E) (E, bool)
	// Scatter adds a·values[i] to z[at[i]], for each i.
	Scatter(z []E, at []int32, values []E, a E)
}

// factors are a shape's matrix as (I − lower)(diagonal − upper).
type factors[E float64 | uint64] struct {
	*pattern
	f            field[E]
	lowerValues  []E
	upperValues  []E
	inversePivot []E // by node
}

// factorise eliminates as Grassmann, Taksar and Heyman do: a pivot is the sum
// of all that leaves its node, so nothing is subtracted and a node's edges to
// itself are ignored. value gives the weight of the shape's edge at an index.
// The result is nil if a pivot has no inverse or the meter stops.
func factorise[E float64 | uint64](f field[E], s *shape, p *pattern, value func(edge int32) E, m *meter) *factors[E] {
	n := s.nodes()
	lu := &factors[E]{p, f, make([]E, len(p.lower.nodes)), make([]E, len(p.upper.nodes)), make([]E, n)}
	row, exits, steps := make([]E, n), make([]E, n), make([]int32, n)
	for step, i := range p.order {
		steps[i] = int32(step)
		var exit E
		for edge := s.offsets[i]; edge < s.offsets[i+1]; edge++ {
			if to := s.edges[edge].To; to == outside {
				exit = f.Add(exit, value(edge))
			} else {
				row[to] = f.Add(row[to], value(edge))
			}
		}
		work := int64(100)
		for at, end := p.lower.span(step); at < end; at++ {
			k := p.lower.nodes[at]
			share := f.Mul(row[k], lu.inversePivot[k])
			lu.lowerValues[at], row[k] = share, 0
			from, to := p.upper.span(int(steps[k]))
			f.Scatter(row, p.upper.nodes[from:to], lu.upperValues[from:to], share)
			exit = f.Add(exit, f.Mul(share, exits[k]))
			work += 20 + 2*int64(to-from)
		}
		exits[i], row[i] = exit, 0
		pivot, ok := exit, false
		for at, end := p.upper.span(step); at < end; at++ {
			j := p.upper.nodes[at]
			pivot = f.Add(pivot, row[j])
			lu.upperValues[at], row[j] = row[j], 0
		}
		if lu.inversePivot[i], ok = f.Invert(pivot); !ok || !m.spend(work) {
			return nil
		}
	}
	return lu
}

// solve turns arrivals into visits, in place.
func (lu *factors[E]) solve(x []E) {
	for step, i := range lu.order {
		if x[i] != 0 {
			x[i] = lu.f.Mul(x[i], lu.inversePivot[i])
			from, to := lu.upper.span(step)
			lu.f.Scatter(x, lu.upper.nodes[from:to], lu.upperValues[from:to], x[i])
		}
	}
	for step, i := range slices.Backward(lu.order) {
		if from, to := lu.lower.span(step); from < to {
			lu.f.Scatter(x, lu.lower.nodes[from:to], lu.lowerValues[from:to], x[i])
		}
	}
}

// work is the cost of one solve.
func (lu *factors[E]) work() int64 { return 20*int64(len(lu.order)) + 2*lu.entries() }

func (lu *factors[E]) bytes() int64 {
	if lu == nil {
		return 0
	}
	return 8*int64(len(lu.order)) + 12*lu.entries()
}
