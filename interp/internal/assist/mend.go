package assist

import (
	"strings"
	"unicode"

	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/dsl/syntax"
)

// probe stands in for the word being typed, which so far may read as a keyword or as dice.
const probe = "_probe_"

func inWord(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.Nd, unicode.M) }

// Mend puts a name in place of the word at an offset, and finishes its line so that it parses, if it can.
// It gives the new text, and the offset of that name.
func Mend(text string, offset int) (mended string, start int) {
	before := strings.TrimRightFunc(text[:offset], inWord)
	after := strings.TrimLeftFunc(text[offset:], inWord)
	start = len(before)
	if start < offset && unicode.IsDigit(rune(text[start])) {
		return text, start // a number, or dice
	}
	rest, _, _ := strings.Cut(after, "\n")
	closers := closersOf(before[strings.LastIndexByte(before, '\n')+1:])
	endings := []string{rest, closers + rest, ": 0" + rest, " else 0" + rest, " then 0 else 0" + rest, " |"}
	for _, tail := range [...]string{"", " {}", " = 0", " by 0", " else 0", " then 0 else 0"} {
		endings = append(endings, closers+tail)
	}
	for _, ending := range append(endings, ": 0"+closers) {
		mended = before + probe + ending + after[len(rest):]
		file := syntax.Parse(new(source.Set).Add("", mended))
		switch node := pathTo(file, file.Source.Base+source.Pos(start)).last().(type) {
		case *syntax.Broken:
		case *syntax.Sheet:
			if len(node.Body.Bad) == 0 {
				return mended, start
			}
		default:
			return mended, start
		}
	}
	return before + probe + after, start
}

// closersOf guesses what would close the brackets and quotes that a line leaves open. The parser judges the guess.
func closersOf(line string) (closers string) {
	const most = 20
	for _, r := range line {
		inText := strings.HasPrefix(closers, `"`)
		switch i := strings.IndexRune(`([{"“„`, r); {
		case len(closers) > most:
			return ""
		case strings.HasPrefix(closers, string(r)), inText && r == '”':
			closers = closers[1:]
		case i >= 0 && (!inText || r == '{'):
			closers = string(`)]}"`[min(i, 3)]) + closers
		}
	}
	return closers
}
