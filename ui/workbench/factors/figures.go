package factors

import (
	"fmt"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/workbench"
)

// Figures implements workbench.Mode. A figure that is not known yet, or is out of date, is absent.
func (m *Mode) Figures() workbench.Figures {
	shown := m.doc.Model()
	strength, _ := strengthWords(m.doc.Strength())
	figures := workbench.Figures{
		"state": string(m.standing()), "strength": strength, "rows": fmt.Sprint(m.doc.Size()),
		"factors": fmt.Sprint(len(shown.Factors)), "rules": fmt.Sprint(len(shown.Rules)),
	}
	if rows, minimum := m.bound(); rows > 0 {
		figures["bound"], figures["best"], figures["minimum"] = fmt.Sprint(rows), fmt.Sprint(m.doc.Best()), fmt.Sprint(minimum)
	}
	for name, t := range map[string]model.Strength{"goal": m.doc.Strength(), "pairs": 2, "triples": 3} {
		addCoverage(figures, name, m.doc.Coverage(t))
	}
	addCoverage(figures, "passed", m.doc.Passed())
	figures["why"], figures["cursor"] = m.why.title, ""
	m.lessonFigures(figures)
	for _, v := range m.allViews() {
		if view, ok := v.(reporter); ok {
			view.Report(figures)
		}
	}
	return figures
}

func addCoverage(figures workbench.Figures, name string, c *factordoc.Coverage) {
	if c == nil || c.Audit == nil || !c.Current {
		return
	}
	figures[name] = fraction(c)
	for part, n := range map[string]int64{
		"covered": c.Covered, "missing": c.Missing, "impossible": c.Impossible, "reachable": c.Reachable(), "invalid": int64(len(c.Invalid)),
	} {
		figures[name+"."+part] = fmt.Sprint(n)
	}
}

// lessonFigures adds those that only lessons quote and check.
func (m *Mode) lessonFigures(figures workbench.Figures) {
	if all, valid := m.summary.now.Combinations, m.summary.now.Valid; m.summary.proved {
		figures["combinations"] = model.Grouped(all)
		if valid != nil {
			figures["valid"] = model.Grouped(valid)
		}
	}
	if len(m.spot.Tuple) > 0 && m.shell.Focused() != suiteTab {
		figures["cursor"] = m.spot.Model.Brief(m.spot.Tuple)
	} else if m.spot.Row != nil {
		figures["cursor"] = m.spot.Row.ID
	}
	m.suiteFigures(figures)
	m.modelFigures(figures)
}

// mostQuotedPairs bounds the impossible pairs that are spelt out for goals.
const mostQuotedPairs = 100

// modelFigures let a goal name what the rules do, however they are written.
func (m *Mode) modelFigures(figures workbench.Figures) {
	of := m.doc.Model()
	var negatives, impossible []string
	for _, choice := range choicesOf(of, engine.Inputs(of)) {
		if of.IsNegativeInput(choice) {
			negatives = append(negatives, of.Label(choice.Factor, choice.Value))
		}
	}
	figures["budget"], figures["negatives.once"] = fmt.Sprint(m.budget()), fmt.Sprint(of.NegativesOnce)
	figures["negatives"] = strings.Join(negatives, "; ")
	if pairs := m.settled(2); pairs != nil && pairs.Impossible <= mostQuotedPairs {
		for pair := range pairs.Tuples(engine.Impossible, 0) {
			impossible = append(impossible, of.Brief(pair))
		}
		figures["impossible"] = strings.Join(impossible, "; ")
	}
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
		if strings.TrimSpace(m.doc.Suite().ExpectedOf(i)) != "" {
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
