package relations

import (
	"pairlab/engine/run/metamorphic"
	"pairlab/model/relation"
	"pairlab/ui/report/verdict"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// dataView shows the tables and settings of the selected case.
type dataView struct {
	widget.Pager
	*scene
	shown *relation.Statement
}

func (v *dataView) Tab() workbench.View {
	return workbench.View{Name: dataTab, Draw: v.draw, Cursor: &v.Pager, Observe: func() {
		if s, _ := v.cases.here(); s != v.shown {
			v.shown = s
			v.Select(0)
		}
	}}
}

func (v *dataView) draw(c widget.Canvas) {
	s, ok := v.cases.here()
	if !ok {
		c.Hint("There is no case yet. In pane 2, a adds one.")
		return
	}
	width := c.W - pagerMargin
	lines := wrapAll(width, highlight(verdict.OneLine(s)), blankLine)
	family, loaded := v.doc.Family(s)
	if d, faulty := v.problemIn(s); faulty {
		lines = append(lines, wrapAll(width, workbench.Problem(d))...)
	} else if !loaded {
		hint := widget.S(theme.Muted, "Its data shows here once it is turned on and the file has no errors.")
		lines = append(lines, wrapAll(width, hint)...)
	} else {
		lines = append(lines, dataLines(family)...)
	}
	v.Draw(c, lines)
}

func dataLines(family metamorphic.Family) (lines []widget.Text) {
	for _, side := range verdict.Data(family) {
		lines = append(lines, sideText(side))
	}
	return lines
}
