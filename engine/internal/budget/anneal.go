package budget

import (
	"slices"
	"time"

	"pairlab/model"
)

const (
	// The usual work is so much for each tuple of each row, up to about 0.4 s.
	workPerRowTuple = 60_000
	mostWork        = 170_000_000
	// moveCost is the price of a move, beside the tuples that it looks at.
	moveCost = 30
	// Shares and chances are in parts of whole.
	whole = 1 << 16
	// A move that loses one tuple is taken with a chance that falls evenly; for two, its square, and so on. It falls
	// from n/(n+hot) to n/(n+cold) for n factors, since a change in a wider row wins and loses more tuples.
	hot, cold = 70, 4000
	// onlyGains stands for a chance where no move is taken unless it gains.
	onlyGains = -1
	// movesPerRound pass between looks at the work, the clock and the context.
	movesPerRound = 64
)

// allowance is the work that the job may take.
func (s *search) allowance() int64 {
	return min(mostWork, workPerRowTuple*int64(len(s.rows)*len(s.scopes))) * int64(s.job.Effort) / 100
}

// used is the share that is gone of some work, which began at a count. Under a deadline, all the allowance lasts until then.
func (s *search) used(from, work int64) int64 {
	if s.ctx.Err() != nil {
		return whole
	}
	if total := s.job.Deadline.Sub(s.started); !s.job.Deadline.IsZero() {
		s.work = int64(float64(s.allowance()) * float64(time.Since(s.started)) / float64(max(total, 1)))
	}
	return (s.work - from + 1) * whole / max(work, 1)
}

// anneal changes cells until the rows are enough or the work is done, and returns the best rows that it met.
func (s *search) anneal(work int64, enough func() bool) []row {
	best, bestScore, from := s.snapshot(), s.score, s.work
	for used := s.used(from, work); used < whole && !enough(); used = s.used(from, work) {
		n := int64(len(s.sizes))
		chance := (whole-used)*n/(n+hot) + used*n/(n+cold)
		if s.steady {
			chance = onlyGains
		}
		for move := 0; move < movesPerRound && !enough(); move++ {
			s.move(chance)
		}
		if s.score > bestScore {
			best, bestScore = s.snapshot(), s.score
			s.work += int64(len(s.rows) * (moveCost + len(s.sizes)/8))
		}
	}
	return best
}

// move tries one change: mostly one that covers a missing tuple, and otherwise one at random.
func (s *search) move(chance int64) {
	s.work += moveCost
	r, missing := s.rows[s.random.IntN(len(s.rows))], s.missing[ordinary]
	kind := s.random.IntN(256)
	switch {
	case kind == 0 && len(s.sessions) > 1 && !s.steady:
		s.swap(r, chance)
		return
	case kind < 16 && len(s.missing[essential]) > 0, len(missing) == 0:
		missing = s.missing[essential]
	case kind < 40:
		missing = nil
	}
	if len(missing) == 0 {
		f := s.random.IntN(len(s.sizes))
		s.tuple = append(s.tuple[:0], model.Choice{Factor: model.FactorID(f), Value: model.ValueID(s.random.IntN(s.sizes[f]))})
	} else {
		id := missing[s.random.IntN(len(missing))]
		s.tuple = s.spell(id, s.tuple)
		if r = s.nearRow(s.cells[id].goals); r == nil {
			return
		}
	}
	s.try(r, chance)
}

// nearRow picks a row of some goals that lacks only one value of the tuple, if it soon finds one.
func (s *search) nearRow(goals uint8) (near *row) {
	const tries = 24
	for i, at := 0, s.random.IntN(len(s.rows)); i < min(tries, len(s.rows)); i, at = i+1, at+1 {
		if at == len(s.rows) {
			at = 0
		}
		r, lacking := s.rows[at], 0
		if s.work += 2; goals&r.bit() == 0 {
			continue
		}
		for _, c := range s.tuple {
			if r.cells[c.Factor] != c.Value {
				lacking++
			}
		}
		if near = r; lacking == 1 {
			break
		}
	}
	return near
}

// try makes a row hold s.tuple, with what else the rules then ask, and takes that back if it loses too much.
func (s *search) try(r *row, chance int64) {
	s.changes = s.changes[:0]
	for _, c := range s.tuple {
		if r.locked != nil && r.locked[c.Factor] >= 0 && r.locked[c.Factor] != c.Value {
			return
		}
		if r.cells[c.Factor] != c.Value {
			s.changes = append(s.changes, c)
		}
	}
	if len(s.changes) == 0 {
		return
	}
	set, session := s.job.Space.Goals[r.goal].Rules, s.sessions[r.goal]
	if slices.ContainsFunc(s.changes, func(c model.Choice) bool { return !set.Free(c.Factor) }) {
		var repaired bool
		before := session.Work()
		s.changes, repaired = session.RepairNearby(r.cells, s.tuple, r.locked, s.changes)
		if s.work += (session.Work() - before) / 2; !repaired {
			return
		}
	}
	// All changes but the last are made, since each affects what the next gains.
	before, last := s.score, s.changes[len(s.changes)-1]
	s.undo = s.undo[:0]
	for _, c := range s.changes[:len(s.changes)-1] {
		s.undo = append(s.undo, model.Choice{Factor: c.Factor, Value: r.cells[c.Factor]})
		s.change(r, c)
	}
	s.work += int64(len(s.uses[last.Factor]))
	if s.accepts(s.score+s.gain(r, last)-before, chance) {
		s.change(r, last)
		return
	}
	for _, c := range s.undo {
		s.change(r, c)
	}
}

func (s *search) change(r *row, c model.Choice) {
	s.work += 3 * int64(len(s.uses[c.Factor]))
	s.set(r, c)
}

// swap tries a spare row in place of one of another goal, which moves the balance between rows with a negative value and without.
func (s *search) swap(r *row, chance int64) {
	if r.locked != nil || len(s.spare) == 0 {
		return
	}
	other, before := s.spare[s.random.IntN(len(s.spare))], s.score
	if other.goal == r.goal {
		return
	}
	s.work += 4 * int64(len(s.scopes))
	if s.remove(r); s.accepts(s.score+s.worthAt(other, 0)-before, chance) {
		*r, *other = *other, *r
	}
	s.add(r)
}

func (s *search) accepts(gain, chance int64) bool {
	if gain > 0 || chance == onlyGains {
		return gain > 0
	}
	odds := int64(whole)
	for ; gain < 0 && odds > 0; gain += s.unit {
		odds = odds * chance / whole
	}
	return odds == whole || odds > 0 && s.random.Int64N(whole) < odds
}
