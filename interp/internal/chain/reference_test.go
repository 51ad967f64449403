package chain

import (
	"math/big"
	"math/rand/v2"
)

// model is a chain written out plainly, for textbook methods to solve.
type model struct {
	ends  int
	nodes [][]step
}

type step struct {
	to    int
	p     *big.Rat
	label int64
}

func (m model) graph() *Graph {
	g := new(Graph)
	for _, steps := range m.nodes {
		var edges []Edge
		for _, s := range steps {
			edges = append(edges, Edge{int32(s.to), g.BigWeight(s.p.Num(), s.p.Denom(), s.label)})
		}
		g.Add(edges)
	}
	return g
}

func randomModel(r *rand.Rand) model {
	n := 1 + r.IntN(9)
	m := model{ends: 1 + r.IntN(3), nodes: make([][]step, n)}
	bitsOfShare := []uint{2, 3, 3, 12, 62, 90}[r.IntN(6)]
	forward, labelled := r.IntN(3) == 0, r.IntN(4)
	for i := range m.nodes {
		total := new(big.Rat)
		for range 1 + r.IntN(4) {
			share := new(big.Int).SetUint64(r.Uint64() | 1<<63)
			s := step{to: r.IntN(n), p: new(big.Rat).SetInt(share.Rsh(share.Lsh(share, bitsOfShare).Add(share, big.NewInt(r.Int64())), 64))}
			if r.IntN(4) == 0 {
				s.to = ^r.IntN(m.ends)
			}
			if r.IntN(6) < labelled && (!forward || s.to < 0) {
				s.label = 1 + r.Int64N(3)
			}
			total.Add(total, s.p)
			m.nodes[i] = append(m.nodes[i], s)
		}
		for _, s := range m.nodes[i] {
			s.p.Quo(s.p, total)
		}
	}
	return m
}

func zeros(n int) []*big.Rat {
	v := make([]*big.Rat, n)
	for i := range v {
		v[i] = new(big.Rat)
	}
	return v
}

func addProduct(z, x, y *big.Rat, k int64) {
	term := new(big.Rat).Mul(x, y)
	z.Add(z, term.Mul(term, big.NewRat(k, 1)))
}

func (m model) canEnd() []bool {
	can := make([]bool, len(m.nodes))
	for range m.nodes {
		for i, steps := range m.nodes {
			for _, s := range steps {
				can[i] = can[i] || s.to < 0 || can[s.to]
			}
		}
	}
	return can
}

// gauss solves v = b + Pv by Gauss–Jordan, with v = 0 where the chain cannot end.
func (m model) gauss(b []*big.Rat, follow func(step) bool) []*big.Rat {
	n, can := len(m.nodes), m.canEnd()
	a := make([][]*big.Rat, n)
	for i := range a {
		a[i] = zeros(n + 1)
		a[i][i].SetInt64(1)
		a[i][n].Set(b[i])
		for _, s := range m.nodes[i] {
			if can[i] && s.to >= 0 && follow(s) {
				a[i][s.to].Sub(a[i][s.to], s.p)
			}
		}
	}
	for k := range a {
		for i := range a {
			if i != k && a[i][k].Sign() != 0 {
				share := new(big.Rat).Quo(a[i][k], a[k][k])
				for j := range a[i] {
					addProduct(a[i][j], share, a[k][j], -1)
				}
			}
		}
	}
	v := zeros(n)
	for i := range v {
		v[i].Quo(a[i][n], a[i][i])
	}
	return v
}

// moments gives E[Lᵏ; end] for k from 0 to 2, working back from the end.
func (m model) moments(end int) (result [3]*big.Rat) {
	var v [3][]*big.Rat
	for k := range v {
		b := zeros(len(m.nodes))
		for i, steps := range m.nodes {
			for _, s := range steps {
				binomial := [][]int64{{1}, {s.label, 1}, {s.label * s.label, 2 * s.label, 1}}[k]
				if s.to == ^end {
					addProduct(b[i], s.p, big.NewRat(1, 1), binomial[0])
				}
				for j := 0; j < k && s.to >= 0; j++ {
					addProduct(b[i], s.p, v[j][s.to], binomial[j])
				}
			}
		}
		v[k] = m.gauss(b, func(step) bool { return true })
		result[k] = v[k][0]
	}
	return result
}

// spread gives the chance of the end with each sum of labels below limit.
func (m model) spread(end int, limit int64) (result []*big.Rat) {
	var v [][]*big.Rat
	for sum := range limit {
		b := zeros(len(m.nodes))
		for i, steps := range m.nodes {
			for _, s := range steps {
				if s.to == ^end && s.label == sum {
					b[i].Add(b[i], s.p)
				} else if s.to >= 0 && 0 < s.label && s.label <= sum {
					addProduct(b[i], s.p, v[sum-s.label][s.to], 1)
				}
			}
		}
		v = append(v, m.gauss(b, func(s step) bool { return s.label == 0 }))
		result = append(result, v[sum][0])
	}
	return result
}
