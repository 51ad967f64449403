package sample

import (
	"math"
	"math/big"
	"slices"

	"github.com/regola/regola/interp/internal/model"
	"github.com/regola/regola/interp/internal/num"
	"github.com/regola/regola/interp/internal/value"
)

const maxResults = 1_000_000

// A Count is how often a value came up, and in which trial it first did.
type Count struct {
	Value value.Value
	Times int64
	First int64
}

// A counter tells results apart by their slot where that is the same in every trial, and otherwise by their spelling.
type counter struct {
	bySlot     map[int64]*Count
	bySpelling map[string]*Count
	all        []*Count
	size       int
}

func (w *worker) count(trial int64) error {
	if w.trials++; len(w.m.Results) > 0 {
		w.kept++
	}
	for i, slot := range w.m.Results {
		c, t := &w.counters[i], w.m.Instr().Site.Types[i]
		if t.Kind == model.Outcome && slot != num.None {
			slot = w.m.Heap.List(slot)[0]
		}
		found := c.bySlot[slot]
		if found == nil {
			v, err := w.m.Measure(i)
			if err != nil {
				return err
			}
			if found = c.find(slot, t, v, trial); c.size > maxResults {
				return ErrTooVaried
			}
		}
		found.Times++
	}
	return nil
}

func (c *counter) find(slot int64, t *model.Type, v value.Value, trial int64) *Count {
	if c.bySlot == nil {
		c.bySlot, c.bySpelling = map[int64]*Count{}, map[string]*Count{}
	}
	count := &Count{Value: v, First: trial}
	if slot == num.None || t.Kind == model.Int || t.Kind == model.Bool || t.Kind == model.Row || t.Kind == model.Outcome || t.Fractional() && slot&1 == 0 {
		c.bySlot[slot] = count
	} else if spelling := v.Quoted(); c.bySpelling[spelling] != nil {
		return c.bySpelling[spelling]
	} else {
		c.bySpelling[spelling], c.size = count, c.size+len(spelling)/8
	}
	c.all, c.size = append(c.all, count), c.size+1
	return count
}

func merge(workers []*worker, measures int) (*Sample, error) {
	sample := &Sample{Measures: make([][]Count, measures)}
	for _, w := range workers {
		sample.Trials, sample.Kept = sample.Trials+w.trials, sample.Kept+w.kept
	}
	for i := range measures {
		var all []*Count
		for _, w := range workers {
			all = append(all, w.counters[i].all...)
		}
		slices.SortFunc(all, func(a, b *Count) int { return value.Compare(a.Value, b.Value) })
		var merged []Count
		for _, count := range all {
			if last := len(merged) - 1; last >= 0 && value.Compare(merged[last].Value, count.Value) == 0 {
				merged[last].Times, merged[last].First = merged[last].Times+count.Times, min(merged[last].First, count.First)
			} else {
				merged = append(merged, *count)
			}
		}
		if sample.Measures[i] = merged; len(merged) > maxResults {
			return nil, ErrTooVaried
		}
	}
	return sample, nil
}

// z95 is the number of standard errors either side of an estimate that makes a 95% interval.
const z95 = 1.959963984540054

// Interval is Wilson's 95% interval for a chance that came up times in trials. Unlike the plain one, it is never empty.
func Interval(times, trials int64) (low, high float64) {
	n := float64(trials)
	p, pull := float64(times)/n, z95*z95/n
	centre, margin := (p+pull/2)/(1+pull), z95*math.Sqrt(p*(1-p)/n+pull/(4*n))/(1+pull)
	return max(0, min(p, centre-margin)), min(1, max(p, centre+margin))
}

// Mean gives the mean of the counted values, their standard deviation, and the margin of the mean's 95% interval.
// The mean is nil unless all are amounts.
func Mean(counts []Count) (mean *big.Rat, deviation, margin float64) {
	var n int64
	mean = new(big.Rat)
	for _, count := range counts {
		amount := count.Value.Amount()
		if amount == nil {
			return nil, 0, 0
		}
		// Many unlike denominators would make the exact sum grow without end.
		if mean.Add(mean, new(big.Rat).Mul(amount, big.NewRat(count.Times, 1))); mean.Denom().BitLen() > num.MaxBits {
			new(big.Float).SetPrec(256).SetRat(mean).Rat(mean)
		}
		n += count.Times
	}
	if n == 0 {
		return nil, 0, 0
	}
	centre, _ := mean.Quo(mean, big.NewRat(n, 1)).Float64()
	var squares float64
	for _, count := range counts {
		x, _ := count.Value.Float()
		squares += (x - centre) * (x - centre) * float64(count.Times)
	}
	deviation = math.Sqrt(squares / float64(max(1, n-1)))
	return mean, deviation, z95 * deviation / math.Sqrt(float64(n))
}
