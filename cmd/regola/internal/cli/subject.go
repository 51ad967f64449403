package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/regola/regola/interp"
)

// A subject is what questions are asked of: rules, and the characters as they stand.
type subject struct {
	app   *app
	rules *interp.Rules
}

// addSubjectFlags gives a command the flags that [app.open] obeys.
func (a *app) addSubjectFlags(*cobra.Command) {}

// open loads the subject of a command.
func (a *app) open(config interp.Config) (*subject, error) {
	rules, err := a.load(config)
	if err != nil {
		return nil, err
	}
	return &subject{a, rules}, nil
}

// ask checks a question, and tells its warnings. Playing it or taking its odds changes nothing.
func (s *subject) ask(query interp.Query) (*interp.Question, error) {
	question, err := s.rules.Ask(query)
	if err == nil {
		s.app.warn(question.Warnings())
	}
	return question, err
}

// play plays statements for good. After an error in play it also gives what came before.
func (s *subject) play(ctx context.Context, text string, options interp.PlayOptions) (*interp.Play, error) {
	question, err := s.ask(interp.Query{Text: text})
	if err != nil {
		return nil, err
	}
	return question.Play(ctx, options)
}
