package diagram

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"pairlab/model/machine"
)

// graph is a machine cut into layers. Even layers hold the boxes and odd ones the
// labels, and an arrow has an item in each layer that it passes.
type graph struct {
	m      *machine.Machine
	layers [][]*item
	boxes  []*item
	chains []*chain
	links  int
}

// item is a box, or a stretch of an arrow.
type item struct {
	box          *Box
	layer, index int
	// up and down are its links to the layers before and after.
	up, down []*link
	// carries is the arrow whose label stands here, if any.
	carries *chain
}

// link joins items of neighbouring layers.
type link struct {
	id           int
	upper, lower *item
}

// chain is an arrow's links, from the lower rank on. One between boxes of the
// same rank turns round in the layer of labels after them.
type chain struct {
	transition      machine.TransitionID
	links           []*link
	backward, turns bool
	label           *item
}

func (g *graph) add(layer int) *item {
	for len(g.layers) <= layer {
		g.layers = append(g.layers, nil)
	}
	it := &item{layer: layer, index: len(g.layers[layer])}
	g.layers[layer] = append(g.layers[layer], it)
	return it
}

func (g *graph) addBox(b Box, rank int) *item {
	it := g.add(2 * rank)
	it.box = &b
	g.boxes = append(g.boxes, it)
	return it
}

func (g *graph) addArrow(t machine.TransitionID, tail, head *item) {
	c := &chain{transition: t, backward: head.layer < tail.layer, turns: head.layer == tail.layer}
	join := func(upper, lower *item) *item {
		l := &link{g.links, upper, lower}
		g.links++
		upper.down = append(upper.down, l)
		lower.up = append(lower.up, l)
		c.links = append(c.links, l)
		return lower
	}
	if c.backward {
		tail, head = head, tail
	}
	at := join(tail, g.add(tail.layer+1))
	c.label = at
	if c.turns {
		join(head, at)
	} else {
		for at.layer+1 < head.layer {
			at = join(at, g.add(at.layer+1))
		}
		join(at, head)
	}
	if c.backward {
		c.label = at
	}
	c.label.carries = c
	g.chains = append(g.chains, c)
}

// orderWork is roughly how many links the search for an order may handle; a
// count, so that the same machine always looks the same.
const orderWork = 40_000

// untangle orders each layer so that few links cross: sweeps that sort items by
// where their neighbours are, from several shuffled starts.
func (g *graph) untangle() {
	const sweeps = 8
	snapshot := func() [][]*item {
		layers := slices.Clone(g.layers)
		for i := range layers {
			layers[i] = slices.Clone(layers[i])
		}
		return layers
	}
	random := rand.New(rand.NewPCG(1, 1))
	best, fewest := snapshot(), g.crossings()
	for try := 0; fewest > 0 && try <= min(40, orderWork/(sweeps*g.links)); try++ {
		for sweep := 0; sweep < sweeps && fewest > 0; sweep++ {
			g.sweep(sweep%2 == 0)
			if crossings := g.crossings(); crossings < fewest {
				best, fewest = snapshot(), crossings
			}
		}
		for _, layer := range g.layers {
			random.Shuffle(len(layer), func(a, b int) { layer[a], layer[b] = layer[b], layer[a] })
			number(layer)
		}
	}
	g.layers = best
	for _, layer := range g.layers {
		number(layer)
	}
}

func number(layer []*item) {
	for i, it := range layer {
		it.index = i
	}
}

func (g *graph) sweep(downward bool) {
	for i := range g.layers {
		if !downward {
			i = len(g.layers) - 1 - i
		}
		// Items with no neighbour on that side keep their places, and the others sort around them.
		var places []int
		var moving []*item
		for _, it := range g.layers[i] {
			if len(it.side(downward)) > 0 {
				places = append(places, it.index)
				moving = append(moving, it)
			}
		}
		slices.SortStableFunc(moving, func(a, b *item) int { return cmp.Compare(a.pull(downward), b.pull(downward)) })
		for k, it := range moving {
			g.layers[i][places[k]], it.index = it, places[k]
		}
		swapNeighbours(g.layers[i])
	}
}

func (it *item) side(above bool) []*link {
	if above {
		return it.up
	}
	return it.down
}

// pull is the mean place of an item's neighbours on one side.
func (it *item) pull(above bool) float64 {
	sum := 0
	for _, l := range it.side(above) {
		sum += l.upper.index + l.lower.index - it.index
	}
	return float64(sum) / float64(len(it.side(above)))
}

// swapNeighbours swaps each two items that cross less the other way round.
func swapNeighbours(layer []*item) {
	for i := 1; i < len(layer); i++ {
		a, b, gain := layer[i-1], layer[i], 0
		for _, x := range a.up {
			for _, y := range b.up {
				gain += cmp.Compare(x.upper.index, y.upper.index)
			}
		}
		for _, x := range a.down {
			for _, y := range b.down {
				gain += cmp.Compare(x.lower.index, y.lower.index)
			}
		}
		if gain > 0 {
			layer[i-1], layer[i], a.index, b.index = b, a, i, i-1
		}
	}
}

func (g *graph) crossings() int {
	total := 0
	for i := 1; i < len(g.layers); i++ {
		// arrived counts the links so far that end at each place.
		arrived := make([]int, len(g.layers[i]))
		for _, it := range g.layers[i-1] {
			for _, l := range it.down {
				for _, n := range arrived[l.lower.index+1:] {
					total += n
				}
			}
			for _, l := range it.down {
				arrived[l.lower.index]++
			}
		}
	}
	return total
}

// channel sorts the links below a layer as their ends will lie, and lists them.
func (g *graph) channel(layer int) []*link {
	var links []*link
	for _, it := range g.layers[layer] {
		slices.SortFunc(it.down, func(a, b *link) int { return cmp.Or(a.lower.index-b.lower.index, a.id-b.id) })
		slices.SortFunc(it.up, func(a, b *link) int { return cmp.Or(a.upper.index-b.upper.index, a.id-b.id) })
		links = append(links, it.down...)
	}
	return links
}

// straightest picks the most links of a channel that cross none of each other.
func straightest(links []*link) []*link {
	length, before := make([]int, len(links)), make([]int, len(links))
	best := -1
	for i, l := range links {
		length[i], before[i] = 1, -1
		for k := range i {
			if links[k].lower.index <= l.lower.index && length[k] >= length[i] {
				length[i], before[i] = length[k]+1, k
			}
		}
		if best < 0 || length[i] > length[best] {
			best = i
		}
	}
	var straight []*link
	for ; best >= 0; best = before[best] {
		straight = append(straight, links[best])
	}
	return straight
}
