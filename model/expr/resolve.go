package expr

import (
	"fmt"
	"strings"

	"pairlab/model"
)

// suggestionBudget is how many names one Resolver compares in search of the
// nearest, so that a file with thousands of faults is still read at once.
const suggestionBudget = 100_000

// mostListed is how many values a message offers to choose from.
const mostListed = 6

// Resolver lowers syntax trees to conditions on the rows of a model.
type Resolver struct {
	Scope *Scope
	// Lenient makes warnings of unknown names, as PICT does: a term with an
	// unknown value is false, and a rule with an unknown factor is dropped.
	Lenient bool
	// Silent saves the search for suggestions, where no one will read them.
	Silent bool

	faults   model.Diagnostics
	dropped  bool
	compared int
}

// Resolve gives a condition's meaning, or nil if it has none, and all that is wrong in it.
func (r *Resolver) Resolve(n *Node) (model.Expr, model.Diagnostics) {
	r.faults, r.dropped = nil, false
	e := r.condition(n)
	if r.dropped {
		return nil, r.faults
	}
	return e, r.faults
}

func (r *Resolver) condition(n *Node) model.Expr {
	switch n.Kind {
	case NotNode:
		return model.Not{Operand: r.condition(n.Args[0])}
	case AndNode:
		return model.And(r.conditions(n.Args))
	case OrNode:
		return model.Or(r.conditions(n.Args))
	case IfNode:
		parts := r.conditions(n.Args)
		then := model.Or{model.Not{Operand: parts[0]}, parts[1]}
		if len(parts) == 2 {
			return then
		}
		return model.And{then, model.Or{parts[0], parts[2]}}
	case SignNode:
		return r.sign(n)
	}
	e := r.term(n)
	if n.Text == negated {
		return model.Not{Operand: e}
	}
	return e
}

func (r *Resolver) conditions(nodes []*Node) []model.Expr {
	exprs := make([]model.Expr, len(nodes))
	for i, n := range nodes {
		exprs[i] = r.condition(n)
	}
	return exprs
}

func (r *Resolver) sign(n *Node) model.Expr {
	var negative model.Or
	add := func(f model.FactorID) {
		in := model.In{Factor: f}
		for id, value := range r.Scope.model.Factors[f].Values {
			if value.Negative {
				in.Values = append(in.Values, model.ValueID(id))
			}
		}
		if in.Values != nil {
			negative = append(negative, in)
		}
	}
	if len(n.Args) == 0 {
		for f, factor := range r.Scope.model.Factors {
			if !factor.Result {
				add(model.FactorID(f))
			}
		}
	} else if d := r.lookUp(n.Args[0], func(name string) string { return name }); d != nil {
		add(d.id)
	}
	if n.Text == isPositive {
		return model.Not{Operand: negative}
	}
	return negative
}

func (r *Resolver) factor(n *Node) *domain { return r.lookUp(n, Bracket) }

// lookUp finds the factor that a node names; spell writes a suggestion in the node's style.
func (r *Resolver) lookUp(n *Node, spell func(string) string) *domain {
	if id, ok := r.Scope.Factor(n.Text); ok {
		return r.Scope.domain(id)
	}
	r.dropped = true
	fault := model.Diagnostic{
		Code:    CodeUnknownFactor,
		Problem: "no factor is named " + spell(excerpt(n.Text)),
		Remedy:  "add it, or correct the name",
	}
	if r.Lenient {
		fault.Problem += ", so the whole rule is ignored"
	}
	if m := r.Scope.model; r.afford(len(m.Factors)) {
		if nearest, near := model.Nearest(n.Text, m.FactorNames()); near {
			fault.Fix = spell(nearest)
			fault.Remedy = "did you mean " + excerpt(fault.Fix) + "?"
		}
	}
	r.excuse(n, fault)
	return nil
}

func (r *Resolver) unknownValue(d *domain, literal *Node) {
	spelt := excerpt(literal.Text)
	if literal.Kind == StringNode {
		spelt = Quote(spelt)
	}
	fault := model.Diagnostic{
		Code:    CodeUnknownValue,
		Problem: fmt.Sprintf("%s has no value %s", excerpt(d.factor.Name), spelt),
		Remedy:  "add it, or correct the name",
	}
	if r.afford(len(d.values)) {
		if nearest, near := model.Nearest(literal.Text, d.factor.ValueNames()); near {
			fault.Fix = r.Scope.Literal(d.id, d.named[r.Scope.model.Key(nearest)][0])
			fault.Remedy = "did you mean " + excerpt(fault.Fix) + "?"
		} else if len(d.values) <= mostListed {
			fault.Remedy = "its values are " + excerpt(strings.Join(d.factor.ValueNames(), ", "))
		}
	}
	if owner := r.soleOwner(literal); owner != nil {
		fault.Problem += ", though " + excerpt(owner.factor.Name) + " has"
	}
	r.excuse(literal, fault)
}

// soleOwner finds the one factor that has a text among its values.
func (r *Resolver) soleOwner(literal *Node) (owner *domain) {
	if literal.Kind != StringNode || !r.afford(len(r.Scope.domains)) {
		return nil
	}
	key := r.Scope.model.Key(literal.Text)
	for f := range r.Scope.domains {
		if d := r.Scope.domain(model.FactorID(f)); d.named[key] != nil {
			if owner != nil {
				return nil
			}
			owner = d
		}
	}
	return owner
}

func (r *Resolver) afford(candidates int) bool {
	r.compared += candidates
	return !r.Silent && r.compared <= suggestionBudget
}

// excuse reports a fault that PICT lets pass.
func (r *Resolver) excuse(at *Node, fault model.Diagnostic) {
	if r.Lenient {
		fault.Severity = model.Warning
	}
	r.report(at, fault)
}

// report records a fault, as an error unless it says otherwise.
func (r *Resolver) report(at *Node, fault model.Diagnostic) {
	if fault.Severity != model.Warning {
		fault.Severity, r.dropped = model.Error, true
	}
	fault.Span = model.Span{Start: at.Start, End: at.End}
	r.faults = append(r.faults, fault)
}

func (r *Resolver) mismatch(at *Node, problem, remedy, fix string) {
	r.report(at, model.Diagnostic{Code: CodeTypeMismatch, Problem: problem, Remedy: remedy, Fix: fix})
}
