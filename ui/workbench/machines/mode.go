package machines

import (
	"cmp"
	"context"
	"slices"

	"pairlab/engine/tour"
	"pairlab/model/machine"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
)

// The names of the tabs.
const (
	statesTab      = "States"
	eventsTab      = "Events"
	transitionsTab = "Transitions"
	reviewTab      = "Review"
	testsTab       = "Tests"
	diagramTab     = "Diagram"
	tableTab       = "Table"
	matrixTab      = "Matrix"
	coverageTab    = "Coverage"
)

// Mode is an open state machine in the workbench.
type Mode struct {
	*files.Actions
	shell *workbench.Shell
	doc   *machinedoc.Document

	states      statesView
	events      eventsView
	transitions transitionsView
	review      reviewView
	tests       testsView
	diagram     diagramView
	table       tableView
	matrix      matrixView
	coverage    coverageView
	spot        spotlight

	// costs has the size of the tour at each level, as far as it is known.
	costs jobs.Value[machinedoc.Question, []tour.Cost]
	// byName finds the view behind a tab.
	byName map[string]view
}

// view is the model of one tab of a pane.
type view interface {
	// Tab gives its drawing, its keys and its "why".
	Tab() workbench.View
	// Light marks what its cursor lights in the other panes.
	Light(*spotlight)
	// Advice puts the thing under its cursor into words.
	Advice() widget.Text
}

func newMode(shell *workbench.Shell, doc *machinedoc.Document) *Mode {
	m := &Mode{shell: shell, doc: doc, spot: unlit(), byName: map[string]view{}}
	m.states.mode, m.events.mode, m.transitions.mode, m.review.mode, m.tests.mode = m, m, m, m, m
	m.diagram.mode, m.table.mode, m.matrix.mode, m.coverage.mode = m, m, m, m
	m.Actions = files.New(shell, doc, m.exports()...)
	return m
}

// Panes implements workbench.Mode.
func (m *Mode) Panes() [workbench.PaneCount]workbench.Pane {
	return [...]workbench.Pane{
		m.tabs(&m.states, &m.events),
		m.tabs(&m.transitions),
		m.tabs(&m.review),
		m.tabs(&m.tests),
		m.tabs(&m.diagram, &m.table, &m.matrix, &m.coverage),
	}
}

func (m *Mode) tabs(views ...view) (pane workbench.Pane) {
	for _, v := range views {
		tab := v.Tab()
		tab.Light = func() {
			v.Light(&m.spot)
			m.follow()
		}
		m.byName[tab.Name], pane = v, append(pane, tab)
	}
	return pane
}

// Shape implements workbench.Shaper.
func (m *Mode) Shape() any { return m.machine() }

// Advice implements workbench.Advisor: what is wrong, or else the thing under the cursor in words.
func (m *Mode) Advice() widget.Text {
	switch focused := m.shell.Focused(); {
	case focused == reviewTab:
	case m.doc.Faulty():
		return problemText(m.doc.Source().Errors()[0])
	case m.doc.Answer().Failure != nil:
		return widget.S(theme.Bad, theme.GlyphMissing+" "+m.doc.Answer().Failure.Error())
	}
	return m.byName[m.shell.Focused()].Advice()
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
	case m.doc.Faulty():
		return reviewTab
	case len(m.machine().States) == 0:
		return transitionsTab
	}
	return testsTab
}

// Observe implements workbench.Observer.
func (m *Mode) Observe() {
	m.Actions.Observe()
	m.doc.Plan(m.shell.Scheduler)
	m.knownCosts()
	m.matrix.follow(m.doc.Settings().Level)
	m.spot = unlit()
}

// knownCosts gives what each level costs, from the states up. That work starts once the tests themselves are on screen.
func (m *Mode) knownCosts() []tour.Cost {
	question := machinedoc.Question{Machine: m.machine(), Settings: m.doc.Settings()}
	question.Level = max(question.Level, tour.UsualLevels)
	if m.doc.Current() && len(question.Machine.States) > 0 {
		m.costs.Stream(m.shell.Scheduler, question, func(ctx context.Context, progress func([]tour.Cost)) (all []tour.Cost) {
			// It fails only when it is cancelled.
			_ = tour.Costs(ctx, question.Machine, question.Goal(), func(c tour.Cost) {
				all = append(slices.Clip(all), c)
				progress(all)
			})
			return all
		})
	}
	if key, costs, _ := m.costs.Last(); key == question {
		return costs
	}
	return nil
}

func (m *Mode) cost(level tour.Level) (tour.Cost, bool) {
	if i, costs := int(level-tour.AllStates), m.knownCosts(); i < len(costs) {
		return costs[i], true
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
	if m.doc.Faulty() {
		return machinedoc.ErrFaulty.Error()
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
	if m.doc.Faulty() {
		text = "Empty until the error is fixed."
	}
	c.Hint(text)
}

// addKeys names the keys that add to a view from where the focus is now.
func (m *Mode) addKeys(view, paneKey string) string {
	if m.shell.Focused() == view {
		return "Press a"
	}
	return "Press " + paneKey + ", then a,"
}

func label(words string) func() string { return func() string { return words } }
