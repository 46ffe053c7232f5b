package compare

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"pairlab/engine"
	"pairlab/engine/balance"
	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// Design is one way to test a model: a strength, every combination, or the orthogonal array.
type Design struct {
	Strength   model.Strength
	Orthogonal bool
	// Size counts the rows; it is nil until it is known, or if there is no such suite.
	Size *big.Int
	// Floor is what can be proved of the size where a strength is too high to try.
	Floor *Floor
	// Rows is nil where they are too many to write out.
	Rows []model.Row
	Measures
	// Final is unset while a smaller suite may still be found.
	Final bool
	// Note names the array, or says why there is no suite.
	Note string
	// Nearest marks an array that had to be bent to fit the model.
	Nearest bool
}

// Measures are what a suite gives. A zero Share or nil Balance is one that is not known.
type Measures struct {
	Pairs, Triples Share
	Balance        *balance.Measure
}

// Share is a part of the reachable tuples.
type Share struct {
	Covered, Of int64
	// Sampled marks a share that is estimated, since the tuples are too many to count.
	Sampled bool
}

// Measure gives a suite's shares of the pairs and the triples, and its balance.
func Measure(ctx context.Context, p *engine.Problem, rows []model.Row) (Measures, error) {
	evenness := balance.Of(p.Model, rows)
	pairs, pairsErr := shareAt(ctx, p, rows, 2)
	triples, triplesErr := shareAt(ctx, p, rows, 3)
	return Measures{pairs, triples, &evenness}, errors.Join(pairsErr, triplesErr)
}

func shareAt(ctx context.Context, p *engine.Problem, rows []model.Row, t model.Strength) (Share, error) {
	const thousand = 1000
	switch {
	case tupleCount(p, t) == 0:
		return Share{}, nil
	case !countable(p, t):
		estimate, err := p.Estimate(ctx, rows, t, 0)
		return Share{min(int64(estimate.Share*thousand), thousand-1), thousand, true}, err
	}
	audit, err := auditAt(ctx, p, rows, t)
	if err != nil {
		return Share{}, err
	}
	return Share{Covered: audit.Covered, Of: audit.Reachable()}, nil
}

// Designs compares every combination, each strength up to model.MaxStrength, and the orthogonal array.
// It reports the whole list each time a line of it is known better: first with quick suites, then with small ones.
func Designs(ctx context.Context, p *engine.Problem, seed uint64, report func([]Design)) error {
	designs := []Design{{Strength: model.Exhaustive}}
	for t := range min(model.Strength(len(coverage.Inputs(p.Model))), model.MaxStrength) {
		designs = append(designs, Design{Strength: t + 1})
	}
	designs = append(designs, Design{Strength: 2, Orthogonal: true})
	report(slices.Clone(designs))
	for _, effort := range []engine.Effort{engine.Quick, engine.Normal} {
		for i := range designs {
			if designs[i].Final {
				continue
			}
			err := designs[i].work(ctx, p, engine.Options{Effort: effort, Seed: seed})
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				designs[i].Note, designs[i].Final = err.Error(), true
			}
			report(slices.Clone(designs))
		}
	}
	return nil
}

func (d *Design) work(ctx context.Context, p *engine.Problem, options engine.Options) error {
	d.Final = true
	if d.Strength == model.Exhaustive {
		d.countAll(ctx, p)
		if d.Size == nil || d.Size.Cmp(big.NewInt(mostListed)) > 0 {
			return nil
		}
	} else if err := tooLarge(p, d.Strength); err != nil {
		d.Floor = floorOf(ctx, p, d.Strength)
		return err
	}
	goal, err := engine.Compile(ctx, p.Model, d.Strength)
	if err != nil {
		return err
	}
	if d.Orthogonal {
		err = d.findArray(ctx, goal)
	} else {
		err = d.generate(ctx, goal, options)
	}
	if err != nil {
		return err
	}
	d.Size = big.NewInt(int64(len(d.Rows)))
	d.Measures, err = Measure(ctx, p, d.Rows)
	return err
}

func (d *Design) countAll(ctx context.Context, p *engine.Problem) {
	whole := Share{Covered: 1, Of: 1}
	if _, d.Size = p.Combinations(ctx); d.Size == nil {
		d.Note = "too hard to count under these rules"
		return
	}
	d.Pairs = whole
	if tupleCount(p, 3) > 0 {
		d.Triples = whole
	}
}

func (d *Design) generate(ctx context.Context, goal *engine.Problem, options engine.Options) error {
	suite, err := goal.Generate(ctx, options)
	if err == nil {
		d.Rows, d.Final = suite.Rows, options.Effort != engine.Quick || d.Strength == model.Exhaustive
	}
	return err
}

func (d *Design) findArray(ctx context.Context, goal *engine.Problem) error {
	array, err := engine.Orthogonal(ctx, goal)
	if refusal, refused := errors.AsType[*engine.NoOrthogonalError](err); refused && refusal.Nearest != nil {
		array, d.Nearest, err = *refusal.Nearest, true, nil
	}
	d.Rows, d.Note = array.Rows, array.Name
	return err
}
