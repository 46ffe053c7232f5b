package greedy

import (
	"context"
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"

	"pairlab/model"
)

// Grow covers the required tuples among the first `to` factors of the order,
// given drafts that already cover those among the first `from`. It takes the
// drafts over, fills blanks in them, and appends more as needed.
func (p *Plan) Grow(ctx context.Context, drafts []Draft, from, to int, rng *rand.Rand) ([]Draft, error) {
	g := grower{sheet: newSheet(ctx, p), missing: missing{plan: p}, rng: rng}
	for _, d := range drafts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		g.add(d)
	}
	for place := from; place < to; place++ {
		if err := g.addFactor(ctx, place); err != nil {
			return nil, err
		}
	}
	return g.drafts, nil
}

func (g *grower) addFactor(ctx context.Context, place int) error {
	plan, width := g.plan, g.plan.goal.Index.Width()
	scope, alone := plan.onlyScope(place)
	// One scope may be vast and nearly all impossible, so its tuples are best listed straight from the goal.
	if alone && (len(g.drafts) == 0 || len(plan.goal.Index.Scope(scope)) > int(model.MaxStrength)) {
		g.lengthen(ctx, plan.required(scope), true)
		return g.session.Err()
	}
	if plan.Plain() && place < width-1 {
		return nil
	}
	if err := g.missing.reset(ctx, place); err != nil {
		return err
	}
	g.widen(ctx)
	spots := g.missing.spots()
	if plan.goal.Negative && width > 2 {
		spots = g.shuffled(spots)
	}
	g.lengthen(ctx, g.missing.tuples(spots), alone)
	return g.session.Err()
}

// shuffled is for a factor's negative values, whose tuples nearly all need new rows. Taken
// stem by stem, they would fill those with one value in every column, and start more for each stem.
func (g *grower) shuffled(spots iter.Seq[spot]) iter.Seq[spot] {
	all := slices.Collect(spots)
	g.rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return slices.Values(all)
}

type grower struct {
	sheet
	missing missing
	rng     *rand.Rand
	// gains and uses are by value of the factor in hand.
	gains, uses []int
	roomy       []uint64
	choice      [1]model.Choice
}

// widen gives the factor in hand a value in each row where that covers something.
func (g *grower) widen(ctx context.Context) {
	m := &g.missing
	g.gains, g.uses = make([]int, m.size), make([]int, m.size)
	for _, settled := range []bool{true, false} {
		for r, d := range g.drafts {
			if len(m.open) == 0 || ctx.Err() != nil {
				return
			}
			if (d.Cells[m.factor] >= 0) != settled {
				continue
			}
			m.visit(d.Cells)
			if settled || g.choose(r) {
				m.cover(g.held[r], d.Cells[m.factor])
				g.uses[d.Cells[m.factor]]++
			}
		}
	}
}

// choose writes the allowed value that gains most, and of equals the least used.
func (g *grower) choose(r int) bool {
	g.missing.gains(g.held[r], g.gains)
	closed := g.closed[g.plan.firstBit[g.missing.factor]:]
	g.session.Excluded(g.drafts[r].Cells, g.drafts[r].Witness, g.missing.factor, func(v model.ValueID) {
		g.gains[v] = 0
		closed[v].Set(r)
	})
	for {
		best := g.rng.IntN(len(g.gains))
		for i, v := 1, best; i < len(g.gains); i++ {
			if v++; v == len(g.gains) {
				v = 0
			}
			if g.gains[v] > g.gains[best] || g.gains[v] == g.gains[best] && g.uses[v] < g.uses[best] {
				best = v
			}
		}
		if g.gains[best] == 0 {
			return false
		}
		g.choice[0] = model.Choice{Factor: g.missing.factor, Value: model.ValueID(best)}
		if g.try(r, g.choice[:]) {
			return true
		}
		g.gains[best] = 0
	}
}

// lookBack is how many of the last rows, in words of 64, are searched for room. Earlier
// ones have little left, and without a limit time would grow with the square of the rows.
const lookBack = 1024

// lengthen puts each tuple that is still missing into the first row with room, or a new one.
// Rivals are tuples of one scope, no two of which can share a new row.
func (g *grower) lengthen(ctx context.Context, tuples iter.Seq[model.Tuple], rivals bool) {
	rows := len(g.drafts)
	for t := range tuples {
		if ctx.Err() != nil {
			return
		}
		if !rivals {
			rows = len(g.drafts)
		}
		if words := (rows + 63) / 64; !g.fit(t, max(0, words-lookBack), words) {
			g.write(g.addBlank(), t)
		}
	}
}

// fit reports whether a row in a range of words holds the tuple, or could be made to.
func (g *grower) fit(t model.Tuple, from, to int) bool {
	g.roomy = g.roomFor(t, from, to, g.roomy)
	roomy := g.roomy
	first := len(roomy)
	for w, word := range roomy {
		if word != 0 {
			if g.holds(from+w, t) {
				return true
			}
			first = min(first, w)
		}
	}
	for w := first; w < len(roomy); w++ {
		for word := roomy[w]; word != 0; word &= word - 1 {
			if g.try((from+w)*64+bits.TrailingZeros64(word), t) {
				return true
			}
		}
	}
	return false
}
