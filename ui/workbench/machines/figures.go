package machines

import (
	"fmt"
	"strconv"

	"pairlab/engine/tour"
	"pairlab/ui/workbench"
)

// Figures implements workbench.Mode. A figure that is not known yet, or is out of date, is absent.
func (m *Mode) Figures() workbench.Figures {
	shown, review := m.machine(), m.doc.Review()
	figures := workbench.Figures{"state": string(m.standing()), "level": m.doc.Settings().Level.Title()}
	count := func(name string, n int) { figures[name] = strconv.Itoa(n) }
	count("arrows", len(shown.Transitions))
	count("events", len(shown.Events))
	count("undecided", review.UndecidedCount)
	count("questions", review.Count())
	count("power", m.matrix.power())
	if !m.doc.Current() {
		return figures
	}
	tests, steps := m.size()
	count("tests", tests)
	count("steps", steps)
	if least, _ := m.least(); least > 0 {
		count("bound", least)
	}
	cover := func(name string, c *tour.Coverage) {
		figures[name] = c.Ratio()
		count(name+".covered", c.Covered)
		count(name+".missing", c.Gaps())
		count(name+".reachable", c.Total)
		count(name+".impossible", len(c.Impossible))
	}
	for _, c := range m.doc.Answer().Levels {
		name := c.Level.Title()
		if c.Level > tour.AllTransitions {
			name = fmt.Sprint("switch", int(c.Level))
		}
		cover(name, c)
		if c == m.doc.Answer().Goal {
			cover("goal", c)
		}
	}
	return figures
}
