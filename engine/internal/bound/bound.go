package bound

import (
	"context"
	"math"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// Kind names an argument.
type Kind string

const (
	// Scope counts the required tuples of Factors, of which a row holds one.
	Scope Kind = "scope"
	// TwoValues is the Kleitman-Spencer and Katona theorem, applied to Factors.
	TwoValues Kind = "two-values"
	// Independence counts the values of Factors whose rows are linearly independent (see pairRows).
	Independence Kind = "independence"
	// LatinSquares is Tarry's theorem that no two Latin squares of order 6 are orthogonal, applied to Factors.
	LatinSquares Kind = "latin-squares"
	// Split adds up Parts, each about the rows that hold its own tuple of Factors.
	Split Kind = "split"
	// Clique lists Tuples, no two of which fit in one valid row.
	Clique Kind = "clique"
	// Score gives the tuple of each of its Parts some Points, of which a valid row scores at most its own.
	Score Kind = "score"
	// Limit adds up the rows that the value of each of its Parts needs, of which a valid row holds at most Points.
	// A part of this kind is in so many Values of tuples with the others, of which a row holds at most its own Points.
	Limit Kind = "limit"
	// Exhaustive rests on a search of every suite with one row fewer.
	Exhaustive Kind = "exhaustive"
	// Kept adds the kept rows to its one part, which is about what they miss.
	Kept Kind = "kept"
	// Negatives adds two parts: rows without a negative value, and rows with one.
	Negatives Kind = "negatives"
)

// Bound is a number of rows that every complete suite needs, with the reason.
type Bound struct {
	Rows int
	Kind Kind
	// Given narrows the claim to the rows that hold it.
	Given   model.Tuple
	Factors []model.FactorID
	// Values is how many values of each of Factors a theorem about pairs uses.
	Values int
	Points int
	Tuples []model.Tuple
	Parts  []Bound
	// Goals shares Rows out among the space's goals, kept rows included. Parts have none.
	Goals []int
}

// or picks the higher bound, and among equals the first, whose reason is simpler.
func (b Bound) or(other Bound) Bound {
	if other.Rows > b.Rows {
		return other
	}
	return b
}

// Cheap is the best bound that counting gives, for a suite that holds the kept
// rows. These may have blank cells; those that no valid row extends are left out.
func Cheap(space *coverage.Space, kept []model.Row) Bound {
	return overGoals(context.Background(), space, kept, nil, func(t task) Bound { return t.count() })
}

// Strong also searches, for an amount of work that depends on the space alone. Once cancelled, it returns what it
// has proved. best is nil or a complete suite: the search ends sooner if it meets that, but gives the same result.
func Strong(ctx context.Context, space *coverage.Space, kept, best []model.Row) Bound {
	limits := limitsOf(space.Model())
	return overGoals(ctx, space, kept, best, func(t task) Bound { return t.search(ctx, limits) })
}

// search tries each argument, simplest first, until one is enough.
func (t task) search(ctx context.Context, limits []limit) Bound {
	bound := t.count()
	var clique Bound
	wanted := func() bool { return bound.Rows < t.enough && ctx.Err() == nil }
	if wanted() && (t.Count < t.Index.Len() || !t.Rules.Unconstrained()) {
		values := t.valueShares(ctx)
		for _, l := range limits[:min(len(limits), mostLimits)] {
			bound = bound.or(t.limited(l, values))
		}
		if wanted() {
			clique = t.clique(ctx, values)
			bound = bound.or(clique)
		}
		if wanted() {
			bound = bound.or(t.score(ctx, values))
		}
	}
	if wanted() {
		bound = bound.or(t.exhaustColumns(ctx, bound))
	}
	if wanted() {
		bound = bound.or(t.exhaust(ctx, bound, clique.Tuples))
	}
	return bound
}

// task is a set of tuples to be covered by rows that one set of rules allows.
type task struct {
	coverage.Goal
	// enough is the size of a suite that covers the task. It only saves work: no bound can pass it.
	enough int
	// whole is the goal before any kept rows were taken from it.
	whole *coverage.Goal
}

func newTask(goal *coverage.Goal) task { return task{Goal: *goal, enough: math.MaxInt32, whole: goal} }

// overGoals adds up the goals, since no row serves two.
func overGoals(ctx context.Context, space *coverage.Space, kept, best []model.Row, prove func(task) Bound) Bound {
	// Sorting must not be cut short, or a valid kept row would count as rejected.
	keptBy, bestBy := sortRows(context.WithoutCancel(ctx), space, kept), [][]model.Row{best}
	if len(space.Goals) > 1 {
		bestBy = sortRows(ctx, space, best)
	}
	total, goals := Bound{Kind: Negatives}, make([]int, len(space.Goals))
	for g, goal := range space.Goals {
		whole := newTask(goal)
		if best != nil && ctx.Err() == nil {
			whole.enough = len(bestBy[g])
		}
		bound := prove(whole)
		if count := len(keptBy[g]); count > 0 {
			rest := prove(whole.without(keptBy[g]))
			bound = bound.or(Bound{Rows: count + rest.Rows, Kind: Kept, Parts: []Bound{rest}})
		}
		goals[g] = bound.Rows
		if bound.Rows > 0 {
			total.Rows += bound.Rows
			total.Parts = append(total.Parts, bound)
		}
	}
	switch len(total.Parts) {
	case 0:
		total.Kind = Scope
	case 1:
		total = total.Parts[0]
	}
	total.Goals = goals
	return total
}

func sortRows(ctx context.Context, space *coverage.Space, rows []model.Row) [][]model.Row {
	byGoal := make([][]model.Row, len(space.Goals))
	if len(rows) == 0 {
		return byGoal
	}
	sorter := space.NewSorter(ctx)
	for _, row := range rows {
		// A partial row might end up serving either goal, so neither can count on it.
		if goal, inner, ok := sorter.Import(row); ok && (len(byGoal) == 1 || inner.Complete()) {
			byGoal[goal] = append(byGoal[goal], inner)
		}
	}
	return byGoal
}

// without leaves out each tuple that a kept row holds, or could once its blanks are filled.
func (t task) without(kept []model.Row) task {
	t.Required = slices.Clone(t.Required)
	t.enough -= len(kept)
	sizes := t.Index.Sizes()
	var strike func(row model.Row, factors []model.FactorID, offset, code int)
	strike = func(row model.Row, factors []model.FactorID, offset, code int) {
		if len(factors) == 0 {
			t.Required.Clear(offset + code)
			return
		}
		f := factors[0]
		from, to := int(row[f]), int(row[f])+1
		if row[f] == model.Any {
			from, to = 0, sizes[f]
		}
		for v := from; v < to; v++ {
			strike(row, factors[1:], offset, code*sizes[f]+v)
		}
	}
	for s := range coverage.ScopeID(t.Index.Scopes()) {
		factors, offset := t.Index.Scope(s), int(t.Index.Offset(s))
		for _, row := range kept {
			strike(row, factors, offset, 0)
		}
	}
	t.Count = t.Required.Count()
	return t
}

func (t task) requires(tuple model.Tuple) bool {
	id, ok := t.Index.ID(tuple)
	return ok && t.Required.Has(int(id))
}

// tuplesOf lists the required tuples of a scope.
func (t task) tuplesOf(s coverage.ScopeID) []model.Tuple {
	var tuples []model.Tuple
	for id := t.Index.Offset(s); id < t.Index.Offset(s+1); id++ {
		if t.Required.Has(int(id)) {
			tuples = append(tuples, t.Index.Tuple(id, nil))
		}
	}
	return tuples
}
