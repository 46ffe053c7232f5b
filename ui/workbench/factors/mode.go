package factors

import (
	"context"
	"strconv"
	"strings"

	"pairlab/engine/run/process"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/pane"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
)

// Mode is an open model and suite in the workbench.
type Mode struct {
	shell *workbench.Shell
	doc   *factordoc.Document

	*files.Actions
	texts   textState
	results resultState
	class   classState

	scene       pane.Scene
	factors     pane.Factors
	values      pane.Values
	constraints pane.Constraints
	suite       pane.Suite
	pairs       pane.Pairs
	overview    pane.Overview
	triples     pane.Triples
	audit       pane.Audit
	balance     pane.Balance

	// jobs counts the document's jobs, to give each a name of its own.
	jobs     int
	lit      cause
	balanced int
	surveyed *factordoc.Coverage
	// refused is the engine's last refusal, which is told once.
	refused error
}

// Open is the workbench.Opener for models and suites.
func Open(shell *workbench.Shell, source workbench.Source) (workbench.Mode, error) {
	doc, err := openDocument(source)
	if err != nil {
		return nil, err
	}
	return New(shell, doc), nil
}

func openDocument(source workbench.Source) (*factordoc.Document, error) {
	if source.FS != nil {
		return factordoc.OpenFS(source.FS, source.Paths, source.Encoding)
	}
	return factordoc.Open(source.Paths, source.Encoding)
}

// New shows a document.
func New(shell *workbench.Shell, doc *factordoc.Document) *Mode {
	m := &Mode{shell: shell, doc: doc, scene: pane.Scene{Doc: doc, Marked: map[string]bool{}}, balanced: -1}
	m.factors.Scene, m.constraints.Scene, m.suite.Scene = &m.scene, &m.scene, &m.scene
	m.pairs.Scene, m.triples.Scene, m.audit.Scene = &m.scene, &m.scene, &m.scene
	m.values.Of, m.overview.Scene = &m.factors, &m.scene
	m.results.runs = runState{jobs: 1, timeout: process.DefaultTimeout}
	m.results.suspects.Scene = &m.scene
	m.Actions = files.New(shell, doc, m.exports()...)
	if notes := doc.Notes(); len(notes) > 0 {
		shell.Say(strings.Join(notes, "\n"))
	}
	m.offerStrays(doc.Strays())
	return m
}

// Document is the open document, for lessons and games to read and change.
func (m *Mode) Document() *factordoc.Document { return m.doc }

// Undo implements workbench.Mode.
func (m *Mode) Undo() (what string, ok bool) { return m.doc.Undo() }

// Redo implements workbench.Mode.
func (m *Mode) Redo() (what string, ok bool) { return m.doc.Redo() }

// FirstView implements workbench.Starter: an empty or faulty model starts where the work is.
func (m *Mode) FirstView() string {
	if len(m.doc.Source().Model.Factors) == 0 {
		return factorsView
	}
	if m.doc.Stale() {
		return m.selectProblem(m.doc.Diagnostics()[0])
	}
	return suiteView
}

// Observe implements workbench.Observer.
func (m *Mode) Observe() {
	for _, observe := range m.observers() {
		observe()
	}
}

func (m *Mode) startJobs() {
	for _, job := range m.doc.Jobs() {
		m.jobs++
		m.shell.Start("document "+strconv.Itoa(m.jobs), func(ctx context.Context, running *workbench.Job) func() {
			job(ctx, func(result factordoc.Result) { running.Send(func() { m.doc.Accept(result) }) })
			return nil
		})
	}
}
