package factors

import (
	"pairlab/model"
	"pairlab/ui/workbench"
)

// The names of the tabs that other files refer to.
const (
	factorsTab     = "Factors"
	valuesTab      = "Values"
	constraintsTab = "Constraints"
	suiteTab       = "Suite"
	pairsTab       = "Pairs"
)

// view is one tab of a pane. It may also have any of the abilities below, and be a
// workbench.Observer, which is called while it is in front, or a workbench.Advisor.
type view interface {
	// Tab gives its name, its drawing, its cursor and its keys.
	Tab() workbench.View
}

// lighter is a view whose cursor lights related things in the other panes.
type lighter interface{ Light(spot *spotlight) }

// explainer is a view that can say why the thing under its cursor is as it is.
type explainer interface{ Why() (question, bool) }

// locator is a view whose cursor is on some text of the model, where there may be a problem.
type locator interface{ Span() (model.Span, bool) }

// releaser is a view that lets go of what it holds while another tab is in front.
type releaser interface{ Release() }

// reporter is a view with figures for lessons to quote and check.
type reporter interface {
	Report(figures workbench.Figures)
}

// focused is the view that has the keys, if it has the ability T.
func focused[T any](s *scene) (T, bool) {
	able, ok := s.views[s.shell.Focused()].(T)
	return able, ok
}
