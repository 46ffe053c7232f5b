package factors

import (
	"fmt"
	"strings"

	"pairlab/model"
	"pairlab/ui/pane"
	"pairlab/ui/workbench"
)

// classFigures adds what lessons quote and check. Those of a view are there while it shows.
func (m *Mode) classFigures(figures workbench.Figures) {
	figures["why"], figures["cursor"] = m.class.asked, m.underCursor()
	if all, valid := m.class.combinations, m.class.valid; all != nil {
		figures["combinations"] = model.Grouped(all)
		if valid != nil {
			figures["valid"] = model.Grouped(valid)
		}
	}
	m.suiteFigures(figures)
	m.pictureFigures(figures)
}

func (m *Mode) underCursor() string {
	if pick, ok := m.pick(); ok {
		return pick.Model.Brief(pick.Tuple)
	}
	if row, ok := m.suite.Row(); ok && m.shell.Focused() == suiteView {
		return m.doc.Rows()[row].ID
	}
	if choice, ok := m.values.Choice(); ok && m.shell.Focused() == valuesView {
		return m.doc.Source().Model.Brief(model.Tuple{choice})
	}
	return ""
}

// mostQuotedCells bounds the suite that is spelt out for goals; a lesson's is far smaller.
const mostQuotedCells = 5000

func (m *Mode) suiteFigures(figures workbench.Figures) {
	var expected int
	var spelt, pinned []string
	for i, row := range m.doc.Rows() {
		if row.Removed {
			continue
		}
		if strings.TrimSpace(row.Expected) != "" {
			expected++
		}
		if (i+1)*len(row.Values) <= mostQuotedCells {
			cells := make([]string, len(row.Values))
			for f := range cells {
				cells[f] = m.doc.Cell(i, model.FactorID(f))
			}
			spelt = append(spelt, strings.Join(cells, " + "))
			if row.Pinned {
				pinned = append(pinned, spelt[len(spelt)-1])
			}
		}
	}
	figures["rows.expected"], figures["suite"] = fmt.Sprint(expected), strings.Join(spelt, "; ")
	figures["pinned"] = strings.Join(pinned, "; ")
	figures["orthogonal"] = fmt.Sprint(m.doc.Settings().Orthogonal)
}

func (m *Mode) pictureFigures(figures workbench.Figures) {
	class := &m.class
	if m.shell.Showing(curveView) && class.curve.Len() > 0 {
		figures["curve.rows"] = fmt.Sprint(class.curve.Index() + 1)
		for _, curve := range class.curve.Curves() {
			figures["curve."+curve.Noun+"s"] = model.Percent(curve.Suite[class.curve.Index()], curve.Reachable)
			figures["random."+curve.Noun+"s"] = model.Percent(curve.Random[class.curve.Index()], curve.Reachable)
		}
	}
	if played := class.replay.Played; played != nil {
		figures["replay.rows"], figures["replay.pairs"], figures["replay.added"] = fmt.Sprint(len(played.Rows)), fraction(played), fmt.Sprint(class.replay.Added())
	}
	for _, design := range class.comparison.Designs {
		name, _ := strengthWords(design.Strength)
		if design.Orthogonal {
			name = "orthogonal"
		}
		if design.Size != nil {
			figures["compare."+name] = pane.Magnitude(design.Size)
		}
	}
	if texts := m.texts.Filled; m.shell.Showing(textsView) && texts.Lines != nil {
		figures["texts"], figures["texts.distinct"] = fmt.Sprint(len(texts.Lines)), fmt.Sprint(texts.Distinct)
	}
}
