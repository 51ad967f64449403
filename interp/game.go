package interp

import (
	"context"

	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/interp/internal/dice"
	"github.com/regola/regola/interp/internal/machine"
	"github.com/regola/regola/interp/internal/value"
)

// A Game is characters whose state lasts from one statement to the next. Each declared one is made when first reached.
type Game struct {
	rules    *Rules
	files    *source.Set // with the statements that gave the present locals
	state    *value.State
	seed     uint64
	position uint64 // in the seed's stream of dice
}

// NewGame starts a game whose dice come from seed.
func (r *Rules) NewGame(seed uint64) *Game {
	return &Game{rules: r, files: r.files, state: &value.State{}, seed: seed}
}

// Ask checks a question that starts from the game as it is now. Playing it or taking its odds does not change the game.
func (g *Game) Ask(query Query) (*Question, error) {
	return g.rules.ask(query, g.files, g.state, false)
}

// Play plays statements and keeps what they change, names given by let included. If they fail, nothing changes.
// The dice go on from the game's own seed, not that of options.
func (g *Game) Play(ctx context.Context, text string, options PlayOptions) (*Play, error) {
	q, err := g.rules.ask(Query{Text: text}, g.files, g.state, true)
	if err != nil {
		return nil, err
	}
	m := q.start(q.code())
	m.Stream, options.Seed = dice.NewStream(g.seed), g.seed
	m.Stream.Position = g.position
	p, err := q.playOn(ctx, m, options)
	if err != nil {
		return p, err
	}
	state, err := q.stateAfter(m)
	if err != nil {
		return p, failure(q.files, source.Span{}, err)
	}
	if g.state, g.position = state, m.Stream.Position; len(q.checked.Stmts) > 0 && len(state.Locals) > 0 {
		g.files = q.files
	}
	return p, nil
}

func (q *Question) stateAfter(m *machine.Machine) (*value.State, error) {
	state, err := m.ExportState()
	if err != nil {
		return nil, err
	}
	for i, local := range q.checked.Outputs {
		v, err := m.Export(m.Results[1+i], local.Type, machine.MaxExport)
		if err != nil {
			return nil, err
		}
		state.Locals = append(state.Locals, value.Binding{Local: local, Value: v})
	}
	state.DropUnreachable()
	return state, nil
}
