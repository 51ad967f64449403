package cli

import (
	"github.com/spf13/cobra"
)

func (a *app) runCommand() *cobra.Command {
	var explain bool
	cmd := &cobra.Command{
		Use: "run FILE…", GroupID: playing, Short: "Play the scenarios of a file",
		RunE: func(cmd *cobra.Command, args []string) error {
			rules, err := a.load(a.config(args...))
			if err != nil {
				return err
			}
			for _, scenario := range rules.Scenarios() {
				play, err := scenario.Play(cmd.Context(), a.playOptions())
				a.stdout.print(a.stdout.Play(play, explain))
				if err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&explain, "explain", false, "trace every number")
	return cmd
}
