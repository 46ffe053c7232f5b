package compare

import (
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/engine"
	"pairlab/model"
)

// Hunt is how a suite fares against faults that a tuple of one width triggers.
type Hunt struct {
	// Caught counts the faults that some valid row of the suite triggers, of the Possible ones that any valid row could.
	Caught, Possible int64

	audit *engine.Audit
}

// NewHunt measures rows, of which a nil one is skipped, against all faults of a width.
func NewHunt(ctx context.Context, p *engine.Problem, rows []model.Row, width model.Strength) (*Hunt, error) {
	audit, err := auditAt(ctx, p, rows, width)
	if err != nil {
		return nil, err
	}
	return &Hunt{audit.Covered, audit.Reachable(), audit}, nil
}

// Draw picks one of the possible faults, each as likely as any other.
func (h *Hunt) Draw(rng *rand.Rand) model.Tuple {
	state, place := engine.Covered, rng.Int64N(h.Possible)
	if place >= h.Caught {
		state, place = engine.Missing, place-h.Caught
	}
	for fault := range h.audit.Tuples(state, place) {
		return slices.Clone(fault)
	}
	return nil
}

// Catchers lists the rows that trigger a fault, and reports whether any valid row could.
func (h *Hunt) Catchers(fault model.Tuple) (rows []int, possible bool) {
	return h.audit.Holders(fault), h.audit.State(fault) != engine.Impossible
}
