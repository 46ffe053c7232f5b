package bound

import (
	"math"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/coverage"
)

const (
	// cliqueTenure is for how many moves, at least, a share that left stays out.
	cliqueTenure = 7
	// kickInterval is how many moves pass between those that are made at random.
	kickInterval = 100
)

// pool is a tabu search, among some shares, for those that exclude each other and have the most
// rows in all. Two shares are friends if a row might hold both. A move brings one in and drops its friends.
type pool struct {
	*conflicts
	random *rand.Rand
	shares []share
	// beside gives, by value, the shares that may share a row with it, and holders those that hold it.
	beside  []coverage.Bits
	holders [][]int32
	// friends is by share; nil until it first joins. degree is about how many each has.
	friends []coverage.Bits
	degree  []int32
	// gain is what each share would add: its rows, less those of the members that are its friends.
	gain []int32
	// barredUntil is the first move in which each may join.
	barredUntil []int32
	members     []int
	rows        int
}

func newPool(c *conflicts, random *rand.Rand, shares []share) *pool {
	n := len(shares)
	p := &pool{
		conflicts: c, random: random, shares: shares, holders: make([][]int32, len(c.values)),
		friends: make([]coverage.Bits, n), degree: make([]int32, n), gain: make([]int32, n), barredUntil: make([]int32, n),
	}
	p.beside = c.transposed(n, func(i int, into coverage.Bits) { c.besideEach(shares[i].given, into) })
	friends := coverage.NewBits(n)
	for i, s := range shares {
		for _, choice := range s.given {
			p.holders[c.number(choice)] = append(p.holders[c.number(choice)], int32(i))
		}
		p.likelyFriends(i, friends)
		p.degree[i], p.gain[i] = int32(friends.Count()), int32(s.rows)
	}
	c.work += int64(n * (100 + 2*len(friends)))
	return p
}

// transposed turns so many sets of values into, for each value, the sets that have it.
func (c *conflicts) transposed(sets int, write func(i int, into coverage.Bits)) []coverage.Bits {
	c.work += int64((sets + 64) * (len(c.values) + 64) / 8)
	return coverage.Transposed(sets, len(c.values), write)
}

func (p *pool) likelyFriends(i int, into coverage.Bits) {
	given := p.shares[i].given
	copy(into, p.beside[p.number(given[0])])
	for _, choice := range given[1:] {
		into.SetToBoth(into, p.beside[p.number(choice)])
	}
}

// search starts from the first so many shares, which are a clique, and returns the best clique that it
// finds. It ends when that has enough rows, when the work is spent, or after so many moves with no gain.
func (p *pool) search(start, enough, patience int, until int64) (best []share) {
	for i := range start {
		p.join(i)
	}
	best, most := slices.Clone(p.shares[:start]), p.rows
	var leaders []int
	for move, last := int32(1), 0; int(move)-last < patience && most < enough && p.spent() < until; move++ {
		if move%64 == 0 && p.session.Err() != nil {
			break
		}
		if p.force(p.pick(move, int(move)-last), move); p.rows > most {
			leaders, most, last = append(leaders[:0], p.members...), p.rows, int(move)
		} else if p.rows == most && p.random.IntN(1+len(p.members)/16) == 0 {
			leaders = append(leaders[:0], p.members...) // so that the next search starts elsewhere
		}
	}
	if leaders != nil {
		best = best[:0]
		for _, member := range leaders {
			best = append(best, p.shares[member])
		}
	}
	return best
}

// pick is the share that gains most, or in a long stall any, to leave a dead end. Of those that
// add rows it takes the one with the fewest friends, which leaves the most room for others.
func (p *pool) pick(now int32, stall int) int {
	start := p.random.IntN(len(p.shares))
	if stall%kickInterval == 0 && p.barredUntil[start] <= now {
		return start
	}
	pick, most, ties := -1, int32(math.MinInt32), 0
	for i, gain := range p.gain {
		switch {
		case gain < most || p.barredUntil[i] > now:
		case gain > most || gain > 0 && p.degree[i] < p.degree[pick]:
			pick, most, ties = i, gain, 1
		case gain <= 0 || p.degree[i] == p.degree[pick]:
			if ties++; p.random.IntN(ties) == 0 {
				pick = i
			}
			p.work += 4
		}
	}
	p.work += int64(50 + len(p.gain))
	return pick
}

// force brings a share in at the cost of its friends. It first makes sure that they are.
func (p *pool) force(i int, now int32) {
	if i < 0 {
		return
	}
	const mostChecked = 3
	checked := 0
	p.findFriends(i)
	p.members = slices.DeleteFunc(p.members, func(member int) bool {
		if !p.friends[member].Has(i) {
			p.friends[i].Clear(member)
			return false
		}
		if checked++; !p.friends[i].Has(member) || checked <= mostChecked && p.apart(p.shares[i].given, p.shares[member].given) {
			p.friends[i].Clear(member)
			p.friends[member].Clear(i)
			p.gain[i] += int32(p.shares[member].rows)
			return false
		}
		p.barredUntil[member] = now + cliqueTenure + p.random.Int32N(cliqueTenure)
		p.count(member, -p.shares[member].rows)
		return true
	})
	p.work += 2 * int64(len(p.members))
	p.join(i)
}

func (p *pool) join(i int) {
	p.findFriends(i)
	p.members, p.barredUntil[i] = append(p.members, i), math.MaxInt32
	p.count(i, p.shares[i].rows)
}

// findFriends narrows a share's likely friends by what its values rule out only together.
func (p *pool) findFriends(i int) {
	if p.friends[i] != nil {
		return
	}
	s, friends, closed := &p.shares[i], coverage.NewBits(len(p.shares)), coverage.NewBits(len(p.values))
	if p.likelyFriends(i, friends); s.open == nil {
		s.open = p.besideAll(s.given)
	}
	p.besideEach(s.given, closed)
	closed.Remove(s.open)
	for value := range closed.All() {
		for _, holder := range p.holders[value] {
			friends.Clear(int(holder))
		}
		p.work += int64(3 + len(p.holders[value]))
	}
	p.friends[i] = friends
	p.work += int64(200 + 2*len(friends) + len(closed))
}

// count updates the gains of the friends of a member that joins or leaves.
func (p *pool) count(member, rows int) {
	p.rows += rows
	for friend := range p.friends[member].All() {
		p.gain[friend] -= int32(rows)
		p.work++
	}
	p.work += int64(len(p.friends[member]))
}
