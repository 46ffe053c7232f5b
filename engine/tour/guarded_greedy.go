package tour

import (
	"context"
	"slices"
)

// greedy goes on to the nearest missing item each time, and starts a new test where that is
// shorter. With farFirst a new test heads for the farthest item, which takes in others on the way.
func (er *errand) greedy(ctx context.Context, farFirst bool) ([]walk, error) {
	covered := make([]bool, len(er.nearest))
	finder := &finder{errand: er, covered: covered, via: make([]edge, er.nodes()), seen: make([]int32, er.nodes())}
	var walks []walk
	steps := 0
	for near, far := 0, len(covered)-1; ctx.Err() == nil; {
		for near <= far && covered[near] {
			near++
		}
		if near > far {
			return walks, nil
		}
		for covered[far] {
			far--
		}
		var path []edge
		if len(walks) > 0 {
			w := &walks[len(walks)-1]
			room := min(er.paths.limit-len(w.edges), er.paths.reach(er.nearest[near]))
			path = finder.nearestMissing(er.head[w.edges[len(w.edges)-1]], room)
			w.edges = append(w.edges, path...)
		}
		if path == nil {
			goal := er.nearest[near]
			if farFirst {
				goal = er.nearest[far]
			}
			w := er.paths.approach(er.tail[goal])
			w.edges = append(w.edges, goal)
			walks, path = append(walks, w), w.edges
		}
		for _, e := range path {
			for _, item := range er.gains[e] {
				if item >= 0 {
					covered[item] = true
				}
			}
		}
		if steps += len(path); steps > MaxSteps {
			return nil, tooLong(steps)
		}
	}
	return nil, ctx.Err()
}

// finder holds the tables of a breadth-first search, which serve many searches.
type finder struct {
	*errand
	covered []bool
	via     []edge
	// seen holds the number of the last search that reached each node.
	seen     []int32
	searches int32
	queue    []node
}

// nearestMissing finds a shortest path of at most some steps that ends in a missing item; nil if there is none.
func (f *finder) nearestMissing(from node, room int) []edge {
	f.searches++
	f.seen[from], f.queue = f.searches, append(f.queue[:0], from)
	turn := edge(f.random.IntN(1 << 16))
	for i := 0; room > 0 && i < len(f.queue); room-- {
		for end := len(f.queue); i < end; i++ {
			n := f.queue[i]
			count := f.first[n+1] - f.first[n]
			for k := range count {
				e := f.first[n] + (k+turn)%count
				if f.isMissing(f.gains[e][0]) || f.isMissing(f.gains[e][1]) {
					path := []edge{e}
					for ; n != from; n = f.tail[f.via[n]] {
						path = append(path, f.via[n])
					}
					slices.Reverse(path)
					return path
				}
				if head := f.head[e]; f.seen[head] != f.searches {
					f.seen[head], f.via[head], f.queue = f.searches, e, append(f.queue, head)
				}
			}
		}
	}
	return nil
}

func (f *finder) isMissing(item int32) bool { return item >= 0 && !f.covered[item] }
