package tour

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"pairlab/model"
)

// capWork is how many edges the search for shorter capped tests may look at.
const capWork = 3_000_000

// capper fits a job's walks under a length cap, which makes the problem a hard
// one. It cuts the shortest tour in the best places, and then keeps removing a
// few walks and covering their edges afresh, as long as that does no harm.
type capper struct {
	*job
	limit int
	// depth is the fewest steps that reach each node, and into the last edges of such walks.
	depth []int
	into  [][]edge
	// taken counts the walks through each edge.
	taken  []int32
	random *rand.Rand
	work   int
}

func newCapper(j *job, limit int) *capper {
	c := &capper{job: j, limit: limit, depth: slices.Repeat([]int{-1}, j.nodes()), into: make([][]edge, j.nodes()),
		taken: make([]int32, len(j.head)), random: rand.New(rand.NewPCG(1, 1))}
	var queue frontier
	for _, n := range j.entries {
		c.depth[n] = j.entryCost
		queue.push(int64(j.entryCost), n)
	}
	for !queue.empty() {
		_, n := queue.pop()
		for e := j.first[n]; e < j.first[n+1]; e++ {
			head, depth := j.head[e], c.depth[n]+j.cost(e)
			if c.depth[head] < 0 {
				c.depth[head] = depth
				queue.push(int64(depth), head)
			}
			if c.depth[head] == depth {
				c.into[head] = append(c.into[head], e)
			}
		}
	}
	return c
}

// TooShort refuses a length cap under which something cannot be reached.
type TooShort struct{ Cap, Needs int }

func (e TooShort) Error() string {
	return fmt.Sprintf("tests of %s are too short to cover everything; allow at least %d", model.Plural(e.Cap, "step"), e.Needs)
}

// reach is the length of the shortest test that takes an edge.
func (c *capper) reach(e edge) int { return c.depth[c.tail[e]] + c.cost(e) }

// deepest is the least cap under which the job can be done.
func (c *capper) deepest() int {
	needs := 0
	for e, needed := range c.needed {
		if needed {
			needs = max(needs, c.reach(edge(e)))
		}
	}
	return needs
}

func (j *job) length(walks ...walk) int {
	steps := 0
	for _, w := range walks {
		steps += j.entryCost
		for _, e := range w.edges {
			steps += j.cost(e)
		}
	}
	return steps
}

// fit gives walks under the cap that cover what the plan's do.
func (c *capper) fit(ctx context.Context, p plan) ([]walk, error) {
	if !slices.ContainsFunc(p.walks, func(w walk) bool { return c.length(w) > c.limit }) {
		return p.walks, nil
	}
	var cut []walk
	for _, w := range p.walks {
		pieces, err := c.split(w)
		cut = append(cut, pieces...)
		if err != nil {
			return nil, err
		}
	}
	cut = c.trim(cut)
	c.count(cut, -1)
	all := make([]edge, len(c.head))
	for e := range all {
		all[e] = edge(e)
	}
	best := c.trim(c.cover(all))
	if c.length(cut...) <= c.length(best...) {
		c.count(best, -1)
		c.count(cut, 1)
		best = cut
	}
	steps := c.length(best...)
	// A small job has few ways to try, and has seen them all long before the work is spent.
	for rounds := 200 * len(c.head); rounds > 0 && c.work < capWork && steps > p.bound && ctx.Err() == nil; rounds-- {
		var saved int
		best, saved = c.improve(best)
		steps -= saved
	}
	return c.trim(best), ctx.Err()
}

func (c *capper) count(walks []walk, by int32) {
	for _, w := range walks {
		c.work += len(w.edges)
		for _, e := range w.edges {
			c.taken[e] += by
		}
	}
}

func (c *capper) missing(e edge) bool { return c.needed[e] && c.taken[e] == 0 }

// take adds an edge to a walk.
func (c *capper) take(w *walk, e edge) {
	w.edges = append(w.edges, e)
	c.taken[e]++
}

// approach starts a walk with a shortest way to a node, over missing edges where it can.
func (c *capper) approach(n node) walk {
	var w walk
	for len(c.into[n]) > 0 {
		e := c.pick(len(c.into[n]), func(i int) edge { return c.into[n][i] })
		c.take(&w, e)
		n = c.tail[e]
	}
	w.entry = n
	slices.Reverse(w.edges)
	return w
}

// pick chooses among some edges: a missing one if there is any, and else at random.
func (c *capper) pick(count int, at func(int) edge) edge {
	offset := c.random.IntN(count)
	for i := range count {
		c.work++
		if e := at((offset + i) % count); c.missing(e) {
			return e
		}
	}
	return at(offset)
}

// split cuts a walk into the cheapest pieces that fit, each with its own approach.
func (c *capper) split(w walk) ([]walk, error) {
	// stops are the places where the walk takes an edge that no earlier walk did, and along its steps so far.
	var stops, along []int
	steps := 0
	for i, e := range w.edges {
		steps += c.cost(e)
		if c.missing(e) {
			stops = append(stops, i)
			along = append(along, steps)
		}
		c.taken[e]++
	}
	// A piece from stop a to stop b has lead(a)+along[b] steps, and fits only if
	// lead(a) is low enough. lead never rises, so the pieces that fit b are a sliding window.
	lead := func(a int) int { return c.reach(w.edges[stops[a]]) - along[a] }
	total, from := make([]int, len(stops)+1), make([]int, len(stops))
	var window []int
	for b := range stops {
		for len(window) > 0 && total[window[len(window)-1]]+lead(window[len(window)-1]) > total[b]+lead(b) {
			window = window[:len(window)-1]
		}
		for window = append(window, b); lead(window[0])+along[b] > c.limit; {
			window = window[1:]
		}
		from[b], total[b+1] = window[0], total[window[0]]+lead(window[0])+along[b]
	}
	if total[len(stops)] > MaxSteps {
		return nil, tooLong(total[len(stops)])
	}
	var pieces []walk
	for b := len(stops) - 1; b >= 0; b = from[b] - 1 {
		stretch := w.edges[stops[from[b]] : stops[b]+1]
		piece := c.approach(c.tail[stretch[0]])
		for _, e := range stretch {
			c.take(&piece, e)
		}
		pieces = append(pieces, piece)
	}
	c.count([]walk{w}, -1)
	return pieces, nil
}

// trim drops the ends of walks that others cover, and the walks that this empties.
func (c *capper) trim(walks []walk) []walk {
	for i := range walks {
		edges := walks[i].edges
		for len(edges) > 0 && (!c.needed[edges[len(edges)-1]] || c.taken[edges[len(edges)-1]] > 1) {
			c.taken[edges[len(edges)-1]]--
			edges = edges[:len(edges)-1]
		}
		walks[i].edges = edges
	}
	return slices.DeleteFunc(walks, func(w walk) bool { return len(w.edges) == 0 })
}
