package lex

import "github.com/agnivade/levenshtein"

// NearestKeyword is the declaration keyword that a folded word most likely stands for, or "".
func NearestKeyword(word string) string {
	switch word {
	case "import", "include":
		return "use"
	case "def", "func", "function", "fn", "const", "var":
		return "rule"
	case "override", "change", "modify":
		return "amend"
	case "remove", "delete":
		return "drop"
	}
	best, distance := "", 3
	for _, keyword := range declarationKeywords {
		if len(word) > 2*len(keyword) {
			continue
		}
		if d := levenshtein.ComputeDistance(word, keyword); d < distance {
			best, distance = keyword, d
		}
	}
	return best
}
