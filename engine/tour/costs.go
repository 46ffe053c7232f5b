package tour

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"pairlab/model"
	"pairlab/model/machine"
)

// Cost is the size of the tour at one level.
type Cost struct {
	Level               Level
	Count               *big.Int
	Steps, Tests, Bound int
	// Refusal says why there is no tour, if there is none.
	Refusal error
}

// Note says how the steps stand to the least possible, or why there is no tour.
func (c Cost) Note() string {
	var short TooShort
	switch {
	case errors.As(c.Refusal, &short):
		return "needs tests of " + model.Plural(short.Needs, "step")
	case c.Refusal != nil:
		return "too many"
	case c.Steps > c.Bound:
		return fmt.Sprint("at least ", c.Bound)
	}
	return "minimum"
}

// Costs reports the size of the goal's tour at each level in turn, from the
// states up to its own and at least to 2-switch.
func Costs(ctx context.Context, m *machine.Machine, goal Goal, report func(Cost)) error {
	for level := AllStates; level <= max(goal.Level, UsualLevels); level++ {
		at := goal
		at.Level = level
		t, err := Design(ctx, m, at)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		cost := Cost{Level: level, Count: Count(m, level), Refusal: err}
		if err == nil {
			cost.Steps, cost.Tests, cost.Bound = t.Steps, len(t.Tests), t.Bound
			cost.Count.SetInt64(int64(t.Sequences))
		}
		report(cost)
	}
	return nil
}
