package algebra

import (
	"math"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/subset"
	"pairlab/model"
)

const (
	// maxCyclicClasses keeps the check of one layer to some tens of microseconds.
	maxCyclicClasses = 3000
	// maxCyclicPoints keeps the tables of a geometry to a tenth of a second.
	maxCyclicPoints = 4000
	// keptLayers is how many layers a search keeps to try each new one against.
	keptLayers = 1024
)

// cyclicSearch looks for a hash family of two layers that a rotation of the columns keeps. In each layer a
// cycle of columns is the multiples of one polynomial by 1, x, x², ..., modulo another: a quasi-cyclic code, as the Golay
// codes and the ovoids are. These reach columns that no plain search does (Tzanakis, Moura, Panario and Stevens 2016).
//
// Turned sets of columns are dependent together, so few sets decide. The search draws layers, keeps
// those with the fewest dependent sets, and waits for two that have none in common.
type cyclicSearch struct {
	*cyclicTables
	rotation
	random *rand.Rand
	// turns lists the multiplications by x that have the length of the cycle, each as a map of points.
	turns [][]point
	// classes has one set of columns for each that the rotation can make of it.
	classes []columnSet
	kept    []cyclicLayer
	found   [2][]point
	drawn   int
}

type cyclicLayer struct {
	points []point
	// dependent has a bit for each class, and count is their number.
	dependent []uint64
	count     int
	// turn is the map that made it.
	turn []point
}

// cyclicTables is what the searches for one shape share. It is filled when the first one starts.
type cyclicTables struct {
	*geometry
	// reductions lists, by the order of x, what x^t equals.
	reductions map[int][][]element
}

// cyclicTrials lists the rotations under which two layers might be enough.
func cyclicTrials(s shape, beat int, effort Effort) (trials []*trial) {
	plan := familyPlan{s, 2, 0}
	points := maxPoints
	if effort > Brief {
		points = maxCyclicPoints
	}
	if s.t < 4 || s.v == 2 || s.k+maxSpareColumns > math.MaxUint8 || countPoints(s.v, s.t) > points || plan.rows() >= beat {
		return nil
	}
	tables := &cyclicTables{}
	for _, r := range rotations(s.k) {
		classes := binomial(r.columns, s.t) / r.cycle
		// Good layers have about 3/4q of their sets dependent, and two share none with a chance of e^-misses.
		misses := classes * 9 / (16 * s.v * s.v)
		if r.cycle < s.t || classes > maxCyclicClasses || misses > 24 {
			continue
		}
		trials = append(trials, &trial{
			shape: s, method: "quasi-cyclic hash family", rows: plan.rows(), strain: 40 + 4*misses, setup: classes * r.cycle,
			limit: times(power(countPoints(s.v, s.t), r.columns/r.cycle-1), 400*classes),
			start: func(random *rand.Rand) searcher { return newCyclicSearch(tables.fill(s), r, random) },
		})
	}
	return trials
}

func (t *cyclicTables) fill(s shape) *cyclicTables {
	if t.geometry != nil {
		return t
	}
	t.geometry, t.reductions = newGeometry(s.v, s.t), map[int][][]element{}
	for code := 1; code < len(t.pointOf); code++ {
		if reduction := digits(code, s.v, s.t); reduction[0] != 0 {
			order := len(powersOfX(t.field, reduction, s.k+maxSpareColumns+1))
			t.reductions[order] = append(t.reductions[order], reduction)
		}
	}
	return t
}

// powersOfX lists 1, x, x², ... until a constant comes again, but at most so many.
func powersOfX(f *field, reduction []element, most int) [][]element {
	powers := [][]element{digits(1, f.q, len(reduction))}
	for len(powers) < most {
		next := timesX(f, powers[len(powers)-1], reduction)
		if slices.Max(next[1:]) == 0 {
			break
		}
		powers = append(powers, next)
	}
	return powers
}

// timesX multiplies a polynomial by x. The reduction is what the first power past its length equals.
func timesX(f *field, polynomial, reduction []element) []element {
	last := len(polynomial) - 1
	next := append([]element{0}, polynomial[:last]...)
	for i, coefficient := range reduction {
		next[i] = f.add(next[i], f.mul(polynomial[last], coefficient))
	}
	return next
}

func newCyclicSearch(tables *cyclicTables, r rotation, random *rand.Rand) *cyclicSearch {
	s := &cyclicSearch{cyclicTables: tables, rotation: r, random: random}
	for _, reduction := range tables.reductions[r.cycle] {
		turn := make([]point, len(s.vectors))
		for p, v := range s.vectors {
			turn[p] = s.pointOf[s.code(timesX(s.field, v, reduction))]
		}
		s.turns = append(s.turns, turn)
	}
	if len(s.turns) == 0 {
		return s
	}
	for columns := range subset.All[int](r.columns, s.t) {
		if r.leads(columns) {
			s.classes = append(s.classes, setOf(columns))
		}
	}
	return s
}

func (s *cyclicSearch) solved() bool { return s.found[0] != nil }

// distance rises with the dependent sets that two of the kept layers are likely to share.
func (s *cyclicSearch) distance() float64 {
	if len(s.kept) == 0 {
		return 1 + float64(s.drawn)
	}
	best := s.kept[len(s.kept)/8].count
	return 1 + float64(best*best)/float64(4*len(s.classes))
}

func (s *cyclicSearch) step() (work int) {
	if s.drawn++; len(s.turns) == 0 {
		return turnWork
	}
	next, ok := s.draw()
	if !ok {
		return 50
	}
	worst := len(s.classes) / 2
	if len(s.kept) == keptLayers {
		worst = s.kept[keptLayers-1].count
	}
	next.dependent = make([]uint64, len(s.classes)/64+1)
	for i := range s.classes {
		if work += s.testCost(); s.dependent(&s.classes[i], next.points) {
			next.dependent[i/64] |= 1 << (i % 64)
			if next.count++; next.count > worst {
				return 50 + work
			}
		}
	}
	for _, other := range s.kept {
		if !overlap(next.dependent, other.dependent) {
			s.found = [2][]point{other.points, next.points}
		}
	}
	at, _ := slices.BinarySearchFunc(s.kept, next.count, func(l cyclicLayer, count int) int { return l.count - count })
	same := func(l cyclicLayer) bool { return l.count == next.count && slices.Equal(l.dependent, next.dependent) }
	if !slices.ContainsFunc(s.kept[at:], same) {
		s.kept = slices.Insert(s.kept, at, next)[:min(len(s.kept)+1, keptLayers)]
	}
	return 100 + work + 2*len(s.kept)
}

// draw makes a layer at random, or a kept one with its cycles in another order and one of them new.
func (s *cyclicSearch) draw() (layer cyclicLayer, ok bool) {
	layer.turn = s.turns[s.random.IntN(len(s.turns))]
	seeds := make([]point, ceilDiv(s.columns, s.cycle))
	for i := range seeds {
		seeds[i] = point(s.random.IntN(len(s.vectors)))
	}
	if cycles := s.columns / s.cycle; len(s.kept) > 0 && cycles > 1 && s.random.IntN(4) > 0 {
		parent := s.kept[s.random.IntN(1+s.random.IntN(len(s.kept)))]
		layer.turn = parent.turn
		for i, from := range s.random.Perm(cycles)[s.random.IntN(2):] {
			seeds[i] = parent.points[from*s.cycle+s.random.IntN(s.cycle)]
		}
	}
	for i, p := range seeds {
		if (i+1)*s.cycle > s.columns {
			// The column that stays needs a point that does.
			for tried := 0; layer.turn[p] != p; tried++ {
				if p = (p + 1) % point(len(layer.turn)); tried == len(layer.turn) {
					return layer, false
				}
			}
		}
		for range min(s.cycle, s.columns-i*s.cycle) {
			layer.points, p = append(layer.points, p), layer.turn[p]
		}
	}
	return layer, true
}

func (s *cyclicSearch) expand() []model.Row {
	return slices.Concat(linearRows(s.field, s.vectorsOf(s.found[0]), 0), linearRows(s.field, s.vectorsOf(s.found[1]), 1))
}

func overlap(a, b []uint64) bool {
	for i, word := range a {
		if word&b[i] != 0 {
			return true
		}
	}
	return false
}
