package factors

import (
	"slices"
	"strings"
	"sync/atomic"

	"pairlab/model"
)

// RowKey identifies a row through edits and searches, whatever its ID and place.
type RowKey int64

var lastKey atomic.Int64

func newKey() RowKey { return RowKey(lastKey.Add(1)) }

// Row is one test of the suite. Its slices are shared between states and never change.
type Row struct {
	Key                  RowKey
	ID, Expected, Result string
	Pinned               bool
	// Removed rows stay in view, but cover nothing and are not saved.
	Removed bool
	Values  model.Row

	// cells is the text under each column, as the file spells it. It stops
	// short of the columns added since, which are blank.
	cells []string
	// filled lists, in order, the factors whose cells are the engine's to fill.
	filled []model.FactorID
}

// Kept reports whether the row carries work, which regenerating must not scramble.
func (r Row) Kept() bool {
	switch {
	case r.Pinned, !blank(r.Expected):
		return true
	case r.Result == "":
		return false
	}
	outcome, known := model.ParseOutcome(r.Result)
	return outcome != model.NotRun || !known || r.AwaitsRetest()
}

// AwaitsRetest reports whether the row's result was set aside when its values changed.
func (r Row) AwaitsRetest() bool {
	_, setAside := model.BeforeRetest(r.Result)
	return setAside
}

// Outcome is what the row's Result says.
func (r Row) Outcome() model.Outcome {
	if r.Result == "" {
		return model.NotRun
	}
	outcome, _ := model.ParseOutcome(r.Result)
	return outcome
}

// Filled reports whether the engine filled this cell of a row that is the user's.
func (r Row) Filled(f model.FactorID) bool { return r.marked(f) && r.Values[f] >= 0 }

func (r Row) marked(f model.FactorID) bool {
	_, found := slices.BinarySearch(r.filled, f)
	return found
}

// awaits reports whether the engine has yet to fill the cell.
func (r Row) awaits(f model.FactorID) bool { return r.Values[f] == model.Any && r.marked(f) }

func (r Row) incomplete() bool { return !r.Removed && slices.ContainsFunc(r.filled, r.awaits) }

func (r Row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

// pinnedMark is what a pin writes; any text but a plain "no" reads as one.
const pinnedMark = "yes"

func readsAsPinned(text string) bool {
	return !slices.Contains([]string{"", "no", "n", "false", "0", "-", "off"}, strings.ToLower(strings.TrimSpace(text)))
}
