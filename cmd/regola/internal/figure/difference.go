package figure

import (
	"math"
	"math/big"
	"strconv"
)

// A Difference is how far one figure lies above another.
type Difference Figure

// roundingError is the relative gap under which two solved figures count as the same.
const roundingError = 1e-11

// Minus is f less base. Its interval is Newcombe's, which takes two samples to be independent.
func (f Figure) Minus(base Figure) Difference {
	d := Difference{Value: f.Value - base.Value, IsChance: f.IsChance, Sampled: f.Sampled || base.Sampled, Unit: f.Unit}
	switch {
	case f.Fraction != nil && base.Fraction != nil:
		d.Fraction = new(big.Rat).Sub(f.Fraction, base.Fraction)
		d.Value, _ = d.Fraction.Float64()
	case math.Abs(d.Value) <= roundingError*max(math.Abs(f.Value), math.Abs(base.Value)):
		d.Value = 0
	default:
		// It has no more good decimals than the figures themselves.
		decimals := decimalsFor(max(math.Abs(f.Value), math.Abs(base.Value))) + 12
		d.Value, _ = strconv.ParseFloat(strconv.FormatFloat(d.Value, 'f', max(0, decimals), 64), 64)
	}
	d.Low = d.Value - math.Hypot(f.Value-f.Low, base.High-base.Value)
	d.High = d.Value + math.Hypot(f.High-f.Value, base.Value-base.Low)
	return d
}

// WithinNoise reports whether sampling alone could account for the difference.
func (d Difference) WithinNoise() bool { return d.Sampled && d.Low <= 0 && d.High >= 0 }

// String is the difference with its sign; that of two chances is in percentage points.
func (d Difference) String() string {
	sign, size, margin := "+", math.Abs(d.Value), max(d.High-d.Value, d.Value-d.Low)
	switch {
	case d.Value == 0 && !d.Sampled:
		return "same"
	case d.Value == 0:
		sign = ""
	case d.Value < 0:
		sign = "-"
	}
	text := sign + withUnit(toMargin(size, margin), d.Unit)
	if d.IsChance {
		text, margin = sign+small(100*size)+" pts", 100*margin
	}
	switch {
	case d.WithinNoise():
		return "≈" + text + ", within noise"
	case d.Sampled && margin > 0:
		return "≈" + text + " ±" + small(margin)
	case d.Sampled:
		return "≈" + text
	}
	return text
}
