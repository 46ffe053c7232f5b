package algebra

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/subset"
	"pairlab/model"
)

const (
	// maxLayeredSets keeps the lists of sets of columns to some tens of megabytes.
	maxLayeredSets = 1_000_000
	// firstSweeps is how often each column draws a point in a layer of the first round. Each further round has half as many again.
	firstSweeps = 12
	// A family with up to so many dependent sets, which lack up to so many tuples, can be finished with single rows.
	mostLeftover, mostPacked = 400, 30_000
)

// layeredFamily builds a covering perfect hash family (see familyPlan) one layer at a time, each
// against the sets of columns that those before leave dependent. The early layers come out as good linear codes,
// which a search of all layers at once does not find. A few sets that are left get rows of their own, not a layer.
type layeredFamily struct {
	*geometry
	shape  shape
	random *rand.Rand
	sets   []columnSet
	// failing has, for each set, a bit for each layer in which it is dependent.
	failing []uint32
	layers  [][]point
	// options lists the points that the columns may take. If shared is 1 they all
	// have a first coordinate, so that each layer has the same q constant rows.
	options []point
	shared  int
	work    int
}

func suitsLayers(s shape) bool {
	return s.t >= 3 && s.v > 2 && s.k <= math.MaxUint8 && countPoints(s.v, s.t) <= maxPoints && binomial(s.k, s.t) <= maxLayeredSets
}

// layeredFamilies adds ever smaller arrays for a shape that suitsLayers, for about so much work, and returns the work done.
func (c *catalogue) layeredFamilies(ctx context.Context, s shape, beat, work int, random *rand.Rand) int {
	if power(s.v, s.t)*5/4 >= beat {
		return 0
	}
	f := &layeredFamily{geometry: newGeometry(s.v, s.t), shape: s, random: random}
	for columns := range subset.All[int](s.k, s.t) {
		f.sets = append(f.sets, setOf(columns))
	}
	f.failing = make([]uint32, len(f.sets))
	for round, sweeps, hopeful := 0, firstSweeps, true; hopeful && f.work < work; round, sweeps = round+1, sweeps+sweeps/2 {
		f.begin(1 - round%2)
		hopeful = round < 2
		for f.rows(len(f.layers)+1) < beat && len(f.layers) < 32 && ctx.Err() == nil {
			left := f.addLayer(sweeps, work/8)
			if len(f.layers) > 1 && len(left) > 0 && len(left) <= mostLeftover {
				left = f.revise(sweeps, work/16)
			}
			hopeful = hopeful || len(left) <= 2*s.k
			if len(left) > 0 && !f.worthPatching(len(left), beat) {
				continue
			}
			if rows := f.expand(left); len(rows) < beat {
				c.add(s, rows)
				beat = len(rows)
			}
		}
	}
	return f.work
}

func (f *layeredFamily) begin(shared int) {
	f.layers, f.options, f.shared = nil, nil, shared
	clear(f.failing)
	for p, v := range f.vectors {
		if shared == 0 || v[0] != 0 {
			f.options = append(f.options, point(p))
		}
	}
}

func (f *layeredFamily) rows(layers int) int { return familyPlan{f.shape, layers, f.shared}.rows() }

// worthPatching reports whether so many dependent sets might be covered with fewer than beat rows in all.
// Each tuple that one of them lacks needs a row, and a row serves only so many sets.
func (f *layeredFamily) worthPatching(sets, beat int) bool {
	lacking := power(f.shape.v, f.t)
	for range f.layers {
		lacking -= lacking / f.shape.v
	}
	rows := max(lacking*9/10, sets*lacking/(2*f.shape.k))
	return sets <= mostLeftover && sets*lacking <= mostPacked && f.rows(len(f.layers))+rows < beat
}

// critical lists the sets that are dependent in every layer but perhaps one.
func (f *layeredFamily) critical(layer int) (sets []columnSet) {
	others := (uint32(1)<<len(f.layers) - 1) &^ (1 << layer)
	for i, failing := range f.failing {
		if failing&others == others {
			sets = append(sets, f.sets[i])
		}
	}
	f.work += len(f.sets)/4 + len(sets)
	return sets
}

// addLayer returns the sets that are still dependent in every layer.
func (f *layeredFamily) addLayer(sweeps, most int) []columnSet {
	layer := make([]point, f.shape.k)
	for c := range layer {
		layer[c] = f.options[f.random.IntN(len(f.options))]
	}
	f.layers = append(f.layers, layer)
	f.improve(len(f.layers)-1, 40, sweeps, most)
	return f.critical(len(f.layers))
}

// revise fits each layer to the others.
func (f *layeredFamily) revise(sweeps, most int) (left []columnSet) {
	for layer := range f.layers {
		f.improve(layer, 12, sweeps/2, most)
		if left = f.critical(len(f.layers)); len(left) == 0 {
			break
		}
	}
	return left
}

// improve anneals one layer. A short list of sets gets more sweeps, as those are cheap.
func (f *layeredFamily) improve(layer int, from heat, sweeps, most int) {
	sets := f.critical(layer)
	s := newLayerSearch(f.geometry, f.random, sets, f.layers[layer], f.options)
	sweep := (len(sets) + len(f.sets)/2) * f.t * (f.testCost() + len(f.on[0])/6) / 2
	s.anneal(from, 3, min(sweeps*sweep, most))
	f.layers[layer] = s.layer
	for i := range f.sets {
		if f.failing[i] &^= 1 << layer; f.dependent(&f.sets[i], s.layer) {
			f.failing[i] |= 1 << layer
		}
	}
	f.work += s.work + len(f.sets)*f.testCost()
}

// expand writes the layers out, and adds rows for the tuples that some dependent sets lack.
func (f *layeredFamily) expand(left []columnSet) []model.Row {
	var rows []model.Row
	for i, layer := range f.layers {
		rows = append(rows, linearRows(f.field, f.vectorsOf(layer), min(i, 1)*power(f.shape.v, f.shared))...)
	}
	var lacking []model.Tuple
	for _, set := range left {
		lacking = append(lacking, lackingTuples(rows, set[:f.t], f.shape.v)...)
	}
	patch, work := pack(lacking, f.shape, f.random)
	f.work += work + len(rows)*(f.shape.k+len(left))*f.t
	return append(rows, patch...)
}

// vectorsOf spells points out, with a first coordinate of 1 where it is not 0.
func (g *geometry) vectorsOf(layer []point) [][]element {
	vectors := make([][]element, len(layer))
	for c, p := range layer {
		for _, x := range g.vectors[p] {
			vectors[c] = append(vectors[c], g.field.div(x, max(g.vectors[p][0], 1)))
		}
	}
	return vectors
}

func lackingTuples(rows []model.Row, columns []uint8, v int) (lacking []model.Tuple) {
	held := make([]bool, power(v, len(columns)))
	for _, row := range rows {
		code := 0
		for _, c := range slices.Backward(columns) {
			code = code*v + int(row[c])
		}
		held[code] = true
	}
	for code := range held {
		if held[code] {
			continue
		}
		tuple := make(model.Tuple, len(columns))
		for i, symbol := range digits(code, v, len(columns)) {
			tuple[i] = model.Choice{Factor: model.FactorID(columns[i]), Value: model.ValueID(symbol)}
		}
		lacking = append(lacking, tuple)
	}
	return lacking
}
