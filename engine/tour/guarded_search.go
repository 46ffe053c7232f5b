package tour

import (
	"context"
	"math/bits"
	"slices"
)

const (
	// maxSearched is the most items for which all walks are searched: a bit for each.
	maxSearched = 64
	// maxPositions bounds the memory of that search.
	maxPositions = 3_000_000
)

// position is a set of walks as far as it matters for what follows.
type position struct {
	covered uint64
	at      node
	// length is the steps of the last walk, where they are capped.
	length int32
	// parent is the position before, and by the edge from there; -1 for a restart.
	parent int32
	by     edge
	// sibling is the last position before this one at the same node.
	sibling int32
}

// search goes breadth first through all sets of walks with fewer than some steps, and drops a
// position if an earlier one at the same node covers as much. It returns the shortest, if there is
// one and the work allows. No walks that cover all have fewer steps than the bound.
func (er *errand) search(ctx context.Context, steps int) (walks []walk, bound int) {
	var all []position
	last := slices.Repeat([]int32{-1}, er.nodes())
	work := 4_000_000 + 200*len(er.head)
	add := func(p position) bool {
		for other := last[p.at]; other >= 0; other = all[other].sibling {
			if work--; p.covered&^all[other].covered == 0 && all[other].length <= p.length {
				return false
			}
		}
		p.sibling, last[p.at] = last[p.at], int32(len(all))
		all = append(all, p)
		return true
	}
	restart := func(parent int32, covered uint64) {
		for _, n := range er.paths.entries {
			add(position{covered: covered, at: n, parent: parent, by: -1})
		}
	}
	// A step gains one item, and perhaps the state that its test starts in.
	var free uint64
	for _, gain := range er.gains {
		free |= bit(gain[1])
	}
	whole := ^uint64(0) >> (maxSearched - len(er.nearest))
	restart(-1, 0)
	for i, depth := 0, 1; depth < steps && i < len(all); depth++ {
		for end := len(all); i < end; i++ {
			if work < 0 || len(all) > maxPositions || i%1024 == 0 && ctx.Err() != nil {
				return nil, depth
			}
			from := all[i]
			for e := er.first[from.at]; e < er.first[from.at+1] && int(from.length) < er.paths.limit; e++ {
				to := position{covered: from.covered | bit(er.gains[e][0]) | bit(er.gains[e][1]), at: er.head[e],
					parent: int32(i), by: e}
				if er.paths.limit != noLimit {
					to.length = from.length + 1
				}
				if to.covered == whole {
					return spellWalks(all, to), depth
				}
				if depth+bits.OnesCount64(whole&^to.covered&^free) < steps && add(to) && to.covered != from.covered {
					restart(int32(len(all)-1), to.covered)
				}
			}
		}
	}
	return nil, steps
}

func bit(item int32) uint64 {
	if item < 0 {
		return 0
	}
	return 1 << item
}

// spellWalks follows a position back to the first start.
func spellWalks(all []position, p position) (walks []walk) {
	var edges []edge
	for ; ; p = all[p.parent] {
		if p.by >= 0 {
			edges = append(edges, p.by)
			continue
		}
		slices.Reverse(edges)
		walks, edges = append(walks, walk{p.at, edges}), nil
		if p.parent < 0 {
			return walks
		}
	}
}
