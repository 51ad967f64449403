package chain

import "math/rand/v2"

const (
	victory = ^int32(0)
	defeat  = ^int32(1)
)

// explore numbers states as they are met, and adds them to a graph.
func explore[S comparable](start S, edges func(g *Graph, s S, node func(S) int32) []Edge) *Graph {
	g, states, numbers := new(Graph), []S{start}, map[S]int32{start: 0}
	node := func(s S) int32 {
		if _, ok := numbers[s]; !ok {
			numbers[s] = int32(len(states))
			states = append(states, s)
		}
		return numbers[s]
	}
	for i := 0; i < len(states); i++ { //nolint:intrange // states grows
		g.Add(edges(g, states[i], node))
	}
	return g
}

// duel has a node before each d20 and each damage die. The hero strikes once a
// round and the foe twice, and each round is labelled 1. With healing, a miss
// gives the striker a point of health back, which makes one large component.
func duel(hero, foe int, healing bool) *Graph {
	type state struct {
		hero, foe, strike int
		landed            bool
	}
	return explore(state{hero: hero, foe: foe}, func(g *Graph, s state, node func(state) int32) (edges []Edge) {
		add := func(next state, num, den uint64) {
			var to int32
			var label int64
			if !next.landed {
				next.strike = (next.strike + 1) % 3
			}
			if s.strike == 0 && !s.landed {
				label = 1
			}
			switch {
			case next.foe == 0:
				to = victory
			case next.hero == 0 && next.strike == 0:
				to = defeat
			default:
				to = node(next)
			}
			edges = append(edges, Edge{to, g.Weight(num, den, label)})
		}
		hits, sides, faces := uint64(12), uint64(12), []uint64{1, 4, 4, 0, 3}
		if s.strike == 0 {
			hits, sides, faces = 11, 10, []uint64{0, 3, 4, 0, 3}
		}
		if !s.landed {
			add(state{s.hero, s.foe, s.strike, true}, hits, 20)
			if healing && s.strike == 0 {
				s.hero = min(hero, s.hero+1)
			} else if healing && s.strike == 1 {
				s.foe = min(foe, s.foe+1)
			}
			add(s, 20-hits, 20)
			return edges
		}
		for harm, count := range faces {
			if count > 0 && s.strike == 0 {
				add(state{s.hero, max(0, s.foe-harm), s.strike, false}, count, sides)
			} else if count > 0 {
				add(state{max(0, s.hero-harm), s.foe, s.strike, false}, count, sides)
			}
		}
		return edges
	})
}

// craps labels each roll 1. The state is the point, or 0 before there is one.
func craps() *Graph {
	return explore(0, func(g *Graph, point int, node func(int) int32) (edges []Edge) {
		for roll := 2; roll <= 12; roll++ {
			var to int32
			switch {
			case roll == point, point == 0 && (roll == 7 || roll == 11):
				to = victory
			case roll == 7, point == 0 && (roll <= 3 || roll == 12):
				to = defeat
			case point == 0:
				to = node(roll)
			default:
				to = node(point)
			}
			edges = append(edges, Edge{to, g.Weight(uint64(min(roll-1, 13-roll)), 36, 1)})
		}
		return edges
	})
}

// ruin is the gambler's: from stake to goal or to 0, winning each bet with chance wins/of.
func ruin(stake, goal int, wins, of uint64) *Graph {
	return explore(stake, func(g *Graph, s int, node func(int) int32) []Edge {
		up, down := victory, defeat
		if s+1 < goal {
			up = node(s + 1)
		}
		if s > 1 {
			down = node(s - 1)
		}
		return []Edge{{up, g.Weight(wins, of, 1)}, {down, g.Weight(of-wins, of, 1)}}
	})
}

// tangle is one component of random edges, on which elimination fills in
// completely. Each step ends it with chance 3/(3+4·stay): a third of that is
// victory, or, if uneven, all of it at every third node.
func tangle(n int, stay uint64, uneven bool) *Graph {
	g, r := new(Graph), rand.New(rand.NewPCG(1, 2))
	den := 3 + 4*stay
	for i := range n {
		on := g.Weight(stay, den, 1)
		edges := []Edge{{int32((i + 1) % n), on}, {r.Int32N(int32(n)), on}, {r.Int32N(int32(n)), on}, {r.Int32N(int32(n)), on}}
		wins := uint64(1)
		if uneven {
			wins = []uint64{3, 0, 0}[i%3]
		}
		g.Add(append(edges, Edge{victory, g.Weight(wins, den, 1)}, Edge{defeat, g.Weight(3-wins, den, 1)}))
	}
	return g
}

// ladder is a fight of many small components: rounds of ten nodes with four edges each.
func ladder(n int) *Graph {
	g, r := new(Graph), rand.New(rand.NewPCG(3, 4))
	for i := range n {
		miss := uint64(1 + i/10%17)
		edges := [4]Edge{{int32(i/10*10 + (i+1)%10), g.Weight(miss, miss+3, int64(i%10/9))}}
		for k := 1; k < len(edges); k++ {
			edges[k] = Edge{int32(i + 10 + r.IntN(n/50)), g.Weight(1, miss+3, 0)}
			if int(edges[k].To) >= n {
				edges[k].To = ^int32(k % 2)
			}
		}
		g.Add(edges[:])
	}
	return g
}
