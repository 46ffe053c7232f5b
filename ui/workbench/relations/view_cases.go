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
	return v.tab(listStyle{
		noun: "case", answer: dataTab, start: func() string { return "CASE " }, item: v.item, lines: 1,
		hint: `a adds a case, e.g. CASE small FROM "small.tsv";`,
	})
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
