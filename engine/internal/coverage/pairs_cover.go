package coverage

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// Cover is valid rows that hold every possible pair.
type Cover struct {
	Rows []model.Row
	// Work is what it took, in units of about a nanosecond.
	Work int64
}

// conflictsPerValue bounds the dead ends of one cover. Rules that need more are a puzzle, which a Session solves better.
const conflictsPerValue = 200

// Cover builds rows one at a time. The first ones fill the blanks of the given rows, each of which can be completed.
// Each row takes as many of the urgent pairs as it can, in their order, before any other.
// It reports false if the context ends or the rules are too hard.
func (p *Pairs) Cover(ctx context.Context, given []model.Row, urgent []Pair, seed uint64) (Cover, bool) {
	c := p.newCoverer(p.Rules.NewSketch(ctx, p.Values), p.Needed(), seed)
	c.urgent = slices.Clone(urgent)
	for _, row := range given {
		c.sketch.Clear()
		if c.tidy(); !c.sketch.Add(row.Tuple()...) || !c.fill() {
			return Cover{}, false
		}
		c.keep()
	}
	if !c.run() {
		return Cover{}, false
	}
	return c.Cover, true
}

// coverer is a greedy cover under way.
type coverer struct {
	*Pairs
	Cover
	sketch      *rules.Sketch
	open, fixed Bits
	random      *rand.Rand
	// missing is the pairs to be covered, both ways round. count has their number by value, and left in all.
	missing []Bits
	count   []int32
	left    int
	// waiting lists the values with missing pairs, strictest first.
	waiting []int32
	urgent  []Pair
	// impossible, if not nil, is told of each missing pair that no valid row holds.
	impossible func(a, b int32)
	// row is the last row that was finished, and held its values.
	row, prefer model.Row
	held        Bits
}

func (p *Pairs) newCoverer(sketch *rules.Sketch, pairs []Bits, seed uint64) *coverer {
	c := &coverer{
		Pairs: p, sketch: sketch, open: sketch.Open, fixed: sketch.Fixed, random: rand.New(rand.NewPCG(seed, 2)),
		missing: NewMatrix(len(p.Values), len(p.Values)), count: make([]int32, len(p.Values)), waiting: slices.Clone(p.strictest),
		held: NewBits(len(p.Values)), row: p.Rules.Example(), prefer: p.Rules.Example(),
	}
	for _, a := range c.waiting {
		copy(c.missing[a], pairs[a])
		c.missing[a].Clear(int(a))
		c.count[a] = int32(c.missing[a].Count())
		c.left += int(c.count[a])
	}
	c.left /= 2
	return c
}

func (c *coverer) run() bool {
	for c.left > 0 {
		if c.tidy(); c.sketch.Err() != nil || c.sketch.Conflicts() > conflictsPerValue*len(c.Values) {
			return false
		}
		switch first, ok := c.begin(); {
		case !ok:
		case !c.fill():
			return false
		case c.held.Has(int(first[0])) && c.held.Has(int(first[1])):
			c.keep()
		default:
			c.giveUp(first)
		}
	}
	c.Work += c.sketch.Work()
	return true
}

// tidy drops from the lists what is no longer missing.
func (c *coverer) tidy() {
	c.waiting = slices.DeleteFunc(c.waiting, func(a int32) bool { return c.count[a] == 0 })
	c.urgent = slices.DeleteFunc(c.urgent, func(pair Pair) bool { return !c.missing[pair[0]].Has(int(pair[1])) })
	c.Work += int64(2*len(c.waiting) + 4*len(c.urgent))
}

// begin starts a row with a missing pair. It reports false if it has only found some to be impossible.
func (c *coverer) begin() (first Pair, ok bool) {
	if c.sketch.Clear(); len(c.urgent) > 0 {
		return c.urgent[0], c.sketch.Add(c.Values[c.urgent[0][0]], c.Values[c.urgent[0][1]])
	}
	a := c.waiting[0]
	c.sketch.Add(c.Values[a])
	for c.count[a] > 0 {
		copy(c.held, c.missing[a])
		c.held.Remove(c.open)
		for b := range c.held.All() {
			c.giveUp(Pair{a, int32(b)})
		}
		if first = (Pair{a, c.strictestPartner(a)}); first[1] >= 0 {
			if c.sketch.Add(c.Values[first[1]]) {
				return first, true
			}
			c.giveUp(first)
		}
	}
	return first, false
}

// giveUp takes out a pair that has proved impossible.
func (c *coverer) giveUp(pair Pair) {
	for i, a := range pair {
		c.missing[a].Clear(int(pair[1-i]))
		c.count[a]--
	}
	c.left--
	c.impossible(pair[0], pair[1])
}

// strictestPartner picks an open value whose pair with a is missing; -1 if there is none.
func (c *coverer) strictestPartner(a int32) int32 {
	return c.strictestOf(c.missing[a], c.open, &c.Work)
}

// fill finishes the row that the sketch has started.
func (c *coverer) fill() bool {
	for _, pair := range c.urgent {
		if c.open.Has(int(pair[0])) && c.open.Has(int(pair[1])) {
			c.sketch.Add(c.Values[pair[0]], c.Values[pair[1]])
		}
	}
	for _, a := range c.waiting {
		if c.open.Has(int(a)) {
			c.consider(a)
		}
	}
	sizes := c.Rules.Sizes()
	for f := range c.prefer {
		c.prefer[f] = model.ValueID(c.random.IntN(sizes[f]))
	}
	if c.Work += 10 * int64(len(sizes)); !c.sketch.Finish(c.row, c.prefer) {
		return false
	}
	c.Held(c.row, c.held)
	return true
}

// consider adds an open value to the row, unless another of its factor would cover more.
// A value that covers nothing yet brings a partner with it.
func (c *coverer) consider(a int32) {
	sure, possible := c.gain(a)
	if possible == 0 {
		return
	}
	if !c.fixed.Has(int(a)) {
		for b, end := c.siblings(a); b < end; b++ {
			if b == a || c.count[b] == 0 || !c.open.Has(int(b)) {
				continue
			}
			if otherSure, otherPossible := c.gain(b); worth(otherSure, otherPossible) > worth(sure, possible) {
				a, sure, possible = b, otherSure, otherPossible
			}
		}
	}
	if sure > 0 {
		c.sketch.Add(c.Values[a])
	} else {
		c.sketch.Add(c.Values[a], c.Values[c.strictestPartner(a)])
	}
}

// worth counts a pair with a value that is still open as a part of one with a value that is fixed.
func worth(sure, possible int) int { return 2*sure + possible }

// gain counts a value's missing pairs with the fixed values, and with all open ones.
func (c *coverer) gain(a int32) (sure, possible int) {
	open, fixed := c.open[:len(c.missing[a])], c.fixed[:len(c.missing[a])]
	for w, word := range c.missing[a] {
		if word &= open[w]; word != 0 {
			sure += bits.OnesCount64(word & fixed[w])
			possible += bits.OnesCount64(word)
		}
	}
	c.Work += int64(10 + len(open))
	return sure, possible
}

// keep adds the finished row to the cover, and takes its pairs out of the missing ones.
func (c *coverer) keep() {
	c.Rows = append(c.Rows, slices.Clone(c.row))
	struck := 0
	for _, a := range c.waiting {
		if !c.held.Has(int(a)) {
			continue
		}
		missing, count := c.missing[a][:len(c.held)], 0
		for w, held := range c.held {
			count += bits.OnesCount64(missing[w] & held)
			missing[w] &^= held
		}
		c.count[a] -= int32(count)
		struck += count
		c.Work += int64(10 + len(c.held))
	}
	c.left -= struck / 2
}
