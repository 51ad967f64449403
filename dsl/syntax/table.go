package syntax

import (
	"fmt"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/regola/regola/dsl/internal/lex"
	"github.com/regola/regola/dsl/source"
)

// The limits on a table.
const (
	maxRows    = 100_000
	maxColumns = 256
)

// A Grid is the body of a table, without its rulers. Each row has a cell for each column.
type Grid struct {
	Columns []*Field // names and types only
	Rows    []*Row
	Errors  []*Error

	width int // cells in the header, as written
}

// A Row is one line of a table.
type Row struct {
	Extent
	Cells []Cell
}

// A Cell is kept as typed, since how it reads depends on its column, which another file may declare.
type Cell struct {
	Text string
	At   source.Span
}

// Parse implements [participle.Parseable].
func (g *Grid) Parse(tokens *lexer.PeekingLexer) error {
	c := cursor{tokens}
	start := c.peek().Span
	unclosed, unopened := c.braces(func() {
		if t := c.peek(); t.Kind == lex.Row {
			g.add(c.next())
		} else {
			g.Errors = append(g.Errors, unexpected(t, "a row of the table", "start each row with |, as in | sword | 2 kg |"))
			c.skipLine(true)
		}
	})
	switch {
	case unopened != nil:
		return unopened
	case unclosed != nil && g.width == 0:
		return unclosed
	case len(g.Rows) > maxRows:
		return &Error{g.Rows[maxRows].At, "this table has more than 100,000 rows", "split it into several tables"}
	case g.width == 0:
		return &Error{start, "this table has no header", "start it with a row of column names, as in | name | speed |"}
	case unclosed != nil:
		g.Errors = append(g.Errors, unclosed)
	}
	if len(g.Columns) < g.width {
		return g.Errors[0]
	}
	return nil
}

func (g *Grid) add(t lex.Token) {
	written, _ := lex.SplitRow(t, g.width)
	if lex.IsRuler(written) {
		return
	}
	cells := make([]Cell, len(written))
	for i, cell := range written {
		cells[i] = Cell(cell)
	}
	if g.width == 0 {
		g.header(t, cells)
		return
	}
	if len(cells) != g.width {
		cause, fix := "few", "give each column a cell, even an empty one"
		if len(cells) > g.width {
			cause, fix = "many", `remove one, or write \| for a bar inside a cell`
		}
		g.Errors = append(g.Errors, &Error{t.Span, fmt.Sprintf("this row has too %s cells: %d, where the header has %d", cause, len(cells), g.width), fix})
		// The key alone is kept, so that the row's name stays known.
		cells = append(cells[:min(len(cells), 1)], make([]Cell, g.width)...)[:g.width]
	}
	g.Rows = append(g.Rows, &Row{Extent{t.Span}, cells})
}

func (g *Grid) header(t lex.Token, cells []Cell) {
	if g.width = max(len(cells), 1); g.width > maxColumns || len(cells) == 0 {
		g.Errors = append(g.Errors, &Error{t.Span, "a table has 1 to 256 columns", "name each column between bars, as in | name | speed |"})
		return
	}
	for i, cell := range cells {
		tokens, _ := lex.Scan(cell.Text, cell.At.Start)
		c := newCursor(tokens)
		// Books head a random table with its die.
		if i == 0 && len(tokens) == 2 && tokens[0].Kind == lex.Dice {
			g.Columns = append(g.Columns, &Field{Name: nameOf(tokens[0])})
			continue
		}
		column := &Field{}
		var err *Error
		if column.Name, err = c.name(); err == nil && c.accept(":") {
			column.Type, err = c.typeExpr(0)
		}
		if err == nil && c.peek().Kind != lex.EOF {
			err = unexpected(c.peek(), "the end of the column's name", "")
		}
		if err != nil {
			err.Hint = "a header is one name, such as heavy_load, with an optional type, such as event: text"
			g.Errors = append(g.Errors, err)
			return
		}
		column.At = cell.At
		g.Columns = append(g.Columns, column)
	}
}

// Formula reads the cell as an expression.
func (cell Cell) Formula() (Expr, *Error) {
	tokens, _ := lex.Scan(cell.Text, cell.At.Start)
	return wholeExpr(tokens)
}

// Prose reads the cell as text, taken as typed, with {values} filled in.
func (cell Cell) Prose() (Expr, *Error) { return wholeExpr(lex.ScanText(cell.Text, cell.At.Start)) }

func wholeExpr(tokens []lex.Token) (Expr, *Error) {
	c := &climber{cursor: newCursor(tokens)}
	x, err := c.expr(precChoice)
	if err == nil && c.peek().Kind != lex.EOF {
		err = c.afterValue("the end of the value", "")
	}
	if err != nil {
		return nil, err
	}
	return x, nil
}

// Names reads the cell as the name of a row and its aliases: `hard / ardua`.
func (cell Cell) Names() (names []Name, err *Error) {
	tokens, _ := lex.Scan(cell.Text, cell.At.Start)
	c := newCursor(tokens)
	for more := true; more; more = c.accept("/") {
		name, err := c.name()
		if err != nil {
			if err.Hint == "" {
				err.Hint = "start each row with its name, such as sword, or sword / spada for two names"
			}
			return nil, err
		}
		names = append(names, name)
	}
	if c.peek().Kind != lex.EOF {
		return nil, &Error{cell.At, cell.Text + " is not one name", "join its words with _, as in half_elf; a / separates other names for the same row"}
	}
	return names, nil
}
