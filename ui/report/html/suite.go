package html

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"pairlab/engine"
	"pairlab/engine/compare"
	"pairlab/model"
	"pairlab/model/pict"
)

// Subject is a suite to report on, with its model.
type Subject struct {
	// ModelName and SuiteName are the files' names; SuiteName is empty for a generated suite.
	ModelName, SuiteName string
	Source               *pict.Source
	Problem              *engine.Problem
	Suite                *model.Suite
}

type suiteBody struct {
	Comments  []string
	ModelText string
	Bound     string
	Header    []string
	Rows      []suiteRow
	Noun      string
	// Missing lists what the suite lacks at its own strength, where that is not pairs.
	Missing, Impossible listing
	Charts              []chart
	Pairs               pairData
}

type suiteRow struct {
	Name     string
	Cells    []string
	OnlyHere int64
	Fault    string
}

// Suite writes the page for a suite: its model, rows, pair map, curves, audit table and gaps.
func Suite(ctx context.Context, s Subject) ([]byte, error) {
	audit, err := s.Problem.Audit(ctx, s.Suite.Rows)
	if err != nil {
		return nil, err
	}
	pairs, err := auditPairs(ctx, audit)
	if err != nil {
		return nil, err
	}
	curves, err := compare.Curves(ctx, s.Problem, s.Suite.Rows)
	if err != nil {
		return nil, err
	}
	impossible, err := explainImpossible(ctx, pairs)
	if err != nil {
		return nil, err
	}
	bound := lowerBound(ctx, audit)
	body := suiteBody{
		ModelText: strings.ToValidUTF8(s.Source.Text, "\ufffd"), Bound: bound.Explain(s.Problem.Model), Noun: s.Problem.Noun(),
		Impossible: impossible, Pairs: newPairData(pairs, s.Suite),
	}
	body.Header, body.Rows = suiteRows(s.Suite, audit)
	if body.Noun != pairs.Problem.Noun() {
		body.Missing = listMissing(audit)
	}
	for _, comment := range s.Source.Comments {
		if text := strings.TrimSpace(strings.ToValidUTF8(comment.Text, "\ufffd")); text != "" {
			body.Comments = append(body.Comments, text)
		}
	}
	for _, curve := range curves {
		if len(curve.Suite) > 0 {
			body.Charts = append(body.Charts, newChart(curve))
		}
	}
	whole := page[suiteBody]{Title: s.ModelName, Subtitle: subtitle(ctx, s), Figures: suiteFigures(audit, pairs, curves, bound), Body: body}
	return whole.render("suite.html")
}

func auditPairs(ctx context.Context, audit *engine.Audit) (*engine.Audit, error) {
	pairs, err := audit.Problem.At(ctx, 2)
	if err != nil {
		return nil, err
	}
	return pairs.Audit(ctx, audit.Rows)
}

func lowerBound(ctx context.Context, audit *engine.Audit) engine.Bound {
	if audit.Complete() && len(audit.Partial) == 0 {
		return audit.Problem.StrongBound(ctx, nil, audit.Rows)
	}
	return audit.Problem.Bound(nil)
}

func subtitle(ctx context.Context, s Subject) string {
	m := s.Problem.Model
	parts := []string{"Generated suite", model.Plural(len(m.Factors), "factor"), model.Plural(len(m.Rules), "rule")}
	if s.SuiteName != "" {
		parts[0] = "Suite " + s.SuiteName
	}
	if _, valid := s.Problem.Combinations(ctx); valid != nil && valid.IsInt64() {
		parts = append(parts, model.Plural(valid.Int64(), "valid combination"))
	}
	return strings.Join(parts, " · ")
}

func suiteFigures(audit, pairs *engine.Audit, curves []compare.Curve, bound engine.Bound) []figure {
	rows := figure{ID: "row-count", Value: humanize.Comma(int64(len(audit.Rows))), Label: "rows", Note: "a complete suite needs at least " + humanize.Comma(int64(bound.Rows))}
	if audit.Complete() && len(audit.Rows) <= bound.Rows {
		rows.Note = "the minimum"
	}
	if len(audit.Invalid) > 0 {
		rows.Note, rows.Tone = model.Plural(len(audit.Invalid), "invalid row"), bad
	}
	figures := []figure{rows, coverageFigure("pair-count", pairs)}
	if audit.Problem.Noun() != pairs.Problem.Noun() {
		figures = append(figures, coverageFigure("", audit))
	}
	for _, c := range curves {
		if len(c.Suite) > 0 && c.Noun != audit.Problem.Noun() && c.Noun != pairs.Problem.Noun() {
			covered := c.Suite[len(c.Suite)-1]
			figures = append(figures, figure{Value: fraction(covered, c.Reachable), Label: c.Noun + "s", Note: model.Percent(covered, c.Reachable) + ", not asked for"})
		}
	}
	return figures
}

func coverageFigure(id string, a *engine.Audit) figure {
	return figure{
		ID: id, Value: fraction(a.Covered, a.Reachable()), Label: a.Problem.Noun() + "s", Tone: toneOf(a.Missing == 0),
		Note: fmt.Sprintf("%s missing, %s impossible", humanize.Comma(a.Missing), humanize.Comma(a.Impossible)),
	}
}

func fraction(part, whole int64) string { return humanize.Comma(part) + "/" + humanize.Comma(whole) }

// suiteRows leaves out the ID column, since each row is headed by its name.
func suiteRows(suite *model.Suite, audit *engine.Audit) (header []string, rows []suiteRow) {
	withoutID := func(cells []string) []string {
		if id := suite.Column(model.IDColumn); id >= 0 {
			return slices.Delete(slices.Clone(cells), id, id+1)
		}
		return cells
	}
	for i, cells := range suite.Table.Rows {
		fault, _ := audit.Fault(i)
		rows = append(rows, suiteRow{suite.ID(i), withoutID(cells), audit.OnlyHere[i], fault.Text})
	}
	return withoutID(suite.Table.Header), rows
}

func firstTuples(a *engine.Audit, state engine.State) (tuples []model.Tuple) {
	for t := range a.Tuples(state, 0) {
		tuples = append(tuples, slices.Clone(t))
		if len(tuples) == mostListed {
			break
		}
	}
	return tuples
}

func listMissing(a *engine.Audit) listing {
	list := listing{More: a.Missing}
	for _, t := range firstTuples(a, engine.Missing) {
		list.Lines = append(list.Lines, a.Problem.Model.Brief(t))
		list.More--
	}
	return list
}

func explainImpossible(ctx context.Context, a *engine.Audit) (listing, error) {
	tuples := firstTuples(a, engine.Impossible)
	reasons, err := a.Problem.ExplainAll(ctx, tuples)
	list := listing{More: a.Impossible - int64(len(tuples))}
	for i, reason := range reasons {
		list.Lines = append(list.Lines, fmt.Sprintf("%s: %v", a.Problem.Model.Brief(tuples[i]), reason))
	}
	return list, err
}
