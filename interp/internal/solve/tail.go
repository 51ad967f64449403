package solve

import (
	"cmp"
	"math"
	"slices"

	"github.com/regola/regola/interp/internal/chain"
)

// Some questions have states without end, but ever less likely ones. Unless fractions are asked for,
// the solver leaves those unexplored once they are negligible, and says how much it has left out.
const negligible = 1e-12

// solveChain has one end more than the plays do, which stands for the nodes not yet expanded.
func (e *explorer) solveChain(options chain.Options) (*chain.Solution, error) {
	return e.graph.Closed(e.nodes.len(), e.ends.len()).Solve(e.ctx, e.ends.len()+1, options)
}

func (e *explorer) isNegligible() bool {
	if e.Fractions {
		return false
	}
	// A look may cost about what the nodes did. A chain that takes more has large cycles, and is unlikely to fade.
	solved, err := e.solveChain(chain.Options{Work: int64(e.nodes.len()+1000) * workPerNode, Bytes: e.Memory / 2})
	return err == nil && solved.Ends[e.ends.len()].Float < negligible/1000
}

// hasFaded looks each time that the nodes have quadrupled. It takes two looks, so that a finite question is not cut just short of its end.
func (e *explorer) hasFaded() bool {
	switch e.expanding {
	case 1 << 13, 1 << 15, 1 << 17, 1 << 19:
		wasFading := e.fading
		e.fading = e.isNegligible()
		return wasFading && e.fading
	}
	return false
}

// dropTail leaves out the least likely results, as long as they and the unexplored chance stay negligible.
func (m *Measure) dropTail(unexplored float64) {
	rarest := slices.SortedFunc(slices.Values(m.Results), func(a, b Result) int { return cmp.Compare(a.Chance.Float, b.Chance.Float) })
	m.Unlisted += max(unexplored, math.SmallestNonzeroFloat64)
	least := 0.0
	for _, result := range rarest {
		if least = result.Chance.Float; m.Unlisted+least >= negligible {
			break
		}
		m.Unlisted += least
	}
	m.Results = slices.DeleteFunc(m.Results, func(r Result) bool { return r.Chance.Float < least })
}
