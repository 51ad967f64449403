package solve

import (
	"math"
	"math/big"
	"slices"

	"github.com/regola/regola/interp/internal/chain"
	"github.com/regola/regola/interp/internal/machine"
	"github.com/regola/regola/interp/internal/model"
	"github.com/regola/regola/interp/internal/num"
	"github.com/regola/regola/interp/internal/value"
)

// A Solution is the odds of each measure, among the plays that meet the given condition.
type Solution struct {
	States   int
	Given    chain.Chance
	Measures []Measure
}

// A Measure is every result in order, and the mean if all are amounts.
type Measure struct {
	Results   []Result
	Mean      *chain.Chance
	Deviation float64
	Unlisted  float64
}

// A Result is a value and its chance.
type Result struct {
	Value  value.Value
	Chance chain.Chance
}

// A sum adds up weighted chances. Exact terms mostly share a denominator, so it reduces only once.
type sum struct {
	float                  float64
	numerator, denominator *big.Int
	only                   *big.Rat // the single term, which is reduced already
}

func (s *sum) add(c chain.Chance, factor *big.Rat) {
	scale := 1.0
	if factor != nil {
		scale, _ = factor.Float64()
	}
	if s.float += c.Float * scale; c.Exact == nil {
		return
	}
	n, d := new(big.Int).Set(c.Exact.Num()), c.Exact.Denom()
	if s.only = nil; factor != nil {
		n, d = n.Mul(n, factor.Num()), new(big.Int).Mul(d, factor.Denom())
	}
	if s.denominator == nil {
		if s.numerator, s.denominator = n, d; factor == nil {
			s.only = c.Exact
		}
		return
	}
	times, rest := new(big.Int).QuoRem(s.denominator, d, new(big.Int))
	if rest.Sign() != 0 {
		missing := new(big.Int).Quo(d, rest.GCD(nil, nil, rest, d))
		s.numerator.Mul(s.numerator, missing)
		s.denominator = missing.Mul(missing, s.denominator)
		times.Quo(s.denominator, d)
	}
	s.numerator.Add(s.numerator, n.Mul(n, times))
}

// over gives the sum divided by a chance, or as it is for nil.
func (s *sum) over(given *chain.Chance) chain.Chance {
	c := chain.Chance{Float: s.float, Exact: s.only}
	if s.denominator != nil && c.Exact == nil {
		c.Exact = new(big.Rat).SetFrac(s.numerator, s.denominator)
	}
	if given != nil {
		if c.Float /= given.Float; c.Exact != nil {
			c.Exact = new(big.Rat).Quo(c.Exact, given.Exact)
		}
	}
	if c.Exact != nil && (s.only == nil || given != nil) {
		c.Float, _ = c.Exact.Float64()
	}
	return c
}

func summarise(solved *chain.Solution, ends [][]value.Value, measures int, exact bool) (*Solution, error) {
	solution := &Solution{Given: chain.Chance{Float: 1}}
	if exact {
		solution.Given.Exact = big.NewRat(1, 1)
	}
	var given *chain.Chance
	if slices.ContainsFunc(ends, func(values []value.Value) bool { return values == nil }) {
		if len(ends) == 1 {
			return nil, ErrImpossible
		}
		var kept sum
		for end, values := range ends {
			if values != nil {
				kept.add(solved.Ends[end], nil)
			}
		}
		if solution.Given, given = kept.over(nil), &solution.Given; !exact && given.Float < 1e-300 {
			return nil, &TooLarge{Cause: "the given condition is too unlikely for anything but --fractions"}
		}
	}
	for i := range measures {
		values := make([]linear, len(ends))
		for end := range ends {
			if ends[end] != nil {
				values[end] = asLinear(ends[end][i], solved.First != nil)
			}
		}
		measure := list(solved, values, given)
		measure.Mean, measure.Deviation = moments(solved, values, given)
		solution.Measures = append(solution.Measures, measure)
	}
	return solution, nil
}

// A linear is a result that may depend on the tally: base + slope × tally. The zero value is a play that is left out.
type linear struct {
	kept  bool
	base  value.Value
	slope *big.Rat // nil for none
}

func asLinear(v value.Value, tallied bool) linear {
	if !tallied || v.Amount() == nil {
		return linear{kept: true, base: v}
	}
	amount, mark := v.Amount(), big.NewRat(machine.Mark, 1)
	slope := new(big.Rat).Quo(amount, mark)
	slope.SetInt(num.Floor(slope.Add(slope, big.NewRat(1, 2))))
	base := new(big.Rat).Sub(amount, mark.Mul(mark, slope))
	// What is nowhere near a multiple of the mark is just a large number.
	if slope.Sign() == 0 || num.Floor(base).BitLen() > 36 {
		return linear{kept: true, base: v}
	}
	return linear{true, withAmount(v, base), slope}
}

func withAmount(v value.Value, amount *big.Rat) value.Value {
	if v.Kind() == model.Int {
		v.Int = amount.Num().Int64()
	} else {
		v.Rat = amount
	}
	return v
}

func list(solved *chain.Solution, values []linear, given *chain.Chance) (measure Measure) {
	results := make([]Result, 0, len(values)+len(solved.Spread))
	for end, v := range values {
		if v.kept && v.slope == nil {
			results = append(results, Result{v.base, solved.Ends[end]})
		}
	}
	for _, tally := range solved.Spread {
		if v := values[tally.End]; v.slope != nil {
			amount := new(big.Rat).Mul(v.slope, big.NewRat(tally.Label, 1))
			results = append(results, Result{withAmount(v.base, amount.Add(amount, v.base.Amount())), tally.Chance})
			if measure.Unlisted = solved.Left.Float; given != nil {
				measure.Unlisted /= given.Float
			}
		}
	}
	slices.SortStableFunc(results, func(a, b Result) int { return value.Compare(a.Value, b.Value) })
	measure.Results = results[:0] // merging only ever writes behind where it reads
	for len(results) > 0 {
		first, total := results[0].Value, sum{}
		for ; len(results) > 0 && value.Compare(results[0].Value, first) == 0; results = results[1:] {
			total.add(results[0].Chance, nil)
		}
		chance := total.over(given)
		chance.Float = min(chance.Float, 1)
		measure.Results = append(measure.Results, Result{first, chance})
	}
	if len(measure.Results) == 1 && measure.Unlisted == 0 {
		measure.Results[0].Chance.Float = 1
	}
	return measure
}

func moments(solved *chain.Solution, values []linear, given *chain.Chance) (*chain.Chance, float64) {
	var total sum
	for end, v := range values {
		if !v.kept {
			continue
		}
		base, isAmount := v.base.Float()
		switch chance := solved.Ends[end]; {
		case !isAmount:
			return nil, 0
		case chance.Exact == nil:
			total.float += chance.Float * base
		default:
			total.add(chance, v.base.Amount())
		}
		if v.slope != nil {
			total.add(solved.First[end], v.slope)
		}
	}
	mean := total.over(given)
	var squares float64
	for end, v := range values {
		if !v.kept {
			continue
		}
		base, _ := v.base.Float()
		offset := base - mean.Float
		if squares += offset * offset * solved.Ends[end].Float; v.slope != nil {
			slope, _ := v.slope.Float64()
			squares += 2*offset*slope*solved.First[end].Float + slope*slope*solved.Second[end].Float
		}
	}
	if given != nil && given.Float > 0 {
		squares /= given.Float
	}
	return &mean, math.Sqrt(max(0, squares))
}
