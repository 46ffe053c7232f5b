package factors

import (
	"strings"

	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/model/suite"
	"pairlab/ui/workbench"
)

// Paste implements workbench.Paster: pasted lines become values, rules or factors, as the focus says.
// An empty model takes a whole file, with its rules and comments.
func (m *Mode) Paste(text string) {
	focus, cells := m.shell.Focused(), strings.Contains(text, "\t") && !strings.ContainsAny(text, ":[")
	switch {
	case focus == valuesTab && m.needFactor() == "" && !strings.Contains(text, ":"):
		m.values.addValues()
		text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\t' }), ", ")
	case cells:
		m.pasteCells(text)
		return
	case m.needModel() != "" && strings.Contains(text, "\n") && strings.ContainsAny(text, ";#{"):
		m.doc.ReplaceText("paste a model", m.doc.Source().Text+strings.TrimSpace(text)+"\n")
		return
	case focus == constraintsTab && m.needModel() == "" || strings.HasPrefix(strings.TrimSpace(text), "IF ["):
		m.constraints.addRule()
	default:
		m.shell.Focus(factorsTab)
		m.factors.addFactor()
	}
	m.shell.Type(strings.TrimSpace(text))
}

// pasteCells makes factors of cells from a spreadsheet, which do not tell which way they run.
func (m *Mode) pasteCells(text string) {
	var lines, columns [][]string
	for line := range strings.SplitSeq(strings.Trim(text, "\n"), "\n") {
		lines = append(lines, strings.Split(line, "\t"))
	}
	for y, line := range lines {
		for x, cell := range line {
			if x == len(columns) {
				columns = append(columns, make([]string, len(lines)))
			}
			columns[x][y] = cell
		}
	}
	for y := range lines {
		lines[y] = append(lines[y], make([]string, len(columns)-len(lines[y]))...)
	}
	var answers []workbench.Answer
	offer := func(key, where string, grid [][]string) {
		found, err := suite.Infer(&model.Table{Header: grid[0], Rows: grid[1:]})
		if err == nil && len(grid) > 1 {
			answers = append(answers, workbench.Answer{Key: key, Name: where + ": " + strings.Join(found.FactorNames(), ", "),
				Run: func() { m.typeFactors(found) }})
		}
	}
	offer("r", "in the first row", lines)
	offer("c", "in the first column", columns)
	if answers == nil {
		m.shell.Warn("no factor was found in these cells; copy the names together with their values")
		return
	}
	m.shell.Confirm("Where are the names of the factors in these cells?", answers...)
}

func (m *Mode) typeFactors(found *model.Model) {
	text, err := pict.Format(found)
	m.shell.Fail(err)
	if err == nil {
		m.shell.Focus(factorsTab)
		m.factors.addFactor()
		m.shell.Type(strings.TrimSpace(text))
	}
}
