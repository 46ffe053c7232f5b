package coverage

import (
	"context"
	"errors"
	"slices"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// Goal is a plain covering problem: each required tuple is to be held by a row
// that is valid under the rules, and each can be. A valid row may also hold
// tuples that are not required.
type Goal struct {
	Rules    *rules.Set
	Index    *Index
	Required Bits
	// Count is the number of required tuples.
	Count int
	// Negative says that each row of this goal holds one negative value.
	Negative bool
	// Pairs is the goal as a matrix. It is nil unless the goal is all pairs, of small factors under plain rules.
	Pairs *Pairs
}

// Space is all that a suite must cover. A complete suite is the rows of each goal.
//
// Negative values make two goals: rows without one cover all that they can, and
// rows with one cover the rest. In the goals and the index a result factor has
// one further value, for rows whose inputs leave the result open.
type Space struct {
	Index *Index
	Goals []*Goal
	// Counted is all tuples but those of an open result, or waived by Model.NegativesOnce. Some valid row holds
	// each of Required, and none holds any of Excluded.
	Counted, Required, Excluded Bits
	// Reachable and Impossible are the sizes of Required and Excluded.
	Reachable, Impossible int64

	model *model.Model
	rules *rules.Set
}

// New finds what a model requires at a strength, given its compiled rules. A
// request past MaxTuples or MaxScopes gets a *TooLargeError at once.
func New(ctx context.Context, m *model.Model, set *rules.Set, t model.Strength) (*Space, error) {
	t = Resolve(m, t)
	return newSpace(ctx, m, set, familiesOf(m, t), t)
}

// NewPlain is New for all tuples of t inputs, whatever orders and sub-models say.
func NewPlain(ctx context.Context, m *model.Model, set *rules.Set, t model.Strength) (*Space, error) {
	t = Resolve(m, t)
	return newSpace(ctx, m, set, []family{plainFamily(m, t)}, t)
}

func newSpace(ctx context.Context, m *model.Model, set *rules.Set, families []family, t model.Strength) (*Space, error) {
	goals, err := goalsOf(ctx, m, set)
	if err != nil {
		return nil, err
	}
	index, err := newIndex(ctx, goals[0].Rules.Sizes(), shown(m), families, t)
	if err != nil {
		return nil, err
	}
	s := &Space{Index: index, Goals: goals, Counted: countedTuples(m, index), model: m, rules: set}
	s.Excluded = slices.Clone(s.Counted)
	for _, goal := range goals {
		goal.Index, goal.Required = index, slices.Clone(s.Excluded)
		if err := keepReachable(ctx, goal); err != nil {
			return nil, err
		}
		goal.Count = goal.Required.Count()
		s.Excluded.Remove(goal.Required)
		s.Reachable += int64(goal.Count)
	}
	if s.Required = goals[0].Required; len(goals) > 1 {
		s.Required = slices.Clone(s.Counted)
		s.Required.Remove(s.Excluded)
	}
	s.Impossible = int64(s.Excluded.Count())
	return s, nil
}

// countedTuples returns all tuples but those that stand for an open result, and those that Model.NegativesOnce waives.
func countedTuples(m *model.Model, index *Index) Bits {
	tuples := FullBits(index.Len())
	for f := range m.Factors {
		if !m.Factors[f].IsOutcome() {
			continue
		}
		if id, ok := index.ID(model.Tuple{{Factor: model.FactorID(f), Value: model.ValueID(len(m.Factors[f].Values))}}); ok {
			tuples.Clear(int(id))
		}
	}
	if m.NegativesOnce {
		countNegativesOnce(m, index, tuples)
	}
	return tuples
}

// countNegativesOnce leaves a negative value only its own tuple, which the other values of its factor then do not need.
func countNegativesOnce(m *model.Model, index *Index, tuples Bits) {
	negative, combined := make([]bool, len(m.Factors)), make([]bool, len(m.Factors))
	for f, factor := range m.Factors {
		negative[f] = hasNegativeInput(factor)
	}
	var t model.Tuple
	// The widest scopes come first, so that a scope of one factor knows whether that is in another.
	for s := ScopeID(index.Scopes()) - 1; s >= 0; s-- {
		t = index.First(s, t)
		if !slices.ContainsFunc(t, func(c model.Choice) bool { return negative[c.Factor] }) {
			continue
		}
		for id, more := int(index.Offset(s)), true; more; id, more = id+1, index.Next(t) {
			if holds := slices.ContainsFunc(t, m.IsNegativeInput); holds && len(t) > 1 || !holds && len(t) == 1 && combined[t[0].Factor] {
				tuples.Clear(id)
			}
		}
		for _, c := range t {
			combined[c.Factor] = true
		}
	}
}

// goalsOf returns a model's goals with their rules, and no tuples yet.
func goalsOf(ctx context.Context, m *model.Model, set *rules.Set) ([]*Goal, error) {
	results := slices.ContainsFunc(m.Factors, model.Factor.IsOutcome)
	kinds := []rules.Negatives{rules.AtMostOneNegative}
	if slices.ContainsFunc(m.Factors, hasNegativeInput) {
		kinds = []rules.Negatives{rules.NoNegative, rules.OneNegative}
	} else if !results {
		return []*Goal{{Rules: set}}, nil
	}
	var goals []*Goal
	for _, kind := range kinds {
		narrowed, err := rules.CompileVariant(ctx, m, rules.Variant{Negatives: kind, ShownResults: results})
		if errors.Is(err, rules.ErrNoRow) {
			continue
		}
		if err != nil {
			return nil, err
		}
		goals = append(goals, &Goal{Rules: narrowed, Negative: kind == rules.OneNegative})
	}
	return goals, nil
}

func hasNegativeInput(f model.Factor) bool {
	return !f.Result && slices.ContainsFunc(f.Values, func(v model.Value) bool { return v.Negative })
}

// Export turns a goal's row into a suite's, in place: an open result or a helper becomes Any.
func (s *Space) Export(row model.Row) model.Row {
	for f, v := range row {
		if factor := &s.model.Factors[f]; int(v) == len(factor.Values) || factor.Helper {
			row[f] = model.Any
		}
	}
	return row
}

// Sorter assigns a suite's rows to goals, for one goroutine.
type Sorter struct {
	model *model.Model
	plain *rules.Session
	goals []*rules.Session
	// direct says that the only goal has the model's own rules.
	direct bool
}

// NewSorter returns a sorter that works until the context is done.
func (s *Space) NewSorter(ctx context.Context) *Sorter {
	sorter := &Sorter{model: s.model, plain: s.rules.NewSession(ctx), direct: s.Goals[0].Rules == s.rules}
	for _, goal := range s.Goals {
		sorter.goals = append(sorter.goals, goal.Rules.NewSession(ctx))
	}
	return sorter
}

// Import returns the first goal in which a row, which may be partial, can be
// completed, and a copy in that goal's terms. It reports false for an invalid row.
func (s *Sorter) Import(row model.Row) (goal int, inner model.Row, ok bool) {
	if slices.Contains(row, model.Unknown) || !s.plain.Completable(row) {
		return 0, nil, false
	}
	inner = slices.Clone(row)
	if s.direct {
		return 0, inner, true
	}
	fits := func(session *rules.Session) bool { return session.Completable(inner) }
	goal = slices.IndexFunc(s.goals, fits)
	if goal < 0 {
		// The row states a result that its inputs allow but do not force.
		for f := range inner {
			if s.model.Factors[f].Result {
				inner[f] = model.Any
			}
		}
		goal = slices.IndexFunc(s.goals, fits)
		if goal < 0 {
			return 0, nil, false
		}
	}
	if !s.hasBlankInput(inner) {
		s.goals[goal].Complete(inner, nil)
	}
	return goal, inner, true
}

func (s *Sorter) hasBlankInput(row model.Row) bool {
	for f, v := range row {
		if v < 0 && !s.model.Factors[f].Result {
			return true
		}
	}
	return false
}
