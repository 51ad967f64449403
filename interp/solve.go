package interp

import (
	"context"
	"errors"

	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/interp/internal/machine"
	"github.com/regola/regola/interp/internal/report"
)

// Odds gives every result of the question with its chance.
// If ctx ends during a sample, it gives both what it has so far and the error of ctx.
func (q *Question) Odds(ctx context.Context, options OddsOptions) (*Odds, error) {
	return nil, errors.ErrUnsupported
}

func answerQuery(ctx context.Context, m *machine.Machine, files *source.Set, options PlayOptions) (int64, error) {
	return 0, errors.ErrUnsupported
}

// failure is an error whose text reads "cause; fix", at its place.
func failure(files *source.Set, at source.Span, err error) error {
	list := &report.List{Files: files}
	list.Failure(at, err)
	return list.Diagnostics()
}
