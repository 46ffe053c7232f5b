package relations

import (
	"errors"
	"slices"

	"pairlab/samples"
	relationdoc "pairlab/ui/document/relations"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
)

// Mode is an open .rel file in the workbench.
type Mode struct {
	*files.Actions
	*scene
}

// Samples are for the picker.
func Samples() (all []workbench.Sample) {
	for _, s := range samples.Relations() {
		all = append(all, workbench.Sample{Name: s.Name, Title: s.Title,
			Source: workbench.Source{FS: samples.FS, Paths: []string{s.Model}}})
	}
	return all
}

// Open is the workbench.Opener for a .rel file, which need not be there yet.
func Open(shell *workbench.Shell, source workbench.Source) (workbench.Mode, error) {
	if source.FS == nil && len(source.Paths) > 1 {
		return nil, errors.New("a .rel file names its own tables; open it alone")
	}
	doc, isNew, err := relationdoc.Open(source.FS, source.Paths[0], source.Encoding)
	if err != nil {
		return nil, err
	}
	if isNew {
		shell.Say(source.Paths[0] + " is new. Press a to name the program, and s to save the file.")
	}
	m := &Mode{scene: newScene(shell, doc)}
	m.Actions = files.New(shell, doc, m.exports()...)
	return m, nil
}

// Panes implements workbench.Mode.
func (m *Mode) Panes() [workbench.PaneCount]workbench.Pane {
	return [...]workbench.Pane{
		{programView{m.program}.Tab()}, {casesView{m.cases}.Tab()}, {mutantsView{m.mutants}.Tab()}, {m.checks.Tab()},
		{(&exampleView{scene: m.scene}).Tab(), (&dataView{scene: m.scene}).Tab(), (&fileView{scene: m.scene}).Tab()},
	}
}

// Shape implements workbench.Shaper.
func (m *Mode) Shape() any { return m.doc.Source() }

// Undo implements workbench.Mode.
func (m *Mode) Undo() (what string, ok bool) { return m.doc.Undo() }

// Redo implements workbench.Mode.
func (m *Mode) Redo() (what string, ok bool) { return m.doc.Redo() }

// FirstView implements workbench.Starter: a faulty file starts where the work is.
func (m *Mode) FirstView() string {
	if len(m.doc.Errors()) > 0 {
		return m.selectProblem(m.doc.Errors()[0])
	}
	return checksTab
}

// Observe implements workbench.Observer.
func (m *Mode) Observe() {
	m.Actions.Observe()
	m.shell.Fail(m.doc.UnpackSample())
	if m.doc.Plan(m.shell.Scheduler) {
		m.runner.casesRead()
	}
}

// Keys implements workbench.Mode.
func (m *Mode) Keys() []workbench.Key {
	return slices.Concat(m.runner.Keys(), []workbench.Key{
		{Keys: []string{"w"}, Name: "why", Footer: true, Disabled: m.needCheck, Run: m.explain,
			Help: "Show the verdict under the cursor in full: its counts, and both inputs and outputs."},
		{Keys: []string{"!"}, Name: "problems", Footer: true, Disabled: m.needProblem, Run: m.pickProblem,
			Help: "List the file's errors and warnings, and go to one."},
	}, m.fileKeys())
}

func (m *Mode) needCheck() string {
	if m.selection() == (relationdoc.Cell{}) {
		return "there is no check yet; in pane 4, a adds one"
	}
	return ""
}

// explain gives pane 5 the whole screen, where nothing of a counterexample is left out.
func (m *Mode) explain() {
	m.shell.Focus(exampleTab)
	m.shell.Zoom(true)
	m.shell.Say("esc brings the other panes back")
}
