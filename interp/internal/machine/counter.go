package machine

import (
	"errors"
	"math/big"
)

// A tally that is only raised and reported would give the solver a new state for each of its values.
// Instead the first Tally adds Mark to it, which then stands for the sum of all raises, and the raises go to Counter.Raised.
// A result that holds Mark so many times depends on that sum so many times.

// Mark stands for the sum of the raises. It is far from any number in a game, and from any round one.
const Mark = 0x5b_3f1d_9a47_c2e5

// ErrNotACounter is the cause of a fault where a tally turns out to need its real value after all.
var ErrNotACounter = errors.New("a tally is lowered, or raised after it is read")

// A Counter is the state of the one tally of a play.
type Counter struct {
	Phase  Phase
	Raised int64 // since the driver last took it
}

// A Phase is how far the tally has come.
type Phase int64

// The phases.
const (
	Unstarted Phase = iota
	Counting
	Revealed
)

func (m *Machine) isMarked(slot int64, fractional bool) bool {
	if fractional {
		return slot&1 == 1 && m.Heap.Rat(slot).Cmp(big.NewRat(Mark/2, 1)) > 0
	}
	return slot > Mark/2
}

func (m *Machine) tally(total, raise int64, fractional bool) (int64, error) {
	by, marked := raise, m.isMarked(total, fractional)
	if fractional {
		if by = -1; m.Heap.Rat(raise).IsInt() {
			by, _ = m.Heap.Floor(raise)
		}
	}
	switch phase := m.Counter.Phase; {
	case by < 0 || by > 1<<30 || marked != (phase != Unstarted) || phase == Revealed:
		return 0, ErrNotACounter
	case marked:
	case fractional:
		total, _ = m.Heap.Add(total, m.Heap.Whole(Mark))
	default:
		total += Mark
	}
	m.Counter = Counter{Counting, m.Counter.Raised + by}
	return total, nil
}

func (m *Machine) reveal(total int64, fractional bool) {
	if m.Counter.Phase == Counting && m.isMarked(total, fractional) {
		m.Counter.Phase = Revealed
	}
}
