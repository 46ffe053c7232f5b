package factors

import "pairlab/ui/workbench"

type fileState struct{}

func (m *Mode) startFiles() {}

func (m *Mode) fileKeys() []workbench.Key { return nil }

func (m *Mode) observeFiles() {}

// Unsaved implements workbench.Mode.
func (m *Mode) Unsaved() bool { return m.doc.Dirty() }

// Save implements workbench.Mode.
func (m *Mode) Save(func()) { m.shell.Warn("saving is not built yet") }

// Close implements workbench.Mode.
func (m *Mode) Close(bool) { m.doc.Close() }
