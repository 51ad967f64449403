package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/regola/regola/cmd/regola/internal/render"
	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/interp"
)

func (a *app) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "check [PATH…]",
		GroupID: writing,
		Short:   "Find the errors and warnings in rule files, without playing",
		Long: `Reports every error and warning, and plays nothing.

Files that are named load together, after those of -r. In a folder, each file
is checked by itself, unless another there uses it. With nothing named, it
checks the rules of -r, or else the present folder.`,
		Example: `  regola check house.rules
  regola check -r nos -r house/advantage -r house/two_d10
  regola check .`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.check(cmd.Context(), args) },
	}
}

func (a *app) check(ctx context.Context, paths []string) error {
	if len(paths) == 0 && len(a.flags.rules) == 0 {
		paths = []string{"."}
	}
	files, err := ruleFiles(paths)
	if err != nil {
		return err
	}
	var all source.Diagnostics
	for _, file := range files {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		rules, err := interp.Load(a.config(file))
		if all = append(all, a.unseen(diagnosticsOf(err))...); err == nil {
			all = append(all, a.unseen(rules.Warnings())...)
		}
	}
	a.stderr.print(a.stderr.Diagnostics(all))
	if all.Err() != nil {
		return statusError
	}
	a.stdout.print(fmt.Sprintf("No errors in %s.\n", render.Count(len(files), "file")))
	return nil
}
