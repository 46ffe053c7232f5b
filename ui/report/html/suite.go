package html

import (
	"context"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/model/suite"
)

// Subject is a suite to report on, with its model.
type Subject struct {
	// ModelName and SuiteName are the files' names; SuiteName is empty for a generated suite.
	ModelName, SuiteName string
	Source               *pict.Source
	Problem              *engine.Problem
	Suite                *suite.Suite
}

type suiteBody struct {
	Notes, OffRules []string
	ModelLines      []string
	Bound           model.Argument
	Header          []string
	Rows            []suiteRow
	// Noun names what the suite is meant to cover.
	Noun       string
	Impossible listing[impossiblePair]
	Data       suiteData
}

type suiteRow struct {
	Name     string
	Cells    []string
	IsTest   bool
	OnlyHere int64
	Fault    string
}

type impossiblePair struct {
	Name string
	// Why is the engine's argument, a sentence each.
	Why []string
}

// suiteData is what the page's script works from.
type suiteData struct {
	Factors  []factorData `json:"factors"`
	Measures []*measure   `json:"measures"`
	// Removable says that the script can count what was asked for again.
	Removable bool `json:"removable"`
}

type factorData struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
	// Brief is each value as the name of a pair gives it.
	Brief   []string `json:"brief"`
	IsInput bool     `json:"isInput"`
}

// Suite writes the page for a suite: its rows, gaps, map of pairs, curves, lower bound and model.
func Suite(ctx context.Context, s Subject) ([]byte, error) {
	m := s.Problem.Model
	tests := s.Suite.Only(func(r suite.Row) bool { return !r.Removed })
	audit, err := s.Problem.Audit(ctx, tests.Values())
	if err != nil {
		return nil, err
	}
	summary, err := audit.Summary(ctx, keptRows(tests))
	if err != nil {
		return nil, err
	}
	pairs, err := auditAt(ctx, audit, 2)
	if err != nil {
		return nil, err
	}
	measures, err := measuresOf(ctx, audit, pairs)
	if err != nil {
		return nil, err
	}
	body := suiteBody{
		ModelLines: strings.Split(strings.TrimRight(strings.ReplaceAll(validText(s.Source.Text), "\r\n", "\n"), "\n"), "\n"),
		Bound:      summary.Bound.Argument(m), Noun: summary.Noun,
		Data: suiteData{Factors: factorsOf(m), Measures: measures, Removable: measures[0].Audit != nil},
	}
	if body.Impossible, err = explainImpossible(ctx, pairs); err != nil {
		return nil, err
	}
	body.Header, body.Rows = suiteRows(tests, audit)
	body.Notes, body.OffRules = notesOf(s.Source)

	whole := page[suiteBody]{Title: s.ModelName, Subtitle: subtitle(s, summary), Figures: []figure{rowsFigure(summary)}, Body: body}
	for _, counted := range measures {
		whole.Figures = append(whole.Figures, counted.figure())
	}
	if progress := tests.Progress(); progress != nil {
		whole.Figures = append(whole.Figures, resultsFigure(progress))
	}
	return whole.render("suite.html")
}

func keptRows(s *suite.Suite) []model.Row {
	kept := s.ValuesOf(func(r suite.Row) bool { return r.IsTest() && r.Kept() })
	return slices.DeleteFunc(kept, func(row model.Row) bool { return row == nil })
}

func validText(text string) string { return strings.ToValidUTF8(text, "\ufffd") }

func subtitle(s Subject, summary engine.Summary) string {
	m, active := s.Problem.Model, 0
	for _, rule := range m.Rules {
		if !rule.Off {
			active++
		}
	}
	parts := []string{"Generated suite", summary.Headline(), model.Plural(len(m.Factors), "factor"), model.Plural(active, "rule")}
	if s.SuiteName != "" {
		parts[0] = "Suite " + s.SuiteName
	}
	if summary.Valid == nil && summary.Combinations != nil {
		parts[1] += " for up to " + model.Amount(summary.Combinations) + " combinations"
	}
	return strings.Join(parts, " · ")
}

func rowsFigure(s engine.Summary) figure {
	f := figure{ID: "row-count", Value: humanize.Comma(int64(s.Rows)), Label: "rows", Note: s.Standing()}
	if strings.HasPrefix(f.Note, "at least") {
		f.Note = "a complete suite needs " + f.Note
	}
	if s.Invalid > 0 {
		f.Note, f.Tone = model.Plural(s.Invalid, "invalid row")+"; "+f.Note, bad
	}
	return f
}

func resultsFigure(p *suite.Progress) figure {
	f := figure{ID: "results", Value: humanize.Comma(int64(p.Passed)), Label: "passed", Tone: toneOf(p.Failed+p.Flaky == 0)}
	_, f.Note, _ = strings.Cut(p.String(), ", ")
	if f.Tone == good && p.NotRun > 0 {
		f.Tone = warn
	}
	return f
}

func factorsOf(m *model.Model) (factors []factorData) {
	for f, factor := range m.Factors {
		data := factorData{Name: factor.Name, IsInput: !factor.Result}
		for v := range factor.Values {
			choice := model.Choice{Factor: model.FactorID(f), Value: model.ValueID(v)}
			data.Values = append(data.Values, m.Label(choice.Factor, choice.Value))
			data.Brief = append(data.Brief, m.Brief(model.Tuple{choice}))
		}
		factors = append(factors, data)
	}
	return factors
}

func suiteRows(s *suite.Suite, audit *engine.Audit) (header []string, rows []suiteRow) {
	body := s.Body()
	for i, name := range s.Names() {
		fault, _ := audit.Fault(i)
		rows = append(rows, suiteRow{name, body.Rows[i], s.Rows[i].IsTest(), audit.OnlyHere[i], fault.Text})
	}
	return body.Header, rows
}

// notesOf tells the model's comments from the rules that are switched off, which are comments too.
func notesOf(source *pict.Source) (notes, offRules []string) {
	for _, comment := range source.Comments {
		if text := strings.TrimSpace(validText(comment.Text)); text != "" && !strings.HasPrefix("# "+text, model.OffMark) {
			notes = append(notes, text)
		}
	}
	for _, rule := range source.Model.Rules {
		if rule.Off {
			offRules = append(offRules, validText(rule.Text))
		}
	}
	return notes, offRules
}

// mostExplained bounds the impossible pairs that get a reason, since each takes a proof.
const mostExplained = 500

func explainImpossible(ctx context.Context, a *engine.Audit) (listing[impossiblePair], error) {
	var tuples []model.Tuple
	var pairs []impossiblePair
	for t := range a.Tuples(engine.Impossible, 0) {
		tuples, pairs = append(tuples, slices.Clone(t)), append(pairs, impossiblePair{Name: a.Problem.Model.Brief(t)})
		if len(tuples) == mostListed {
			break
		}
	}
	reasons, err := a.Problem.ExplainAll(ctx, tuples[:min(len(tuples), mostExplained)])
	for i, reason := range reasons {
		if reason != nil {
			pairs[i].Why = reason.Steps
		}
	}
	return listing[impossiblePair]{pairs, a.Impossible - int64(len(pairs))}, err
}
