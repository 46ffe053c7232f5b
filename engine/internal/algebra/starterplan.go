package algebra

import (
	"math"
	"math/rand/v2"

	"pairlab/model"
)

// starterPlan is one choice of groups, and of how many rows they develop.
type starterPlan struct {
	shape
	rotation
	orbits
	group symmetry
	// constants adds a constant row for each moved symbol.
	constants bool
	// fixedPart covers the tuples of fixed symbols.
	fixedPart recipe
	count     int
}

const (
	// maxStarterWindows and maxSymbolTuples keep a search's tables in the cache,
	// and the time to set it up within a few milliseconds.
	maxStarterWindows = 60_000
	maxSymbolTuples   = 4096
	// maxStarterSymbols keeps the listing of groups as quick.
	maxStarterSymbols = 32
	// A search succeeds up to about this strain, in hundredths: targets that random
	// starters miss, for each nat of freedom that they have.
	maxStrain = 130
	// A space of few nats is soon searched, and may hold a solution against the odds.
	smallSpace, maxSmallStrain = 24, 320
)

// starterTrials lists the searches for starters that might give fewer than beat rows.
func (c *catalogue) starterTrials(s shape, beat int) []*trial {
	if s.v > maxStarterSymbols || power(s.v, s.t) > maxSymbolTuples || binomial(s.k, s.t) > maxStarterWindows {
		return nil
	}
	var trials []*trial
	for _, group := range symmetries(s.t, s.v) {
		for _, constants := range []bool{true, false} {
			// Under a larger group a constant tuple is too rare to be left to the starters.
			if !constants && len(group.members) > s.v {
				continue
			}
			plan := starterPlan{shape: s, group: group, constants: constants, orbits: group.orbits(s.t, constants)}
			if group.fixed > 0 {
				plan.fixedPart = c.best(shape{s.t, s.k, group.fixed})
			}
			for _, plan.rotation = range rotations(s.k) {
				if plan.cycle*len(group.members) > 1 {
					trials = append(trials, plan.trials(beat)...)
				}
			}
		}
	}
	return trials
}

// oneFactorization develops 2v-1 rows of 2v columns under the maps ax+b (Chateauneuf,
// Colbourn and Kreher 1999). Such rows exist for up to five symbols and are found
// within milliseconds, so that this can count as a closed form.
func oneFactorization(s shape) recipe {
	if s.t != 3 || s.v < 3 || s.v > 5 || s.k > 2*s.v {
		return noRecipe
	}
	cycle := smallestPrime(2*s.v - 1)
	plan := starterPlan{shape: s, rotation: rotation{2 * s.v, cycle}, constants: true, count: (2*s.v - 1) / cycle}
	return recipe{(2*s.v-1)*s.v*(s.v-1) + s.v, s.v, func() []model.Row {
		plan.group = symmetry{members: affineGroup(s.v)}
		plan.orbits = plan.group.orbits(s.t, true)
		search := newStarterSearch(plan, rand.New(rand.NewPCG(0, 0)))
		for !search.solved() {
			search.step()
		}
		return search.expand()
	}}
}

// countsTried is how many numbers of starters, from the least hopeful up, each plan gets.
const countsTried = 4

func (p starterPlan) trials(beat int) []*trial {
	var trials []*trial
	for p.count = ceilDiv(len(p.sizes)-1, p.cycle); p.rows() < beat && len(trials) < countsTried; p.count++ {
		freedom := float64(p.count*p.columns) * math.Log(float64(p.v))
		strain := int(100 * p.expectedMisses() / freedom)
		if strain > maxSmallStrain || strain > maxStrain && freedom > smallSpace {
			continue
		}
		plan := p
		trials = append(trials, &trial{
			shape: p.shape, method: p.group.name + " starters", rows: p.rows(), strain: strain,
			setup: times(binomial(p.columns, p.t), p.t*(p.count+4)),
			limit: int(min(64*math.Exp(min(freedom, 20)), countless)),
			start: func(random *rand.Rand) searcher { return newStarterSearch(plan, random) },
		})
		// With many starters, one more makes little difference.
		p.count += p.count / 16
	}
	return trials
}

func (p starterPlan) rows() int {
	rows := plus(times(p.count*p.cycle, len(p.group.members)), p.fixedPart.rows)
	if p.constants {
		rows += p.v - p.group.fixed
	}
	return rows
}

// expectedMisses is how many targets random starters leave without a hit.
func (p starterPlan) expectedMisses() float64 {
	perClass, last, miss := 0.0, 0, 0.0
	for _, size := range p.sizes[1:] {
		if size != last {
			last, miss = size, math.Pow(1-float64(size)/float64(len(p.of)), float64(p.count*p.cycle))
		}
		perClass += miss
	}
	return perClass * float64(binomial(p.columns, p.t)) / float64(p.cycle)
}
