// Pairlab is a terminal workbench for combinatorial test design.
package main

import (
	"os"

	"pairlab/ui/cli"
)

func main() { os.Exit(cli.Main()) }
