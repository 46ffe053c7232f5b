package factors

import (
	"context"
	"math/big"
	"slices"

	"pairlab/engine"
	"pairlab/engine/compare"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/pane"
	"pairlab/ui/workbench"
)

const (
	curveView   = "Curve"
	compareView = "Compare"
	replayView  = "Replay"
)

// classState is the pictures for a classroom, each with what it was made from. They are made only while they show.
type classState struct {
	curve  pane.Curve
	curved *factordoc.Coverage

	comparison pane.Comparison
	compared   *model.Model
	measured   *factordoc.Coverage

	replay   pane.Replay
	replayed replayPoint

	// combinations and valid are counted for a lesson.
	combinations, valid *big.Int
	counted             *engine.Problem
	// asked is the title of the last answer to "why?".
	asked string
}

func (m *Mode) classKeys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"V"}, Name: "step through", Disabled: m.needSoundModel, Run: m.toggleReplay,
			Help: "Replay the suite row by row as the pair map fills, or stop that."},
		{Keys: []string{"C"}, Name: "compare", Disabled: m.needSoundModel, Run: func() { m.shell.Focus(compareView) },
			Help: "Set each strength beside all combinations and the orthogonal array."},
		{Keys: []string{"B"}, Name: "games", Disabled: m.needSoundModel, Run: m.pickGame,
			Help: "Play beat the engine or hide a bug, on this model."},
	}
}

func (m *Mode) classViews() workbench.Pane {
	class, hidden := &m.class, func() bool { return true }
	return workbench.Pane{
		{Name: curveView, Draw: class.curve.Draw, Cursor: &class.curve},
		{Name: compareView, Draw: class.comparison.Draw, Cursor: &class.comparison, Text: class.comparison.Text, Lines: class.comparison.Lines,
			Hidden: func() bool { return class.compared == nil },
			Keys: []workbench.Key{{Keys: []string{"enter"}, Name: "adopt", Footer: true, Disabled: m.needDesign, Run: m.adoptDesign,
				Help: "Take this line's suite. Pinned rows and rows with results stay."}}},
		{Name: replayView, Draw: class.replay.Draw, Cursor: &class.replay, Lines: class.replay.Lines, Hidden: hidden, Keys: m.replayKeys()},
	}
}

func (m *Mode) observeClass() {
	m.traceCurves()
	m.compareDesigns()
	m.followReplay()
	m.countCombinations()
}

// settled is the coverage at a strength if it is exact and up to date, and else nil.
func (m *Mode) settled(t model.Strength) *factordoc.Coverage {
	if c := m.doc.Coverage(t); c != nil && c.Audit != nil && c.Current {
		return c
	}
	return nil
}

func (m *Mode) traceCurves() {
	goal := m.settled(m.doc.Strength())
	if !m.shell.Showing(curveView) || goal == m.class.curved || goal == nil && m.doc.Busy() {
		return
	}
	m.class.curved = goal
	if goal == nil {
		m.class.curve.Show(nil)
		return
	}
	m.shell.Start("curves", func(ctx context.Context, _ *workbench.Job) func() {
		curves, err := compare.Curves(ctx, goal.Problem, goal.Audit.Rows)
		return func() {
			m.class.curve.Show(curves)
			m.shell.Fail(err)
		}
	})
}

const designsJob = "designs"

func (m *Mode) compareDesigns() {
	class, problem := &m.class, m.doc.Problem()
	// Searches that nobody watches would only slow the user's own.
	if class.compared != m.doc.Model() || !m.shell.Showing(compareView) && m.shell.Running(designsJob) {
		m.shell.Cancel(designsJob)
		class.comparison.Designs = nil
	}
	if !m.shell.Showing(compareView) || problem == nil {
		return
	}
	if class.comparison.Designs == nil {
		class.compared, class.comparison.Designs = problem.Model, []compare.Design{}
		seed := m.doc.Settings().Seed
		m.shell.Start(designsJob, func(ctx context.Context, job *workbench.Job) func() {
			err := compare.Designs(ctx, problem, seed, func(designs []compare.Design) {
				job.Progress(func() { class.comparison.Designs = designs })
			})
			return func() { m.shell.Fail(err) }
		})
	}
	if goal := m.settled(m.doc.Strength()); goal != nil && goal != class.measured {
		class.measured = goal
		rows := slices.DeleteFunc(slices.Clone(goal.Audit.Rows), func(row model.Row) bool { return row == nil })
		m.shell.Start("measure", func(ctx context.Context, _ *workbench.Job) func() {
			measures, err := compare.Measure(ctx, goal.Problem, rows)
			return func() {
				class.comparison.Suite = compare.Design{Size: big.NewInt(int64(len(rows))), Rows: rows, Measures: measures, Final: true}
				m.shell.Fail(err)
			}
		})
	}
}

func (m *Mode) needDesign() string {
	switch design, ok := m.class.comparison.Design(); {
	case m.needSoundModel() != "":
		return m.needSoundModel()
	case !ok || design.Size == nil && !design.Final:
		return "this line is still being worked out"
	case design.Size == nil:
		return design.Note
	case design.Rows == nil:
		return "that is too many rows to write out here; t asks for them all the same"
	}
	return ""
}

func (m *Mode) adoptDesign() {
	design, _ := m.class.comparison.Design()
	switch {
	case design.Nearest:
		m.doc.Adopt("take the nearest orthogonal array", design.Rows)
	case design.Final:
		m.doc.AdoptDesign(design.Strength, design.Orthogonal, design.Rows)
	default:
		m.doc.AdoptDesign(design.Strength, design.Orthogonal, nil)
	}
	m.shell.Say("Adopted " + pane.DesignName(design) + "; u brings back the suite from before.")
}

func (m *Mode) countCombinations() {
	problem := m.doc.Problem()
	if m.shell.Guide() == nil || problem == m.class.counted {
		return
	}
	m.class.counted, m.class.combinations, m.class.valid = problem, nil, nil
	if problem == nil {
		m.shell.Cancel("combinations")
		return
	}
	m.shell.Start("combinations", func(ctx context.Context, _ *workbench.Job) func() {
		all, valid := problem.Combinations(ctx)
		return func() { m.class.combinations, m.class.valid = all, valid }
	})
}
