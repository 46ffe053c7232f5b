package coverage

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"sync"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

const (
	// maxPairValues keeps each matrix of Pairs under 140 MB.
	maxPairValues = 1 << 15
	// maxPairWork is some milliseconds. Each row costs a pass over the matrix,
	// so a goal of large factors and few rules is better served without it.
	maxPairWork = 5_000_000
	// denseRules is the least cost of the rules of a dense goal, and denseValues the most values of its factors, on average.
	denseRules, denseValues = 1500, 3
	// maxDenseScope is the most pairs that two factors of a dense goal may have.
	maxDenseScope = 1 << 12
	// Below vastRules the other methods are quick too. They do better where some factors are large, or few pairs imply others.
	vastRules, smallScope = 50_000, 36
)

// Pair is two values of Pairs, by number.
type Pair [2]int32

// Pairs is a goal of all pairs under rules, as a matrix of values by values. A row is a
// bitset of values, so one AND sets it against 64 pairs. It is never changed.
type Pairs struct {
	Rules *rules.Set
	// Values numbers the values of the paired factors, in the model's order.
	Values []model.Choice
	// First is the number of each paired factor's first value.
	First []int32
	// With gives, by value, the values that some valid row holds beside it, and itself.
	// It is empty for a value that no valid row holds.
	With []Bits
	Live Bits
	// Proof is the valid rows that showed each pair of With to be possible.
	Proof Cover
	// strictest lists the live values, those that rule out the most others first. rank is its inverse.
	strictest, rank []int32
	dense           bool

	reduce  sync.Once
	implied []Bits
	needed  []Bits
}

// newPairs finds the possible pairs of a goal. It returns nil if the goal does not suit the method.
func newPairs(ctx context.Context, goal *Goal) *Pairs {
	set, sizes := goal.Rules, goal.Rules.Sizes()
	if t, uniform := goal.Index.Uniform(); !uniform || t != 2 || goal.Negative || !set.SuitsSketch() {
		return nil
	}
	p := &Pairs{Rules: set, First: make([]int32, len(sizes))}
	largest, widestScope, free := 0, 0, 0
	for _, f := range goal.Index.Members() {
		p.First[f] = int32(len(p.Values))
		for v := range model.ValueID(sizes[f]) {
			p.Values = append(p.Values, model.Choice{Factor: f, Value: v})
		}
		largest, widestScope = max(largest, sizes[f]), max(widestScope, largest*sizes[f])
		if set.Free(f) {
			free++
		}
	}
	factors, values := len(goal.Index.Members()), len(p.Values)
	p.dense = set.Cost() >= denseRules && 2*free < factors && values <= denseValues*factors && widestScope <= maxDenseScope
	if values > maxPairValues || !p.dense && widestScope*values*(values/64+1) > maxPairWork {
		return nil
	}
	sketch := set.NewSketch(ctx, p.Values)
	p.propagateEach(sketch)
	c := p.newCoverer(sketch, p.With, 0)
	c.impossible = p.exclude
	if !c.run() {
		return nil
	}
	p.Proof = c.Cover
	p.dense = p.dense && (set.Cost() >= vastRules || widestScope <= smallScope && p.oftenImplied())
	return p
}

// propagateEach fills With with the pairs that propagation does not rule out.
func (p *Pairs) propagateEach(sketch *rules.Sketch) {
	p.With, p.Live = NewMatrix(len(p.Values), len(p.Values)), NewBits(len(p.Values))
	for a, c := range p.Values {
		if p.Rules.Live(c.Factor, c.Value) {
			p.Live.Set(a)
			p.strictest = append(p.strictest, int32(a))
		}
	}
	for _, a := range p.strictest {
		if sketch.Clear(); sketch.Err() != nil {
			break
		}
		sketch.Add(p.Values[a])
		p.With[a].SetToBoth(sketch.Open, p.Live)
	}
	keepMutual(p.With)
	partners := make([]int, len(p.Values))
	for _, a := range p.strictest {
		partners[a] = p.With[a].Count()
	}
	slices.SortStableFunc(p.strictest, func(a, b int32) int { return cmp.Compare(partners[a], partners[b]) })
	p.rank = make([]int32, len(p.Values))
	for i, a := range p.strictest {
		p.rank[a] = int32(i)
	}
}

func (p *Pairs) exclude(a, b int32) {
	p.With[a].Clear(int(b))
	p.With[b].Clear(int(a))
}

// Dense reports whether the goal is like a product line: many rules, which tie most of its small
// factors. Then the rules matter more to a suite than the sizes of the factors do.
func (p *Pairs) Dense() bool { return p.dense }

// oftenImplied reports whether a quarter of the possible pairs or more come with others.
func (p *Pairs) oftenImplied() bool {
	needed, possible := 0, 0
	for a, partners := range p.Needed() {
		needed, possible = needed+partners.Count(), possible+p.With[a].Count()
	}
	return 4*needed <= 3*possible
}

// Number is a value's place in Values.
func (p *Pairs) Number(c model.Choice) int32 { return p.First[c.Factor] + int32(c.Value) }

// siblings is the range of the numbers of the values of a value's factor.
func (p *Pairs) siblings(a int32) (from, to int32) {
	f := p.Values[a].Factor
	return p.First[f], p.First[f] + int32(p.Rules.Sizes()[f])
}

// Tuple spells a pair out.
func (p *Pairs) Tuple(pair Pair) model.Tuple {
	return model.Tuple{p.Values[min(pair[0], pair[1])], p.Values[max(pair[0], pair[1])]}
}

// Numbers is the inverse of Tuple, for some pairs.
func (p *Pairs) Numbers(tuples []model.Tuple) []Pair {
	pairs := make([]Pair, len(tuples))
	for i, tuple := range tuples {
		pairs[i] = Pair{p.Number(tuple[0]), p.Number(tuple[1])}
	}
	return pairs
}

// Held writes the values of a complete row into a bitset.
func (p *Pairs) Held(row model.Row, into Bits) {
	clear(into)
	for a := 0; a < len(p.Values); {
		f := p.Values[a].Factor
		into.Set(a + int(row[f]))
		a += p.Rules.Sizes()[f]
	}
}

// strike takes the impossible pairs out of the goal's numbered tuples.
func (p *Pairs) strike(required Bits) {
	sizes, offset, all := p.Rules.Sizes(), 0, FullBits(len(p.Values))
	for a, c := range p.Values {
		from, to := p.siblings(int32(a))
		for w := int(to) / 64; w < len(all); w++ {
			for word := all[w] &^ p.With[a][w] &^ (1<<max(0, int(to)-w*64) - 1); word != 0; word &= word - 1 {
				other := p.Values[w*64+bits.TrailingZeros64(word)]
				scope := offset + int(to-from)*int(p.First[other.Factor]-to)
				required.Clear(scope + int(c.Value)*sizes[other.Factor] + int(other.Value))
			}
		}
		if a == int(to)-1 {
			offset += int(to-from) * (len(p.Values) - int(to))
		}
	}
}

// Implied gives, by value, the values that every valid row with it holds.
func (p *Pairs) Implied() []Bits {
	p.reduce.Do(p.findNeeded)
	return p.implied
}

// Needed is a part of the possible pairs such that rows which hold these hold all. If one value implies
// another, each pair of the first brings a pair of the second with it, which is then left out.
func (p *Pairs) Needed() []Bits {
	p.reduce.Do(p.findNeeded)
	return p.needed
}

func (p *Pairs) findImplied() {
	p.implied = NewMatrix(len(p.Values), len(p.Values))
	closed, constant := NewBits(len(p.Values)), NewBits(len(p.Values))
	for _, a := range p.strictest {
		if from, to := p.siblings(a); p.Live.Between(int(from), int(to)) == 1 {
			constant.Set(int(a))
		}
	}
	for _, a := range p.strictest {
		copy(p.implied[a], constant)
		copy(closed, p.Live)
		closed.Remove(p.With[a])
		done := int32(0)
		for b := range closed.All() {
			if from, to := p.siblings(int32(b)); to > done {
				if done = to; p.With[a].Between(int(from), int(to)) == 1 {
					p.implied[a].Set(p.With[a].From(int(from)))
				}
			}
		}
	}
}

func (p *Pairs) findNeeded() {
	p.findImplied()
	// Of values that imply each other, the first stands for all.
	leaders, strength := slices.Clone(p.Live), make([]int, len(p.Values))
	for a := range p.Live.All() {
		for b := range p.implied[a].All() {
			if strength[a]++; b < a && p.implied[b].Has(a) {
				leaders.Clear(a)
			}
		}
	}
	needed, rest := NewMatrix(len(p.Values), len(p.Values)), NewBits(len(p.Values))
	for a := range leaders.All() {
		needed[a].SetToBoth(p.With[a], leaders)
		needed[a].Clear(a)
	}
	follows := NewBits(len(p.Values))
	for a := range leaders.All() {
		rest.SetToBoth(p.implied[a], leaders)
		rest.Clear(a)
		weaker := slices.SortedStableFunc(rest.All(), func(x, y int) int { return strength[y] - strength[x] })
		for _, b := range weaker {
			if !rest.Has(b) {
				continue // a value between the two does this for both
			}
			rest.Remove(p.implied[b])
			follows.Set(b)
			own := needed[b].Has(a)
			if needed[b].Remove(p.With[a]); own {
				needed[b].Set(a)
			}
		}
	}
	keepMutual(needed)
	for a := range leaders.All() {
		if !follows.Has(a) && needed[a].From(0) < 0 {
			copy(rest, p.With[a])
			rest.Clear(a)
			needed[a].Set(rest.From(0))
			needed[rest.From(0)].Set(a)
		}
	}
	p.needed = needed
}
