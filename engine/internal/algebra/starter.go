package algebra

import (
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/subset"
	"pairlab/model"
)

// starterSearch looks for a few rows whose images, under a rotation of the
// columns and a group on the symbols, cover everything (Meagher and Stevens 2005;
// Chateauneuf, Colbourn and Kreher 1999). It is enough that they meet each orbit
// of tuples once, and a weighted tabu search sees to that.
//
// A class is a set of t columns up to rotation, and a window is one turn of it.
// A target is an orbit of symbols within a class.
type starterSearch struct {
	starterPlan
	random   *rand.Rand
	starters []model.Row
	// windows lists t columns for each window; those of one class are adjacent.
	windows []int32
	strides []int32
	// touches lists, for each column, the windows that hold it.
	touches [][]touch
	// codes holds, for each starter and window, the symbols seen through it.
	codes        [][]int32
	hits, weight []int32
	// missing has every target without a hit, and some that have been hit since.
	missing []int32
	listed  []bool
	// lacking counts the targets without a hit, and fewest is the least that it has been.
	lacking, fewest int
	changed         [][]int
	steps           int
}

type touch struct{ window, stride, firstTarget int32 }

type cellChange struct {
	starter, column int
	symbol          model.ValueID
}

// starterTenure is for how many steps a changed cell stays as it is.
const starterTenure = 2

func newStarterSearch(plan starterPlan, random *rand.Rand) *starterSearch {
	s := &starterSearch{starterPlan: plan, random: random, touches: make([][]touch, plan.columns)}
	for i := range s.t {
		s.strides = append(s.strides, int32(power(s.v, i)))
	}
	targets := s.layWindows()
	s.hits, s.weight, s.listed = make([]int32, targets), make([]int32, targets), make([]bool, targets)
	s.starters = tabulate(s.count, s.columns, func(int, int) model.ValueID { return model.ValueID(random.IntN(s.v)) })
	for _, starter := range s.starters {
		codes := make([]int32, len(s.windows)/s.t)
		for w := range codes {
			for i, column := range s.windows[w*s.t : (w+1)*s.t] {
				codes[w] += int32(starter[column]) * s.strides[i]
			}
			s.hits[w/s.cycle*len(s.sizes)+int(s.of[codes[w]])]++
		}
		s.codes = append(s.codes, codes)
		s.changed = append(s.changed, make([]int, s.columns))
	}
	for target := range s.hits {
		s.weight[target] = 1
		if target%len(s.sizes) == 0 {
			s.hits[target]++ // the exempt orbit is never missing
		} else if s.hits[target] == 0 {
			s.lose(int32(target))
		}
	}
	s.fewest = s.lacking
	return s
}

// layWindows lists the windows of each class, and counts the targets.
func (s *starterSearch) layWindows() int {
	targets := 0
	for set := range subset.All[int](s.columns, s.t) {
		if !s.leads(set) {
			continue
		}
		for steps := range s.cycle {
			window := int32(len(s.windows) / s.t)
			for i, first := range set {
				column := s.turn(first, steps)
				s.windows = append(s.windows, int32(column))
				s.touches[column] = append(s.touches[column], touch{window, s.strides[i], int32(targets)})
			}
		}
		targets += len(s.sizes)
	}
	return targets
}

func (s *starterSearch) lose(target int32) {
	s.lacking++
	if !s.listed[target] {
		s.listed[target] = true
		s.missing = append(s.missing, target)
	}
}

func (s *starterSearch) solved() bool { return s.lacking == 0 }

func (s *starterSearch) distance() float64 { return float64(1 + s.fewest) }

// step makes the best change of one cell that hits a random missing target.
func (s *starterSearch) step() (work int) {
	s.steps++
	target := s.pickMissing()
	class, orbit := int(target)/len(s.sizes), target%int32(len(s.sizes))
	best := cellChange{s.random.IntN(s.count), int(s.windows[class*s.cycle*s.t+s.random.IntN(s.t)]), model.ValueID(s.random.IntN(s.v))}
	bestGain, ties := int32(-countless), 0
	for r, starter := range s.starters {
		for w := class * s.cycle; w < (class+1)*s.cycle; w++ {
			for i, column := range s.windows[w*s.t : (w+1)*s.t] {
				if s.changed[r][column] > s.steps {
					continue
				}
				code := s.codes[r][w] - int32(starter[column])*s.strides[i]
				for symbol := range int32(s.v) {
					if s.of[code+symbol*s.strides[i]] != orbit {
						continue
					}
					change := cellChange{r, int(column), model.ValueID(symbol)}
					gain := s.gain(change)
					work += 2 * len(s.touches[column])
					if gain > bestGain {
						bestGain, ties = gain, 0
					}
					if gain == bestGain {
						ties++
						if s.random.IntN(ties) == 0 {
							best = change
						}
					}
				}
			}
		}
	}
	s.apply(best)
	s.fewest = min(s.fewest, s.lacking)
	if bestGain <= 0 {
		s.reweigh()
	}
	return work + s.count*s.cycle*s.t*s.v/2 + len(s.touches[best.column]) + len(s.missing)
}

func (s *starterSearch) pickMissing() int32 {
	s.missing = slices.DeleteFunc(s.missing, func(target int32) bool {
		s.listed[target] = s.hits[target] == 0
		return !s.listed[target]
	})
	return s.missing[s.random.IntN(len(s.missing))]
}

// gain is the weight that a change would win, less what it would lose. Windows
// share targets, so the change is counted for real and then taken back.
func (s *starterSearch) gain(c cellChange) (gain int32) {
	codes, hits, weight, of := s.codes[c.starter], s.hits, s.weight, s.of
	delta := int32(c.symbol - s.starters[c.starter][c.column])
	for _, t := range s.touches[c.column] {
		code := codes[t.window]
		before, after := t.firstTarget+of[code], t.firstTarget+of[code+delta*t.stride]
		hits[before]--
		// n-1 has its sign bit set only when n is 0; a branch here is mispredicted often.
		gain -= weight[before] & ((hits[before] - 1) >> 31)
		gain += weight[after] & ((hits[after] - 1) >> 31)
		hits[after]++
	}
	for _, t := range s.touches[c.column] {
		code := codes[t.window]
		hits[t.firstTarget+of[code]]++
		hits[t.firstTarget+of[code+delta*t.stride]]--
	}
	return gain
}

func (s *starterSearch) apply(c cellChange) {
	codes := s.codes[c.starter]
	delta := int32(c.symbol - s.starters[c.starter][c.column])
	for _, t := range s.touches[c.column] {
		before := t.firstTarget + s.of[codes[t.window]]
		codes[t.window] += delta * t.stride
		after := t.firstTarget + s.of[codes[t.window]]
		s.hits[after]++
		if s.hits[after] == 1 {
			s.lacking--
		}
		s.hits[before]--
		if s.hits[before] == 0 {
			s.lose(before)
		}
	}
	s.starters[c.starter][c.column] = c.symbol
	s.changed[c.starter][c.column] = s.steps + 1 + s.random.IntN(starterTenure+1)
}

// reweigh makes the missing targets count for more, and now and then lets old weights fade.
func (s *starterSearch) reweigh() {
	for _, target := range s.missing {
		if s.hits[target] == 0 {
			s.weight[target]++
		}
	}
	if s.random.IntN(len(s.weight)) == 0 {
		for target, weight := range s.weight {
			s.weight[target] = (weight + 1) / 2
		}
	}
}

// expand develops the starters, and adds the rows for the exempt tuples.
func (s *starterSearch) expand() []model.Row {
	var rows []model.Row
	if s.group.fixed > 0 {
		rows = s.fixedPart.build()
	}
	if s.constants {
		rows = append(rows, constantRows(s.v, s.k)[s.group.fixed:]...)
	}
	order := len(s.group.members)
	return append(rows, tabulate(s.count*s.cycle*order, s.k, func(r, column int) model.ValueID {
		starter := s.starters[r/order/s.cycle]
		return s.group.members[r%order][starter[s.turn(column, r/order%s.cycle)]]
	})...)
}
