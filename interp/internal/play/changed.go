package play

import "slices"

// Changed reports whether a question left any field other than it found it, bookkeeping included.
func (p *Play) Changed() bool {
	return slices.ContainsFunc(p.changes, func(c change) bool { return p.Heap.Compare(c.old, c.new, c.field.Type) != 0 })
}
