package machines

import (
	"cmp"
	"context"
	"slices"

	"pairlab/engine/tour"
	"pairlab/model/machine"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
)

// The names of the views.
const (
	statesView      = "States"
	eventsView      = "Events"
	transitionsView = "Transitions"
	reviewView      = "Review"
	testsView       = "Tests"
	diagramView     = "Diagram"
	tableView       = "Table"
	matrixView      = "Matrix"
	coverageView    = "Coverage"
)

// Mode is an open state machine in the workbench.
type Mode struct {
	*files.Actions
	shell *workbench.Shell
	doc   *machinedoc.Document
	text  *files.Text

	states      statesPane
	events      eventsPane
	transitions transitionsPane
	review      reviewPane
	tests       testsPane
	diagram     diagramPane
	table       tablePane
	matrix      matrixPane
	coverage    coveragePane
	spot        spotlight

	asked machinedoc.Question
	// costs has the size of the tour at each level, as far as it is known, for the question priced.
	costs  []tour.Cost
	priced machinedoc.Question
}

func newMode(shell *workbench.Shell, doc *machinedoc.Document, text *files.Text) *Mode {
	m := &Mode{shell: shell, doc: doc, text: text, spot: unlit()}
	m.states.mode, m.events.mode, m.transitions.mode, m.review.mode, m.tests.mode = m, m, m, m, m
	m.diagram.mode, m.table.mode, m.matrix.mode, m.coverage.mode = m, m, m, m
	m.Actions = files.New(shell, &stored{text, doc}, m.exports()...)
	return m
}

// Panes implements workbench.Mode.
func (m *Mode) Panes() [workbench.PaneCount]workbench.Pane {
	return [...]workbench.Pane{
		{m.states.view(), m.events.view()},
		{m.transitions.view()},
		{m.review.view()},
		{m.tests.view()},
		{m.diagram.view(), m.table.view(), m.matrix.view(), m.coverage.view()},
	}
}

// Keys implements workbench.Mode.
func (m *Mode) Keys() []workbench.Key {
	return slices.Concat(m.tourKeys(), m.problemKeys(), m.fileKeys())
}

// Document is the open document.
func (m *Mode) Document() *machinedoc.Document { return m.doc }

func (m *Mode) machine() *machine.Machine { return m.doc.Machine() }

// Undo implements workbench.Mode.
func (m *Mode) Undo() (what string, ok bool) { return m.doc.Undo() }

// Redo implements workbench.Mode.
func (m *Mode) Redo() (what string, ok bool) { return m.doc.Redo() }

// FirstView implements workbench.Starter: an empty or faulty machine starts where the work is.
func (m *Mode) FirstView() string {
	switch {
	case m.doc.Stale():
		return reviewView
	case len(m.machine().States) == 0:
		return transitionsView
	}
	return testsView
}

// Observe implements workbench.Observer.
func (m *Mode) Observe() {
	m.Actions.Observe()
	m.ask()
	m.price()
	m.diagram.layOut()
	m.matrix.follow(m.doc.Settings().Level)
	m.aim()
}

func (m *Mode) ask() {
	question := m.doc.Question()
	if question == m.asked {
		return
	}
	m.asked = question
	m.shell.Start("tests", func(ctx context.Context, _ *workbench.Job) func() {
		answer := question.Answer(ctx)
		return func() { m.doc.Accept(answer) }
	})
}

// price finds what each level costs, once the tests themselves are on screen.
func (m *Mode) price() {
	const job = "costs"
	question := machinedoc.Question{Machine: m.machine(), Settings: m.doc.Settings()}
	question.Level = max(question.Level, tour.UsualLevels)
	if question == m.priced {
		return
	}
	m.shell.Cancel(job)
	m.costs, m.priced = nil, (machinedoc.Question{})
	if !m.doc.Current() || len(question.Machine.States) == 0 {
		return
	}
	m.priced = question
	m.shell.Start(job, func(ctx context.Context, running *workbench.Job) func() {
		// It fails only when it is cancelled.
		_ = tour.Costs(ctx, question.Machine, question.Goal(), func(c tour.Cost) {
			running.Send(func() { m.costs = append(m.costs, c) })
		})
		return nil
	})
}

func (m *Mode) cost(level tour.Level) (tour.Cost, bool) {
	if i := int(level - tour.AllStates); i < len(m.costs) {
		return m.costs[i], true
	}
	return tour.Cost{}, false
}

// answer is the latest answer if it is about the machine on screen, so that its IDs hold; else an empty one.
func (m *Mode) answer() *machinedoc.Answer {
	if a := m.doc.Answer(); a.Machine == m.machine() {
		return a
	}
	return &machinedoc.Answer{}
}

func (m *Mode) needSound() string {
	if m.doc.Stale() {
		return machinedoc.ErrStale.Error()
	}
	return ""
}

func (m *Mode) needState() string {
	if why := m.needSound(); why != "" || len(m.machine().States) > 0 {
		return why
	}
	return "the machine has no state yet"
}

// need is a Key.Disabled for a key that edits the thing under a cursor.
func need[T any](m *Mode, selected func() (T, bool), reason string) func() string {
	absent := workbench.Unless(selected, reason)
	return func() string { return cmp.Or(m.needSound(), absent()) }
}

// hint tells how to fill an empty pane.
func (m *Mode) hint(c widget.Canvas, text string) {
	if m.doc.Stale() {
		text = "Empty until the error is mended."
	}
	c.Hint(text)
}

// addKeys names the keys that add to a view from where the focus is now.
func (m *Mode) addKeys(view, paneKey string) string {
	if m.shell.Focused() == view {
		return "a"
	}
	return paneKey + ", then a,"
}

func label(words string) func() string { return func() string { return words } }
