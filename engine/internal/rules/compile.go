package rules

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"pairlab/engine/internal/partition"
	"pairlab/model"
)

const (
	// NegativeLimit stands for the built-in rule that no row holds two negative inputs.
	NegativeLimit model.RuleID = -1
	// implicit marks the clauses that a Variant adds.
	implicit model.RuleID = -2
)

// The codes of the diagnostics that compiling gives.
const (
	CodeContradiction model.Code = "contradiction"
	CodeTooComplex    model.Code = "too-complex"
	CodeFactorSize    model.Code = "factor-size"
)

// ErrNoRow says that no row obeys the rules of a Variant.
var ErrNoRow = errors.New("no row obeys the rules")

// Negatives says how many negative inputs a row holds.
type Negatives int

// The counts that can be asked for.
const (
	AtMostOneNegative Negatives = iota
	NoNegative
	OneNegative
)

// Variant narrows what a valid row is.
type Variant struct {
	Negatives Negatives
	// ShownResults makes a result factor's cell say what a suite shows: a value
	// where the inputs force it, and otherwise one further value, after the last.
	ShownResults bool
	// clashing asks, with ShownResults, for the rows that OutcomeClash looks for.
	clashing bool
}

// Compile prepares a model's active rules, and the limit of one negative input
// in a row. A fault of the model, such as a contradiction, is model.Diagnostics.
func Compile(ctx context.Context, m *model.Model) (*Set, error) {
	set, err := CompileVariant(ctx, m, Variant{})
	if !errors.Is(err, ErrNoRow) {
		return set, err
	}
	explainer, err := NewExplainer(ctx, m)
	if err != nil {
		return nil, err
	}
	reason, err := explainer.Why(nil)
	if err != nil {
		return nil, err
	}
	return nil, model.Diagnostics{reason.Contradiction(m)}
}

// CompileVariant is Compile for a narrower kind of row. It gives ErrNoRow if there is none.
func CompileVariant(ctx context.Context, m *model.Model, variant Variant) (*Set, error) {
	f, err := newFormula(ctx, m, variant)
	if err != nil {
		return nil, err
	}
	return newSet(ctx, f, forArithmetic)
}

// formula is a model's rules as clauses, which may contradict each other.
type formula struct {
	*circuit
	model   *model.Model
	clauses []clause
	// arithmetic marks the rules that compare numbers, and those that a Variant makes of them.
	arithmetic map[model.RuleID]bool
	// components are the groups of factors that clauses connect.
	components  [][]model.FactorID
	componentOf []int
	constrained []model.FactorID
}

// requirement is a condition and the rule that it comes from.
type requirement struct {
	condition literal
	rule      model.RuleID
}

func newFormula(ctx context.Context, m *model.Model, variant Variant) (*formula, error) {
	sizes, err := sizesOf(m, variant)
	if err != nil {
		return nil, err
	}
	b := &lowering{circuit: newCircuit(sizes), ctx: ctx, model: m}
	required := []requirement{{b.negatives(m, variant.Negatives), NegativeLimit}}
	arithmetic := map[model.RuleID]bool{}
	for id, rule := range m.Rules {
		if !rule.Active() {
			continue
		}
		before := b.steps
		required = append(required, requirement{b.condition(rule.Expr), model.RuleID(id)})
		if b.steps > before {
			arithmetic[model.RuleID(id)], arithmetic[implicit] = true, true
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if b.exhausted() {
			return nil, fault(rule.Span, CodeTooComplex, "the arithmetic in this rule has too many possible values to calculate",
				"give its factors fewer values, or split it into smaller rules")
		}
	}
	if variant.clashing {
		required = newRestrictor(b.circuit).clashes(m, required)
	} else if variant.ShownResults {
		required = newRestrictor(b.circuit).showResults(m, required)
	}
	f := &formula{circuit: b.circuit, model: m, arithmetic: arithmetic}
	var parts, below marks
	for _, r := range required {
		f.clausesOf(r.condition, &parts, func(literals []literal) {
			f.clauses = append(f.clauses, clause{literals, r.rule, f.support(&below, literals...), slices.ContainsFunc(literals, f.isGate)})
		})
	}
	f.findComponents()
	return f, ctx.Err()
}

func fault(at model.Span, code model.Code, problem, remedy string) error {
	return model.Diagnostics{{Span: at, Severity: model.Error, Code: code, Problem: problem, Remedy: remedy}}
}

// maxValues leaves room in a ValueID for a result factor's further value.
const maxValues = math.MaxInt16

func sizesOf(m *model.Model, variant Variant) ([]int, error) {
	sizes := make([]int, len(m.Factors))
	for f, factor := range m.Factors {
		sizes[f] = len(factor.Values)
		if sizes[f] == 0 || sizes[f] > maxValues {
			return nil, fault(factor.Span, CodeFactorSize, fmt.Sprintf("%s has %d values", factor.Name, sizes[f]),
				fmt.Sprintf("give it from 1 to %d", maxValues))
		}
		if factor.Result && variant.ShownResults {
			sizes[f]++
		}
	}
	return sizes, nil
}

func (f *formula) findComponents() {
	groups := partition.New[model.FactorID](len(f.sizes))
	mentioned := make([]bool, len(f.sizes))
	for _, c := range f.clauses {
		groups.Join(c.factors...)
		for _, factor := range c.factors {
			mentioned[factor] = true
		}
	}
	f.componentOf = slices.Repeat([]int{-1}, len(f.sizes))
	for i := range f.sizes {
		if !mentioned[i] {
			continue
		}
		factor := model.FactorID(i)
		root := groups.Root(factor)
		if f.componentOf[root] < 0 {
			f.componentOf[root] = len(f.components)
			f.components = append(f.components, nil)
		}
		component := f.componentOf[root]
		f.componentOf[factor] = component
		f.components[component] = append(f.components[component], factor)
		f.constrained = append(f.constrained, factor)
	}
}
