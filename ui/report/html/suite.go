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
	Model           modelText
	Bound           model.Argument
	Header          []string
	Rows            []suiteRow
	// Noun names what the suite is meant to cover.
	Noun       string
	Impossible listing[exclusion]
	Data       suiteData
}

type suiteRow struct {
	Name     string
	Cells    []suiteCell
	Failed   bool
	IsTest   bool
	OnlyHere int64
	Fault    string
}

type suiteCell struct {
	Text     string
	Negative bool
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
		Model: modelTextOf(s.Source.Text, m),
		Bound: summary.Bound.Argument(m), Noun: summary.Noun,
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
	parts := []string{"Generated suite", summary.Headline(), model.Plural(m.ShownFactors(), "factor"), model.Plural(active, "rule")}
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

// resultsFigure leads with the failures, if there are any.
func resultsFigure(p *suite.Progress) figure {
	f := figure{ID: "results", Value: humanize.Comma(int64(p.Passed)), Label: "passed", Tone: good}
	if p.Failed > 0 {
		f.Value, f.Label, f.Tone = humanize.Comma(int64(p.Failed)), "failed", bad
	} else if p.NotRun+p.Flaky > 0 {
		f.Tone = warn
	}
	others := slices.DeleteFunc(strings.Split(p.String(), ", "), func(count string) bool { return strings.HasSuffix(count, f.Label) })
	f.Note = strings.Join(others, ", ")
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
	body, negative := s.Body(), negativeLabels(s.Model)
	for i, name := range s.Names() {
		fault, _ := audit.Fault(i)
		row := suiteRow{
			Name: name, IsTest: s.Rows[i].IsTest(), Failed: s.Rows[i].Outcome() == model.Failed,
			OnlyHere: audit.OnlyHere[i], Fault: fault.Text,
		}
		for c, text := range body.Rows[i] {
			row.Cells = append(row.Cells, suiteCell{text, slices.Contains(negative[body.Header[c]], text)})
		}
		rows = append(rows, row)
	}
	return body.Header, rows
}

// negativeLabels gives the negative values of each factor, by its name.
func negativeLabels(m *model.Model) map[string][]string {
	labels := map[string][]string{}
	for f, factor := range m.Factors {
		for v, value := range factor.Values {
			if value.Negative {
				labels[factor.Name] = append(labels[factor.Name], m.Label(model.FactorID(f), model.ValueID(v)))
			}
		}
	}
	return labels
}

// InvalidRows gives the tests that cover nothing.
func (b suiteBody) InvalidRows() []suiteRow {
	return slices.DeleteFunc(slices.Clone(b.Rows), func(r suiteRow) bool { return !r.IsTest || r.Fault == "" })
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
