package table

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
)

// gherkin is the Examples table of a Scenario Outline, alone or inside a feature.
type gherkin struct {
	frame
	indent string
	// comments stood between the rows. They are written above the table.
	comments string
	// titles are those that were read, and used the ones of them that the steps name.
	titles, used []string
	// model is nil unless the table was read as its suite.
	model *model.Model
	// twin is the line of another table that fits the model as well; 0 if there is none.
	twin int
}

const examplesLine = "Examples:\n"

func (g gherkin) write(t *model.Table) ([]byte, error) {
	if g.twin > 0 {
		return nil, fault(g.twin, "the feature has several Examples tables that fit, and only one can be replaced",
			"print the table with --format gherkin, and paste it where it belongs")
	}
	if g.model != nil {
		t = Unmarked(g.model, t)
	}
	// Cucumber matches <name> to a title exactly, so the feature's own spelling stays.
	header := slices.Clone(t.Header)
	for i, title := range header {
		sameName := func(old string) bool {
			return (titleKey(old) == titleKey(title) || titleKey("$"+old) == titleKey(title)) && !slices.Contains(t.Header, old)
		}
		if old := slices.IndexFunc(g.titles, sameName); old >= 0 {
			header[i] = g.titles[old]
		}
	}
	for _, title := range g.used {
		if !slices.Contains(header, title) {
			return nil, fault(0, fmt.Sprintf("the feature's steps use <%s>, but the suite has no such column", title),
				"add it to the model, or change the steps")
		}
	}
	escape := strings.NewReplacer(`\`, `\\`, "|", `\|`, "\r\n", `\n`, "\n", `\n`).Replace
	var rows [][]string
	for _, cells := range append([][]string{header}, t.Rows...) {
		rows = append(rows, g.encode(header, cells, escape))
	}
	return g.around(g.comments + alignPipes(rows, nil, g.indent, g.newline()))
}

// Feature writes a whole feature: one Scenario Outline with a step for each column, and the table as its Examples.
func Feature(name string, t *model.Table) ([]byte, error) {
	var given, then []string
	for _, title := range t.Header {
		step := fmt.Sprintf(`%s is "<%s>"`, model.Squeezed(strings.TrimPrefix(title, "$")), model.Squeezed(title))
		switch kind := model.KindOfTitle(title); {
		case strings.HasPrefix(title, "$") || kind == model.ExpectedTitle:
			then = append(then, step)
		case !kind.AboutTheTest():
			given = append(given, step)
		}
	}
	name = model.Squeezed(name)
	head := fmt.Sprintf("Feature: %s\n\n  Scenario Outline: %[1]s\n", name)
	for _, part := range []struct {
		keyword string
		steps   []string
	}{{"Given", given}, {"When", []string{"the test runs"}}, {"Then", then}} {
		if len(part.steps) > 0 {
			head += "    " + part.keyword + " " + strings.Join(part.steps, "\n    And ") + "\n"
		}
	}
	return gherkin{frame: frame{before: head + "\n    " + examplesLine}, indent: "      "}.write(t)
}

// Unmarked gives a suite's table with each negative value as a program takes it: -1, not ~-1.
func Unmarked(m *model.Model, t *model.Table) *model.Table {
	bare := *t
	bare.Rows = cloneGrid(t)[1:]
	mark := m.Mark(&model.Value{Negative: true})
	for f, column := range m.Columns(t.Header) {
		if column < 0 {
			continue
		}
		find := m.Finder(model.FactorID(f))
		for _, cells := range bare.Rows {
			if name, marked := strings.CutPrefix(strings.TrimSpace(cells[column]), mark); marked {
				if v := find(cells[column]); v >= 0 && m.Factors[f].Values[v].Negative {
					cells[column] = name
				}
			}
		}
	}
	return &bare
}
