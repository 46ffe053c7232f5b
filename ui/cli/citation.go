package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"

	"github.com/charmbracelet/x/ansi"

	"pairlab/engine"
	"pairlab/model"
)

// namedTuple is a tuple that prints briefly, and in JSON maps factor to value.
type namedTuple struct {
	model *model.Model
	tuple model.Tuple
}

func (t namedTuple) String() string { return model.Printable(t.model.Brief(t.tuple)) }

func (t namedTuple) MarshalJSON() ([]byte, error) {
	return json.Marshal(valuesByFactor(t.model, t.tuple))
}

func nameTuples(m *model.Model, tuples iter.Seq[model.Tuple], limit int) []namedTuple {
	return convertAll(firstOf(tuples, limit), func(t model.Tuple) namedTuple { return namedTuple{m, t} })
}

type citedRule struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

func citeRules(m *model.Model, ids []model.RuleID) []citedRule {
	return convertAll(ids, func(id model.RuleID) citedRule { return citedRule{m.Rules[id].Span.Line, m.Rules[id].Text} })
}

func (r citedRule) String() string {
	// The line number leads to the rest of a long rule.
	const longest = 160
	return fmt.Sprintf("line %d: %s", r.Line, ansi.Truncate(model.Printable(model.Squeezed(r.Text)), longest, "…"))
}

// citedReason is a minimal set of rules, and the argument from them.
type citedReason struct {
	Rules  []citedRule `json:"rules,omitempty"`
	Reason string      `json:"reason,omitempty"`

	// steps is the reason, a sentence each.
	steps []string
}

func citeReason(m *model.Model, reason *engine.Reason) citedReason {
	return citedReason{citeRules(m, reason.Rules), reason.String(), reason.Steps}
}

type impossibleTuple struct {
	Values namedTuple `json:"values"`
	citedReason
}

// impossibleTuples lists a problem's impossible tuples, the first of them with reasons.
func impossibleTuples(ctx context.Context, p *engine.Problem, l *listing) ([]impossibleTuple, error) {
	tuples := firstOf(p.Space.Index.Spell(p.Space.Excluded.All()), l.faults())
	reasons, err := p.ExplainAll(ctx, tuples[:min(len(tuples), l.limit(20, 1000))])
	listed := convertAll(tuples, func(t model.Tuple) impossibleTuple { return impossibleTuple{Values: namedTuple{p.Model, t}} })
	for i, reason := range reasons {
		listed[i].citedReason = citeReason(p.Model, reason)
	}
	return listed, err
}

type rowBound struct {
	Rows   int    `json:"rows"`
	Reason string `json:"reason"`
	// Argument is the same reason as a list with a sum.
	Argument model.Argument `json:"argument"`
}

func citeBound(m *model.Model, bound engine.Bound) rowBound {
	return rowBound{bound.Rows, bound.Explain(m), bound.Argument(m)}
}

func valuesByFactor(m *model.Model, tuple model.Tuple) map[string]string {
	return m.Named(tuple.Row(len(m.Factors)))
}
