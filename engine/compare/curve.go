package compare

import (
	"context"
	"errors"
	"slices"

	"pairlab/engine"
	"pairlab/model"
)

// Curve is how coverage at one strength grows as rows are run.
type Curve struct {
	Strength model.Strength
	// Noun names the tuples, as "pair".
	Noun      string
	Reachable int64
	// Suite and Random count the tuples covered after one row, two rows, and so
	// on: by the suite, and by as many valid rows drawn at random.
	Suite, Random []int64
}

// RowsFor is how many rows cover at least a share, from 0 to 1; false if all of them do not.
func (c Curve) RowsFor(share float64) (int, bool) {
	i := slices.IndexFunc(c.Suite, func(covered int64) bool { return float64(covered) >= share*float64(c.Reachable) })
	return i + 1, i >= 0
}

// Curves gives the curves of pairs and of triples. It leaves out one whose
// tuples are too many to count, or that the model has too few factors for.
func Curves(ctx context.Context, p *engine.Problem, rows []model.Row) ([]Curve, error) {
	const seed = 1
	rows = slices.DeleteFunc(slices.Clone(rows), func(row model.Row) bool { return row == nil })
	random, err := p.RandomSuite(ctx, len(rows), seed)
	if err != nil {
		return nil, err
	}
	var curves []Curve
	for _, strength := range []model.Strength{2, 3} {
		if !countable(p, strength) {
			break
		}
		designed, designedErr := auditAt(ctx, p, rows, strength)
		drawn, drawnErr := auditAt(ctx, p, random, strength)
		if err := errors.Join(designedErr, drawnErr); err != nil {
			return nil, err
		}
		curves = append(curves, Curve{strength, designed.Problem.Noun(), designed.Reachable(), designed.Curve(), drawn.Curve()})
	}
	return curves, nil
}
