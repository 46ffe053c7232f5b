package greedy

import (
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/model"
)

// Weights holds, for each factor, the running totals of its values' weights;
// nil where they are all alike.
type Weights [][]int

// WeightsOf reads the weights of a model.
func WeightsOf(m *model.Model) Weights {
	weights := make(Weights, len(m.Factors))
	for f, factor := range m.Factors {
		if !slices.ContainsFunc(factor.Values, func(v model.Value) bool { return v.Weight > 1 }) {
			continue
		}
		total := 0
		for _, v := range factor.Values {
			total += max(v.Weight, 1)
			weights[f] = append(weights[f], total)
		}
	}
	return weights
}

func (w Weights) draw(f, size int, rng *rand.Rand) model.ValueID {
	if f >= len(w) || w[f] == nil {
		return model.ValueID(rng.IntN(size))
	}
	v, _ := slices.BinarySearch(w[f], 1+rng.IntN(w[f][len(w[f])-1]))
	return model.ValueID(v)
}

// Fill turns drafts into complete valid rows, drawing each blank by weight
// where the rules allow. The weights may be nil. The drafts are used up.
func (p *Plan) Fill(ctx context.Context, drafts []Draft, weights Weights, rng *rand.Rand) []model.Row {
	session := p.goal.Rules.NewSession(ctx)
	rows := make([]model.Row, len(drafts))
	for r, d := range drafts {
		rows[r] = d.Witness
		if ctx.Err() != nil {
			continue // the witness will do
		}
		for f, cell := range d.Cells {
			if cell >= 0 {
				continue
			}
			if v := weights.draw(f, p.sizes[f], rng); session.Allows(d.Witness, model.FactorID(f), v) {
				d.Witness[f] = v
			}
		}
	}
	return rows
}
