package pict

import (
	"slices"

	"pairlab/model"
	"pairlab/model/expr"
)

// valueChange is an edit that renames, deletes or appends one value.
type valueChange struct {
	// splices change only factor lines, and next is the source that they give.
	splices []splice
	next    *Source
	// changed is the item concerned: in next if it is appended, else in the old source.
	changed           origin
	deleted, appended bool
}

// follower rewrites rules so that they judge the values that remain just as before.
// That takes more than replacing names: a rename can change what LIKE or < matches,
// and one word among numbers turns all the rest into text.
type follower struct {
	valueChange
	old *Source
	// successors gives, for each factor concerned, the new position of each old value, or model.Unknown.
	successors map[model.FactorID][]model.ValueID
}

// follow makes a change together with all that the rules need.
func (s *Source) follow(change valueChange) *Source {
	w := follower{valueChange: change, old: s, successors: map[model.FactorID][]model.ValueID{}}
	var rules []model.RuleID
	for id := range s.factors {
		if f := model.FactorID(id); s.uses(f, change.changed) || change.appended && f == change.changed.factor {
			w.successors[f] = w.positions(f)
			rules = append(rules, s.RulesOfFactor(f)...)
		}
	}
	slices.Sort(rules)
	splices := slices.Clone(change.splices)
	var stranded []model.RuleID
	for _, rule := range slices.Compact(rules) {
		if more, ok := w.rule(rule); ok {
			splices = append(splices, more...)
		} else {
			stranded = append(stranded, rule)
		}
	}
	if splices = append(splices, s.switchingOff(stranded)...); len(splices) == len(change.splices) {
		return change.next
	}
	return s.apply(splices...)
}

func (w *follower) positions(f model.FactorID) []model.ValueID {
	var positions []model.ValueID
	next := model.ValueID(0)
	for _, o := range w.old.factors[f].origins {
		if w.deleted && o == w.changed {
			positions = append(positions, model.Unknown)
			continue
		}
		positions = append(positions, next)
		next++
	}
	return positions
}

// rule gives the splices that keep a rule's meaning, or false if it cannot do without a deleted value.
func (w *follower) rule(rule model.RuleID) (splices []splice, ok bool) {
	ok = true
	w.old.trees[rule].Walk(func(n *expr.Node) bool {
		if !n.IsTerm() || n.IsAddition() {
			return true
		}
		if f, listing := w.old.listingOf(n); listing && w.successors[f] != nil {
			more, kept := w.listing(f, n.Args[1:])
			splices, ok = append(splices, more...), ok && kept
		} else if !listing && n.Kind != expr.SignNode {
			splices = append(splices, w.implicit(n)...)
		}
		return false
	})
	return splices, ok
}

// listing respells the literals of =, <> or IN, and drops those of a deleted value.
func (w *follower) listing(f model.FactorID, literals []*expr.Node) (splices []splice, ok bool) {
	entries, gone := make([]stretch, len(literals)), make([]bool, len(literals))
	for i, literal := range literals {
		entries[i] = stretch{literal.Start, literal.End}
		named := w.old.scope.Named(f, literal)
		now := w.carried(f, named)
		switch {
		case named == nil:
		case now == nil:
			gone[i] = true
		case !w.stillNames(f, literal, now):
			splices = append(splices, splice{entries[i], w.next.scope.Literal(f, now[0])})
		}
	}
	if !slices.Contains(gone, false) {
		return nil, false
	}
	return append(splices, removals(entries, func(i int) bool { return gone[i] })...), true
}

// stillNames reports whether a literal can stay as it is written. One that
// spelt a value's name follows it even into another letter case.
func (w *follower) stillNames(f model.FactorID, literal *expr.Node, values []model.ValueID) bool {
	renamed := !w.deleted && !w.appended && w.next.factors[f].origins[values[0]] == w.changed &&
		w.old.Model.Factors[f].Values[values[0]].Name != w.next.Model.Factors[f].Values[values[0]].Name
	quoted := w.next.scope.Literal(f, values[0])[0] == '"'
	return !renamed && quoted == (literal.Kind == expr.StringNode) && slices.Equal(w.next.scope.Named(f, literal), values)
}

// implicit spells out a term that picks values without naming them, if it would now pick others.
func (w *follower) implicit(term *expr.Node) []splice {
	before, _ := (&expr.Resolver{Scope: w.old.scope, Silent: true}).Resolve(term)
	if before == nil {
		return nil
	}
	wanted := w.next.scope.Print(withValues(before, w.carried))
	after, _ := (&expr.Resolver{Scope: w.next.scope, Silent: true}).Resolve(term)
	if after != nil && w.next.scope.Print(withValues(after, w.inherited)) == wanted {
		return nil
	}
	return []splice{{stretch{term.Start, term.End}, wanted}}
}

// carried gives the new positions of those old values that remain.
func (w *follower) carried(f model.FactorID, values []model.ValueID) []model.ValueID {
	if w.successors[f] == nil {
		return values
	}
	var now []model.ValueID
	for _, v := range values {
		if next := w.successors[f][v]; next != model.Unknown {
			now = append(now, next)
		}
	}
	return now
}

// inherited leaves out an appended value.
func (w *follower) inherited(f model.FactorID, values []model.ValueID) []model.ValueID {
	return slices.DeleteFunc(slices.Clone(values), func(v model.ValueID) bool {
		return w.appended && w.next.factors[f].origins[v] == w.changed
	})
}

// withValues maps each set of values in a term's meaning, and drops the cases that are left with none.
func withValues(e model.Expr, change func(model.FactorID, []model.ValueID) []model.ValueID) model.Expr {
	switch e := e.(type) {
	case model.In:
		return model.In{Factor: e.Factor, Values: change(e.Factor, e.Values)}
	case model.Not:
		return model.Not{Operand: withValues(e.Operand, change)}
	case model.And:
		// As a choice among cases, the term holds for no value that is added later.
		cases := make(model.Or, len(e))
		for i, c := range e {
			implication := c.(model.Or)
			cases[i] = model.And{implication[0].(model.Not).Operand, implication[1]}
		}
		return withValues(cases, change)
	case model.Or:
		var cases model.Or
		for _, c := range e {
			pair := c.(model.And)
			left, right := withValues(pair[0], change).(model.In), withValues(pair[1], change).(model.In)
			if len(left.Values) > 0 && len(right.Values) > 0 {
				cases = append(cases, model.And{left, right})
			}
		}
		return cases
	}
	return e
}
