// Regola plays tabletop rules that are written as data files, explains every number, and gives exact odds.
// Run it without arguments for its commands.
package main

import (
	"os"

	"github.com/regola/regola/cmd/regola/internal/cli"
)

func main() { os.Exit(cli.Main()) }
