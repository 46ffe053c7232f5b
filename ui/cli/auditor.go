package cli

import (
	"context"
	"slices"
	"strings"

	"pairlab/engine"
	"pairlab/engine/balance"
	"pairlab/model"
	"pairlab/model/suite"
)

// auditor turns an audit into a report.
type auditor struct {
	*engine.Audit
	suite   *suite.Suite
	listing *listing
}

func (a auditor) report(ctx context.Context) (*auditReport, error) {
	p, m := a.Problem, a.Problem.Model
	// On a long suite the balance costs as much as all the rest.
	measured := make(chan balance.Measure, 1)
	go func() { measured <- balance.Of(m, a.validRows()) }()
	summary, err := a.Summary(ctx, nil)
	if err != nil {
		return nil, err
	}
	r := &auditReport{
		Complete: summary.Complete(), Rows: summary.Rows, Strength: strengthNumber(p), summary: summary,
		Covered: summary.Covered, Missing: summary.Missing, Impossible: summary.Impossible, Reachable: summary.Reachable(),
		InvalidRows: summary.Invalid, PartialRows: len(a.Partial),
		Bound: citeBound(m, summary.Bound), Minimum: summary.Minimum(),
		Invalid: a.invalidRows(), Partial: convertAll(a.Partial, a.suite.Name), ByRow: a.rowShares(), Results: a.suite.Progress(),
		MissingTuples: nameTuples(m, a.Tuples(engine.Missing, 0), a.listing.faults()),
	}
	if a.listing.asJSON || a.listing.all {
		r.CoveredTuples = convertAll(firstOf(a.Tuples(engine.Covered, 0), a.listing.details()), func(t model.Tuple) heldTuple {
			return a.held(engine.Part{Tuple: t, Rows: a.Holders(t)})
		})
	}
	if p.Strength > 2 {
		r.MissingApart = a.apart(a.Audit, a.listing.details())
	}
	redundant, err := a.redundant(ctx)
	if err != nil {
		return nil, err
	}
	r.Redundant = convertAll(redundant, a.suite.Name)
	if r.CoveredByWholeRows, err = a.coveredByWholeRows(ctx); err != nil {
		return nil, err
	}
	if r.ImpossibleTuples, err = impossibleTuples(ctx, p, a.listing); err != nil {
		return nil, err
	}
	r.Next, err = a.nextStrength(ctx)
	r.Balance = <-measured
	return r, err
}

// strengthNumber is the number of inputs where every combination is asked for.
func strengthNumber(p *engine.Problem) int {
	if p.Strength == model.Exhaustive {
		return p.Space.Index.Width()
	}
	return int(p.Strength)
}

func (a auditor) validRows() []model.Row {
	rows := slices.Clone(a.Rows)
	for _, invalid := range a.Invalid {
		rows[invalid.Row] = nil
	}
	return rows
}

// mostPruned bounds rows times scopes, so that the search for all redundant rows stays under a tenth of a second.
const mostPruned = 2_000_000

// redundant lists rows that can go together. In a large suite, it lists only those that add nothing to the rows above.
func (a auditor) redundant(ctx context.Context) ([]int, error) {
	// Once a spreadsheet has turned 3.10 into 3.1, the damaged rows only look like repeats.
	if slices.ContainsFunc(a.suite.Faults, func(d model.Diagnostic) bool { return d.Code == model.CodeChangedNumber }) {
		return nil, nil
	}
	if len(a.Rows)*a.Problem.Space.Index.Scopes() <= mostPruned {
		return a.Redundant(ctx, nil)
	}
	curve := append([]int64{0}, a.Curve()...)
	return a.Redundant(ctx, func(row int) bool { return curve[row+1] > curve[row] })
}

func (a auditor) coveredByWholeRows(ctx context.Context) (int64, error) {
	if len(a.Partial) == 0 {
		return a.Covered, nil
	}
	rows := a.validRows()
	for _, partial := range a.Partial {
		rows[partial] = nil
	}
	whole, err := a.Problem.Audit(ctx, rows)
	if err != nil {
		return 0, err
	}
	return whole.Covered, nil
}

func (a auditor) invalidRows() []invalidRow {
	// The suite's faults have each unknown cell's text and nearest match, in row order.
	cells := slices.DeleteFunc(slices.Clone(a.suite.Faults),
		func(d model.Diagnostic) bool { return d.Code != model.CodeUnknownCell })
	return convertAll(a.Invalid[:min(len(a.Invalid), a.listing.faults())], func(fault engine.InvalidRow) invalidRow {
		id := a.suite.Name(fault.Row)
		row := invalidRow{id, a.suite.Rows[fault.Row].Line, fault.Cause, citeRules(a.Problem.Model, fault.Rules),
			id + " " + fault.Text}
		var unknown []string
		for _, v := range a.Rows[fault.Row] {
			if v == model.Unknown {
				unknown, cells = append(unknown, cells[0].Message()), cells[1:]
			}
		}
		if unknown != nil {
			row.Reason = strings.Join(unknown, ". ")
		}
		return row
	})
}

// rowShares gives each test's count, and the tuples of as many as the listing has room for.
func (a auditor) rowShares() []rowShare {
	shares, listed := make([]rowShare, 0, len(a.Rows)), 0
	for row, id := range a.suite.Names() {
		if a.Rows[row] == nil {
			continue
		}
		share := rowShare{ID: id, OnlyHere: a.OnlyHere[row]}
		if share.OnlyHere > 0 && listed < a.listing.details() {
			share.Tuples = nameTuples(a.Problem.Model, a.Only(row), a.listing.limit(3, 100))
			listed++
		}
		shares = append(shares, share)
	}
	return shares
}

func (a auditor) held(part engine.Part) heldTuple {
	named := part.Rows[:min(len(part.Rows), a.listing.limit(3, 20))]
	return heldTuple{namedTuple{a.Problem.Model, part.Tuple}, len(part.Rows), convertAll(named, a.suite.Name)}
}

// apart gives the first tuples that an audit misses, with the rows that hold their parts.
func (a auditor) apart(audit *engine.Audit, limit int) []partedTuple {
	return convertAll(firstOf(audit.Tuples(engine.Missing, 0), limit), func(t model.Tuple) partedTuple {
		return partedTuple{namedTuple{a.Problem.Model, t}, convertAll(a.Apart(t), a.held)}
	})
}

// mostCountedNext bounds tuples times blocks of 64 rows, so that a figure
// nobody asked for costs under a tenth of a second. Beyond it, it is sampled.
const mostCountedNext = 4_000_000

func (a auditor) nextStrength(ctx context.Context) (*nextStrength, error) {
	p, t := a.Problem, a.Problem.Strength+1
	if p.Strength == model.Exhaustive || t > model.MaxStrength || int(t) > len(engine.Inputs(p.Model)) {
		return nil, nil
	}
	if p.TuplesAt(t)*float64(1+len(a.Rows)/64) > mostCountedNext {
		estimate, err := p.Estimate(ctx, a.Rows, t, 0)
		return &nextStrength{Strength: t, Share: estimate.Share, Estimated: true, Margin: estimate.Margin}, err
	}
	higher, err := p.At(ctx, t)
	if err != nil {
		return nil, err
	}
	audit, err := higher.Audit(ctx, a.Rows)
	if err != nil {
		return nil, err
	}
	counts := &nextCounts{audit.Covered, audit.Missing, audit.Impossible, a.apart(audit, a.listing.limit(3, 1000))}
	return &nextStrength{Strength: t, Share: float64(audit.Covered) / float64(audit.Reachable()), nextCounts: counts}, nil
}
