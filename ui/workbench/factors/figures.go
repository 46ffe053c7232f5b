package factors

import (
	"fmt"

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
	m.resultFigures(figures)
	m.classFigures(figures)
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
