package dice

import "math/bits"

// A Stream is the seeded generator: SplitMix64, with Lemire's unbiased reduction to a die's sides.
// A seed must give the same dice in every release, so none of this may change.
type Stream struct {
	origin   uint64
	Position uint64 // numbers drawn so far
}

const goldenGamma = 0x9e3779b97f4a7c15

// NewStream starts the stream of a seed.
func NewStream(seed uint64) Stream { return Stream{origin: mix(seed + goldenGamma)} }

// TrialSeed is the seed of one trial in a series. The first is the series' own;
// the others have at most 15 digits, so that they survive JSON and spreadsheets.
func TrialSeed(seed, trial uint64) uint64 {
	if trial == 0 {
		return seed
	}
	return mix(mix(seed)^trial*goldenGamma) >> 15
}

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Try picks one of sides sides, counted from 0. Very rarely the pick would favour some of them, and must be made again.
func (s *Stream) Try(sides int64) (index int64, fair bool) {
	s.Position++
	n := uint64(sides)
	high, low := bits.Mul64(mix(s.origin+s.Position*goldenGamma), n)
	return int64(high), low >= n || low >= -n%n
}

// Index picks one of sides sides, counted from 0.
func (s *Stream) Index(sides int64) int64 {
	for {
		if index, fair := s.Try(sides); fair {
			return index
		}
	}
}

// Throw rolls one die.
func (s *Stream) Throw(die Die) (int64, error) { return die.Face(s.Index(die.Sides)), nil }
