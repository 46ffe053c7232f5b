package algebra

import (
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/model"
)

// searcher is a local search for an array of a size fixed beforehand.
type searcher interface {
	solved() bool
	// distance guesses how far it is from an array, in missing tuples.
	distance() float64
	// step makes one move and returns its cost, in units of a few nanoseconds.
	step() (work int)
	expand() []model.Row
}

// trial is a search that may or may not succeed.
type trial struct {
	shape
	method string
	// rows is the size of the array that it would give.
	rows int
	// strain guesses how hard it is: around 100 is the edge of the possible.
	strain int
	// setup is the work to start it, and limit the work after which it has seen all there is.
	setup, limit int
	start        func(*rand.Rand) searcher

	running searcher
	spent   int
}

// turnWork is the work between looks at the context and at the other trials.
const turnWork = 50_000

// advance gives the trial a turn, and returns the work done.
func (t *trial) advance(random *rand.Rand) int {
	before := t.spent
	if t.running == nil {
		t.running, t.spent = t.start(random), t.setup
	}
	for end := t.spent + turnWork; t.spent < end && !t.running.solved(); {
		t.spent += t.running.step()
	}
	return t.spent - before
}

// price is low for a trial that is close to success, has had little work, and would save many rows.
func (t *trial) price(beat int) float64 {
	distance := 1 + float64(t.strain)/25
	if t.running != nil {
		distance = t.running.distance()
	}
	return float64(t.spent+t.setup+turnWork) * distance * distance / float64(beat-t.rows)
}

// race shares out work among trials, always to the one with the lowest price,
// and adds to the catalogue each array that is the smallest so far.
func (c *catalogue) race(ctx context.Context, trials []*trial, beat, work int, random *rand.Rand) {
	for work > 0 && ctx.Err() == nil {
		trials = slices.DeleteFunc(trials, func(t *trial) bool { return t.rows >= beat || t.spent > t.limit })
		if len(trials) == 0 {
			return
		}
		next := trials[0]
		for _, t := range trials {
			if t.price(beat) < next.price(beat) {
				next = t
			}
		}
		work -= next.advance(random)
		if next.running.solved() {
			c.add(next.shape, next.running.expand())
			beat = next.rows
		}
	}
}
