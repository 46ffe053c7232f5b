package diagnose

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/subset"
	"pairlab/model"
)

// The suspects in a failed row are minimal hitting sets: each must include, for
// every passed row, a cell in which that row differs. The search grows them a
// cell at a time, branching on the passed row that differs least. There can be
// millions, so each level is thinned at random to a fixed size, the likely
// branches being kept and the survivors standing for those dropped.

const (
	// MaxCause is the most values in a cause; faults that need more are all but unknown.
	MaxCause = 6
	// listedSize is the most values in a listed suspect, unless there is none so small.
	listedSize = 4
	// levelWork bounds branches times cells on one level, for a step of a few milliseconds.
	levelWork = 20_000
	// keptSuspects of one size are plenty to estimate how a row would split them.
	keptSuspects = 600
	// negligible is the share of the odds below which larger suspects are not sought.
	negligible = 0.02
)

// sizeShare is the share of faults assumed to need each number of values.
var sizeShare = [MaxCause + 1]float64{0, 0.3, 0.3, 0.3, 0.08, 0.01, 0.005}

// suspect is a combination and how likely it is to be the cause.
type suspect struct {
	tuple model.Tuple
	odds  float64
	// weight adds the odds of the suspects that this one stands for.
	weight float64
}

// depth says which sizes of suspect a search looks for.
type depth int

const (
	likelySizes depth = iota
	everySize
)

// cell is one value of the failed row, and the tried rows that share it.
type cell struct {
	model.Choice
	passed, failed coverage.Bits
	// chance is how often a random row has this value.
	chance float64
}

// branch is a set of cells that may be, or grow into, a suspect.
type branch struct {
	parent *branch
	// cell was added to the parent to differ from the passed row pivot.
	cell, pivot, size int
	chance            float64
	// odds is the chance, times how well the cells explain the other failures.
	odds float64
	// stands is for how many branches this one stands.
	stands float64
}

type search struct {
	rng   *rand.Rand
	cells []cell
	// allPassed and allFailed have a bit for each passed and each unexplained row.
	allPassed, allFailed coverage.Bits
	// fit weighs a suspect by how many of the unexplained rows hold it.
	fit []float64
	// sampled is set once a branch has been dropped.
	sampled bool
}

func (q *inquiry) newSearch(failed model.Row, unexplained []tried) *search {
	passed := q.tried.where(tried.passed)
	slices.SortStableFunc(passed, func(a, b tried) int { return cmp.Compare(agreement(b.row, failed), agreement(a.row, failed)) })
	s := &search{
		rng: q.rng, allPassed: holders(passed), allFailed: holders(unexplained),
		fit: fitByFailures(len(unexplained), len(passed)),
	}
	for _, c := range failed.Tuple() {
		chance := 1 / float64(len(q.model.Factors[c.Factor].Values))
		s.cells = append(s.cells, cell{c, holders(passed, c), holders(unexplained, c), chance})
	}
	return s
}

func agreement(a, b model.Row) int {
	same := 0
	for f := range a {
		if a[f] == b[f] {
			same++
		}
	}
	return same
}

func holders(rows []tried, tuple ...model.Choice) coverage.Bits {
	set := coverage.NewBits(len(rows))
	for i, t := range rows {
		if t.row.Holds(tuple) {
			set.Set(i)
		}
	}
	return set
}

// fitByFailures is the likelihood of the results if a suspect is held by only so
// many of the failures: another fault, of unknown frequency, must explain the rest.
func fitByFailures(failures, passes int) []float64 {
	const anotherFault, floor = 0.1, 1e-200
	fit := make([]float64, failures+1)
	fit[failures] = 1
	likelihood := anotherFault
	for rest := 1; rest <= failures; rest++ {
		likelihood *= float64(max(rest-1, 1)) / float64(passes+rest)
		fit[failures-rest] = likelihood + floor/float64(rest)
	}
	return fit
}

// run returns the suspects, likeliest first.
func (s *search) run(d depth) []suspect {
	var suspects []suspect
	var open, complete []branch
	level, total := []branch{{chance: 1, stands: 1}}, 0.0
	for size := 1; size <= min(MaxCause, len(s.cells)); size++ {
		prior := sizeShare[size] / float64(subset.Count(len(s.cells), size))
		if total > 0 && (d == everySize && size > listedSize ||
			d == likelySizes && prior*totalOdds(level)*float64(len(s.cells))/2 < negligible*total) {
			break
		}
		level = s.thin(level, max(levelWork/len(s.cells), 20))
		open, complete = open[:0], complete[:0]
		for i := range level {
			open, complete = s.grow(&level[i], open, complete)
		}
		for _, b := range s.thin(complete, keptSuspects) {
			suspects = append(suspects, suspect{s.tuple(&b), prior * b.odds, prior * b.odds * b.stands})
			total += prior * b.odds * b.stands
		}
		level = open
	}
	slices.SortFunc(suspects, bySuspicion)
	return suspects
}

// grow appends the children of a branch: those that no passed row holds to complete, the others to open.
func (s *search) grow(b *branch, open, complete []branch) (_, _ []branch) {
	passed, failed := slices.Clone(s.allPassed), slices.Clone(s.allFailed)
	// Each cell is needed only while some passed row holds all the others.
	var witnesses []coverage.Bits
	for at := b; at.parent != nil; at = at.parent {
		c := &s.cells[at.cell]
		for _, w := range witnesses {
			w.SetToBoth(w, c.passed)
		}
		witnesses = append(witnesses, slices.Clone(passed))
		passed.SetToBoth(passed, c.passed)
		failed.SetToBoth(failed, c.failed)
	}
	pivot := -1
	for pivot = range passed.All() {
		break
	}
	for i := range s.cells {
		c := &s.cells[i]
		if pivot >= 0 && c.passed.Has(pivot) || s.offeredBefore(b, i) ||
			slices.ContainsFunc(witnesses, func(w coverage.Bits) bool { return w.Common(c.passed) == 0 }) {
			continue
		}
		chance := b.chance * c.chance
		child := branch{b, i, pivot, b.size + 1, chance, chance * s.fit[failed.Common(c.failed)], b.stands}
		if passed.Common(c.passed) == 0 {
			complete = append(complete, child)
		} else {
			open = append(open, child)
		}
	}
	return open, complete
}

// offeredBefore reports whether an earlier sibling of the branch or of an
// ancestor took the cell, and so covers every set that has it.
func (s *search) offeredBefore(b *branch, cell int) bool {
	for ; b.parent != nil; b = b.parent {
		if cell < b.cell && !s.cells[cell].passed.Has(b.pivot) {
			return true
		}
	}
	return false
}

// thin copies about limit branches, each with a chance in proportion to its odds.
func (s *search) thin(level []branch, limit int) []branch {
	if len(level) <= limit {
		return slices.Clone(level)
	}
	s.sampled = true
	// Branches above the threshold are all kept, so it falls until the rest fill the limit.
	threshold := math.Inf(1)
	for before := -1; ; {
		sure, rest := 0, 0.0
		for i := range level {
			if weight := level[i].odds * level[i].stands; weight > threshold {
				sure++
			} else {
				rest += weight
			}
		}
		if sure <= before || sure >= limit {
			break
		}
		before, threshold = sure, rest/float64(limit-sure)
	}
	kept := make([]branch, 0, limit)
	for _, b := range level {
		if chance := min(b.odds*b.stands/threshold, 1); s.rng.Float64() < chance {
			b.stands /= chance
			kept = append(kept, b)
		}
	}
	return kept
}

func (s *search) tuple(b *branch) model.Tuple {
	tuple := make(model.Tuple, 0, b.size)
	for ; b.parent != nil; b = b.parent {
		tuple = append(tuple, s.cells[b.cell].Choice)
	}
	return inFactorOrder(tuple)
}

func inFactorOrder(tuple model.Tuple) model.Tuple {
	slices.SortFunc(tuple, func(a, b model.Choice) int { return cmp.Compare(a.Factor, b.Factor) })
	return tuple
}

func totalOdds(level []branch) float64 {
	total := 0.0
	for i := range level {
		total += level[i].odds * level[i].stands
	}
	return total
}
