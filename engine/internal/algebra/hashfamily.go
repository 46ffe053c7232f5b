package algebra

import (
	"math"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/subset"
	"pairlab/model"
)

// familyPlan is the size of a covering perfect hash family: for each column, a
// vector of length t in each of several layers, such that any t columns are
// independent in some layer. A layer expands into q^t rows (Sherwood,
// Martirosyan and Colbourn 2006). Where all layers agree in their first shared
// coordinates, q^shared of those rows are the same in each (Colbourn and Lanus 2018).
type familyPlan struct {
	// shape has the order of the field as its v.
	shape
	layers, shared int
}

const (
	// maxFamilySets keeps one step, which visits each set of t-1 columns in each
	// layer, to a few milliseconds.
	maxFamilySets = 300_000
	// maxFamilyStrain is as maxStrain, for dependent sets of columns.
	maxFamilyStrain = 170
)

func (p familyPlan) rows() int {
	common := power(p.v, p.shared)
	return plus(common, times(p.layers, power(p.v, p.t)-common))
}

// strain compares the sets of columns that random vectors leave dependent with the freedom to avoid them.
func (p familyPlan) strain() int {
	q := float64(p.v)
	independent := 1.0
	for i := 1; i < p.t; i++ {
		independent *= 1 - math.Pow(q, float64(-i))
	}
	misses := float64(binomial(p.k, p.t)) * math.Pow(1-independent, float64(p.layers))
	freedom := float64(p.k*(p.layers*(p.t-max(p.shared, 1))+max(p.shared-1, 0))) * math.Log(q)
	// These searches give out at half the strain that those for starters do.
	return int(min(200*misses/freedom, countless))
}

// familyTrials lists the searches for hash families on a field that might give fewer than beat rows.
// layered says that layeredFamilies has had its turn.
func familyTrials(s shape, beat int, layered bool) []*trial {
	var trials []*trial
	for shared := 0; shared < s.t && s.t > 2 && s.v > 2; shared++ {
		for p := (familyPlan{s, 2, shared}); p.rows() < beat; p.layers++ {
			if times(binomial(s.k-1, s.t-1), p.layers) > maxFamilySets || times(p.rows(), s.k) > maxCells {
				break
			}
			// Layer by layer is the better way to a long family, but cannot share more than the constant rows.
			if p.strain() > maxFamilyStrain || layered && shared < 2 && p.layers > 2 {
				continue
			}
			trials = append(trials, &trial{
				shape: p.shape, method: "covering perfect hash family", rows: p.rows(), strain: p.strain(), limit: countless,
				start: func(random *rand.Rand) searcher { return newFamilySearch(p, random) },
			})
			if p.strain() < maxFamilyStrain/20 {
				break
			}
		}
	}
	return trials
}

// familySearch places the columns one by one. While some set of placed columns
// is dependent in every layer, it places one of them afresh.
type familySearch struct {
	familyPlan
	field  *field
	random *rand.Rand
	// vectors holds, for each placed column, its layers end to end.
	vectors   [][]element
	dependent [][]int
	// last is the column placed last, and stalled the steps since a new one came.
	last, stalled int
	placer
}

func newFamilySearch(plan familyPlan, random *rand.Rand) *familySearch {
	return &familySearch{familyPlan: plan, field: newField(plan.v), random: random}
}

func (s *familySearch) solved() bool { return len(s.vectors) == s.k && len(s.dependent) == 0 }

// distance counts the columns yet to come only as far as the search has stalled:
// one that still places them freely is as good as done.
func (s *familySearch) distance() float64 {
	left := s.k - len(s.vectors)
	return float64(min(2+left+len(s.dependent)/2, s.stalled*(left+4)/16)) + 0.01
}

func (s *familySearch) step() (work int) {
	column := len(s.vectors)
	if len(s.dependent) == 0 {
		s.vectors = append(s.vectors, nil)
		s.stalled = 0
	} else {
		s.stalled++
		set := s.dependent[s.random.IntN(len(s.dependent))]
		for column = s.last; column == s.last; {
			column = set[s.random.IntN(s.t)]
		}
	}
	s.last = column
	s.work = 0
	s.findNormals(slices.Delete(slices.Clone(s.vectors), column, column+1))
	s.vectors[column] = s.place(s.vectors[column])
	s.noteDependent(column)
	return s.work + 100
}

// noteDependent renews the dependent sets that hold a column just placed.
func (s *familySearch) noteDependent(column int) {
	s.dependent = slices.DeleteFunc(s.dependent, func(set []int) bool { return slices.Contains(set, column) })
	s.measure(s.vectors[column])
	index := 0
	for others := range subset.All[int](len(s.vectors)-1, s.t-1) {
		if s.free[index] == 0 {
			set := append(slices.Clone(others), column)
			for i, other := range others {
				if other >= column {
					set[i]++
				}
			}
			s.dependent = append(s.dependent, set)
		}
		index++
	}
}

func (s *familySearch) expand() []model.Row {
	var rows []model.Row
	for layer := range s.layers {
		columns := make([][]element, s.k)
		for c := range columns {
			columns[c] = s.layer(s.vectors[c], layer)
		}
		rows = append(rows, linearRows(s.field, columns, min(layer, 1)*power(s.v, s.shared))...)
	}
	return rows
}

func (p familyPlan) layer(column []element, layer int) []element {
	return column[layer*p.t : (layer+1)*p.t]
}
