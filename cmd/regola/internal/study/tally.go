package study

import (
	"math"
	"math/big"
	"slices"

	"github.com/regola/regola/cmd/regola/internal/figure"
	"github.com/regola/regola/interp"
)

// A Tally is one measure of some odds, from which figures are read.
type Tally struct {
	*interp.Distribution
	Odds *interp.Odds

	// byName finds results that are not numbers. A row's place in its table may differ between variants; its name does not.
	byName map[string]int
}

// TallyOf picks a measure: 0 for the question's result, then each further one.
func TallyOf(odds *interp.Odds, measure int) Tally {
	t := Tally{Distribution: &odds.Measures[measure], Odds: odds}
	if !Numeric(t.Kind()) {
		t.byName = make(map[string]int, len(t.Results))
		for i, result := range t.Results {
			t.byName[identity(result.Value)] = i
		}
	}
	return t
}

func identity(v interp.Value) string { return string(v.Kind()) + " " + v.String() }

// Find is the index of a value among the results, or of the first that comes after it.
func (t Tally) Find(v interp.Value) (int, bool) {
	if t.byName != nil {
		if i, ok := t.byName[identity(v)]; ok {
			return i, true
		}
	}
	i, ok := slices.BinarySearchFunc(t.Results, v, func(r interp.Result, v interp.Value) int { return r.Value.Compare(v) })
	return i, ok && t.byName == nil
}

// ChanceOf is the chance of any of some distinct values.
func (t Tally) ChanceOf(values ...interp.Value) figure.Figure {
	sum, count, last := 0.0, 0, 0
	for _, v := range values {
		// Neighbours mostly follow each other, which saves the search.
		i, ok := last+1, t.byName == nil && last+1 < len(t.Results) && t.Results[last+1].Value.Compare(v) == 0
		if !ok {
			i, ok = t.Find(v)
		}
		if ok {
			sum, count, last = sum+t.Results[i].Chance.Value, count+1, i
		}
	}
	if count == 1 {
		return t.Chance(last)
	}
	return t.share(sum, count)
}

// Chance is that of the i-th result.
func (t Tally) Chance(i int) figure.Figure {
	chance := t.Results[i].Chance
	f := t.share(chance.Value, 1)
	if f.Fraction = chance.Fraction; f.Sampled {
		f.Low, f.High = chance.Low, chance.High
	}
	return f
}

// ChanceTrue is the chance that a condition holds.
func (t Tally) ChanceTrue() figure.Figure {
	if last := len(t.Results) - 1; last >= 0 && t.Results[last].Value.IsTrue() {
		return t.Chance(last)
	}
	return t.share(0, 0)
}

// AtLeast gives a function for the chance of a value or a later one.
func (t Tally) AtLeast() func(interp.Value) figure.Figure {
	// Summed from the top, a small chance keeps its digits.
	sums, sum := make([]float64, len(t.Results)+1), 0.0
	for i := len(t.Results) - 1; i >= 0; i-- {
		sum += t.Results[i].Chance.Value
		sums[i] = sum
	}
	return func(v interp.Value) figure.Figure {
		first, _ := t.Find(v)
		if first == 0 && t.Odds.Exact {
			return figure.ExactChance(1)
		}
		return t.share(sums[first]+t.Unlisted, len(t.Results)-first)
	}
}

// share is the chance p of some of the results. Their count tells the impossible and the certain from what only rounds to them.
func (t Tally) share(p float64, count int) figure.Figure {
	switch {
	case count == len(t.Results) && t.Unlisted == 0:
		p = 1
	case count > 0:
		p = figure.Uncertain(p)
	}
	if !t.Odds.Exact {
		return figure.SampledChance(p, t.Odds.Kept)
	}
	f := figure.ExactChance(p)
	if count == 0 && len(t.Results) > 0 && t.Results[0].Chance.Fraction != nil {
		f.Fraction = new(big.Rat)
	}
	return f
}

// Average is the mean, if there is one.
func (t Tally) Average() (figure.Figure, bool) {
	if t.Mean == nil {
		return figure.Figure{}, false
	}
	f := figure.Figure{Value: t.Mean.Value, Low: t.Mean.Low, High: t.Mean.High, Fraction: t.Mean.Fraction, Sampled: !t.Odds.Exact, Unit: t.Unit()}
	// Results that cancel out leave rounding errors, which are no figure.
	if f.Fraction == nil && !f.Sampled && math.Abs(f.Value) < 1e-13*t.Deviation && t.Results[0].Value.Amount().Sign() < 0 {
		f.Value, f.Low, f.High = 0, 0, 0
	}
	return f, true
}

// Spread is the standard deviation, if there is one.
func (t Tally) Spread() (figure.Figure, bool) {
	f := figure.Exact(t.Deviation)
	if f.Unit, f.Sampled = t.Unit(), !t.Odds.Exact; f.Sampled && t.Mean != nil && t.Deviation > 0 {
		// By the delta method, its standard error is σ·√((kurtosis − 1) / 4n).
		kurtosis := 0.0
		for _, result := range t.Results {
			amount, _ := result.Value.Amount().Float64()
			kurtosis += result.Chance.Value * math.Pow((amount-t.Mean.Value)/t.Deviation, 4)
		}
		plays := float64(t.Odds.Kept)
		margin := figure.Z95 * t.Deviation * math.Sqrt(max(kurtosis-1, 2/plays)/(4*plays))
		f.Low, f.High = f.Value-margin, f.Value+margin
	}
	return f, t.Mean != nil
}

// Quantile is the first result by which a share of the plays is reached.
func (t Tally) Quantile(share float64) interp.Value {
	sum := 0.0
	for _, result := range t.Results {
		if sum += result.Chance.Value; sum >= share*(1-1e-9) { // a long sum falls a little short
			return result.Value
		}
	}
	return t.last()
}

// last is the last result, which is none only if all are.
func (t Tally) last() interp.Value {
	if len(t.Results) == 0 {
		return interp.Value{}
	}
	return t.Results[len(t.Results)-1].Value
}

// Kind is that of the results other than none.
func (t Tally) Kind() interp.Kind { return t.last().Kind() }

// Unit is the base unit of quantities.
func (t Tally) Unit() string { return t.last().Unit() }

// Ordered reports whether "at least" means something for a kind of result.
func Ordered(kind interp.Kind) bool { return Numeric(kind) || kind == interp.Row }

// Numeric reports whether a kind of result has a mean.
func Numeric(kind interp.Kind) bool {
	return kind == interp.Int || kind == interp.Number || kind == interp.Quantity
}

// GivenChance is the chance of the condition that the odds were given.
func GivenChance(odds *interp.Odds) figure.Figure {
	given := odds.Given
	return figure.Figure{Value: given.Value, Low: given.Low, High: given.High, Fraction: given.Fraction, IsChance: true, Sampled: !odds.Exact}
}

// Tallies picks one measure of each of several odds.
func Tallies(all []*interp.Odds, measure int) []Tally {
	tallies := make([]Tally, len(all))
	for i, odds := range all {
		tallies[i] = TallyOf(odds, measure)
	}
	return tallies
}

// Union lists, in order, each value that some tally has.
func Union(tallies []Tally) (values []interp.Value) {
	seen := map[string]bool{}
	for _, t := range tallies {
		values = slices.Grow(values, len(t.Results))
		for _, result := range t.Results {
			if len(tallies) > 1 {
				name := result.Value.String() // so that 2 is one value, be it an int or a number
				if !Numeric(result.Value.Kind()) {
					name = identity(result.Value)
				}
				if seen[name] {
					continue
				}
				seen[name] = true
			}
			values = append(values, result.Value)
		}
	}
	if len(tallies) > 1 {
		slices.SortStableFunc(values, interp.Value.Compare)
	}
	return values
}
