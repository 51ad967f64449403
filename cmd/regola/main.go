// Regola plays tabletop rules that are written as data files, explains every number, and gives exact odds.
// Run it without arguments for its commands.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/regola/regola/cmd/regola/internal/cli"
)

func main() {
	putOffFirstCollection()
	os.Exit(cli.Main())
}

// putOffFirstCollection lets the heap reach 64 MB before the collector first runs, by when most commands are done.
func putOffFirstCollection() {
	const sixteenfold = 1600
	usual := debug.SetGCPercent(sixteenfold)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
