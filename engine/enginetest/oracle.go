package enginetest

import (
	"fmt"
	"slices"

	"pairlab/model"
)

// AllRows lists every row of a model, valid or not, in lexicographic order.
func AllRows(m *model.Model) []model.Row {
	return completions(m, model.BlankRow(len(m.Factors)))
}

func completions(m *model.Model, row model.Row) []model.Row {
	f := slices.Index(row, model.Any)
	if f < 0 {
		return []model.Row{row}
	}
	var rows []model.Row
	for v := range m.Factors[f].Values {
		next := slices.Clone(row)
		next[f] = model.ValueID(v)
		rows = append(rows, completions(m, next)...)
	}
	return rows
}

// ValidRows lists every valid row in lexicographic order.
func ValidRows(m *model.Model) []model.Row {
	return validCompletions(m, model.BlankRow(len(m.Factors)))
}

func validCompletions(m *model.Model, row model.Row) []model.Row {
	return slices.DeleteFunc(completions(m, row), func(row model.Row) bool { return !Valid(m, row) })
}

// Valid reports whether a complete row obeys each active rule and has at most one negative input.
func Valid(m *model.Model, row model.Row) bool {
	return Negatives(m, row) <= 1 &&
		!slices.ContainsFunc(m.Rules, func(r model.Rule) bool { return r.Active() && !r.Expr.Holds(row) })
}

// Negatives counts a row's negative inputs.
func Negatives(m *model.Model, row model.Row) int {
	count := 0
	for f, v := range row {
		if v >= 0 && !m.Factors[f].Result && m.Factors[f].Values[v].Negative {
			count++
		}
	}
	return count
}

// Shown returns a row whose inputs are filled as a suite shows it: a result
// has a value only where the inputs force it. It is nil if the inputs allow none.
func Shown(m *model.Model, row model.Row) model.Row {
	inputs := slices.Clone(row)
	for f := range inputs {
		if m.Factors[f].Result {
			inputs[f] = model.Any
		}
	}
	var shown model.Row
	for _, whole := range validCompletions(m, inputs) {
		if shown == nil {
			shown = slices.Clone(whole)
		}
		for f, v := range whole {
			if shown[f] != v {
				shown[f] = model.Any
			}
		}
	}
	return shown
}

// holding notes which tuples some rows hold, and whether a row without a negative does.
type holding map[string]bool

func hold(m *model.Model, scopes [][]model.FactorID, rows []model.Row) holding {
	held := holding{}
	for _, row := range rows {
		for _, scope := range scopes {
			key := keyOf(project(row, scope))
			held[key] = held[key] || Negatives(m, row) == 0
		}
	}
	return held
}

func project(row model.Row, scope []model.FactorID) model.Tuple {
	t := make(model.Tuple, len(scope))
	for i, f := range scope {
		t[i] = model.Choice{Factor: f, Value: row[f]}
	}
	return t
}

func keyOf(t model.Tuple) string {
	key := make([]byte, 0, 3*len(t))
	for _, c := range t {
		key = append(key, byte(c.Factor), byte(c.Value), byte(c.Value>>8))
	}
	return string(key)
}

func holdAll(m *model.Model, scopes [][]model.FactorID) holding {
	rows := ValidRows(m)
	if slices.ContainsFunc(m.Factors, func(f model.Factor) bool { return f.Result }) {
		for i, row := range rows {
			rows[i] = Shown(m, row)
		}
	}
	return hold(m, scopes, rows)
}

func tuplesOf(m *model.Model, scopes [][]model.FactorID) []model.Tuple {
	var tuples []model.Tuple
	for _, scope := range scopes {
		open := make(model.Row, len(m.Factors))
		for _, f := range scope {
			open[f] = model.Any
		}
		for _, row := range completions(m, open) {
			if t := project(row, scope); !waived(m, scopes, t) {
				tuples = append(tuples, t)
			}
		}
	}
	return tuples
}

// waived reports whether Model.NegativesOnce takes a tuple out of those to cover.
func waived(m *model.Model, scopes [][]model.FactorID, t model.Tuple) bool {
	if negative := slices.ContainsFunc(t, m.IsNegativeInput); !m.NegativesOnce || negative || len(t) > 1 {
		return m.NegativesOnce && negative && len(t) > 1
	}
	return hasNegativeInput(m.Factors[t[0].Factor]) &&
		slices.ContainsFunc(scopes, func(scope []model.FactorID) bool { return len(scope) > 1 && slices.Contains(scope, t[0].Factor) })
}

func hasNegativeInput(f model.Factor) bool {
	return !f.Result && slices.ContainsFunc(f.Values, func(v model.Value) bool { return v.Negative })
}

// Required lists the tuples that a model asks for at a strength, split by
// whether some valid row holds them.
func Required(m *model.Model, t model.Strength) (reachable, impossible []model.Tuple) {
	scopes := Scopes(m, t)
	possible := holdAll(m, scopes)
	for _, tuple := range tuplesOf(m, scopes) {
		if _, ok := possible[keyOf(tuple)]; ok {
			reachable = append(reachable, tuple)
		} else {
			impossible = append(impossible, tuple)
		}
	}
	return reachable, impossible
}

// CheckSuite says what is wrong with a generated suite: a row that is invalid,
// has a blank input or shows the wrong result, or a reachable tuple that is
// missing. A tuple that a row without a negative can hold must be in such a row.
func CheckSuite(m *model.Model, t model.Strength, rows []model.Row) error {
	for i, row := range rows {
		if len(row) != len(m.Factors) || !slices.Equal(row, Shown(m, row)) {
			return fmt.Errorf("row %d, %v, is not a valid and complete row", i+1, row)
		}
		for f, v := range row {
			if v < 0 && !m.Factors[f].Result {
				return fmt.Errorf("row %d, %v, has a blank input", i+1, row)
			}
		}
	}
	scopes := Scopes(m, t)
	possible, held := holdAll(m, scopes), hold(m, scopes, rows)
	for _, tuple := range tuplesOf(m, scopes) {
		needsClean, reachable := possible[keyOf(tuple)]
		if clean, covered := held[keyOf(tuple)]; reachable && (!covered || needsClean && !clean) {
			return fmt.Errorf("%s is missing", m.Describe(tuple))
		}
	}
	return nil
}

// HasClash reports whether some inputs have a result under each rule, and none under all the rules.
// The rules that read only results count as part of each other rule.
func HasClash(m *model.Model) bool {
	inputs := model.BlankRow(len(m.Factors))
	for f, factor := range m.Factors {
		if factor.Result {
			inputs[f] = 0
		}
	}
	var general, particular []model.Expr
	for _, rule := range m.Rules {
		if rule.Active() && dependsOnInputs(m, rule.Expr) {
			particular = append(particular, rule.Expr)
		} else if rule.Active() {
			general = append(general, rule.Expr)
		}
	}
	return slices.ContainsFunc(completions(m, inputs), func(row model.Row) bool {
		for f := range row {
			if m.Factors[f].Result {
				row[f] = model.Any
			}
		}
		rows := completions(m, row)
		noResult := func(rules ...model.Expr) bool {
			return !slices.ContainsFunc(rows, model.And(slices.Concat(general, rules)).Holds)
		}
		return Negatives(m, row) <= 1 && noResult(particular...) &&
			!slices.ContainsFunc(particular, func(rule model.Expr) bool { return noResult(rule) }) && !noResult()
	})
}

func dependsOnInputs(m *model.Model, rule model.Expr) bool {
	return slices.ContainsFunc(AllRows(m), func(row model.Row) bool {
		other := slices.Clone(row)
		for f := range other {
			if !m.Factors[f].Result {
				other[f] = 0
			}
		}
		return rule.Holds(row) != rule.Holds(other)
	})
}
