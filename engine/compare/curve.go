package compare

import (
	"context"
	"fmt"
	"math"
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
	// Suite counts the tuples covered after one row, two rows, and so on.
	Suite []int64
	// Random is the mean of that count over many draws of as many different valid rows.
	Random []float64
}

// RandomShare is the mean share that some random rows cover, as a percentage.
func (c Curve) RandomShare(rows int) string {
	return fmt.Sprintf("%.0f%%", math.Floor(100*c.Random[rows-1]/float64(max(c.Reachable, 1))))
}

// RowsFor is how many rows cover at least a share, from 0 to 1; false if all of them do not.
func (c Curve) RowsFor(share float64) (int, bool) {
	i := slices.IndexFunc(c.Suite, func(covered int64) bool { return float64(covered) >= share*float64(c.Reachable) })
	return i + 1, i >= 0
}

// Curves gives the curves of pairs and of triples. It leaves out one whose
// tuples are too many to count, or that the model has too few factors for.
func Curves(ctx context.Context, p *engine.Problem, rows []model.Row) ([]Curve, error) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row model.Row) bool { return row == nil })
	var curves []Curve
	for _, strength := range []model.Strength{2, 3} {
		if !countable(p, strength) {
			break
		}
		designed, err := auditAt(ctx, p, rows, strength)
		if err != nil {
			return nil, err
		}
		random, err := meanRandomCurve(ctx, designed.Problem, len(rows))
		if err != nil {
			return nil, err
		}
		curves = append(curves, Curve{strength, designed.Problem.Noun(), designed.Reachable(), designed.Curve(), random})
	}
	return curves, nil
}

const (
	// A small model needs many draws for a steady mean. In a large one, one draw is an average already.
	mostDraws = 1000
	// drawWork bounds draws times tuples and cells to some tens of milliseconds.
	drawWork = 150_000
)

func meanRandomCurve(ctx context.Context, p *engine.Problem, rows int) ([]float64, error) {
	const costOfCell = 5
	work := tupleCount(p, p.Strength) + float64(costOfCell*rows*len(p.Model.Factors))
	draws, mean := max(min(int(drawWork/work), mostDraws), 1), make([]float64, rows)
	for draw := range draws {
		random, err := differentRows(ctx, p, rows, uint64(draw))
		if err != nil {
			return nil, err
		}
		audit, err := p.Audit(ctx, random)
		if err != nil {
			return nil, err
		}
		for i, covered := range audit.Curve() {
			mean[i] += float64(covered)
		}
	}
	for i := range mean {
		mean[i] /= float64(draws)
	}
	return mean, nil
}

// differentRows draws valid rows and puts none back. Where too few differ, the last ones are nil.
func differentRows(ctx context.Context, p *engine.Problem, n int, draw uint64) ([]model.Row, error) {
	const mostRounds = 8
	rows, seen := make([]model.Row, 0, n), map[string]bool{}
	for round := uint64(0); round < mostRounds && len(rows) < n; round++ {
		drawn, err := p.RandomSuite(ctx, n, draw*mostRounds+round)
		if err != nil {
			return nil, err
		}
		for _, row := range drawn {
			if key := fmt.Sprint(row); !seen[key] && len(rows) < n {
				rows, seen[key] = append(rows, row), true
			}
		}
	}
	return rows[:n], nil
}
