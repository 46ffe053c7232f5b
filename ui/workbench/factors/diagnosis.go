package factors

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"pairlab/engine"
	"pairlab/engine/diagnose"
	"pairlab/model"
	"pairlab/model/suite"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// trialRow is a row that has a result. An extra row of a run has no key and no ID.
type trialRow struct {
	diagnose.Trial
	Key factordoc.RowKey
	ID  string
}

// diagnosis is a report, with the model and the trials that its numbers refer to.
type diagnosis struct {
	*diagnose.Report
	Model  *model.Model
	Trials []trialRow
}

// resultInput is all that a diagnosis depends on.
type resultInput struct {
	model  *model.Model
	trials []trialRow
}

func (in resultInput) equal(other resultInput) bool {
	return in.model == other.model && slices.EqualFunc(in.trials, other.trials, func(a, b trialRow) bool {
		return a.Key == b.Key && a.ID == b.ID && a.Outcome == b.Outcome && slices.Equal(a.Row, b.Row)
	})
}

func resultsOf(m *model.Model, rows []factordoc.Row) resultInput {
	in := resultInput{model: m}
	for _, row := range rows {
		if outcome := row.Outcome(); outcome != model.NotRun && row.IsTest() {
			in.trials = append(in.trials,
				trialRow{Trial: diagnose.Trial{Row: row.Values, Outcome: outcome}, Key: row.Key, ID: row.ID})
		}
	}
	return in
}

// diagnoseResults gives nil while no row has failed. The last run's own report stands while its results do.
func diagnoseResults(ctx context.Context, problem *engine.Problem, in resultInput, last finishedRun) *diagnosis {
	if last.diagnosis != nil && in.equal(last.resultInput) {
		return last.diagnosis
	}
	extra := last.extraRows(in.trials)
	if extra == nil && !slices.ContainsFunc(in.trials, func(t trialRow) bool { return t.Outcome != model.Passed }) {
		return nil
	}
	d := &diagnosis{Model: in.model, Trials: in.trials}
	for _, trial := range readTrials(in.model, extra) {
		d.Trials = append(d.Trials, trialRow{Trial: trial})
	}
	trials := make([]diagnose.Trial, len(d.Trials))
	for i, trial := range d.Trials {
		trials[i] = trial.Trial
	}
	var err error
	if d.Report, err = diagnose.Diagnose(ctx, in.model, problem.Rules, trials); err != nil {
		return nil
	}
	return d
}

// readTrials goes by names, so that a run's extra rows outlast edits of the model.
func readTrials(of *model.Model, table *model.Table) []diagnose.Trial {
	if table == nil {
		return nil
	}
	var trials []diagnose.Trial
	for _, row := range suite.Read(of, table).Rows {
		trials = append(trials, diagnose.Trial{Row: row.Values, Outcome: row.Outcome()})
	}
	return trials
}

// holders names up to so many of the suite's rows that hold a finding, and counts the other rows.
func (d *diagnosis) holders(f diagnose.Finding, most int) string {
	var ids []string
	for _, trial := range f.Failed {
		if id := d.Trials[trial].ID; id != "" && len(ids) < most {
			ids = append(ids, id)
		}
	}
	switch rest := len(f.Failed) - len(ids); {
	case ids == nil:
		return model.Plural(rest, "extra row")
	case rest > 0:
		return fmt.Sprintf("%s, %d more", strings.Join(ids, ", "), rest)
	}
	return strings.Join(ids, ", ")
}

// Why gives the evidence for a finding: the rows that failed with it, and a pass for each part of it.
func (d *diagnosis) Why(f diagnose.Finding) widget.Text {
	const named = 8
	text := widget.S(theme.Bold, d.Model.Describe(f.Tuple)).
		Add(theme.Plain, "\n\nEach row that holds it has failed: "+d.holders(f, named)+".")
	for i := 0; len(f.Tuple) > 1 && i < len(f.Tuple); i++ {
		part := slices.Delete(slices.Clone(f.Tuple), i, i+1)
		if at := slices.IndexFunc(d.Trials, func(t trialRow) bool {
			return t.Outcome != model.Failed && t.Outcome != model.NotRun && t.Row != nil && t.Row.Holds(part)
		}); at >= 0 {
			text = text.Add(theme.Good, "\n"+theme.GlyphPassed).
				Add(theme.Plain, " "+d.Model.Brief(part)+" passed in "+cmp.Or(d.Trials[at].ID, "an extra row"))
		}
	}
	if slices.ContainsFunc(d.Causes, func(cause diagnose.Finding) bool { return slices.Equal(cause.Tuple, f.Tuple) }) {
		return text.Add(theme.Plain,
			"\n\nIt is confirmed: it failed with every other value that was tried, and no smaller part of it fails.")
	}
	return text.Add(theme.Warn, "\n\nIt is only a guess: too few rows have been tried to rule out other reasons.")
}
