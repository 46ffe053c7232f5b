// Package pane forwards to the new places of what it held.
package pane

import (
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// These have moved.
var (
	Problem       = workbench.Problem
	StartsIn      = workbench.StartsIn
	HighlightRule = widget.HighlightRule
)
