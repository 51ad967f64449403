package saved

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/regola/regola/interp/internal/dice"
)

const modifier = `(kh|kl|dh|dl|min|max)(-?\d+)|(ro|rr|!!|!)(?:(<=|>=|)(-?\d+))?`

var (
	poolPattern     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d*)d(\d+|F|\{[-\d,]+\})((?:` + modifier + `)*)$`) })
	modifierPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(modifier) })
)

// readRecipe reads what [dice.Recipe.String] writes. The language's own parser would refuse some of that, such as a d66 made from d(66).
func readRecipe(text string) (recipe dice.Recipe, ok bool) {
	var count int64
	terms := strings.Split(strings.ReplaceAll(text, " - ", " + -"), " + ")
	for i, term := range terms {
		if flat, err := strconv.ParseInt(term, 10, 64); err == nil && i == len(terms)-1 {
			recipe.Flat = flat
			break
		}
		pool, ok := readPool(term)
		if count += pool.Count; !ok || pool.Validate() != nil || count > dice.MaxCount || i >= dice.MaxCount {
			return recipe, false
		}
		recipe.Pools = append(recipe.Pools, pool)
	}
	return recipe, recipe.Flat != -1<<63 && (recipe.Pools == nil || max(recipe.Flat, -recipe.Flat) < dice.MaxFlat)
}

func readPool(term string) (pool dice.Pool, ok bool) {
	term, pool.Negative = strings.CutPrefix(term, "-")
	parts := poolPattern().FindStringSubmatch(term)
	if ok = parts != nil; !ok {
		return pool, false
	}
	number := func(text string) int64 {
		n, err := strconv.ParseInt(text, 10, 64)
		ok = ok && err == nil && n >= -dice.MaxSides && n <= dice.MaxSides
		return n
	}
	pool.Count = number(cmp.Or(parts[1], "1"))
	if faces, listed := strings.CutPrefix(strings.Replace(parts[2], "F", "{-1,0,1}", 1), "{"); listed {
		for face := range strings.SplitSeq(strings.TrimSuffix(faces, "}"), ",") {
			pool.Die.Sides, pool.Die.Faces = pool.Die.Sides+1, append(pool.Die.Faces, number(face))
		}
	} else {
		pool.Die.Sides = number(faces)
	}
	for _, m := range modifierPattern().FindAllStringSubmatch(parts[3], -1) {
		read := dice.Modifier{Effect: dice.Effect(m[1] + m[3]), Test: dice.Test(m[4]), N: number(cmp.Or(m[2]+m[5], "1"))}
		if m[2]+m[5] == "" {
			read.Test = dice.TopFace
		}
		ok = ok && (read.N >= 0 || !read.Effect.Selects())
		pool.Modifiers = append(pool.Modifiers, read)
	}
	return pool, ok
}
