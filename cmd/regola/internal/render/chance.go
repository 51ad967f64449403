package render

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/regola/regola/interp"
)

// Percent writes a chance from 0 to 1 with up to two decimals, and more where it would else read as 0% or 100%.
func Percent(chance float64) string {
	const mostDecimals = 10
	percent := 100 * chance
	for decimals := 2; decimals <= mostDecimals; decimals++ {
		text := trimZeros(strconv.FormatFloat(percent, 'f', decimals, 64))
		if text != "0" && text != "100" || chance == 0 || chance == 1 {
			return text + "%"
		}
	}
	if chance < 0.5 {
		return strconv.FormatFloat(percent, 'e', 1, 64) + "%"
	}
	return "almost 100%"
}

func trimZeros(decimal string) string {
	return strings.TrimSuffix(strings.TrimRight(decimal, "0"), ".")
}

// Value writes a value safely. A chance is a percentage, and a fraction that is hard to read comes with its decimal.
func Value(v interp.Value, isChance bool) string {
	text := Safe(v.String())
	if v.Kind() != interp.Number && v.Kind() != interp.Int {
		return text
	}
	exact := v.Amount()
	near, _ := exact.Float64()
	switch {
	case isChance && exact.IsInt():
		return Percent(near)
	case isChance && isShort(exact):
		return Percent(near) + " (" + exact.String() + ")"
	case isChance && near == 1:
		return "almost 100%"
	case isChance && near == 0:
		return "almost 0%"
	case isChance:
		return Percent(near)
	case isShort(exact) || !strings.Contains(text, "/"):
		return text
	}
	const readable = 40
	about := "about " + new(big.Float).SetRat(exact).Text('g', 8)
	if len(text) > readable {
		return about
	}
	return text + " (" + about + ")"
}

// figure is [Value] for one that may come from a sample, whose fraction would pass for an exact one.
func figure(v interp.Value, isChance, sampled bool) string {
	if !sampled || v.Amount() == nil {
		return Value(v, isChance)
	}
	near, _ := v.Amount().Float64()
	if isChance {
		return "about " + Percent(near) + " (sampled)"
	}
	return strings.TrimSpace("about "+trimZeros(strconv.FormatFloat(near, 'f', 3, 64))+" "+Safe(v.Unit())) + " (sampled)"
}

func isShort(fraction *big.Rat) bool {
	return fraction.Denom().Cmp(big.NewInt(100_000)) < 0
}
