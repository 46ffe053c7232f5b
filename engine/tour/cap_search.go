package tour

import "slices"

// cover makes walks for the missing ones among some edges. The deepest go
// first, since the way to them takes in shallower ones.
func (c *capper) cover(edges []edge) []walk {
	edges = slices.DeleteFunc(edges, func(e edge) bool { return !c.missing(e) })
	c.random.Shuffle(len(edges), func(a, b int) { edges[a], edges[b] = edges[b], edges[a] })
	if len(edges) > c.limit*4 || c.random.IntN(2) == 0 {
		slices.SortStableFunc(edges, func(a, b edge) int { return c.reach(b) - c.reach(a) })
	}
	var walks []walk
	for _, e := range edges {
		if c.missing(e) {
			w := c.approach(c.tail[e])
			c.take(&w, e)
			c.extend(&w, c.limit-c.reach(e))
			walks = append(walks, w)
		}
	}
	return walks
}

// detour is the most steps that a walk spends on the way to its next missing edge.
const detour = 3

// extend goes on through missing edges while there is room.
func (c *capper) extend(w *walk, room int) {
	for {
		var path []edge
		at := c.head[w.edges[len(w.edges)-1]]
		for spend := 0; path == nil; spend++ {
			if spend > min(room, detour+1) {
				return
			}
			budget := 100
			path = c.nearMissing(at, spend, &budget)
		}
		for _, e := range slices.Backward(path) {
			c.take(w, e)
			room -= c.cost(e)
		}
	}
}

// nearMissing finds, backwards, a path of at most some steps that ends in a
// missing edge. It gives up after a budget of edges.
func (c *capper) nearMissing(n node, steps int, budget *int) []edge {
	count := int(c.first[n+1] - c.first[n])
	if count == 0 {
		return nil
	}
	offset := c.random.IntN(count)
	for i := 0; i < count && *budget > 0; i++ {
		e := c.first[n] + edge((offset+i)%count)
		c.work++
		*budget--
		if c.cost(e) > steps {
			continue
		}
		if c.missing(e) {
			return []edge{e}
		}
		if left := steps - c.cost(e); left > 0 || c.free != nil {
			if path := c.nearMissing(c.head[e], left, budget); path != nil {
				return append(path, e)
			}
		}
	}
	return nil
}

// improve covers the edges of a few random walks afresh, and keeps the result unless it is worse.
func (c *capper) improve(walks []walk) (kept []walk, saved int) {
	keep := len(walks)
	var edges []edge
	for range min(keep, 1+c.random.IntN(4)) {
		i := c.random.IntN(keep)
		keep--
		walks[i], walks[keep] = walks[keep], walks[i]
		edges = append(edges, walks[keep].edges...)
	}
	old := walks[keep:]
	c.count(old, -1)
	fresh := c.trim(c.cover(edges))
	saved = c.length(old...) - c.length(fresh...)
	if saved > 0 || saved == 0 && len(fresh) <= len(old) {
		return append(walks[:keep], fresh...), saved
	}
	c.count(fresh, -1)
	c.count(old, 1)
	return walks, 0
}
