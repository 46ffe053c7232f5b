package factors

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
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
	m.lesson.Report(figures)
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

// lessonFigures are those that only lessons quote and check.
type lessonFigures struct {
	*scene
	counter jobs.Value[*engine.Problem, combinations]
	counted combinations
}

// combinations counts all rows, and those that the rules allow.
type combinations struct{ all, valid *big.Int }

// Observe counts the combinations during a lesson.
func (l *lessonFigures) Observe() {
	l.counted = combinations{}
	problem := l.doc.Problem()
	if l.shell.Guide() == nil || problem == nil {
		return
	}
	if counted, current := l.counter.Get(l.shell.Scheduler, problem, func(ctx context.Context) combinations {
		all, valid := problem.Combinations(ctx)
		return combinations{all, valid}
	}); current {
		l.counted = counted
	}
}

// Report implements reporter.
func (l *lessonFigures) Report(figures workbench.Figures) {
	if all, valid := l.counted.all, l.counted.valid; all != nil {
		figures["combinations"] = model.Grouped(all)
		if valid != nil {
			figures["valid"] = model.Grouped(valid)
		}
	}
	if len(l.spot.Tuple) > 0 && l.shell.Focused() != suiteTab {
		figures["cursor"] = l.spot.Model.Brief(l.spot.Tuple)
	} else if l.spot.Row != nil {
		figures["cursor"] = l.spot.Row.ID
	}
	l.suiteFigures(figures)
}

// mostQuotedCells bounds the suite that is spelt out for goals; a lesson's is far smaller.
const mostQuotedCells = 5000

func (l *lessonFigures) suiteFigures(figures workbench.Figures) {
	var expected int
	var spelt, pinned []string
	for i, row := range l.doc.Rows() {
		if row.Removed {
			continue
		}
		if strings.TrimSpace(row.Expected) != "" {
			expected++
		}
		if (i+1)*len(row.Values) <= mostQuotedCells {
			cells := make([]string, len(row.Values))
			for f := range cells {
				cells[f] = l.doc.Cell(i, model.FactorID(f))
			}
			spelt = append(spelt, strings.Join(cells, " + "))
			if row.Pinned {
				pinned = append(pinned, spelt[len(spelt)-1])
			}
		}
	}
	figures["rows.expected"], figures["suite"] = fmt.Sprint(expected), strings.Join(spelt, "; ")
	figures["pinned"] = strings.Join(pinned, "; ")
	figures["orthogonal"] = fmt.Sprint(l.doc.Settings().Orthogonal)
}
