package syntax

import (
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/participle/v2"

	"github.com/regola/regola/dsl/internal/lex"
	"github.com/regola/regola/dsl/source"
)

// An Error is a fault of syntax: its place, its cause in game words, and a fix.
type Error struct {
	At            source.Span
	Message, Hint string
}

func (e *Error) Error() string { return e.Message }

func describe(t lex.Token) string {
	switch t.Kind {
	case lex.EOF:
		return "nothing more"
	case lex.Break:
		if t.Value == "\n" {
			return "the end of the line"
		}
	case lex.TextOpen, lex.TextPart, lex.TextClose:
		return "text in quotes"
	case lex.Row:
		return "a row of a table"
	default:
	}
	if runes := []rune(t.Value); len(runes) > 40 {
		return string(runes[:40]) + "…"
	}
	return t.Value
}

// unexpected says that found stands where wanted was due, unless the token itself tells a likelier story.
func unexpected(found lex.Token, wanted, hint string) *Error {
	if found.Kind == lex.Bad {
		cause, fix, _ := strings.Cut(found.Value, "\n")
		return &Error{found.Span, cause, fix}
	}
	return &Error{found.Span, fmt.Sprintf("expected %s here, but found %s", wanted, describe(found)), hint}
}

// afterValue is unexpected for a place just after a complete expression, where the likely slips are known.
func (c cursor) afterValue(wanted, hint string) *Error {
	found, last := c.peek(), c.last()
	switch {
	case found.Is("="):
		return &Error{found.Span, "= gives a value; it does not compare", "write == to ask whether two values are equal"}
	case found.Is(",") && last.Kind == lex.Number && c.ahead(1).Kind == lex.Number && c.ahead(1).Span.Start == last.Span.End+1:
		return &Error{last.Span.To(c.ahead(1).Span), "a number cannot hold a comma here", "write decimals with a point, as in 12.5, and thousands with nothing between"}
	case found.Is("}") && wanted == endOfLine, found.Is(")") && wanted == endOfLine, found.Is("]") && wanted == endOfLine:
		return &Error{found.Span, fmt.Sprintf("this %s closes nothing", found.Value), "remove it, or add the bracket that it should close"}
	case found.Is("if") && wanted == endOfLine:
		hint = "the condition of an adjust or except starts with when; elsewhere write if condition then a else b"
	case found.Is("when") && wanted == endOfLine:
		hint = "only adjust, except, before and after take a when, and it comes before any where"
	case found.Is("elif"), found.Is("elseif"), found.Is("elsif"):
		hint = "write else if"
	case found.Is("mod"):
		hint = "write a remainder as mod(a, b)"
	case found.Is("x"):
		hint = "multiply with *"
	case found.Kind == lex.Word && last.Kind == lex.Word && !lex.IsConnective(Fold(found.Value)):
		hint = fmt.Sprintf("a call has brackets and commas, as in %[1]s(%[2]s); a name has no spaces, as in %[1]s_%[2]s; a unit follows brackets, as in (%[1]s) %[2]s",
			last.Value, found.Value)
	}
	return unexpected(found, wanted, hint)
}

// closing takes the bracket that ends what opener began.
func (c cursor) closing(opener lex.Token, closer string) *Error {
	switch found := c.peek(); {
	case c.accept(closer):
		return nil
	case found.Kind == lex.Break, found.Kind == lex.EOF, found.Kind == lex.FillClose, found.Is("}"), found.Is("{"):
		return neverClosed(opener, closer)
	}
	return c.afterValue("a comma or "+closer, "")
}

func neverClosed(opener lex.Token, closer string) *Error {
	return &Error{opener.Span, fmt.Sprintf("this %s is never closed", opener.Value), fmt.Sprintf("add a %s where it should end", closer)}
}

const endOfLine = "the end of the line"

// translate rewrites what Participle reports, which names Go types. form shows how the construct is written.
func (c cursor) translate(err error, form string) *Error {
	if own, ok := errors.AsType[*Error](err); ok {
		if own.Hint == "" {
			own.Hint = "write it like this: " + form
		}
		return own
	}
	found, wanted := c.peek(), "something else"
	if mismatch, ok := errors.AsType[*participle.UnexpectedTokenError](err); ok {
		found = fromParticiple(&mismatch.Unexpected)
		_, grammar, _ := strings.Cut(mismatch.Message(), "(expected ")
		grammar = strings.TrimLeft(grammar, "(")
		switch {
		case strings.HasPrefix(grammar, `"by"`):
			wanted = "by or ="
		case strings.HasPrefix(grammar, `")"`):
			wanted = "a comma or )"
		case strings.HasPrefix(grammar, `"of"`), !strings.HasPrefix(grammar, `"`):
			wanted = "a name"
		default:
			wanted, _, _ = strings.Cut(grammar[1:], `"`)
		}
	}
	return unexpected(found, wanted, "write it like this: "+form)
}
