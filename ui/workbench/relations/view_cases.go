package relations

import (
	"slices"

	"pairlab/engine/run/metamorphic"
	"pairlab/model/relation"
	"pairlab/ui/report/verdict"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// casesView lists the inputs.
type casesView struct{ *statementList }

func (v casesView) Tab() workbench.View {
	tab := v.tab(listStyle{
		noun: "case", answer: dataTab, start: func() string { return "CASE " }, item: v.item, lines: 1,
		hint: `Press a to add a case, e.g. CASE small FROM "small.tsv";`,
	})
	drawList := tab.Draw
	tab.Draw = func(c widget.Canvas) {
		drawList(c)
		v.drawData(c)
	}
	return tab
}

// drawData shows the rows of the case under the cursor below the list, where there is room.
func (v casesView) drawData(c widget.Canvas) {
	s, _ := v.here()
	family, loaded := v.doc.Family(s)
	top := len(v.all()) + 1
	if !loaded || top >= c.H {
		return
	}
	lines := dataLines(family)
	if slices.ContainsFunc(lines, func(line widget.Text) bool { return line.Width() > c.W-pagerMargin }) {
		return
	}
	if room := c.H - top; len(lines) > room {
		lines = append(lines[:room-1], widget.S(theme.Muted, "… more in "+dataTab))
	}
	for y, line := range lines {
		c.Text(pagerMargin, top+y, line)
	}
}

func (v casesView) item(s *relation.Statement, _ int) widget.Item {
	item := widget.Item{Text: v.title(s)}
	if family, ok := v.doc.Family(s); ok {
		item.Note = widget.S(theme.Muted, verdict.Shape(family))
	} else if s.Off {
		item.Note = offNote
	}
	if e := v.exampleHere(); e != nil && v.lead != casesTab {
		item.Lit = slices.ContainsFunc(v.doc.Board().Report.Families, func(f metamorphic.Family) bool {
			return f.Name == s.Name && slices.Contains(f.Cases, e.Case)
		})
	}
	return item
}
