package engine

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/algebra"
	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// OrthogonalArray is a suite made from an orthogonal array.
type OrthogonalArray struct {
	// Rows are valid, and cover all that the problem requires.
	Rows []model.Row
	// Name is the array's usual name, as "L18", and says what was changed, if anything.
	Name string
}

// NoOrthogonalError says why a problem has no orthogonal array.
type NoOrthogonalError struct {
	Reason string
	// Nearest is a complete suite that is close to one; nil if there is none.
	Nearest *OrthogonalArray
}

func (e *NoOrthogonalError) Error() string {
	text := "no orthogonal array: " + e.Reason
	if e.Nearest == nil {
		return text + "; generate a covering suite instead"
	}
	return fmt.Sprintf("%s; the nearest is %s, %s in all", text, e.Nearest.Name, model.Plural(len(e.Nearest.Rows), "row"))
}

// Orthogonal returns the smallest suite that it can in which each tuple of the
// problem's strength appears as often as the others of its factors. Where rules
// or sizes allow none, the error is a *NoOrthogonalError.
func Orthogonal(ctx context.Context, p *Problem) (OrthogonalArray, error) {
	o := newOrthogonalizer(ctx, p)
	rows, reason := o.array()
	if len(rows) == 0 {
		return OrthogonalArray{}, cmp.Or(ctx.Err(), error(&NoOrthogonalError{Reason: reason}))
	}
	name := fmt.Sprintf("L%d", len(rows))
	if reason != "" {
		name += " with some values repeated"
	}
	o.relabel(rows)
	repaired := o.repair(rows)
	added, err := o.closeGaps(rows)
	if err != nil {
		return OrthogonalArray{}, err
	}
	if repaired > 0 {
		reason = cmp.Or(reason, o.ruleReason(len(rows)))
		name += ", " + model.Plural(repaired, "row") + " changed to obey the rules"
	}
	if len(added) > 0 {
		reason = cmp.Or(reason, "negative values, sub-models or results need combinations that the array lacks")
		name += ", " + model.Plural(len(added), "row") + " added"
	}
	array := OrthogonalArray{append(rows, added...), name}
	if reason != "" {
		return OrthogonalArray{}, cmp.Or(ctx.Err(), error(&NoOrthogonalError{reason, &array}))
	}
	return array, nil
}

// orthogonalizer fits an array of the inputs to a problem's rules.
type orthogonalizer struct {
	*Problem
	ctx      context.Context
	session  *rules.Session
	inputs   []model.FactorID
	sizes    []int
	strength int
}

func newOrthogonalizer(ctx context.Context, p *Problem) *orthogonalizer {
	o := &orthogonalizer{Problem: p, ctx: ctx, session: p.Rules.NewSession(ctx), inputs: coverage.Inputs(p.Model)}
	for _, f := range p.Model.Factors {
		size := len(f.Values)
		if f.Result {
			size = 1
		}
		o.sizes = append(o.sizes, size)
	}
	if o.strength = int(p.Strength); p.Strength == model.Exhaustive {
		o.strength = len(o.inputs)
	}
	return o
}

// array returns rows with blank results. If they are not orthogonal, it says why.
func (o *orthogonalizer) array() (rows []model.Row, reason string) {
	rows, ok := algebra.Orthogonal(o.ctx, o.sizes, o.strength)
	if !ok {
		limit := model.Plural(algebra.MaxOrthogonalRows, "row")
		reason = "none within " + limit + " is known for these numbers of values"
		if algebra.OrthogonalStep(o.sizes, o.strength) > algebra.MaxOrthogonalRows {
			reason = "with these numbers of values, the pairs cannot appear equally often within " + limit
		}
		rows = algebra.NearlyOrthogonal(o.ctx, o.sizes, o.strength)
	}
	for _, row := range rows {
		for f := range row {
			if o.Model.Factors[f].Result {
				row[f] = model.Any
			}
		}
	}
	return rows, reason
}

// relabelChecks is how many cells may be checked in all while relabelling: some tens of milliseconds.
const relabelChecks = 1_000_000

// relabel swaps values within a factor, and the columns of equal factors, to leave
// as few invalid rows as it can. Neither disturbs the balance.
func (o *orthogonalizer) relabel(rows []model.Row) {
	random := rand.New(rand.NewPCG(0, 0))
	invalid := o.countInvalid(rows)
	for range min(relabelChecks/(len(rows)*len(o.sizes)), 2000) {
		if invalid == 0 || o.ctx.Err() != nil {
			return
		}
		f, g := o.inputs[random.IntN(len(o.inputs))], o.inputs[random.IntN(len(o.inputs))]
		a, b := model.ValueID(random.IntN(o.sizes[f])), model.ValueID(random.IntN(o.sizes[f]))
		swap := func() {
			for _, row := range rows {
				switch {
				case a == b && o.sizes[f] == o.sizes[g]:
					row[f], row[g] = row[g], row[f]
				case row[f] == a || row[f] == b:
					row[f] = a + b - row[f]
				}
			}
		}
		swap()
		if now := o.countInvalid(rows); now <= invalid {
			invalid = now
		} else {
			swap()
		}
	}
}

func (o *orthogonalizer) countInvalid(rows []model.Row) (count int) {
	for _, row := range rows {
		if !o.session.Completable(row) {
			count++
		}
	}
	return count
}

// repair makes each row valid and fills in its results, and counts those that had to change.
func (o *orthogonalizer) repair(rows []model.Row) (changed int) {
	for r, row := range rows {
		if !o.session.Completable(row) {
			changed++
			valid := model.BlankRow(len(row))
			o.session.Complete(valid, row)
			for _, f := range o.inputs {
				row[f] = valid[f]
			}
		}
		rows[r] = o.Resolve(o.ctx, row)
	}
	return changed
}

// closeGaps returns rows for the tuples that the given ones miss.
func (o *orthogonalizer) closeGaps(rows []model.Row) (added []model.Row, err error) {
	for {
		audit, err := o.Audit(o.ctx, slices.Concat(rows, added))
		if err != nil || audit.Missing == 0 {
			return added, err
		}
		for tuple := range audit.Tuples(Missing, 0) {
			row, ok := audit.RowFor(o.ctx, tuple)
			if !ok {
				return nil, o.ctx.Err()
			}
			added = append(added, row)
			break
		}
	}
}

func (o *orthogonalizer) ruleReason(rows int) string {
	for id := range o.Space.Excluded.All() {
		tuple := o.Space.Index.Tuple(coverage.TupleID(id), nil)
		return fmt.Sprintf("no valid row holds %s, so the pairs cannot all appear equally often", o.Model.Describe(tuple))
	}
	return fmt.Sprintf("each arrangement of L%d that was tried has a row that the rules forbid", rows)
}
