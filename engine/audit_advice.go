package engine

import (
	"context"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// Redundant lists valid rows that can all be dropped together without losing a
// tuple, after which no other can. It prefers later rows, and spares those for
// which keep, if not nil, is true.
func (a *Audit) Redundant(ctx context.Context, keep func(row int) bool) ([]int, error) {
	remaining := make([]coverage.Bits, len(a.ofGoal))
	for g, rows := range a.ofGoal {
		remaining[g] = slices.Clone(rows)
	}
	var redundant []int
	for row := len(a.inner) - 1; row >= 0 && ctx.Err() == nil; row-- {
		if a.inner[row] == nil || a.OnlyHere[row] > 0 || keep != nil && keep(row) {
			continue
		}
		others := remaining[a.goalOf[row]]
		// Every earlier row still remains, so a row that adds nothing to them can go.
		if others.Clear(row); a.gains[row] == 0 || a.replaceable(ctx, row, others) {
			redundant = append(redundant, row)
		} else {
			others.Set(row)
		}
	}
	slices.Reverse(redundant)
	return redundant, ctx.Err()
}

// replaceable reports whether other rows hold each tuple that a row covers.
func (a *Audit) replaceable(ctx context.Context, row int, others coverage.Bits) bool {
	index := a.Problem.Space.Index
	var t model.Tuple
	for s := range coverage.ScopeID(index.Scopes()) {
		if s%pollWork == 0 && ctx.Err() != nil {
			return false
		}
		if a.countedIn(s, row) < 0 {
			continue
		}
		t = index.First(s, t)
		for i := range t {
			t[i].Value = a.inner[row][t[i].Factor]
		}
		if holder, _ := a.first(t, others); holder < 0 {
			return false
		}
	}
	return true
}

// RowFor weighs at most rowForCandidates missing tuples, from among the first
// rowForScanned, which keeps its answer within a few frames.
const (
	rowForCandidates = 1 << 13
	rowForScanned    = 1 << 16
)

// RowFor returns a valid row that holds a tuple and many missing ones, or false
// if the tuple is impossible. The tuple may be empty.
func (a *Audit) RowFor(ctx context.Context, t model.Tuple) (model.Row, bool) {
	var best model.Row
	mostGained := -1
	for _, goal := range a.Problem.Space.Goals {
		session := goal.Rules.NewSession(ctx)
		if session.Begin(); !session.Choose(t...) {
			continue
		}
		wanted := a.missingBeside(goal, session)
		if gained := steer(session, goal.Rules.Sizes(), wanted); gained > mostGained {
			best, mostGained = a.Problem.Space.Export(slices.Clone(session.Draft())), gained
		}
		if len(t) > 0 {
			// The first goal that can hold a tuple is the one whose rows cover it.
			break
		}
	}
	return best, best != nil && ctx.Err() == nil
}

// missingBeside lists missing tuples of a goal that may still fit in a draft.
func (a *Audit) missingBeside(goal *coverage.Goal, draft *rules.Session) []model.Tuple {
	var wanted []model.Tuple
	var t model.Tuple
	scanned := 0
	for id := range a.missing.All() {
		if !goal.Required.Has(id) {
			continue
		}
		if t = goal.Index.Tuple(coverage.TupleID(id), t); fitsDraft(draft, t) {
			wanted = append(wanted, slices.Clone(t))
		}
		if scanned++; scanned == rowForScanned || len(wanted) == rowForCandidates {
			break
		}
	}
	return wanted
}

func fitsDraft(draft *rules.Session, t model.Tuple) bool {
	return !slices.ContainsFunc(t, func(c model.Choice) bool { return !draft.Open(c.Factor, c.Value) })
}

// steer adds to a draft, again and again, the choice that brings the wanted
// tuples nearest. It returns how many of them the draft then holds.
func steer(draft *rules.Session, sizes []int, wanted []model.Tuple) int {
	worth := make([][]float64, len(sizes))
	for f, size := range sizes {
		worth[f] = make([]float64, size)
	}
	for draft.Err() == nil {
		best, found := worthiest(draft, worth, wanted)
		if !found {
			break
		}
		taken := draft.Choose(best)
		wanted = slices.DeleteFunc(wanted, func(t model.Tuple) bool {
			return !fitsDraft(draft, t) || !taken && slices.Contains(t, best)
		})
	}
	return len(wanted)
}

// worthiest credits each undecided choice of each tuple with the chance that
// the tuple would then come about by luck, and returns the best. worth is scratch.
func worthiest(draft *rules.Session, worth [][]float64, wanted []model.Tuple) (best model.Choice, found bool) {
	undecided := make([]bool, len(worth))
	for f := range worth {
		clear(worth[f])
		undecided[f] = draft.Fixed(model.FactorID(f)) == model.Any
	}
	most := 0.0
	for _, t := range wanted {
		chance := 1.0
		for _, c := range t {
			if undecided[c.Factor] {
				chance /= float64(len(worth[c.Factor]))
			}
		}
		for _, c := range t {
			if !undecided[c.Factor] {
				continue
			}
			sum := &worth[c.Factor][c.Value]
			// The conversion forbids a fused multiply-add, so that each machine rounds alike.
			if *sum += float64(chance * float64(len(worth[c.Factor]))); *sum > most {
				best, most = c, *sum
			}
		}
	}
	return best, most > 0
}
