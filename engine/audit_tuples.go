package engine

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// State is how a tuple stands in an audit.
type State string

// The states. AllStates asks Tuples for the first three together.
const (
	Covered    State = "covered"
	Missing    State = "missing"
	Impossible State = "impossible"
	// NotRequired is a tuple of factors that the problem does not combine.
	NotRequired State = "not required"
	AllStates   State = ""
)

// State says how a tuple stands.
func (a *Audit) State(t model.Tuple) State {
	id, ok := a.Problem.Space.Index.ID(t)
	if !ok {
		return NotRequired
	}
	return a.stateOf(int(id))
}

func (a *Audit) stateOf(id int) State {
	switch {
	case a.covered.Has(id):
		return Covered
	case a.missing.Has(id):
		return Missing
	case a.Problem.Space.Excluded.Has(id):
		return Impossible
	}
	return NotRequired
}

// Among counts the tuples of exactly these factors, given in any order.
func (a *Audit) Among(factors ...model.FactorID) Tally {
	if !slices.IsSorted(factors) {
		factors = slices.Sorted(slices.Values(factors))
	}
	space := a.Problem.Space
	s, found := space.Index.Find(factors)
	if !found {
		return Tally{}
	}
	from, to := int(space.Index.Offset(s)), int(space.Index.Offset(s+1))
	return Tally{int64(a.covered.Between(from, to)), int64(a.missing.Between(from, to)), int64(space.Excluded.Between(from, to))}
}

// Holders lists the rows that cover a tuple, which may be of any factors.
func (a *Audit) Holders(t model.Tuple) []int {
	among := a.countedFor(t)
	holders := make(coverage.Bits, len(among))
	for w := range holders {
		holders[w] = a.word(t, among, w)
	}
	return slices.Collect(holders.All())
}

// CountHolders is the length of Holders, without the list: quick enough for each cell of a map.
func (a *Audit) CountHolders(t model.Tuple) (rows int) {
	among := a.countedFor(t)
	for w := range among {
		rows += bits.OnesCount64(a.word(t, among, w))
	}
	return rows
}

func (a *Audit) countedFor(t model.Tuple) coverage.Bits {
	if id, ok := a.Problem.Space.Index.ID(t); ok {
		return a.countedRows(int(id))
	}
	return a.valid
}

// Tuples yields the tuples in a state, in model order, after skipping some.
// Skipping is quick, so that a list can be shown a page at a time.
func (a *Audit) Tuples(state State, skip int64) iter.Seq[model.Tuple] {
	space := a.Problem.Space
	var ids coverage.Bits
	switch state {
	case Covered:
		ids = a.covered
	case Missing:
		ids = a.missing
	case Impossible:
		ids = space.Excluded
	case AllStates:
		ids = space.Counted
	}
	return space.Index.Spell(ids.Skipping(int(skip)))
}

func noTuples(func(model.Tuple) bool) {}

// Only yields the tuples that a row alone holds: what is lost without it.
func (a *Audit) Only(row int) iter.Seq[model.Tuple] {
	if a.OnlyHere[row] == 0 {
		return noTuples
	}
	return a.heldBy(a.goalOf[row], a.inner[row], func(id int) bool { return !a.shared.Has(id) })
}

// Gaps yields the missing tuples that a further row, such as one just removed, would cover.
func (a *Audit) Gaps(row model.Row) iter.Seq[model.Tuple] {
	if a.Missing > 0 && a.Problem.fits(row) {
		if goal, inner, ok := a.Problem.Space.NewSorter(context.Background()).Import(row); ok {
			return a.heldBy(goal, inner, a.missing.Has)
		}
	}
	return noTuples
}

// heldBy yields the wanted tuples that a goal's row covers.
func (a *Audit) heldBy(goal int, inner model.Row, wanted func(id int) bool) iter.Seq[model.Tuple] {
	space := a.Problem.Space
	return space.Index.Spell(func(yield func(int) bool) {
		for s := range coverage.ScopeID(space.Index.Scopes()) {
			if id := requiredIn(space.Goals[goal], s, inner); id >= 0 && wanted(id) && !yield(id) {
				return
			}
		}
	})
}

// Part is a piece of a tuple, and the rows that hold it.
type Part struct {
	Tuple model.Tuple
	Rows  []int
}

// Apart lists a tuple's parts that lack one choice. For a missing triple,
// these are its three pairs, each with the rows that hold it.
func (a *Audit) Apart(t model.Tuple) []Part {
	var parts []Part
	for i := len(t) - 1; i >= 0 && len(t) > 1; i-- {
		part := slices.Delete(slices.Clone(t), i, i+1)
		parts = append(parts, Part{part, a.Holders(part)})
	}
	return parts
}
