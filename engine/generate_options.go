package engine

import (
	"fmt"
	"slices"
	"time"

	"pairlab/model"
)

// Effort is a fixed amount of work, scaled to the problem. Unlike a time, it
// gives the same suite on any machine.
type Effort int

const (
	// Normal searches for up to a few seconds, and less on a small model.
	Normal Effort = iota
	// Quick returns the first complete suite.
	Quick
	// Deep searches about twenty times as long as Normal.
	Deep
)

var effortNames = [...]string{Normal: "normal", Quick: "quick", Deep: "deep"}

// ParseEffort reads an effort's name.
func ParseEffort(name string) (Effort, error) {
	if i := slices.Index(effortNames[:], name); i >= 0 {
		return Effort(i), nil
	}
	return Normal, fmt.Errorf("%q is not an effort; use quick, normal or deep", name)
}

func (e Effort) String() string { return effortNames[e] }

// Options steers Generate. The zero value asks for a normal search from nothing.
type Options struct {
	Effort Effort
	// Time, if set, replaces Effort: the search lasts this long, or until the suite is a proved minimum.
	// With no suite by then, it goes on for at most Grace, and then fails with ErrOutOfTime.
	Time time.Duration
	Seed uint64
	// Keep is rows that come first and never change, except that their blanks are filled.
	Keep []model.Row
	// Shareable lists the positions in Keep of partial rows that only ask for "some row with these values".
	// One row may then serve several of them; see Suite.Shared.
	Shareable []int
	// Rows, if set, is a budget. Where no complete suite of so many rows is found, the suite has the rows that cover
	// the most: the kept ones, then each value and outcome, then the tuples, by the weights of their values.
	Rows int
	// Coverage, if set, asks for the fewest rows that cover this share of the tuples,
	// above 0 and up to 1, and all those of the strength below.
	Coverage float64
	// FewSetups holds every sub-model to as few combinations as cover it, as PICT does,
	// and not only one that is weaker than the problem. It may cost rows.
	FewSetups bool
	// Start is an earlier suite, which may be partial or no longer valid. Its rows are repaired, and
	// most stay as they are and in order, unless a suite from nothing is much smaller.
	Start []model.Row
	// Orthogonal asks for a true orthogonal array.
	Orthogonal bool
	// GroupBy orders the rows after the kept ones so that these factors change seldom.
	GroupBy []model.FactorID
	// Progress is given the first complete suite and smaller ones as they are found,
	// on the goroutine that called Generate.
	Progress func(*Suite)
}

func (o Options) report(build func() *Suite) {
	if o.Progress != nil {
		o.Progress(build())
	}
}

// Suite is a set of valid rows. It covers every required tuple, unless Options set a limit.
type Suite struct {
	Rows []model.Row
	// Origins has an entry for each row.
	Origins []Origin
	// Rejected lists the positions in Options.Keep of the rows that are, or can only become,
	// invalid. They are not among Rows; Audit gives the reasons.
	Rejected []int
	// Shared lists the positions in Options.Keep of the shareable rows that are not among Rows, since another holds their values.
	Shared []int
	// Bound is Problem.LowerBound. For Progress, and under Quick effort, it may be lower.
	Bound Bound
	// Missing counts the tuples that no row covers. It is 0 unless Options limits the rows or the coverage.
	Missing int64
}

// Minimum reports whether the suite is complete and no smaller one is.
func (s *Suite) Minimum() bool { return s.Missing == 0 && len(s.Rows) <= s.Bound.Rows }

// group orders the rows after the kept ones so that the factors change seldom.
func (s *Suite) group(factors []model.FactorID) {
	kept := slices.IndexFunc(s.Origins, func(o Origin) bool { return o.Source != Kept })
	if len(factors) == 0 || kept < 0 {
		return
	}
	rows, origins := slices.Clone(s.Rows[kept:]), slices.Clone(s.Origins[kept:])
	for i, r := range GroupBy(rows, factors) {
		s.Rows[kept+i], s.Origins[kept+i] = rows[r], origins[r]
	}
}

// Origin says where a row came from.
type Origin struct {
	Source Source
	// Index is the row's position in Options.Keep or Options.Start.
	Index int
}

// Source is a kind of Origin.
type Source int

// The sources of rows.
const (
	Generated Source = iota
	Kept
	Started
)
