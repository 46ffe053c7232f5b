package factors

import (
	"slices"

	"pairlab/model"
	"pairlab/model/pict"
)

// Settings say what suite the engine is to make.
type Settings struct {
	Strength   model.Strength
	Seed       uint64
	Orthogonal bool
	// GroupBy names a costly factor, whose value is to change as seldom as it can.
	GroupBy string
}

// state is all that undo restores. Nothing that it points to ever changes.
type state struct {
	source *pict.Source
	// suite refers to the model of soundText, the last text that had no error.
	suite     *suite
	soundText string
	settings  Settings
	// sound is unset until some source has had no error.
	sound bool
	// handmade is set once a row is added or edited, or a suite file is opened.
	handmade bool
	// owed is what the engine must do before the suite is a live one again.
	owed task
	// asked is what it must do to the suite while that is held.
	asked task
}

// task is work on the rows that a state is waiting for. Of two for a live
// suite, or two for a held one, the later includes the earlier.
type task int

const (
	noTask task = iota
	// followModel repairs and shrinks the rows on screen.
	followModel
	// startAfresh replaces the rows that carry no work.
	startAfresh
	// fillCells fills the cells that await it, and groups the rows.
	fillCells
	// fillGaps adds the fewest rows that cover what is missing.
	fillGaps
)

func newState(source *pict.Source, t *model.Table) *state {
	s := &state{source: source, soundText: source.Text, sound: !faulty(source), owed: startAfresh, suite: emptySuite(source.Model)}
	if t != nil {
		s.suite, s.handmade = readSuite(source.Model, t), true
	}
	return s
}

// faulty reports whether the text has an error. A model with no factors yet has none.
func faulty(source *pict.Source) bool {
	return slices.ContainsFunc(source.Diagnostics, func(d model.Diagnostic) bool {
		return d.Severity != model.Warning && d.Code != pict.CodeNoFactors
	})
}

func (s state) held() bool {
	return s.handmade || slices.ContainsFunc(s.suite.rows, func(r Row) bool { return r.Removed })
}

// hasWork reports whether the suite holds anything that the engine could not make again.
func (s state) hasWork() bool { return s.held() || slices.ContainsFunc(s.suite.rows, Row.Kept) }

// computable reports whether there is a model for the engine to work on.
func (s state) computable() bool { return s.sound && len(s.suite.model.Factors) > 0 }

func (s state) task() task {
	if s.held() {
		return s.asked
	}
	return s.owed
}

// withSource moves to another text. While that is faulty, the suite stays with
// the last good model.
func (s state) withSource(source *pict.Source) state {
	s.source = source
	if faulty(source) {
		return s
	}
	old, work := s.suite, s.hasWork()
	// Rows that were read against a faulty model have been waiting for no new factor.
	s.suite = old.rebound(source.Model, s.sound)
	if !work {
		s.suite = s.suite.withoutOrphans(old)
		if len(source.Model.Factors) == 0 {
			s.suite = s.suite.withRows(nil)
		}
	}
	s.sound, s.soundText, s.owed = true, source.Text, max(s.owed, followModel)
	if s.held() && slices.ContainsFunc(s.suite.rows, Row.incomplete) {
		s.asked = max(s.asked, fillCells)
	}
	return s
}
