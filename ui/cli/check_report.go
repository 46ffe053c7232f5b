package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/pict"
)

// checkReport is all that check finds, in the shape of its JSON.
type checkReport struct {
	Model    string `json:"model"`
	Errors   int    `json:"errors"`
	Warnings int    `json:"warnings"`
	Factors  int    `json:"factors"`
	Rules    int    `json:"rules"`

	Diagnostics []checkFinding `json:"diagnostics"`
	DeadValues  []deadValue    `json:"dead_values"`
	IdleRules   []idleRule     `json:"idle_rules"`
	// modelSize is nil for a model with errors, or with too many tuples to count.
	*modelSize
}

// checkFinding is a diagnostic and, where it has them, the rules behind it.
type checkFinding struct {
	Line     int            `json:"line"`
	Column   int            `json:"column"`
	Severity model.Severity `json:"severity"`
	Code     model.Code     `json:"code"`
	Problem  string         `json:"problem"`
	Remedy   string         `json:"remedy"`
	Fix      string         `json:"fix,omitempty"`
	citedReason

	diagnostic model.Diagnostic
}

type deadValue struct {
	Factor string `json:"factor"`
	Value  string `json:"value"`
	citedReason
}

type idleRule struct {
	citedRule
	FollowsFrom []citedRule `json:"follows_from"`
}

type modelSize struct {
	// The counts of combinations are text, since they outgrow JSON's numbers.
	// ValidCombinations is empty where it is too hard to count.
	Combinations      string            `json:"combinations"`
	ValidCombinations string            `json:"valid_combinations,omitempty"`
	Strength          int               `json:"strength"`
	Reachable         int64             `json:"reachable"`
	Impossible        int64             `json:"impossible"`
	Bound             rowBound          `json:"bound"`
	ImpossibleTuples  []impossibleTuple `json:"impossible_tuples"`

	summary engine.Summary
}

func newCheckReport(name string) *checkReport {
	return &checkReport{Model: name, Diagnostics: []checkFinding{}, DeadValues: []deadValue{}, IdleRules: []idleRule{}}
}

func (r *checkReport) add(diagnostics ...model.Diagnostic) {
	for _, d := range diagnostics {
		r.addWithReason(d, citedReason{})
	}
}

func (r *checkReport) addWithReason(d model.Diagnostic, why citedReason) {
	d.File, d.Severity = cmp.Or(d.File, r.Model), cmp.Or(d.Severity, model.Error)
	r.Diagnostics = append(r.Diagnostics,
		checkFinding{d.Span.Line, d.Span.Column, d.Severity, d.Code, d.Problem, d.Remedy, d.Fix, why, d})
	if d.Severity == model.Warning {
		r.Warnings++
	} else {
		r.Errors++
	}
}

// sort puts errors before warnings, each in file order.
func (r *checkReport) sort() {
	slices.SortStableFunc(r.Diagnostics, func(a, b checkFinding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), a.Line-b.Line, a.Column-b.Column)
	})
}

// examine goes as far as the model's errors let it.
func (r *checkReport) examine(cmd *cobra.Command, source *pict.Source, strength model.Strength, l *listing) error {
	ctx, m := cmd.Context(), withNegatives(cmd, source.Model)
	r.Factors, r.Rules = m.ShownFactors(), len(m.Rules)
	r.add(source.Diagnostics...)
	if r.add(source.Slips()...); r.Errors > 0 {
		return nil
	}
	findings, err := engine.Check(ctx, m)
	if err != nil {
		return err
	}
	if r.addFindings(m, findings); r.Errors > 0 {
		return nil
	}
	problem, err := engine.Compile(ctx, m, strength)
	if tooLarge, ok := errors.AsType[*engine.TooLargeError](err); ok {
		r.add(model.Diagnostic{Severity: model.Warning, Code: "too-large", Problem: tooLarge.Error()})
		return nil
	}
	if err != nil {
		return err
	}
	r.modelSize, err = measureModel(ctx, problem, l)
	return err
}

func (r *checkReport) addFindings(m *model.Model, findings *engine.Findings) {
	var reasons []citedReason
	if findings.Contradiction != nil {
		reasons = append(reasons, citeReason(m, findings.Contradiction))
	}
	for _, dead := range findings.Dead {
		why := citeReason(m, dead.Reason)
		reasons = append(reasons, why)
		r.DeadValues = append(r.DeadValues, deadValue{m.Factors[dead.Factor].Name, m.Label(dead.Factor, dead.Value), why})
	}
	for _, idle := range findings.Idle {
		from := citeRules(m, idle.FollowsFrom)
		reasons = append(reasons, citedReason{Rules: from})
		r.IdleRules = append(r.IdleRules, idleRule{citeRules(m, []model.RuleID{idle.Rule})[0], from})
	}
	for i, d := range findings.Diagnostics(m) {
		r.addWithReason(d, reasons[i])
	}
}

func measureModel(ctx context.Context, p *engine.Problem, l *listing) (*modelSize, error) {
	summary, err := p.Summary(ctx)
	if err != nil {
		return nil, err
	}
	size := &modelSize{
		Strength: strengthNumber(p), Reachable: summary.Reachable(), Impossible: summary.Impossible,
		Bound: citeBound(p.Model, summary.Bound), Combinations: summary.Combinations.String(), summary: summary,
	}
	if summary.Valid != nil {
		size.ValidCombinations = summary.Valid.String()
	}
	size.ImpossibleTuples, err = impossibleTuples(ctx, p, l)
	return size, err
}
