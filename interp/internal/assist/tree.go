package assist

import (
	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/dsl/syntax"
)

// holds counts the end in, since a cursor just after a name is still on it.
func holds(span source.Span, pos source.Pos) bool { return span.Start <= pos && pos <= span.End }

// A path is the nodes around a position, from the declaration inwards.
type path []syntax.Node

// A cell is a table's cell as a node.
type cell struct {
	syntax.Cell
	column *syntax.Field
	isKey  bool
}

func (c cell) Span() source.Span { return c.At }

func pathTo(file *syntax.File, pos source.Pos) (p path) {
	for nodes := asNodes(file.Decls); len(nodes) > 0; {
		node := nodes[0]
		if nodes = nodes[1:]; node != nil && holds(node.Span(), pos) {
			p, nodes = append(p, node), children(node)
		}
	}
	return p
}

func (p path) last() syntax.Node {
	if len(p) == 0 {
		return nil
	}
	return p[len(p)-1]
}

func (p path) outer() path { return p[:len(p)-1] }

func asNodes[T syntax.Node](list []T) []syntax.Node {
	nodes := make([]syntax.Node, len(list))
	for i, node := range list {
		nodes[i] = node
	}
	return nodes
}

func with(nodes []syntax.Node, t *syntax.Type) []syntax.Node {
	if t != nil {
		return append(nodes, t)
	}
	return nodes
}

func withBindings(nodes []syntax.Node, bindings ...*syntax.Binding) []syntax.Node {
	for _, binding := range bindings {
		nodes = with(append(nodes, binding.Value), binding.Type)
	}
	return nodes
}

func withEntries(nodes []syntax.Node, entries []*syntax.Entry) []syntax.Node {
	for _, entry := range entries {
		nodes = append(nodes, entry.Value)
	}
	return nodes
}

// children may hold nil for a part that is not written.
func children(node syntax.Node) []syntax.Node {
	type nodes = []syntax.Node
	switch n := node.(type) {
	case *syntax.Unit:
		return nodes{n.Size}
	case *syntax.Table:
		cells := asNodes(n.Grid.Columns)
		for _, row := range n.Grid.Rows {
			for i, c := range row.Cells {
				cells = append(cells, cell{c, n.Grid.Columns[i], i == 0})
			}
		}
		return cells
	case cell:
		if x, err := n.Formula(); err == nil && !n.isKey {
			return nodes{x}
		}
		if x, err := n.Prose(); err == nil && !n.isKey {
			return nodes{x}
		}
	case *syntax.Sheet:
		return asNodes(n.Body.List)
	case *syntax.Field:
		return with(nodes{n.Default}, n.Type)
	case *syntax.Type:
		return with(nil, n.Item)
	case *syntax.Character:
		return nodes{n.Value}
	case *syntax.Rule:
		return withBindings(with(append(asNodes(n.Params), n.Value), n.Result), n.Where...)
	case *syntax.Clause:
		return withBindings(nodes{n.Value, n.When}, n.Where...)
	case *syntax.Action:
		return append(asNodes(n.Params), &n.Body)
	case *syntax.Hook:
		return nodes{n.When, &n.Body}
	case *syntax.Scenario:
		return nodes{&n.Body}
	case *syntax.Block:
		return asNodes(n.Stmts)
	case *syntax.Let:
		return withBindings(nil, &n.Binding)
	case *syntax.Simple:
		return nodes{n.Target, n.Value}
	case *syntax.If:
		parts := nodes{n.Condition, &n.Then}
		for _, other := range n.Others {
			parts = append(parts, other.Condition, &other.Then)
		}
		return parts
	case *syntax.For:
		return nodes{n.List, &n.Body}
	case *syntax.While:
		return nodes{n.Condition, &n.Body}
	case *syntax.Say:
		return nodes{n.Message}
	case *syntax.Outcome:
		return withEntries(nodes{n.Of}, n.Values)
	case *syntax.Require:
		return nodes{n.Condition, n.Message}
	case *syntax.Queue:
		return asNodes(n.Faces)
	case *syntax.Expect:
		return nodes{n.Condition}
	case *syntax.Show:
		return nodes{n.Value}
	}
	return operands(node)
}

func operands(node syntax.Node) []syntax.Node {
	type nodes = []syntax.Node
	switch n := node.(type) {
	case *syntax.Quantity:
		return nodes{n.Amount}
	case *syntax.Text:
		return asNodes(n.Fills)
	case *syntax.Dice:
		return nodes{n.Count, n.Sides}
	case *syntax.Paren:
		return nodes{n.X}
	case *syntax.Unary:
		return nodes{n.X}
	case *syntax.Binary:
		return nodes{n.Y, n.X}
	case *syntax.Choice:
		return nodes{n.Condition, n.Then, n.Else}
	case *syntax.Member:
		return nodes{n.X}
	case *syntax.Index:
		return nodes{n.Key, n.X}
	case *syntax.Call:
		return withEntries(nodes{n.Receiver}, n.Args)
	case *syntax.List:
		return asNodes(n.Items)
	case *syntax.Comprehension:
		return nodes{n.Item, n.List, n.Filter, n.Order}
	case *syntax.Per:
		return withEntries(nil, n.Entries)
	}
	return nil
}

// A heading is the name that a declaration declares or attaches to, with its label if it has one.
type heading struct {
	keyword string
	name    syntax.Name
	label   *syntax.Label
}

func headingOf(decl syntax.Node) heading {
	switch d := decl.(type) {
	case *syntax.Table:
		return heading{keyword: "table", name: d.Name}
	case *syntax.Sheet:
		return heading{keyword: "sheet", name: d.Name}
	case *syntax.Character:
		if d.Group {
			return heading{keyword: "group", name: d.Name}
		}
		return heading{keyword: "character", name: d.Name}
	case *syntax.Rule:
		return heading{keyword: "rule", name: d.Name}
	case *syntax.Action:
		return heading{keyword: "action", name: d.Name}
	case *syntax.Clause:
		if d.Except {
			return heading{"except", d.Rule, &d.Label}
		}
		return heading{"adjust", d.Rule, &d.Label}
	case *syntax.Hook:
		if d.After {
			return heading{"after", d.Action, &d.Label}
		}
		return heading{"before", d.Action, &d.Label}
	case *syntax.Drop:
		return heading{"drop", d.Target, d.Label}
	case *syntax.Broken:
		return heading{keyword: d.Keyword, name: d.Name}
	}
	return heading{}
}
