package factors

import (
	"fmt"
	"slices"

	"pairlab/model"
)

// SetStrength asks for another strength. A suite edited by hand is measured against it, and keeps its rows.
func (d *Document) SetStrength(t model.Strength) error {
	if t != model.Exhaustive && (t < 1 || t > model.MaxStrength) {
		return fmt.Errorf("strength goes from 1 to %d, or is max for every combination", model.MaxStrength)
	}
	if next := *d.Now(); t != next.settings.Strength {
		next.settings.Strength, next.liveTask = t, startAfresh
		d.Do("change the strength", &next)
	}
	return nil
}

// SetSeed regenerates the suite with a seed.
func (d *Document) SetSeed(seed uint64) {
	next := d.regenerated()
	next.settings.Seed = seed
	d.Do("change the seed", next)
}

// SetBudget regenerates the suite as so many rows that cover the most, the kept ones first. 0 asks for a complete suite again.
func (d *Document) SetBudget(rows int) {
	next := d.regenerated()
	next.settings.Rows, next.settings.Orthogonal = max(rows, 0), false
	d.Do("change the number of rows", next)
}

// SetOrthogonal regenerates the suite as an orthogonal array, or as the
// smallest suite again. Where there is no such array, Failure says why.
func (d *Document) SetOrthogonal(on bool) {
	next := d.regenerated()
	next.settings.Orthogonal, next.settings.Rows = on, 0
	d.Do("switch the orthogonal array", next)
}

// AdoptDesign goes live at a strength, or with the orthogonal array, as one undo step. It takes
// the engine's rows for that if they are known, and no kept row has to be fitted in.
func (d *Document) AdoptDesign(t model.Strength, orthogonal bool, rows []model.Row) {
	next := d.regenerated()
	next.settings.Strength, next.settings.Orthogonal, next.settings.Rows = t, orthogonal, 0
	if rows != nil && next.suite.Count(Row.Kept) == 0 && next.settings.GroupBy == "" {
		next.suite, next.liveTask, next.ranks = next.suite.Replace(rows), noTask, nil
	}
	d.Do("use a line of the comparison", next)
}

// SetGroupBy orders the rows so that a factor changes as seldom as it can. An
// empty name ends that, and leaves the rows where they are.
func (d *Document) SetGroupBy(factor string) {
	next := *d.Now()
	if next.settings.GroupBy = factor; factor != "" {
		next.liveTask = max(next.liveTask, followModel)
		if next.byHand() {
			next.handTask = max(next.handTask, fillCells)
		}
	}
	d.Do("group the rows", &next)
}

// FillGaps adds the fewest rows that cover what a suite edited by hand misses, and fills its blank cells.
func (d *Document) FillGaps() {
	if next := *d.Now(); next.byHand() {
		next.handTask, next.handmade = fillGaps, true
		d.Do("fill the gaps", &next)
	}
}

// Regenerate gives the suite back to the engine, which replaces each row that
// is not kept. A suite that is live already gets another seed.
func (d *Document) Regenerate() {
	next := d.regenerated()
	if !d.ByHand() {
		next.settings.Seed++
	}
	d.Do("regenerate", next)
}

// StartOver regenerates the suite from nothing: the kept rows go too, so ask first if there are any.
func (d *Document) StartOver() {
	next := d.regenerated()
	next.suite = next.suite.Only(noRow)
	d.Do("start from nothing", next)
}

// BestFirst puts the kept rows of a live suite first, and then those that cover the most. Edits leave
// rows where they are, so that nothing jumps; this is for when the order matters. It is no undo step.
func (d *Document) BestFirst() {
	next := *d.Now()
	if next.ranks == nil || next.byHand() || d.Drafting() || d.replacingRows() {
		return
	}
	rank := func(r Row) int {
		if r.Kept() {
			return 0
		}
		return next.ranks[r.Key]
	}
	rows := slices.SortedStableFunc(slices.Values(d.Rows()), func(a, b Row) int { return rank(a) - rank(b) })
	next.suite, next.ranks = d.growable().WithRows(rows).Renumbered(), nil
	d.Amend(&next)
}

func (d *Document) regenerated() *state {
	next := *d.Now()
	next.suite = d.growable().Only(func(r Row) bool { return !r.Removed })
	next.handmade, next.liveTask, next.handTask = false, startAfresh, noTask
	return &next
}
