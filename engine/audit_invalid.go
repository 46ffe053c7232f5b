package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// Cause is why a row is invalid.
type Cause string

// The causes.
const (
	BreaksRule     Cause = "breaks-rule"
	UnknownValue   Cause = "unknown-value"
	TwoNegatives   Cause = "two-negatives"
	CannotComplete Cause = "cannot-complete"
)

// InvalidRow is a row that counts for nothing.
type InvalidRow struct {
	// Row is its position in the suite, from 0.
	Row   int
	Cause Cause
	// Rules are those that it breaks, or that together leave no way to fill its blanks.
	Rules []model.RuleID
	// Text says why, in words that follow the row's name: "breaks the rule on line 7".
	Text string
}

// Fault says why a row is invalid, if it is.
func (a *Audit) Fault(row int) (InvalidRow, bool) {
	i, found := slices.BinarySearchFunc(a.Invalid, row, func(r InvalidRow, row int) int { return r.Row - row })
	if !found {
		return InvalidRow{}, false
	}
	return a.Invalid[i], true
}

// sortRows lists the invalid rows with their reasons, and the partial ones.
func (a *Audit) sortRows(ctx context.Context) error {
	p, inputs := a.Problem, coverage.Inputs(a.Problem.Model)
	judge := rowJudge{explainer: explainer{Problem: p, ctx: ctx}, session: p.Rules.NewSession(ctx)}
	for r, row := range a.Rows {
		partial := a.inner[r] != nil && slices.ContainsFunc(inputs, func(f model.FactorID) bool { return row[f] == model.Any })
		if partial {
			a.Partial = append(a.Partial, r)
		}
		if row == nil || a.inner[r] != nil {
			continue
		}
		fault, err := judge.fault(row)
		if err != nil {
			return err
		}
		fault.Row = r
		a.Invalid = append(a.Invalid, fault)
	}
	return nil
}

type rowJudge struct {
	explainer
	session *rules.Session
}

// fault says what is wrong with a row that is known to be invalid.
func (j *rowJudge) fault(row model.Row) (InvalidRow, error) {
	m := j.Model
	if len(row) != len(m.Factors) {
		text := fmt.Sprintf("has %s for %s", model.Plural(len(row), "cell"), model.Plural(len(m.Factors), "factor"))
		return InvalidRow{Cause: UnknownValue, Text: text}, nil
	}
	if f := j.firstUnknown(row); f >= 0 {
		return InvalidRow{Cause: UnknownValue, Text: fmt.Sprintf("has a value that %s lacks", m.Factors[f].Name)}, nil
	}
	negatives := slices.DeleteFunc(row.Tuple(), func(c model.Choice) bool { return !m.IsNegativeInput(c) })
	if len(negatives) > 1 {
		return InvalidRow{Cause: TwoNegatives, Text: "holds more than one negative value: " + m.Describe(negatives)}, nil
	}
	if row.Complete() {
		broken := j.session.Broken(row)
		return InvalidRow{Cause: BreaksRule, Rules: broken, Text: "breaks " + rules.Name(m, broken...)}, j.ctx.Err()
	}
	return j.partialFault(row)
}

func (j *rowJudge) partialFault(row model.Row) (InvalidRow, error) {
	reason, err := j.why(row.Tuple())
	if err != nil {
		return InvalidRow{}, err
	}
	if reason == nil {
		return InvalidRow{Cause: CannotComplete, Text: "cannot be completed: no way to fill its blanks was found"}, nil
	}
	if len(reason.Rules) == 1 && !reason.Negatives {
		blank := func(f model.FactorID) bool { return row[f] == model.Any }
		if !slices.ContainsFunc(model.Mentions(j.Model.Rules[reason.Rules[0]].Expr), blank) {
			return InvalidRow{Cause: BreaksRule, Rules: reason.Rules, Text: "breaks " + rules.Name(j.Model, reason.Rules...)}, nil
		}
	}
	text := "cannot be completed. " + strings.TrimSuffix(reason.String(), ".")
	return InvalidRow{Cause: CannotComplete, Rules: reason.Rules, Text: text}, nil
}
