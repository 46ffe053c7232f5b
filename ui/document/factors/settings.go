package factors

import (
	"fmt"
	"slices"

	"pairlab/model"
)

// SetStrength asks for another strength. A held suite is measured against it, and keeps its rows.
func (d *Document) SetStrength(t model.Strength) error {
	if t != model.Exhaustive && (t < 1 || t > model.MaxStrength) {
		return fmt.Errorf("strength goes from 1 to %d, or is max for every combination", model.MaxStrength)
	}
	if next := *d.now(); t != next.settings.Strength {
		next.settings.Strength, next.owed = t, startAfresh
		d.do("change the strength", next)
	}
	return nil
}

// SetSeed regenerates the suite with a seed.
func (d *Document) SetSeed(seed uint64) {
	next := d.now().regenerated()
	next.settings.Seed = seed
	d.do("change the seed", next)
}

// SetOrthogonal regenerates the suite as an orthogonal array, or as the
// smallest suite again. Where there is no such array, Failure says why.
func (d *Document) SetOrthogonal(on bool) {
	next := d.now().regenerated()
	next.settings.Orthogonal = on
	d.do("switch the orthogonal array", next)
}

// SetGroupBy orders the rows so that a factor changes as seldom as it can. An
// empty name ends that, and leaves the rows where they are.
func (d *Document) SetGroupBy(factor string) {
	next := *d.now()
	next.settings.GroupBy = factor
	if factor != "" {
		next.owed = max(next.owed, followModel)
		if next.held() {
			next.asked = max(next.asked, fillCells)
		}
	}
	d.do("group the rows", next)
}

// FillGaps adds the fewest rows that cover what a held suite misses, and fills
// its blank cells. The suite stays held.
func (d *Document) FillGaps() {
	if next := *d.now(); next.held() {
		next.asked, next.handmade = fillGaps, true
		d.do("fill the gaps", next)
	}
}

// Regenerate gives the suite back to the engine, which replaces each row that
// carries no work. A suite that is live already gets another seed.
func (d *Document) Regenerate() {
	next := d.now().regenerated()
	if !d.Held() {
		next.settings.Seed++
	}
	d.do("regenerate", next)
}

// StartOver regenerates the suite from nothing: the rows that carry work go too.
func (d *Document) StartOver() {
	next := d.now().regenerated()
	next.suite = next.suite.withRows(nil)
	d.do("start from nothing", next)
}

func (s state) regenerated() state {
	s.suite = s.suite.withRows(slices.DeleteFunc(slices.Clone(s.suite.rows), func(r Row) bool { return r.Removed }))
	s.handmade, s.owed, s.asked = false, startAfresh, noTask
	return s
}
