package screentest

import (
	"os"

	"pairlab/samples/programs"
)

// The command "pairlab sample NAME" starts the running binary again. A test's
// binary must then be that program, and not run all its tests once more.
func init() {
	if len(os.Args) > 2 && os.Args[1] == "sample" {
		os.Exit(programs.Main(os.Args[2:], os.Stdin, os.Stdout, os.Stderr))
	}
}
