package bound

import (
	"context"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

const (
	// maxProbedFactors is the largest component in which each value gets a search of its own.
	maxProbedFactors = 16
	// maxSearchedCost is the cost of rules up to which a search, and not just propagation, decides whether two tuples fit in a row.
	maxSearchedCost = 200_000
)

// conflicts finds out which values and tuples no valid row holds together. It may miss a conflict, but never invents one.
type conflicts struct {
	set     *rules.Set
	session *rules.Session
	sketch  *rules.Sketch
	// values numbers the values of the paired factors, as coverage.Pairs does. first gives each factor's first number.
	values []model.Choice
	first  []int32
	// with gives, by value, the values that may share a row with it; nil until needed.
	with []coverage.Bits
	row  model.Row
	// searches says that the rules are small enough for a search on each question.
	searches bool
	work     int64
}

func (t task) newConflicts(ctx context.Context) *conflicts {
	sizes := t.Index.Sizes()
	c := &conflicts{set: t.Rules, session: t.Rules.NewSession(ctx), first: slices.Repeat([]int32{-1}, len(sizes)), row: t.Rules.Example()}
	c.searches = t.Rules.Cost() <= maxSearchedCost
	for _, f := range t.pairedFactors() {
		c.first[f] = int32(len(c.values))
		for v := range model.ValueID(sizes[f]) {
			c.values = append(c.values, model.Choice{Factor: f, Value: v})
		}
	}
	if c.sketch, c.with = t.Rules.NewSketch(ctx, c.values), make([]coverage.Bits, len(c.values)); t.Pairs != nil {
		c.with = t.Pairs.With
	}
	return c
}

// spent is all the work so far, in units of about a nanosecond.
func (c *conflicts) spent() int64 { return c.work + c.session.Work() + c.sketch.Work() }

func (c *conflicts) number(choice model.Choice) int32 {
	return c.first[choice.Factor] + int32(choice.Value)
}

// besideEach writes the values that may share a row with each value of a tuple.
func (c *conflicts) besideEach(given model.Tuple, into coverage.Bits) {
	for i, choice := range given {
		a := c.number(choice)
		if c.with[a] == nil {
			c.with[a] = coverage.FullBits(len(c.values))
			c.narrow(given[i:i+1], c.with[a])
		}
		if i == 0 {
			copy(into, c.with[a])
		} else {
			into.SetToBoth(into, c.with[a])
		}
	}
	c.work += int64(len(given) * (5 + len(into)/2))
}

// besideAll returns the values that may share a row with a whole tuple.
func (c *conflicts) besideAll(given model.Tuple) coverage.Bits {
	open := coverage.NewBits(len(c.values))
	c.besideEach(given, open)
	for i, choice := range given {
		linked := func(other model.Choice) bool {
			return c.set.ComponentOf(other.Factor) == c.set.ComponentOf(choice.Factor)
		}
		if !c.set.Free(choice.Factor) && slices.ContainsFunc(given[:i], linked) {
			c.narrow(given, open)
			break
		}
	}
	return open
}

// narrow takes out of a set the values that a tuple rules out: by propagation and, in small components, by a search.
func (c *conflicts) narrow(given model.Tuple, open coverage.Bits) {
	if c.sketch.Clear(); !c.sketch.Add(given...) {
		return
	}
	open.SetToBoth(open, c.sketch.Open)
	var probed []int
	for _, choice := range given {
		component := c.set.ComponentOf(choice.Factor)
		if component >= 0 && len(c.set.Components()[component]) <= maxProbedFactors && !slices.Contains(probed, component) {
			probed = append(probed, component)
			c.probe(given, c.set.Components()[component], open)
		}
	}
}

func (c *conflicts) probe(given model.Tuple, factors []model.FactorID, open coverage.Bits) {
	witness, keep := c.set.Example(), model.BlankRow(len(c.row))
	if c.work += 100 + int64(len(keep)); !c.session.Extend(keep, witness, given) {
		return
	}
	var changes []model.Choice
	for _, f := range factors {
		for v := range model.ValueID(c.set.Sizes()[f]) {
			choice, fits := model.Choice{Factor: f, Value: v}, true
			if c.first[f] >= 0 && witness[f] != v && open.Has(int(c.number(choice))) {
				changes, fits = c.session.Repair(witness, model.Tuple{choice}, keep, changes)
			}
			// A session that has stopped refuses everything.
			if !fits && c.session.Err() == nil {
				open.Clear(int(c.number(choice)))
			}
		}
	}
}

// apart reports whether it can show that no valid row holds both tuples.
func (c *conflicts) apart(one, other model.Tuple) bool {
	both := slices.Concat(one, other)
	if c.sketch.Clear(); !c.sketch.Add(both...) {
		return true
	}
	return c.searches && c.sketch.Finish(c.row, nil) && !c.row.Holds(both)
}
