package html

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pairlab/engine"
	"pairlab/model"
)

// exclusion is one reason, and the pairs that it makes impossible.
type exclusion struct {
	Pairs []string
	// Why is the argument, a sentence each. It is empty past mostExplained.
	Why []string
	// Rule is the text of a rule that excludes the pairs by itself.
	Rule string
}

// mostExplained bounds the impossible pairs that get a reason, since each takes a proof.
const mostExplained = 500

// explainImpossible gives each reason once, in the order of its first pair.
func explainImpossible(ctx context.Context, a *engine.Audit) (listing[exclusion], error) {
	m := a.Problem.Model
	var tuples []model.Tuple
	for t := range a.Tuples(engine.Impossible, 0) {
		if tuples = append(tuples, slices.Clone(t)); len(tuples) == mostListed {
			break
		}
	}
	reasons, err := a.Problem.ExplainAll(ctx, tuples[:min(len(tuples), mostExplained)])
	var groups []exclusion
	places := map[string]int{}
	for i, t := range tuples {
		var group exclusion
		if i < len(reasons) && reasons[i] != nil {
			group = exclusionOf(m, reasons[i])
		}
		key := strings.Join(group.Why, "\n") + group.Rule
		if _, known := places[key]; !known || key == "" {
			places[key], groups = len(groups), append(groups, group)
		}
		groups[places[key]].Pairs = append(groups[places[key]].Pairs, m.Brief(t))
	}
	return listing[exclusion]{groups, a.Impossible - int64(len(tuples))}, err
}

// exclusionOf quotes a rule that excludes a pair by itself, and otherwise gives the steps of the argument.
func exclusionOf(m *model.Model, reason *engine.Reason) exclusion {
	switch {
	case len(reason.Rules) == 0 && reason.Negatives:
		return exclusion{Why: []string{"A row has at most one negative value."}}
	case len(reason.Rules) == 1 && len(reason.Steps) == 1:
		rule := m.Rules[reason.Rules[0]]
		return exclusion{Why: []string{fmt.Sprintf("Excluded by the rule on line %d:", rule.Span.Line)}, Rule: validText(rule.Text)}
	}
	return exclusion{Why: reason.Steps}
}
