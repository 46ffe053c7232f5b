package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// Estimate is a suite's coverage, measured on a random sample of tuples.
type Estimate struct {
	// Share is the part of the reachable tuples that is covered, from 0 to 1.
	// The true share is within Margin of it, 19 times in 20.
	Share, Margin float64
	// Samples is how many reachable tuples were drawn.
	Samples int
}

const (
	// estimateDraws gives a margin under one percentage point on usual models.
	estimateDraws = 20_000
	// confidence is the normal quantile for 95%.
	confidence = 1.96
)

// Estimate samples the coverage of all tuples of t inputs, where they are too many to count.
func (p *Problem) Estimate(ctx context.Context, rows []model.Row, t model.Strength, seed uint64) (Estimate, error) {
	held, err := p.holdingsOf(ctx, rows)
	if err != nil {
		return Estimate{}, err
	}
	s := p.newSampler(ctx, held, t, seed)
	var estimate Estimate
	var covered, total, squares float64
	for range estimateDraws {
		if err := ctx.Err(); err != nil {
			return Estimate{}, err
		}
		weight := s.draw()
		state := s.state()
		if state == Impossible || p.Model.NegativesOnce && len(s.tuple) > 1 && slices.ContainsFunc(s.tuple, p.Model.IsNegativeInput) {
			continue
		}
		estimate.Samples++
		if total, squares = total+weight, squares+float64(weight*weight); state == Covered {
			covered += weight
		}
	}
	if estimate.Samples == 0 {
		return Estimate{Margin: 1}, ctx.Err()
	}
	// The Agresti-Coull adjustment keeps the margin honest near 0 and 1.
	samples := total * total / squares
	estimate.Share = covered / total
	adjusted := (estimate.Share*samples + 2) / (samples + 4)
	estimate.Margin = confidence * math.Sqrt(adjusted*(1-adjusted)/(samples+4))
	return estimate, ctx.Err()
}

// sampler draws tuples and judges them, with no index.
type sampler struct {
	*holdings
	rng      *rand.Rand
	sizes    []int
	inputs   []model.FactorID
	sessions []*rules.Session
	examples []model.Row
	tuple    model.Tuple
	changes  []model.Choice
}

func (p *Problem) newSampler(ctx context.Context, held *holdings, t model.Strength, seed uint64) *sampler {
	s := &sampler{holdings: held, rng: rand.New(rand.NewPCG(seed, 0)), sizes: p.Rules.Sizes(), inputs: coverage.Inputs(p.Model)}
	s.tuple = make(model.Tuple, len(s.inputs))
	if t != model.Exhaustive {
		s.tuple = s.tuple[:coverage.Resolve(p.Model, t)]
	}
	for _, goal := range p.Space.Goals {
		s.sessions, s.examples = append(s.sessions, goal.Rules.NewSession(ctx)), append(s.examples, goal.Rules.Example())
	}
	return s
}

// draw picks a set of inputs evenly, and then their values. It returns a weight
// in proportion to the number of tuples that the set has.
func (s *sampler) draw() float64 {
	weight := 1.0
	for i := range s.tuple {
		j := i + s.rng.IntN(len(s.inputs)-i)
		s.inputs[i], s.inputs[j] = s.inputs[j], s.inputs[i]
		size := s.sizes[s.inputs[i]]
		s.tuple[i] = model.Choice{Factor: s.inputs[i], Value: model.ValueID(s.rng.IntN(size))}
		weight *= float64(size)
	}
	if len(s.tuple) == len(s.inputs) {
		return 1
	}
	return weight
}

func (s *sampler) state() State {
	for g, session := range s.sessions {
		if row, _ := s.first(s.tuple, s.ofGoal[g]); row >= 0 {
			return Covered
		}
		var reachable bool
		if s.changes, reachable = session.Repair(s.examples[g], s.tuple, nil, s.changes); reachable {
			return Missing
		}
	}
	return Impossible
}
