package factors

import (
	"slices"

	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/model/suite"
)

// Settings say what suite the engine is to make.
type Settings struct {
	Strength   model.Strength
	Seed       uint64
	Orthogonal bool
	// GroupBy names a factor whose value is to change as seldom as it can.
	GroupBy string
	// Rows is a budget: the live suite is that many rows, which cover the most. 0 asks for a complete suite.
	Rows int `json:",omitempty"`
}

// state is all that undo restores. Nothing that it points to ever changes.
type state struct {
	source *pict.Source
	// suite refers to the model of soundText, the last text that had no error.
	suite     *suite.Suite
	soundText string
	settings  Settings
	// sound is unset until some source has had no error.
	sound bool
	// handmade is set once a row is added or edited, or a suite file is opened.
	handmade bool
	// liveTask is what the engine must do to the rows whenever the suite is live, and handTask while it is edited by hand.
	liveTask, handTask task
	// newOutcomes picks the rows whose outcomes a fillCells task must derive again; nil for none.
	newOutcomes func(Row) bool
	// ranks gives the order, from 1, in which the rows that edits have left would cover the most; nil if they are in it.
	ranks map[RowKey]int
}

// task is work on the rows that a state is waiting for. Of two for a live suite, or two for
// one edited by hand, the later includes the earlier. Recovery copies store these numbers.
type task int

const (
	noTask task = iota
	// followModel repairs and shrinks the rows on screen.
	followModel
	// startAfresh replaces the rows that are not kept.
	startAfresh
	// fillCells fills the cells that await it, and groups the rows.
	fillCells
	// fillGaps adds the fewest rows that cover what is missing.
	fillGaps
)

func newState(source *pict.Source, t *model.Table) *state {
	s := &state{source: source, soundText: source.Text, sound: !faulty(source), liveTask: startAfresh,
		suite: suite.New(source.Model)}
	if t != nil {
		s.suite, s.handmade = readSuite(source.Model, t), true
	}
	return s
}

func readSuite(m *model.Model, t *model.Table) *suite.Suite {
	return suite.Read(m, t).WithFactorsTogether()
}

// Text implements document.State.
func (s *state) Text() string { return s.source.Text }

// Problems implements document.State.
func (s *state) Problems() model.Diagnostics { return s.source.Diagnostics }

// faulty reports whether the text has an error. A model with no factors yet has none.
func faulty(source *pict.Source) bool {
	return slices.ContainsFunc(source.Diagnostics, func(d model.Diagnostic) bool {
		return d.Severity != model.Warning && d.Code != pict.CodeNoFactors
	})
}

func (s *state) byHand() bool {
	return s.handmade || slices.ContainsFunc(s.suite.Rows, func(r Row) bool { return r.Removed })
}

// hasWork reports whether the suite holds anything that the engine could not make again.
func (s *state) hasWork() bool { return s.byHand() || slices.ContainsFunc(s.suite.Rows, Row.Kept) }

// computable reports whether there is a model for the engine to work on.
func (s *state) computable() bool { return s.sound && len(s.suite.Model.Factors) > 0 }

func (s *state) task() task {
	if s.byHand() {
		return s.handTask
	}
	return s.liveTask
}

// setSource moves a new state to another text. While that is faulty, the suite stays with the last good model.
func (s *state) setSource(source *pict.Source) {
	if s.source = source; faulty(source) {
		return
	}
	work := s.hasWork()
	// Rows that were read against a faulty model have been waiting for no new factor.
	if s.suite = s.suite.Rebind(source.Model, s.sound); !work {
		s.suite = s.suite.WithoutFormerFactors()
		if len(source.Model.Factors) == 0 {
			s.suite = s.suite.Only(noRow)
		}
	}
	s.sound, s.soundText, s.liveTask = true, source.Text, max(s.liveTask, followModel)
	s.askToFill(anyRow)
}

// askToFill has the engine fill the cells that await it in a suite edited by hand, and derive the outcomes of some rows.
func (s *state) askToFill(changed func(Row) bool) {
	if changed != nil && s.suite.HasOutcomes() && s.byHand() {
		earlier := s.newOutcomes
		s.newOutcomes = func(r Row) bool { return changed(r) || earlier != nil && earlier(r) }
	} else if !s.byHand() || !slices.ContainsFunc(s.suite.Rows, Row.Incomplete) {
		return
	}
	s.handTask = max(s.handTask, fillCells)
}

func anyRow(Row) bool { return true }
func noRow(Row) bool  { return false }
