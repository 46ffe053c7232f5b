package factors

import (
	"pairlab/model"
	"pairlab/ui/workbench"
)

type resultState struct{}

func (m *Mode) resultKeys() []workbench.Key { return nil }

func (m *Mode) rowResultKeys() []workbench.Key { return nil }

func (m *Mode) resultViews() workbench.Pane { return nil }

func (m *Mode) observeResults() {}

func (m *Mode) resultFigures(workbench.Figures) {}

func (m *Mode) suspectUnderCursor() (model.Tuple, bool) { return nil, false }
