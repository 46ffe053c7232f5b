package engine

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/dustin/go-humanize"

	"pairlab/model"
)

// Summary is the figures that stand for a suite. The commands, the report and the workbench all show these.
type Summary struct {
	// Rows counts the tests, of which Invalid count for nothing.
	Rows, Invalid int
	// Noun names what Tally counts: "pair", "triple" and so on.
	Noun string
	Tally
	// Bound is the fewest rows that a complete suite can have. It depends on the problem alone.
	Bound Bound
	// FewestWithKept is the fewest rows that a complete suite with the kept rows can have. It is at least Bound.Rows.
	FewestWithKept int
	// Combinations counts the combinations of the inputs, and Valid those that the rules allow.
	// Valid is nil where that is too hard to count.
	Combinations, Valid *big.Int

	// unproved says that Bound may be lower than the problem's.
	unproved bool
}

// Summary sums a problem up, as for a suite with no rows.
func (p *Problem) Summary(ctx context.Context) (Summary, error) {
	s := p.summarize(ctx, p.LowerBound(ctx), nil, nil, 0, 0)
	s.Combinations, s.Valid = p.Combinations(ctx)
	return s, ctx.Err()
}

// Summary sums the audit up. kept is the rows that the user wants in the suite whatever they cost, and may be nil.
// The first call for a problem proves its bound, which takes some work; later calls are quick.
func (a *Audit) Summary(ctx context.Context, kept []model.Row) (Summary, error) {
	tests := slices.DeleteFunc(slices.Clone(a.Rows), func(row model.Row) bool { return row == nil })
	s := a.Problem.summarize(ctx, a.Problem.LowerBound(ctx), tests, kept, a.Covered, len(a.Invalid))
	s.Combinations, s.Valid = a.Problem.Combinations(ctx)
	return s, ctx.Err()
}

// SummaryOf sums up a suite that Generate returned, with no need of an audit. It does not count the
// combinations, and claims no bound where the search was too quick to prove the problem's own.
func (p *Problem) SummaryOf(ctx context.Context, suite *Suite, kept []model.Row) Summary {
	bound, proved := p.bound.peek()
	if !proved {
		bound, kept = suite.Bound, nil
	}
	s := p.summarize(ctx, bound, suite.Rows, kept, p.Space.Reachable-suite.Missing, 0)
	s.unproved = !proved
	return s
}

func (p *Problem) summarize(ctx context.Context, bound Bound, tests, kept []model.Row, covered int64, invalid int) Summary {
	s := Summary{
		Rows: len(tests), Invalid: invalid, Noun: p.Noun(), Bound: bound,
		Tally: Tally{covered, p.Space.Reachable - covered, p.Space.Impossible},
	}
	if s.FewestWithKept = s.Bound.Rows; len(kept) > 0 && s.Complete() && !s.Minimum() {
		kept = slices.DeleteFunc(slices.Clone(kept), func(row model.Row) bool { return !p.fits(row) })
		s.FewestWithKept = max(s.Bound.Rows, p.strongBound(ctx, kept, tests).Rows)
	}
	return s
}

// Complete reports whether nothing is missing and no row invalid.
func (s Summary) Complete() bool { return s.Missing == 0 && s.Invalid == 0 }

// Minimum reports whether the suite is complete and no smaller one is.
func (s Summary) Minimum() bool { return s.Complete() && s.Rows <= s.Bound.Rows }

// Standing says how the number of rows stands: "the minimum", "the fewest with your rows" or "at least 12".
// It is empty only after SummaryOf, where no bound was proved.
func (s Summary) Standing() string {
	switch {
	case s.Minimum():
		return "the minimum"
	case s.Complete() && s.Rows <= s.FewestWithKept:
		return "the fewest with your rows"
	case s.unproved:
		return ""
	}
	return "at least " + humanize.Comma(int64(s.Bound.Rows))
}

// Headline says how many tests stand for how many valid combinations: "27 tests for 61,440 combinations".
func (s Summary) Headline() string {
	tests := model.Plural(s.Rows, "test")
	switch {
	case s.Valid == nil:
		return tests
	case s.Valid.IsInt64() && s.Valid.Int64() == 1:
		return tests + " for 1 combination"
	}
	return tests + " for " + model.Amount(s.Valid) + " combinations"
}

// String is the summary in one line: "9 rows (the minimum) covering all 30 pairs, 1 impossible".
func (s Summary) String() string {
	rows, reachable, standing := model.Plural(s.Rows, "row"), model.Plural(s.Reachable(), s.Noun), s.Standing()
	if s.Missing == 0 {
		if standing != "" {
			rows += " (" + standing + ")"
		}
		return fmt.Sprintf("%s covering all %s, %d impossible", rows, reachable, s.Impossible)
	}
	text := fmt.Sprintf("%s covering %s of %s (%s), %s missing, %d impossible",
		rows, humanize.Comma(s.Covered), reachable, s.Percent(), humanize.Comma(s.Missing), s.Impossible)
	if standing != "" {
		text += "; a complete suite needs " + standing
	}
	return text
}

// Tally counts some tuples by state.
type Tally struct{ Covered, Missing, Impossible int64 }

// Tally counts all the problem's tuples.
func (a *Audit) Tally() Tally { return Tally{a.Covered, a.Missing, a.Impossible} }

// Reachable is the number of tuples that some valid row holds: the denominator of coverage.
func (t Tally) Reachable() int64 { return t.Covered + t.Missing }

// Percent is the share that is covered, as "99.9%". It is "100%" only if nothing is missing.
func (t Tally) Percent() string { return model.Percent(t.Covered, t.Reachable()) }

// LowerBound is the fewest rows that a complete suite can have, with the proof. It depends on the problem alone,
// and is worked out once. If the context ends first, it returns what was proved so far.
func (p *Problem) LowerBound(ctx context.Context) Bound { return p.bound.get(ctx, p.proveBound) }
