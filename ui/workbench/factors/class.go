package factors

import "pairlab/ui/workbench"

type classState struct{}

func (m *Mode) classKeys() []workbench.Key { return nil }

func (m *Mode) classViews() workbench.Pane { return nil }

func (m *Mode) observeClass() {}

func (m *Mode) classFigures(workbench.Figures) {}
