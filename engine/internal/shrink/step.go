package shrink

import (
	"math"
	"math/bits"

	"pairlab/model"
)

const (
	// restSteps is how long a changed cell is left alone, so that a move is not undone at once.
	restSteps = 1
	// One step in wanderOdds tries randomRows rows at random instead of the near ones.
	wanderOdds = 500
	randomRows = 4
)

// scratch is the buffers of one step.
type scratch struct {
	// target is the gap to close, and wanted its value in each column, or model.Any.
	target gap
	tuple  model.Tuple
	wanted []model.ValueID
	// near is, for each cell of the target, the rows that lack only that cell. gain is what each
	// would close beside the target; it is all 0 between steps.
	near    [maxWidth][]uint64
	gain    []int32
	gainers []uint64
	trial   []model.ValueID
	moved   []cell
	// broken lists the near rows where the one change breaks a rule.
	broken  []candidate
	repairs []model.Choice
	chosen  move
}

func newScratch(g *grid) scratch {
	s := scratch{wanted: model.BlankRow(g.width), gain: make([]int32, g.height), trial: make([]model.ValueID, g.width)}
	s.gainers = make([]uint64, g.words)
	for i := range s.near {
		s.near[i] = make([]uint64, g.words)
	}
	return s
}

type candidate struct {
	row   int
	score int64
	// changed is when the cell last changed; of equal scores the longest at rest wins.
	changed int64
}

func (c candidate) beats(other candidate) bool {
	return c.score > other.score || c.score == other.score && c.changed < other.changed
}

type move struct {
	candidate
	changes []model.Choice
}

// step closes one gap, chosen at random, in the row where that costs least.
func (s *searcher) step() {
	s.steps++
	asked := s.session.Work()
	s.aim(s.gaps[s.rng.IntN(len(s.gaps))])
	s.chosen.candidate = candidate{row: -1, score: math.MinInt64}
	switch {
	case s.rng.IntN(wanderOdds) == 0:
	case s.mover != nil:
		s.mover.weigh()
	default:
		s.findNear()
		s.weighNear()
	}
	if s.chosen.row < 0 {
		s.weighRandom()
	}
	s.work += Work(s.session.Work()-asked) * 3 / 2
	if s.chosen.score <= 0 {
		s.raise()
	}
	if s.chosen.row >= 0 {
		s.apply(s.chosen.row, s.chosen.changes)
	}
}

func (s *searcher) raise() {
	for i := range s.gaps {
		s.gaps[i].weight += paces[s.pace]
	}
}

func (s *searcher) aim(g gap) {
	for _, c := range s.target.tuple() {
		s.wanted[c.column] = model.Any
	}
	s.target, s.tuple = g, s.tuple[:0]
	for _, c := range g.tuple() {
		s.wanted[c.column] = c.value
		s.tuple = append(s.tuple, model.Choice{Factor: s.factors[c.column], Value: c.value})
	}
	s.work += 60
}

// findNear finds the rows one cell from the target, and the other gaps that this change would close in each.
func (s *searcher) findNear() {
	target := s.target.tuple()
	for i := range target {
		s.narrow(s.near[i], s.standing, target, i)
	}
	shares := 0
	for i := range s.gaps {
		g := &s.gaps[i]
		for j, c := range g.tuple() {
			if s.wanted[c.column] == c.value && g.key != s.target.key {
				s.addGain(g, j)
				shares++
			}
		}
	}
	s.work += Work(len(s.gaps)*2*len(target) + (shares+len(target))*(20+s.words*len(target)))
}

// narrow finds, among some rows, those that hold all of a tuple's cells but the one skipped.
func (s *searcher) narrow(into, among []uint64, tuple []cell, skip int) {
	if len(tuple) == 1 {
		copy(into, among)
	}
	for i, c := range tuple {
		if i == skip {
			continue
		}
		holding := s.rowsWith(int(c.column), c.value)[:len(into)]
		for w, word := range among[:len(into)] {
			into[w] = word & holding[w]
		}
		among = into
	}
}

// addGain credits a gap to the near rows that would close it by taking its j-th cell, which the target shares.
func (s *searcher) addGain(g *gap, j int) {
	i := 0
	for s.target.cells[i] != g.cells[j] {
		i++
	}
	s.narrow(s.gainers, s.near[i], g.tuple(), j)
	for w, word := range s.gainers {
		for ; word != 0; word &= word - 1 {
			s.gain[w*64+bits.TrailingZeros64(word)] += g.weight
		}
	}
}

// weighNear picks the best of the near rows. The rules are asked only about a row that would lead.
func (s *searcher) weighNear() {
	s.broken = s.broken[:0]
	for i, c := range s.target.tuple() {
		for w, word := range s.near[i] {
			s.work += Work(8 * bits.OnesCount64(word))
			for ; word != 0; word &= word - 1 {
				r := w*64 + bits.TrailingZeros64(word)
				at := r*s.width + int(c.column)
				score := int64(s.target.weight + s.gain[r] - s.loss[at])
				if s.gain[r] = 0; score < s.chosen.score {
					continue
				}
				if next := (candidate{r, score, s.changed[at]}); next.beats(s.chosen.candidate) && !s.resting(at) {
					s.consider(next, s.tuple[i])
				}
			}
		}
	}
	for _, c := range s.broken {
		if c.beats(s.chosen.candidate) {
			s.weighRepaired(c.row, true)
		}
	}
}

// resting reports whether a cell changed too lately to change again.
func (s *searcher) resting(at int) bool {
	return s.changed[at] > 0 && s.steps-s.changed[at] <= restSteps
}

func (s *searcher) consider(c candidate, change model.Choice) {
	if locked := s.locked(c.row); locked != nil && locked[change.Factor] >= 0 {
		return
	}
	if !s.job.Goal.Rules.Free(change.Factor) {
		if !s.session.Allows(s.rows[c.row], change.Factor, change.Value) {
			s.broken = append(s.broken, c)
			return
		}
	}
	s.chosen = move{c, append(s.chosen.changes[:0], change)}
}

// weighRandom tries a few rows however far they are from the target. Half
// are drawn from the rows that are not pinned, which may be few.
func (s *searcher) weighRandom() {
	for i := range randomRows {
		first := i % 2 * len(s.job.Pins)
		r := first + s.rng.IntN(s.height-first)
		for s.rows[r] == nil {
			r = (r + 1) % s.height
		}
		s.weighRepaired(r, false)
	}
}

// weighRepaired scores the move that puts the target in a row along with whatever else the rules then need.
func (s *searcher) weighRepaired(r int, heedRest bool) {
	var ok bool
	if s.repairs, ok = s.session.RepairNearby(s.rows[r], s.tuple, s.locked(r), s.repairs); ok {
		s.weighChanges(r, heedRest)
	}
}

// weighChanges scores the move that makes the changes in s.repairs.
func (s *searcher) weighChanges(r int, heedRest bool) {
	next := candidate{row: r}
	for _, c := range s.preview(r, s.repairs) {
		at := r*s.width + int(c.column)
		if heedRest && s.resting(at) {
			return
		}
		next.score -= int64(s.loss[at])
		next.changed = max(next.changed, s.changed[at])
	}
	for i := range s.gaps {
		if g := &s.gaps[i]; g.heldBy(s.trial) {
			next.score += int64(g.weight)
		}
	}
	s.work += Work(3 * len(s.gaps))
	if next.beats(s.chosen.candidate) {
		s.chosen = move{next, append(s.chosen.changes[:0], s.repairs...)}
	}
}
