package engine

import (
	"context"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// Audit is what a suite covers and misses. An invalid row counts for nothing,
// and a row with blanks only for the tuples of its filled cells.
type Audit struct {
	Problem *Problem
	Rows    []model.Row
	// Covered, Missing and Impossible count the problem's tuples.
	Covered, Missing, Impossible int64
	// Invalid lists in order the rows that count for nothing.
	Invalid []InvalidRow
	// Partial lists the valid rows that leave an input blank.
	Partial []int
	// OnlyHere counts, for each row, the tuples that no other row holds.
	OnlyHere []int64

	*holdings
	// covered, missing and shared are sets of tuples; two rows or more hold a shared one.
	covered, missing, shared coverage.Bits
	// gains counts the tuples that each row is the first to hold.
	gains []int64
}

// Audit measures any suite. A nil row is skipped, and keeps its position. The
// rows must not be changed afterwards.
func (p *Problem) Audit(ctx context.Context, rows []model.Row) (*Audit, error) {
	held, err := p.holdingsOf(ctx, rows)
	if err != nil {
		return nil, err
	}
	tuples := p.Space.Index.Len()
	a := &Audit{
		Problem: p, Rows: rows, Impossible: p.Space.Impossible, holdings: held,
		OnlyHere: make([]int64, len(rows)), gains: make([]int64, len(rows)),
		covered: coverage.NewBits(tuples), shared: coverage.NewBits(tuples), missing: slices.Clone(p.Space.Required),
	}
	if err := a.sortRows(ctx); err != nil {
		return nil, err
	}
	if err := a.tallyScopes(ctx); err != nil {
		return nil, err
	}
	a.missing.Remove(a.covered)
	a.Covered = int64(a.covered.Count())
	a.Missing = p.Space.Reachable - a.Covered
	return a, nil
}

// countedRows returns the rows that can cover a tuple, or nil if none is to. A
// row with a negative value covers only what no row without one can.
func (a *Audit) countedRows(id int) coverage.Bits {
	for g, goal := range a.Problem.Space.Goals {
		if goal.Required.Has(id) {
			return a.ofGoal[g]
		}
	}
	return nil
}

// countedIn returns the tuple that a row covers in a scope, or -1.
func (a *Audit) countedIn(s coverage.ScopeID, row int) int {
	if a.inner[row] == nil {
		return -1
	}
	return requiredIn(a.Problem.Space.Goals[a.goalOf[row]], s, a.inner[row])
}

func requiredIn(goal *coverage.Goal, s coverage.ScopeID, row model.Row) int {
	if id := int(goal.Index.In(s, row)); id >= 0 && goal.Required.Has(id) {
		return id
	}
	return -1
}

// Reachable is the number of tuples that some valid row holds: the denominator of coverage.
func (a *Audit) Reachable() int64 { return a.Covered + a.Missing }

// Complete reports whether no tuple is missing and no row invalid.
func (a *Audit) Complete() bool { return a.Missing == 0 && len(a.Invalid) == 0 }

// Curve gives the number of tuples covered after one row, two rows, and so on.
func (a *Audit) Curve() []int64 {
	curve := slices.Clone(a.gains)
	for i := 1; i < len(curve); i++ {
		curve[i] += curve[i-1]
	}
	return curve
}
