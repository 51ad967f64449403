package lex

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/regola/regola/dsl/source"
)

// A Modifier is one suffix of a dice literal as spelt, in lower case: "ro", "<=", "2".
type Modifier struct{ Name, Test, Number string }

// Notation is a dice literal cut into its parts. Sides is digits, "%", "f", a list in braces, or empty before a "(".
type Notation struct {
	Count, Sides string
	Modifiers    []Modifier
}

// ReadDice cuts the dice literal at the start of text, and gives its size in bytes, or 0 when there is none.
func ReadDice(text string) (n Notation, size int) {
	n.Count = leadingDigits(text)
	rest := text[len(n.Count):]
	if len(rest) < 2 || rest[0]|0x20 != 'd' && rest[0]|0x20 != 'w' {
		return n, 0
	}
	switch rest = rest[1:]; {
	case rest[0] == '(':
		return n, len(text) - len(rest)
	case rest[0] == '{':
		end := strings.IndexFunc(rest[1:], func(r rune) bool { return !strings.ContainsRune("0123456789,+-−– ", r) }) + 1
		if end == 0 || rest[end] != '}' {
			return n, 0
		}
		n.Sides = rest[:end+1]
	case rest[0] == '%', rest[0]|0x20 == 'f':
		n.Sides = strings.ToLower(rest[:1])
	case isDigit(rest[0]):
		n.Sides = leadingDigits(rest)
	default:
		return n, 0
	}
	rest = rest[len(n.Sides):]
	n.Modifiers, size = ReadModifiers(rest)
	return n, len(text) - len(rest) + size
}

// ReadModifiers cuts the modifiers at the start of text, and gives their size in bytes.
func ReadModifiers(text string) (modifiers []Modifier, size int) {
	for {
		m, length := readModifier(text[size:])
		if length == 0 {
			return modifiers, size
		}
		modifiers, size = append(modifiers, m), size+length
	}
}

func readModifier(text string) (m Modifier, size int) {
	for _, name := range [...]string{"kh", "kl", "dh", "dl", "ro", "rr", "!!", "!", "min", "max"} {
		if len(text) >= len(name) && strings.EqualFold(text[:len(name)], name) {
			m.Name = name
			break
		}
	}
	if m.Name == "" {
		return m, 0
	}
	rest := text[len(m.Name):]
	if m.Name[0] == 'r' || m.Name[0] == '!' {
		for _, test := range [...][2]string{{"<=", "<="}, {">=", ">="}, {"≤", "<="}, {"≥", ">="}} {
			if after, found := strings.CutPrefix(rest, test[0]); found && leadingDigits(after) != "" {
				m.Test, rest = test[1], after
			}
		}
	}
	m.Number = leadingDigits(rest)
	if m.Number == "" && (m.Name[0] == 'r' || m.Name[0] == 'm') {
		return m, 0
	}
	return m, len(text) - len(rest) + len(m.Number)
}

// dice scans a dice literal, if one is next.
func (s *scanner) dice() bool {
	n, size := ReadDice(s.rest())
	if size == 0 {
		return false
	}
	if n.Sides == "" {
		s.take(DiceHead, size)
		return true
	}
	literal, after := s.rest()[:size], s.rest()[size:]
	counted := countsDice(s.back(1), s.span(s.at).Start)
	if suffix := leadingWord(after); suffix != "" && n.Count == "" && !counted && leadingWord(literal) == literal {
		if n.Sides == "f" || foreignSuffix(literal, suffix) == "" {
			return false // a name, such as d20_bonus
		}
	}
	if n.Sides == "66" {
		s.reject(size, literal+" is read in different ways", "write d6 * 10 + d6 for tens and units, or d(66) for one die of 66 sides")
		return true
	}
	if counted {
		literal = "(…)" + literal
	}
	s.endDice(Dice, literal, size, counted || isPlural(n.Count))
	return true
}

// diceTail scans what follows the ) of 2d(sides), whose 2d is the token at index head.
func (s *scanner) diceTail(head int) {
	_, size := ReadModifiers(s.rest())
	t := s.tokens[head]
	literal, counted := s.text[t.Span.Start-s.base:s.at+size], head > 0 && countsDice(s.tokens[head-1], t.Span.Start)
	if counted {
		literal = "(…)" + literal
	}
	s.endDice(DiceTail, literal, size, counted || isPlural(leadingDigits(t.Value)))
}

// countsDice reports whether a token closes the count of dice that start at pos, as in (level)d6.
func countsDice(t Token, pos source.Pos) bool { return t.Is(")") && t.Span.End == pos }

func isPlural(count string) bool { return count != "" && strings.TrimLeft(count, "0") != "1" }

// endDice emits the last size bytes of a literal, unless what touches its end makes it ambiguous.
func (s *scanner) endDice(kind Kind, literal string, size int, several bool) {
	after := s.rest()[size:]
	suffix := leadingWord(after)
	sign := after[len(suffix):]
	sign = sign[:len(sign)-len(strings.TrimLeft(sign, "<>=≤≥≠"))]
	operand := leadingDigits(after[len(suffix)+len(sign):])
	written := literal + suffix + sign + operand
	if operand == "" {
		operand = "5"
	}
	fix := ""
	switch {
	case suffix != "":
		if fix = foreignSuffix(literal, suffix); fix == "" {
			s.reject(size+len(suffix), fmt.Sprintf("%s is not something that dice can do", suffix),
				"the modifiers are kh, kl, dh, dl, ro, rr, !, !!, min and max; before a unit, leave a space")
			return
		}
	case sign == "":
		s.take(kind, size)
		return
	case strings.HasSuffix(literal, "!") && sign[0] == '=':
		plain := strings.TrimRight(literal, "!")
		fix = fmt.Sprintf("write %s != %s to compare, or %s%s to explode on that face", plain, operand, literal, operand)
	case strings.HasSuffix(literal, "!"):
		n, _ := strconv.Atoi(operand)
		test, beyond := ">=", n+1
		if sign[0] == '<' {
			test, beyond = "<=", n-1
		}
		fix = fmt.Sprintf("write %[1]s%[2]s%[3]d to explode on %[3]d too, %[1]s%[2]s%[4]d to leave it out, or %[1]s %[5]s %[3]d to compare the total",
			literal, test, n, beyond, sign)
	case several:
		if r, _ := utf8.DecodeRuneInString(sign); lookAlike(r) != "" {
			sign = lookAlike(r)
		} else if sign == "=" {
			sign = "=="
		}
		fix = fmt.Sprintf("write %s %s %s for the total, or count([f for f in faces(%s) if f %s %s]) for a count of dice",
			literal, sign, operand, literal, sign, operand)
	default:
		s.take(kind, size)
		return
	}
	s.reject(size+len(written)-len(literal), written+" is read in different ways", fix)
}

// foreignSuffix gives the spellings to choose from, for a suffix that other dice tools disagree on.
func foreignSuffix(literal, suffix string) string {
	name := strings.TrimRight(strings.ToLower(suffix), "0123456789")
	number := suffix[len(strings.TrimRight(suffix, "0123456789")):]
	switch name {
	case "k":
		return fmt.Sprintf("write %skh%s to keep the highest, or %skl%s to keep the lowest", literal, number, literal, number)
	case "d":
		return fmt.Sprintf("write %sdl%s to drop the lowest, or %sdh%s to drop the highest", literal, number, literal, number)
	case "r", "ro", "rr":
		if number == "" {
			number = "1"
		}
		return fmt.Sprintf("write %sro%s to reroll once, or %srr%s to reroll until it shows something else; for several faces, as in %sro<=2",
			literal, number, literal, number, literal)
	case "x", "xo", "e":
		return fmt.Sprintf("write %s! to roll another die on the top face, %s!! to add it to the same die, or %s * 2 to multiply", literal, literal, literal)
	case "cs", "cf":
		return fmt.Sprintf("write count([f for f in faces(%s) if f >= 5]) to count successes, or %s >= 5 to test the total", literal, literal)
	}
	return ""
}
