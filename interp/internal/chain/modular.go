package chain

import (
	"math/big"
	"math/bits"
)

// firstPrime is the largest prime below 2⁶².
const firstPrime = 1<<62 - 57

// residues is arithmetic modulo a prime below 2⁶², in Montgomery's form: mul
// divides by R = 2⁶⁴. A matrix holds its entries times R, and so a vector that
// it multiplies needs no conversion.
type residues struct {
	prime   uint64
	inverse uint64 // of the prime, modulo R
	rSquare uint64
}

func newResidues(prime uint64) *residues {
	f := &residues{prime: prime, inverse: prime}
	for range 5 { // Newton's method doubles the correct bits, from 3
		f.inverse *= 2 - prime*f.inverse
	}
	f.rSquare = bits.Rem64(bits.Rem64(1, 0, prime), 0, prime)
	return f
}

func primeBefore(prime uint64) uint64 {
	for prime -= 2; !new(big.Int).SetUint64(prime).ProbablyPrime(0); {
		prime -= 2
	}
	return prime
}

// reduce gives n modulo the prime, from 0 up.
func (f *residues) reduce(n *big.Int) uint64 {
	var rest uint64
	digits := n.Bits()
	for i := len(digits) - 1; i >= 0; i-- {
		_, rest = bits.Div64(rest>>(64-bits.UintSize), rest<<(bits.UintSize-1)<<1|uint64(digits[i]), f.prime)
	}
	if n.Sign() < 0 && rest != 0 {
		return f.prime - rest
	}
	return rest
}

// entry gives n as a matrix holds it.
func (f *residues) entry(n *big.Int) uint64 { return f.mul(f.reduce(n), f.rSquare) }

func (f *residues) add(a, b uint64) uint64 { return min(a+b, a+b-f.prime) }

func (f *residues) mul(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	excess, _ := bits.Mul64(lo*f.inverse, f.prime)
	return min(hi-excess, hi-excess+f.prime)
}

// invert uses Fermat's little theorem.
func (f *residues) invert(a uint64) (uint64, bool) {
	result := f.mul(1, f.rSquare)
	for exp, square := f.prime-2, a; exp > 0; exp, square = exp>>1, f.mul(square, square) {
		if exp&1 == 1 {
			result = f.mul(result, square)
		}
	}
	return result, a != 0
}

func (f *residues) scatter(z []uint64, at []int32, values []uint64, a uint64) {
	values = values[:len(at)]
	for i, j := range at {
		z[j] = f.add(z[j], f.mul(a, values[i]))
	}
}
