package factors

import (
	"errors"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/load"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
)

// Mode is an open model and suite in the workbench.
type Mode struct {
	*scene
	*files.Actions
	panes    [workbench.PaneCount][]view
	runner   *runner
	replay   *replayView
	texts    *textsView
	suspects *suspectsView
	outcomes *outcomesView
	why      whyKeys

	shape *model.Model
	// refused is the engine's last refusal, which is told once.
	refused error
}

// Open is the workbench.Opener for models and suites.
func Open(shell *workbench.Shell, source workbench.Source) (workbench.Mode, error) {
	doc, err := factordoc.OpenWith(source.FS, source.Paths,
		load.Options{Encoding: source.Encoding, Sheet: source.Sheet, Job: source.Job})
	if err != nil {
		return nil, err
	}
	return New(shell, doc), nil
}

// New shows a document.
func New(shell *workbench.Shell, doc *factordoc.Document) *Mode {
	s := &scene{shell: shell, doc: doc, marks: map[string]bool{}, views: map[string]view{}}
	s.shortened = map[*model.Model]*widget.Names{}
	m := &Mode{scene: s, runner: newRunner(s), replay: &replayView{scene: s}, texts: &textsView{scene: s}}
	m.why.scene, m.outcomes = s, &outcomesView{scene: s}
	s.factors, s.values, s.constraints = &factorsView{scene: s}, &valuesView{scene: s}, &constraintsView{scene: s}
	s.suite = &suiteView{scene: s, runner: m.runner}
	m.suspects = &suspectsView{scene: s, runner: m.runner}
	pairs := newPairsView(s)
	m.panes = [...][]view{{s.factors}, {s.values}, {s.constraints}, {s.suite}, {
		pairs,
		&overviewView{scene: s, pairs: pairs},
		newTriplesView(s),
		newAuditView(s),
		&curveView{scene: s},
		m.suspects,
		&costsView{scene: s},
		&compareView{scene: s},
		m.replay,
		&balanceView{scene: s},
		m.outcomes,
		m.texts,
		&changesView{scene: s},
	}}
	for _, v := range m.allViews() {
		s.views[v.Tab().Name] = v
	}
	m.Actions = files.New(shell, doc, m.exports()...)
	if notes := doc.Notes(); len(notes) > 0 {
		shell.Say(strings.Join(notes, "\n"))
	}
	m.offerRenames(doc.LikelyRenames())
	return m
}

func (m *Mode) allViews() []view { return slices.Concat(m.panes[:]...) }

// Panes implements workbench.Mode.
func (m *Mode) Panes() (panes [workbench.PaneCount]workbench.Pane) {
	for i, views := range m.panes {
		for _, v := range views {
			panes[i] = append(panes[i], m.tabOf(v))
		}
	}
	return panes
}

// tabOf hands a view's abilities to the shell.
func (m *Mode) tabOf(v view) workbench.View {
	tab := v.Tab()
	if observer, ok := v.(workbench.Observer); ok {
		tab.Observe = observer.Observe
	}
	if view, ok := v.(lighter); ok {
		tab.Light = func() {
			view.Light(&m.spot)
			if game, ok := m.shell.Guide().(lighter); ok {
				game.Light(&m.spot)
			}
			m.why.Light(&m.spot)
		}
	}
	if view, ok := v.(explainer); ok {
		tab.Why = func() bool {
			q, asked := view.Why()
			if asked {
				m.why.explain(q)
			}
			return asked
		}
	}
	return tab
}

// Keys implements workbench.Mode.
func (m *Mode) Keys() []workbench.Key {
	return slices.Concat(
		engineKeys{m.scene}.Keys(),
		budgetKeys{m.scene}.Keys(),
		[]workbench.Key{m.outcomes.openKey()},
		m.why.Keys(),
		problemKeys{m.scene}.Keys(),
		filterKeys{m.scene}.Keys(),
		m.fileKeys(),
		m.runner.Keys(),
		m.classKeys(),
	)
}

func (m *Mode) classKeys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"V"}, Name: "step through", Disabled: m.needValidModel, Run: m.replay.toggle,
			Help: "Replay the suite row by row and watch the pair map fill. Press again to stop."},
		{Keys: []string{"C"}, Name: "compare", Disabled: m.needValidModel, Run: func() { m.shell.Focus(compareTab) },
			Help: "Compare the suites of each strength, the orthogonal array and all combinations."},
		{Keys: []string{"B"}, Name: "games", Disabled: m.needValidModel, Run: game{m.scene}.pick,
			Help: "Play a game on this model: \"Beat the engine\" or \"Hide a bug\"."},
	}
}

// Document is the open document, for lessons and games to read and change.
func (m *Mode) Document() *factordoc.Document { return m.doc }

// Shape implements workbench.Shaper: the panes change size only with the model, and not while it is being typed.
func (m *Mode) Shape() any {
	if !m.doc.Drafting() {
		m.shape = m.doc.Source().Model
	}
	return m.shape
}

// Undo implements workbench.Mode.
func (m *Mode) Undo() (what string, ok bool) { return m.doc.Undo() }

// Redo implements workbench.Mode.
func (m *Mode) Redo() (what string, ok bool) { return m.doc.Redo() }

// FirstView implements workbench.Starter: an empty or faulty model starts where the work is.
func (m *Mode) FirstView() string {
	if len(m.doc.Source().Model.Factors) == 0 {
		return factorsTab
	}
	if m.doc.OutOfDate() {
		return m.selectProblem(m.doc.Diagnostics()[0])
	}
	return suiteTab
}

// Observe implements workbench.Observer.
func (m *Mode) Observe() {
	m.Actions.Observe()
	m.undoFaultyKeystroke()
	m.runner.Observe()
	m.doc.Plan(m.shell.Scheduler)
	m.tellRefusal()
	m.summary.observe(m.scene)
	m.edits.observe(m.scene)
	filterKeys{m.scene}.Observe()
	m.suspects.update()
	for name, v := range m.views {
		if holder, ok := v.(releaser); ok && !m.shell.Showing(name) {
			holder.Release()
		}
	}
	m.spot = spotlight{Model: m.doc.Source().Model}
}

// tellRefusal replaces the message of the key that asked for too much.
func (m *Mode) tellRefusal() {
	err := m.doc.Failure()
	if err != nil && !errors.Is(err, m.refused) {
		m.shell.Fail(err)
	}
	m.refused = err
}

// Advice implements workbench.Advisor: what is wrong, or else the thing under the cursor in words.
func (m *Mode) Advice() widget.Text {
	if err := m.doc.Failure(); err != nil {
		return widget.S(theme.Bad, theme.GlyphMissing+" "+err.Error())
	}
	if d, ok := m.problemHere(); ok {
		return workbench.Problem(d)
	}
	if advisor, ok := focused[workbench.Advisor](m.scene); ok {
		return advisor.Advice()
	}
	return nil
}
