package cli

import (
	"github.com/spf13/cobra"
)

func (a *app) testCommand() *cobra.Command {
	return &cobra.Command{
		Use: "test [PATH…]", GroupID: writing, Short: "Check every expect",
		RunE: func(cmd *cobra.Command, args []string) error {
			files, err := ruleFiles(args)
			if err != nil {
				return err
			}
			var verdict error
			for _, file := range files {
				rules, err := a.load(a.config(file))
				if err != nil {
					return err
				}
				for _, scenario := range rules.Scenarios() {
					options := a.playOptions()
					options.Seed = 1
					play, err := scenario.Play(cmd.Context(), options)
					if err != nil || play.Failures > 0 {
						a.warn(diagnosticsOf(err))
						a.stdout.printf("FAIL %s\n", scenario.Place)
						verdict = statusFailed
					}
				}
			}
			return verdict
		},
	}
}
