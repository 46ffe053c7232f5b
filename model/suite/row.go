package suite

import (
	"slices"
	"strings"
	"sync/atomic"

	"pairlab/model"
)

// Key identifies a row through edits and searches, whatever its ID and place.
type Key int64

var lastKey atomic.Int64

func newKey() Key { return Key(lastKey.Add(1)) }

// Row is one line of the suite. Its slices are shared between suites and never change.
type Row struct {
	Key Key
	// ID is the row's own. A test that has none gets one for the screen, which is not saved.
	ID string
	// Expected and Result are the texts of those cells; see also Suite.ExpectedOf.
	Expected, Result string
	Pinned           bool
	// Removed rows stay in view, but cover nothing and are not saved.
	Removed bool
	// Heading marks a title or a remark among the tests, which is never filled in or run.
	Heading bool
	Values  model.Row
	// Line is where the row stood in its file; 0 for a new row.
	Line int

	// cells is the text under each column, as the file spells it. It stops
	// short of the columns added since, which are blank.
	cells []string
	// filled lists, in order, the factors whose cells are the engine's to fill.
	filled  []model.FactorID
	origin  model.Origin
	outcome model.Outcome
	// written says that the row holds text of the user's. remarked says that its file attaches some, as a comment.
	written, remarked bool
}

// IsTest reports whether the row is neither removed nor a heading.
func (r Row) IsTest() bool { return !r.Removed && !r.Heading }

// Kept reports whether the row is pinned or holds any text of the user's, so that regenerating must keep it.
func (r Row) Kept() bool { return r.Pinned || r.written }

// Filled reports whether the engine filled this cell of a row that is the user's.
func (r Row) Filled(f model.FactorID) bool { return r.marked(f) && r.Values[f] >= 0 }

// Awaits reports whether the engine has yet to fill the cell.
func (r Row) Awaits(f model.FactorID) bool { return r.Values[f] == model.Any && r.marked(f) }

// Incomplete reports whether the engine has yet to fill some cell.
func (r Row) Incomplete() bool { return !r.Removed && slices.ContainsFunc(r.filled, r.Awaits) }

// AwaitingFill returns the row with its blank cells left to the engine.
func (r Row) AwaitingFill() Row {
	r.filled = nil
	for f, v := range r.Values {
		if v == model.Any {
			r.filled = append(r.filled, model.FactorID(f))
		}
	}
	return r
}

func (r Row) marked(f model.FactorID) bool {
	_, found := slices.BinarySearch(r.filled, f)
	return found
}

func (r Row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// reread sets a row's fields from its cells and values.
func (s *Suite) reread(r Row) Row {
	id, earlierResult := "", r.Result
	r.written = r.remarked
	for c := range s.columns {
		switch s.columns[c].Role {
		case idRole:
			id = strings.TrimSpace(r.cell(c))
		case expectedRole:
			r.Expected = r.cell(c)
		case resultRole:
			r.Result = r.cell(c)
		case pinnedRole:
			r.Pinned = readsAsPinned(r.cell(c))
		case otherRole:
			r.written = r.written || !blank(r.cell(c))
		}
	}
	if r.Result != earlierResult {
		r.outcome, _ = model.ParseOutcome(r.Result)
	}
	_, _, numbered := splitID(id)
	if id != "" {
		r.ID = id
	}
	setsFactor := len(r.filled) > 0 || slices.ContainsFunc(r.Values, func(v model.ValueID) bool { return v != model.Any })
	r.Heading = !numbered && !setsFactor && slices.ContainsFunc(r.cells, func(text string) bool { return !blank(text) })
	namedByUser, hasResult := id != "" && !numbered, !blank(r.Result) && r.Result != pendingWord
	r.written = r.written || r.Heading || namedByUser || hasResult || !blank(r.Expected) && !s.expectsOutcome(r)
	return r
}

// withText returns the row with other text in one column. It leaves Values alone.
func (s *Suite) withText(r Row, column int, text string) Row {
	r.cells = s.cellsOf(r)
	r.cells[column] = text
	return s.reread(r)
}

// cellsOf returns a copy of a row's text with a cell for each column.
func (s *Suite) cellsOf(r Row) []string {
	cells := make([]string, len(s.columns))
	copy(cells, r.cells)
	return cells
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

// pinnedMark is what a pin writes; any text but a plain "no" reads as one.
const pinnedMark = "yes"

func readsAsPinned(text string) bool {
	return text != "" && !slices.Contains([]string{"", "no", "n", "false", "0", "-", "off"},
		strings.ToLower(strings.TrimSpace(text)))
}
