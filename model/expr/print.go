package expr

import (
	"strings"

	"pairlab/model"
)

// Print writes a condition in plain PICT. It must hold no model.Compare: see Plain.
// The result can stand wherever a term can, as it is in parentheses if it has parts.
func (s *Scope) Print(e model.Expr) string {
	switch e := e.(type) {
	case model.In:
		return s.printIn(e, " = ", " IN ")
	case model.Not:
		if in, ok := e.Operand.(model.In); ok && len(in.Values) > 0 {
			return s.printIn(in, " <> ", " NOT IN ")
		}
		return "NOT " + s.Print(e.Operand)
	case model.And:
		if len(e) == 0 {
			return "NOT " + s.never(0)
		}
		return s.printAll(e, " AND ")
	case model.Or:
		if len(e) > 0 {
			return s.printAll(e, " OR ")
		}
	}
	return s.never(0)
}

// PrintRule writes a condition without model.Compare as a whole rule.
func (s *Scope) PrintRule(e model.Expr) string {
	choices, ok := e.(model.Or)
	if !ok || len(choices) < 2 {
		return AsRule(s.Print(e))
	}
	last := len(choices) - 1
	premises := make([]string, last)
	for i, choice := range choices[:last] {
		premises[i] = s.Print(negation(choice))
	}
	return "IF " + strings.Join(premises, " AND ") + " THEN " + s.Print(choices[last]) + ";"
}

// AsRule makes a rule of a condition's text.
func AsRule(condition string) string {
	// PICT takes a first rule that opens with NOT for a factor.
	if strings.HasPrefix(condition, "NOT") {
		return "(" + condition + ");"
	}
	return condition + ";"
}

func negation(e model.Expr) model.Expr {
	if not, ok := e.(model.Not); ok {
		return not.Operand
	}
	return model.Not{Operand: e}
}

// never writes a condition on a factor that no row meets, for PICT has no word for false.
func (s *Scope) never(f model.FactorID) string {
	first := model.In{Factor: f, Values: []model.ValueID{0}}
	return s.Print(model.And{first, model.Not{Operand: first}})
}

func (s *Scope) printIn(in model.In, one, many string) string {
	name := Bracket(s.model.Factors[in.Factor].Name)
	literals := make([]string, len(in.Values))
	for i, v := range in.Values {
		literals[i] = s.Literal(in.Factor, v)
	}
	switch len(literals) {
	case 0:
		return s.never(in.Factor)
	case 1:
		return name + one + literals[0]
	}
	return name + many + "{" + strings.Join(literals, ", ") + "}"
}

func (s *Scope) printAll(operands []model.Expr, joint string) string {
	if len(operands) == 1 {
		return s.Print(operands[0])
	}
	parts := make([]string, len(operands))
	for i, operand := range operands {
		parts[i] = s.Print(operand)
	}
	return "(" + strings.Join(parts, joint) + ")"
}
