package dice

import (
	"cmp"
	"math"
	"math/big"
	"slices"
)

// A shape bounds a set of values before they are known: at most terms of them, from low to high in steps of step.
// Values beyond int64 make terms infinite, which no budget allows.
type shape struct {
	low, high int64
	step      uint64 // 0 when there is one value
	terms     float64
}

func shapeOf(ascending []int64) shape {
	if len(ascending) == 0 {
		return shape{}
	}
	s := shape{low: ascending[0], high: ascending[len(ascending)-1], terms: float64(len(ascending))}
	for i := 1; i < len(ascending) && s.step != 1; i++ {
		s.step = gcd(s.step, distance(s.low, ascending[i]))
	}
	return s
}

func distance(a, b int64) uint64 { return uint64(max(a, b) - min(a, b)) }

func gcd(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// slots counts the steps from low to high, both included.
func (s shape) slots() float64 { return float64(distance(s.low, s.high)/max(s.step, 1)) + 1 }

func (s shape) slot(value int64) uint64 {
	if s.step <= 1 {
		return uint64(value - s.low)
	}
	return uint64(value-s.low) / s.step
}

func (s shape) value(slot int) int64 { return s.low + int64(slot)*int64(s.step) }

func (s shape) fitted(exact bool) shape {
	if !exact {
		s.terms = math.Inf(1)
		return s
	}
	s.terms = min(s.terms, s.slots())
	return s
}

// plus is the shape of the sums of a value of s and a value of other.
func (s shape) plus(other shape) shape {
	low, high := clampedSum(s.low, other.low), clampedSum(s.high, other.high)
	exact := low == s.low+other.low && high == s.high+other.high && !math.IsInf(s.terms+other.terms, 0)
	return shape{low, high, gcd(s.step, other.step), s.terms * other.terms}.fitted(exact)
}

// times is the shape of the sums of count values of s.
func (s shape) times(count int64) shape {
	low, high := clampedProduct(s.low, count), clampedProduct(s.high, count)
	exact := low == s.low*count && high == s.high*count
	return shape{low, high, s.step, multisets(s.terms, float64(count))}.fitted(exact)
}

// or is the shape of the values of both.
func (s shape) or(other shape) shape {
	switch {
	case s.terms == 0:
		return other
	case other.terms == 0:
		return s
	}
	step := gcd(gcd(s.step, other.step), distance(s.low, other.low))
	return shape{min(s.low, other.low), max(s.high, other.high), step, s.terms + other.terms}.fitted(true)
}

// dense reports whether a cell for every slot is cheaper than a map.
func (s shape) dense() bool { return s.slots() <= 3*s.terms+16 }

// tallyCost prices a tally of this shape that is added to the given number of times, without the arithmetic.
func (s shape) tallyCost(bits, additions float64) cost {
	if s.dense() {
		return tableCost(max(s.slots(), s.terms), bits)
	}
	return tableCost(s.terms, bits).plus(cost{work: 50*additions + 300*s.terms, bytes: 64 * s.terms})
}

func clampedSum(a, b int64) int64 {
	switch sum := a + b; {
	case b > 0 && sum < a:
		return math.MaxInt64
	case b < 0 && sum > a:
		return math.MinInt64
	default:
		return sum
	}
}

// clampedProduct needs a count of 0 or more.
func clampedProduct(value, count int64) int64 {
	switch {
	case count > 1 && value > math.MaxInt64/count:
		return math.MaxInt64
	case count > 1 && value < math.MinInt64/count:
		return math.MinInt64
	default:
		return value * count
	}
}

// A tally sums weights by value: in a cell for each slot, or through a map when the values lie far apart.
type tally struct {
	shape   shape
	cells   []big.Int
	cellOf  map[int64]int // nil when dense
	values  []int64       // of the cells in use, when not dense
	product big.Int
}

func newTally(s shape, bits float64) *tally {
	if s.dense() {
		return &tally{shape: s, cells: newSlab(int(s.slots()), bits)}
	}
	return &tally{shape: s, cells: newSlab(int(s.terms), bits)[:0], cellOf: map[int64]int{}}
}

func (t *tally) cell(value int64) *big.Int {
	if t.cellOf == nil {
		return &t.cells[t.shape.slot(value)]
	}
	i, known := t.cellOf[value]
	if !known {
		i = len(t.cells)
		t.cellOf[value], t.values, t.cells = i, append(t.values, value), slices.Grow(t.cells, 1)[:i+1]
	}
	return &t.cells[i]
}

func (t *tally) value(cell int) int64 {
	if t.cellOf == nil {
		return t.shape.value(cell)
	}
	return t.values[cell]
}

func (t *tally) add(value int64, weight *big.Int) {
	cell := t.cell(value)
	cell.Add(cell, weight)
}

func (t *tally) addProduct(value int64, a, b *big.Int) { t.add(value, t.product.Mul(a, b)) }

// addShifted adds all of other, with shift added to its values and its weights multiplied by factor.
func (t *tally) addShifted(other *tally, shift int64, factor *big.Int) {
	for i := range other.cells {
		if weight := &other.cells[i]; weight.Sign() != 0 {
			t.addProduct(other.value(i)+shift, weight, factor)
		}
	}
}

// over ends the tally, giving its weights as parts of total.
func (t *tally) over(total *big.Int) *Distribution {
	d := &Distribution{Values: make([]int64, 0, len(t.cells)), Weights: make([]*big.Int, 0, len(t.cells)), Total: total}
	take := func(cell int) {
		if t.cells[cell].Sign() != 0 {
			d.Values, d.Weights = append(d.Values, t.value(cell)), append(d.Weights, &t.cells[cell])
		}
	}
	if t.cellOf == nil {
		for cell := range t.cells {
			take(cell)
		}
		return d
	}
	order := make([]int, len(t.cells))
	for cell := range order {
		order[cell] = cell
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(t.values[a], t.values[b]) })
	for _, cell := range order {
		take(cell)
	}
	return d
}
