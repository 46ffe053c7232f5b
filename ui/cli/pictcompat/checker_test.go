package pictcompat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-air/gini"
	"github.com/go-air/gini/logic"
	"github.com/go-air/gini/z"

	"pairlab/model"
)

// checker judges a printed suite by what PICT promises. It shares no code with the engine.
type checker struct {
	m      *model.Model
	solver *gini.Gini
	is     [][]z.Lit
	clean  z.Lit
}

func newChecker(m *model.Model) *checker {
	c, circuit := &checker{m: m, solver: gini.New()}, logic.NewC()
	var facts []z.Lit
	atMostOne := func(lits []z.Lit) (some z.Lit) {
		some = circuit.F
		for _, lit := range lits {
			facts = append(facts, circuit.And(some, lit).Not())
			some = circuit.Or(some, lit)
		}
		return some
	}
	var negatives []z.Lit
	for f, factor := range m.Factors {
		c.is = append(c.is, nil)
		for _, value := range factor.Values {
			lit := circuit.Lit()
			if c.is[f] = append(c.is[f], lit); value.Negative && !factor.Result {
				negatives = append(negatives, lit)
			}
		}
		some := atMostOne(c.is[f])
		facts = append(facts, some)
	}
	c.clean = atMostOne(negatives).Not()
	for _, rule := range m.Rules {
		if rule.Active() {
			facts = append(facts, c.encode(circuit, rule.Expr))
		}
	}
	circuit.ToCnf(c.solver)
	for _, fact := range append(facts, circuit.T) {
		c.solver.Add(fact)
		c.solver.Add(z.LitNull)
	}
	return c
}

func (c *checker) encode(circuit *logic.C, e model.Expr) z.Lit {
	var lits []z.Lit
	switch e := e.(type) {
	case model.In:
		for _, v := range e.Values {
			lits = append(lits, c.is[e.Factor][v])
		}
	case model.Not:
		return c.encode(circuit, e.Operand).Not()
	case model.Or:
		for _, operand := range e {
			lits = append(lits, c.encode(circuit, operand))
		}
	case model.And:
		for _, operand := range e {
			lits = append(lits, c.encode(circuit, operand))
		}
		return circuit.Ands(lits...)
	default:
		return c.tabulate(circuit, e, model.Mentions(e), model.BlankRow(len(c.m.Factors)))
	}
	return circuit.Ors(lits...)
}

// tabulate encodes arithmetic by trying each combination of its factors.
func (c *checker) tabulate(circuit *logic.C, e model.Expr, factors []model.FactorID, row model.Row) z.Lit {
	if len(factors) == 0 {
		if e.Holds(row) {
			return circuit.T
		}
		return circuit.F
	}
	some := circuit.F
	for v, is := range c.is[factors[0]] {
		row[factors[0]] = model.ValueID(v)
		some = circuit.Or(some, circuit.And(is, c.tabulate(circuit, e, factors[1:], row)))
	}
	return some
}

func (c *checker) possible(t model.Tuple, more ...z.Lit) bool {
	for _, choice := range t {
		more = append(more, c.is[choice.Factor][choice.Value])
	}
	c.solver.Assume(more...)
	return c.solver.Solve() == 1
}

func (c *checker) negatives(t model.Tuple) (count int) {
	for _, choice := range t {
		if factor := c.m.Factors[choice.Factor]; !factor.Result && factor.Values[choice.Value].Negative {
			count++
		}
	}
	return count
}

// canonical is the first value that prints as the given one does, for a model may repeat a value.
func (c *checker) canonical(f int, v model.ValueID) model.ValueID {
	return c.read(f, c.m.Label(model.FactorID(f), v))
}

func (c *checker) read(f int, cell string) model.ValueID {
	for v, value := range c.m.Factors[f].Values {
		if c.m.Label(model.FactorID(f), model.ValueID(v)) == cell {
			return model.ValueID(v)
		}
		mark := strings.TrimSuffix(c.m.Label(model.FactorID(f), model.ValueID(v)), value.Name)
		if alias, marked := strings.CutPrefix(cell, mark); marked && slices.Contains(value.Aliases, alias) {
			return c.canonical(f, model.ValueID(v))
		}
	}
	if cell == "?" && c.m.Factors[f].Result {
		return model.Any
	}
	return model.Unknown
}

// check finds an invalid row, a clean row among the negative ones, or a missing tuple.
func (c *checker) check(printed [][]string, order model.Strength) error {
	var rows []model.Row
	cleanRows := 0
	for i, cells := range printed {
		row := make(model.Row, len(cells))
		for f, cell := range cells {
			row[f] = c.read(f, cell)
		}
		if len(row) != len(c.m.Factors) || slices.Contains(row, model.Unknown) || !c.possible(row.Tuple()) {
			return fmt.Errorf("row %d is invalid: %q", i+1, cells)
		}
		if rows = append(rows, row); c.negatives(row.Tuple()) == 0 {
			if cleanRows++; cleanRows != len(rows) {
				return fmt.Errorf("clean row %d follows a negative one", i+1)
			}
		}
	}
	for _, scope := range c.scopes(order) {
		if err := c.checkScope(scope, rows, cleanRows); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkScope(scope []int, rows []model.Row, cleanRows int) error {
	size := 1
	for _, f := range scope {
		size *= len(c.m.Factors[f].Values)
	}
	// firstRow counts from 1, so that 0 is a tuple that no row holds.
	firstRow := make([]int, size)
	for i, row := range slices.Backward(rows) {
		index := 0
		for _, f := range slices.Backward(scope) {
			index = index*len(c.m.Factors[f].Values) + int(row[f])
		}
		firstRow[index] = i + 1
	}
	for index, first := range firstRow {
		if first > 0 && first <= cleanRows {
			continue
		}
		var t model.Tuple
		repeated := false
		for _, f := range scope {
			v := model.ValueID(index % len(c.m.Factors[f].Values))
			index /= len(c.m.Factors[f].Values)
			t, repeated = append(t, model.Choice{Factor: model.FactorID(f), Value: v}), repeated || c.canonical(f, v) != v
		}
		if !repeated && (first == 0 && c.possible(t) || c.negatives(t) == 0 && c.possible(t, c.clean)) {
			return fmt.Errorf("%s is missing", c.m.Describe(t))
		}
	}
	return nil
}

// scopes lists the sets of factors whose tuples a user can rely on.
func (c *checker) scopes(order model.Strength) (scopes [][]int) {
	var units [][]int
	for _, group := range c.m.Groups {
		var unit []int
		for _, f := range group.Factors {
			if !c.m.Factors[f].Result {
				unit = append(unit, int(f))
			}
		}
		units = append(units, unit)
	}
	grouped := slices.Concat(units...)
	for f, factor := range c.m.Factors {
		if !factor.Result && !slices.Contains(grouped, f) {
			units = append(units, []int{f})
		}
	}
	t := int(order)
	switch order {
	case model.DefaultStrength:
		t = min(2, len(units))
	case model.Exhaustive:
		t = len(units)
	}
	if len(c.m.Groups) == 0 {
		return c.scopesByOrder(slices.Concat(units...), t)
	}
	for i, group := range c.m.Groups {
		n := int(group.Strength)
		if n == 0 {
			n = t
		}
		scopes = append(scopes, picks(singly(units[i]), min(n, len(units[i])))...)
	}
	return append(scopes, picks(units, t)...)
}

func (c *checker) scopesByOrder(inputs []int, t int) (scopes [][]int) {
	orderOf := func(f int) int {
		if own := int(c.m.Factors[f].Order); own > 0 {
			return own
		}
		return t
	}
	for k := 1; k <= len(inputs); k++ {
		exactly := func(f int) bool { return orderOf(f) == k }
		if !slices.ContainsFunc(inputs, exactly) {
			continue
		}
		for _, scope := range picks(singly(slices.DeleteFunc(slices.Clone(inputs), func(f int) bool { return orderOf(f) < k })),
			k) {
			if slices.ContainsFunc(scope, exactly) {
				scopes = append(scopes, scope)
			}
		}
	}
	return scopes
}

func singly(factors []int) [][]int { return slices.Collect(slices.Chunk(factors, 1)) }

// picks lists each way to take one factor from each of n different units.
func picks(units [][]int, n int) (scopes [][]int) {
	if n == 0 {
		return [][]int{nil}
	}
	for i := 0; i+n <= len(units); i++ {
		for _, rest := range picks(units[i+1:], n-1) {
			for _, f := range units[i] {
				if !slices.Contains(rest, f) {
					scopes = append(scopes, append([]int{f}, rest...))
				}
			}
		}
	}
	return scopes
}
