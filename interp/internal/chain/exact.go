package chain

import "math/big"

// invertNodes is the largest shape for which rows of the inverse are kept.
const invertNodes = 128

// exactSolver solves a shape in fractions. For a small shape that recurs it
// keeps the visits that follow one arrival at each node, and a solve is then
// a few multiplications by short numbers.
type exactSolver struct {
	a       *fractions
	system  *system
	scales  [][]power    // by node: the system's scale for it, as a denominator
	den     []power      // of the system's solutions
	inverse [][]fraction // rows, made when first needed
	uses    int
	held    int64
}

func (es *exactSolver) bytes() int64 { return es.held }

func (es *exactSolver) solve(s *shape, x []fraction) {
	if es.system == nil && !es.prepare(s) {
		return
	}
	es.uses++
	if es.inverse == nil {
		es.solveOnce(s, x)
		return
	}
	missing := 0
	for i := range x {
		if es.inverse[i] == nil && !x[i].isZero() {
			missing++
		}
	}
	// A row costs about one solve, so rows are made once they would have paid.
	if missing > es.uses {
		es.solveOnce(s, x)
		return
	}
	arrivals := es.a.takeArrivals(x)
	for i := range arrivals {
		if arrivals[i].isZero() {
			continue
		}
		if es.inverse[i] == nil {
			es.inverse[i] = es.invert(s, i)
		}
		for j := range es.inverse[i] {
			es.a.addMul(&x[j], &arrivals[i], &es.inverse[i][j])
		}
	}
	es.a.reset(arrivals)
}

// takeArrivals moves x to scratch storage, and leaves zeros.
func (a *fractions) takeArrivals(x []fraction) []fraction {
	for i := range x {
		x[i], a.arrivals[i] = a.arrivals[i], x[i]
	}
	return a.arrivals[:len(x)]
}

func (es *exactSolver) prepare(s *shape) bool {
	if es.system = newSystem(s, es.a.g, &es.a.planner); es.system == nil {
		return false
	}
	es.held = es.system.bytes
	es.scales = make([][]power, s.nodes())
	for i := range es.scales {
		es.scales[i] = es.a.express(&es.system.scales[i], -1)
	}
	if s.nodes() <= invertNodes {
		es.inverse = make([][]fraction, s.nodes())
	}
	return true
}

// lift solves for whole arrivals, and keeps es.den in step with the system.
func (es *exactSolver) lift(s *shape, arrivals []big.Int) []big.Int {
	nums, grown := es.system.solve(s, arrivals)
	if nums != nil {
		es.den = multiply(nil, es.den, es.a.express(grown, 1))
	}
	return nums
}

func (es *exactSolver) invert(s *shape, i int) []fraction {
	arrivals := make([]big.Int, s.nodes())
	arrivals[i].SetUint64(1)
	nums := es.lift(s, arrivals)
	row := make([]fraction, len(nums))
	for j := range nums {
		row[j] = es.a.constant(&nums[j], multiply(nil, es.den, es.scales[j]))
		es.held += fractionBytes + row[j].storage()
	}
	return row
}

// solveOnce brings the arrivals to a common denominator and lifts them together.
func (es *exactSolver) solveOnce(s *shape, x []fraction) {
	a := es.a
	var total, one fraction
	a.setOne(&one)
	for i := range x {
		a.addMul(&total, &x[i], &one)
	}
	a.m.hold(-total.storage())
	if total.isZero() || !a.m.afford(0, float64(len(x))*float64(total.storage())) {
		return
	}
	arrivals := make([]big.Int, len(x))
	for i := range x {
		if !x[i].isZero() && a.m.spend(mulWork(words(&x[i].num), words(&total.num)-words(&x[i].num))) {
			a.forTerm.reset()
			a.sumDen = a.align(a.sumDen[:0], total.den, x[i].den, &a.forSum, &a.forTerm)
			arrivals[i].Mul(&x[i].num, a.forTerm.value(a.m))
		}
	}
	nums := es.lift(s, arrivals)
	den := multiply(nil, total.den, es.den)
	for i := range nums {
		before := x[i].storage()
		x[i].num.SetBits(nums[i].Bits())
		x[i].den = multiply(x[i].den[:0], den, es.scales[i])
		a.m.hold(x[i].storage() - before)
	}
}
