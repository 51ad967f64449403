// Package solve gives the exact odds of a task, by answering each draw with every result.
//
// A node is the live state just before a draw, call stack included, so calls, hooks and loops need no special case.
// Equal nodes merge, which makes an absorbing Markov chain for package chain to solve.
package solve

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/regola/regola/interp/internal/chain"
	"github.com/regola/regola/interp/internal/machine"
	"github.com/regola/regola/interp/internal/task"
)

// Options bound a solve, and say what it gives.
type Options struct {
	Fractions bool
	MeanOnly  bool  // the results need not be listed
	Work      int64 // roughly nanoseconds, counted and not timed; 0 is no limit
	Memory    int64
	Steps     int64 // between two draws
	Progress  func(states int64)
}

// Solve fails with *Fault, *Endless, *TooLarge, ErrImpossible or the error of ctx.
func Solve(ctx context.Context, t task.Task, options Options) (*Solution, error) {
	work := options.Work
	if work == 0 {
		work = math.MaxInt64 / 2
	}
	// Each tally is tried in turn, and then none: only running shows whether one is raised again after it is read.
	for tally := 1; ; tally++ {
		sliced := t.Slice(tally)
		m := sliced.Machine(sliced.Code)
		m.Exploring = true
		m.Heap.KeepListsUnique()
		e := &explorer{
			Options: options, states: newStates(m, sliced.Slice), ctx: ctx, work: work,
			draws: map[drawKey]*draw{}, certain: certain(), sinceDraw: map[int32]int64{},
		}
		err := e.explore()
		if fault, ok := errors.AsType[*Fault](err); ok && errors.Is(fault.Cause, machine.ErrNotACounter) {
			work = e.work
			continue
		}
		if err != nil {
			return nil, err
		}
		return e.solve(len(t.Types()), tally <= sliced.Slice.Tallies)
	}
}

func (e *explorer) solve(measures int, tallied bool) (*Solution, error) {
	count, tooLarge := e.nodes.len(), e.tooManyStates
	options := chain.Options{
		Exact: e.Fractions, Work: max(1, e.work), Bytes: max(1, e.Memory*3/4-e.states.bytes()), Moments: tallied, Spread: tallied && !e.MeanOnly,
	}
	solved, err := e.solveChain(options)
	switch {
	case errors.Is(err, chain.ErrTooLarge):
		return nil, tooLarge()
	case err != nil:
		return nil, err
	case solved.MayNotEnd:
		return nil, &Endless{solved.Endless}
	}
	unexplored := solved.Ends[e.ends.len()].Float
	solved.Spread = slices.DeleteFunc(solved.Spread, func(t chain.Tally) bool { return t.End == e.ends.len() })
	solution, err := summarise(solved, e.endValues, measures, e.Fractions)
	if err != nil {
		return nil, err
	}
	if solution.States = count; e.cut {
		if unexplored/solution.Given.Float >= negligible {
			return nil, tooLarge()
		}
		for i := range solution.Measures {
			solution.Measures[i].dropTail(unexplored / solution.Given.Float)
		}
	}
	return solution, nil
}
