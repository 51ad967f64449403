package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/regola/regola/cmd/regola/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "lsp",
		GroupID: writing,
		Short:   "Serve an editor: errors as you type, completion, hover and formatting",
		Long: `A language server, for an editor to start. It speaks the Language Server Protocol
on standard input and output.

Rules named with -r load before each file, for house rules that have no use line.`,
		Example: `  regola lsp
  regola lsp -r nos`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.lsp(cmd.Context()) },
	}
	// Many editors pass this to every language server.
	cmd.Flags().Bool("stdio", true, "")
	cmd.Flags().Lookup("stdio").Hidden = true
	return cmd
}

func (a *app) lsp(ctx context.Context) error {
	if a.stdout.terminal {
		a.stderr.print("Waiting for an editor, which normally starts this command itself. Ctrl-C ends it.\n")
	}
	config := a.config()
	options := lsp.Options{Library: config.Library, Rules: config.Rules, Log: a.stderr}
	if cache, err := os.UserCacheDir(); err == nil {
		options.Cache = filepath.Join(cache, "regola")
	}
	err := lsp.Serve(ctx, a.stdin, a.stdout, options)
	if errors.Is(err, lsp.ErrNoShutdown) {
		return statusFailed
	}
	return err
}
