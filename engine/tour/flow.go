package tour

import (
	"context"
	"math"
	"slices"
)

// arc is a link of a network. Its capacity has no bound.
type arc struct {
	tail, head node
	cost       int64
}

// network finds minimum-cost circulations by the primal-dual method: Dijkstra's
// algorithm prices the nodes, so that each shortest path from a surplus costs
// nothing, and then as much as can be is pushed along the free arcs. The costs
// here take few distinct values, so that a few rounds are enough.
type network struct {
	arcs []arc
	// links[firstLink[n]:firstLink[n+1]] are the ways to leave n: along an arc, or back against one.
	firstLink []int32
	links     []link

	// extra is each arc's flow above its lower bound.
	extra  []int32
	excess []int32
	price  []int64

	distance []int64
	queue    frontier
	free     []link
	// freeFirst is to free what firstLink is to links.
	freeFirst, next, depth []int32
	order                  []node
}

// link is an arc seen from one of its ends; id is complemented at the head.
type link struct {
	to node
	id int32
}

func newNetwork(nodes int, arcs []arc) *network {
	n := &network{
		arcs: arcs, firstLink: make([]int32, nodes+1), links: make([]link, 2*len(arcs)),
		extra: make([]int32, len(arcs)), excess: make([]int32, nodes), price: make([]int64, nodes),
		distance:  make([]int64, nodes),
		freeFirst: make([]int32, nodes+1), next: make([]int32, nodes), depth: make([]int32, nodes),
	}
	for _, a := range arcs {
		n.firstLink[a.tail+1]++
		n.firstLink[a.head+1]++
	}
	for v := range nodes {
		n.firstLink[v+1] += n.firstLink[v]
	}
	at := slices.Clone(n.firstLink)
	for id, a := range arcs {
		n.links[at[a.tail]] = link{a.head, int32(id)}
		at[a.tail]++
		n.links[at[a.head]] = link{a.tail, ^int32(id)}
		at[a.head]++
	}
	return n
}

// reducedCost is what one more unit on an arc adds, at least, to the cost of the last circulation.
func (n *network) reducedCost(id int32) int64 {
	a := &n.arcs[id]
	return a.cost + n.price[a.tail] - n.price[a.head]
}

// circulate gives the cheapest flow that meets the lower bounds. Each arc with
// a bound must lie on a cycle.
func (n *network) circulate(ctx context.Context, lower []int32) ([]int32, error) {
	clear(n.extra)
	clear(n.excess)
	clear(n.price)
	for id, a := range n.arcs {
		n.excess[a.head] += lower[id]
		n.excess[a.tail] -= lower[id]
	}
	for slices.ContainsFunc(n.excess, func(e int32) bool { return e > 0 }) {
		n.reprice()
		for ctx.Err() == nil && n.layOut() {
			for v := range n.excess {
				if n.excess[v] > 0 {
					n.excess[v] -= n.push(node(v), n.excess[v])
				}
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	flow := slices.Clone(lower)
	for id, extra := range n.extra {
		flow[id] += extra
	}
	return flow, nil
}

// reprice adds each node's distance from the surpluses to its price, and lists the links that are then free.
func (n *network) reprice() {
	const unreached = math.MaxInt64
	for v, excess := range n.excess {
		n.distance[v] = unreached
		if excess > 0 {
			n.distance[v] = 0
			n.queue.push(0, node(v))
		}
	}
	var farthest int64
	for !n.queue.empty() {
		distance, v := n.queue.pop()
		if distance > n.distance[v] {
			continue
		}
		farthest = distance
		for _, l := range n.links[n.firstLink[v]:n.firstLink[v+1]] {
			through := distance
			if l.id >= 0 {
				through += n.reducedCost(l.id)
			} else if n.extra[^l.id] == 0 {
				continue
			}
			if through < n.distance[l.to] {
				n.distance[l.to] = through
				n.queue.push(through, l.to)
			}
		}
	}
	for v := range n.price {
		n.price[v] += min(n.distance[v], farthest)
	}
	n.free = n.free[:0]
	for v := range n.price {
		for _, l := range n.links[n.firstLink[v]:n.firstLink[v+1]] {
			if n.reducedCost(max(l.id, ^l.id)) == 0 {
				n.free = append(n.free, l)
			}
		}
		n.freeFirst[v+1] = int32(len(n.free))
	}
}

func (n *network) open(l link) bool { return l.id >= 0 || n.extra[^l.id] > 0 }

// layOut numbers the nodes by their hops from a surplus along free links, as
// Dinic's algorithm does, and reports whether a deficit is among them.
func (n *network) layOut() (reachesDeficit bool) {
	n.order = n.order[:0]
	for v, excess := range n.excess {
		n.depth[v] = -1
		if excess > 0 {
			n.depth[v] = 0
			n.order = append(n.order, node(v))
		}
	}
	for i := 0; i < len(n.order); i++ {
		v := n.order[i]
		reachesDeficit = reachesDeficit || n.excess[v] < 0
		for _, l := range n.free[n.freeFirst[v]:n.freeFirst[v+1]] {
			if n.depth[l.to] < 0 && n.open(l) {
				n.depth[l.to] = n.depth[v] + 1
				n.order = append(n.order, l.to)
			}
		}
	}
	copy(n.next, n.freeFirst)
	return reachesDeficit
}

// push sends up to some amount from a node to the deficits beyond it, and says how much went.
func (n *network) push(v node, amount int32) (sent int32) {
	if n.excess[v] < 0 {
		sent = min(amount, -n.excess[v])
		n.excess[v] += sent
	}
	for ; sent < amount && n.next[v] < n.freeFirst[v+1]; n.next[v]++ {
		l := n.free[n.next[v]]
		if n.depth[l.to] != n.depth[v]+1 || !n.open(l) {
			continue
		}
		if l.id >= 0 {
			went := n.push(l.to, amount-sent)
			n.extra[l.id], sent = n.extra[l.id]+went, sent+went
		} else {
			went := n.push(l.to, min(amount-sent, n.extra[^l.id]))
			n.extra[^l.id], sent = n.extra[^l.id]-went, sent+went
		}
		if sent == amount {
			break // The link may take more, so it stays next.
		}
	}
	return sent
}
