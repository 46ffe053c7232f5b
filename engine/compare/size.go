package compare

import (
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"pairlab/engine"
	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// Pictures are made unasked and beside other work, so they stop well short of the engine's own limits.
const (
	// mostCounted is as many tuples as a second and some tens of megabytes can count.
	mostCounted = 40e6
	// mostCovered is as many as a suite can be generated for in a few seconds.
	mostCovered = 20e6
	// mostListed is as many rows as are worth writing out.
	mostListed = 20_000
)

// tupleCount counts the tuples of t inputs, possible or not.
func tupleCount(p *engine.Problem, t model.Strength) float64 {
	if int(t) > len(coverage.Inputs(p.Model)) {
		return 0
	}
	return coverage.PlainSize(p.Model, p.Rules, t)
}

// tooLarge says why a suite of a strength is not worth generating for a picture.
func tooLarge(p *engine.Problem, t model.Strength) error {
	var sizes []int
	for _, f := range coverage.Inputs(p.Model) {
		sizes = append(sizes, len(p.Model.Factors[f].Values))
	}
	slices.Sort(sizes)
	widest := 1.0
	for _, size := range sizes[max(len(sizes)-int(t), 0):] {
		widest *= float64(size)
	}
	if count := tupleCount(p, t); count > mostCovered || widest > mostListed {
		return fmt.Errorf("not tried: %s %ss", humanize.Commaf(count), coverage.Noun(t))
	}
	return nil
}

// countable reports whether a model has tuples of a strength, and few enough to count.
func countable(p *engine.Problem, t model.Strength) bool {
	count := tupleCount(p, t)
	return count > 0 && count <= mostCounted
}

// auditAt measures rows against all tuples of a strength.
func auditAt(ctx context.Context, p *engine.Problem, rows []model.Row, t model.Strength) (*engine.Audit, error) {
	switch count := tupleCount(p, t); {
	case count == 0:
		return nil, fmt.Errorf("the model has fewer than %s", model.Plural(int(t), "factor"))
	case count > mostCounted:
		return nil, fmt.Errorf("the model's %s %ss are too many to count", humanize.Commaf(count), coverage.Noun(t))
	}
	if p.Strength == t && p.Noun() == engine.Noun(t) {
		return p.Audit(ctx, rows) // with its expected results, as everywhere else
	}
	plain, err := p.At(ctx, t)
	if err != nil {
		return nil, err
	}
	return plain.Audit(ctx, rows)
}
