package relations

import (
	"pairlab/engine/run/process"
	"pairlab/model/relation"
	"pairlab/ui/report/verdict"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// programView lists how the program is run and its output read, and any statement of no known kind.
type programView struct{ *statementList }

func (v programView) Tab() workbench.View {
	return v.tab(listStyle{
		noun: "statement", answer: fileTab, start: v.start, item: v.item, lines: 4,
		hint: `Press a to name the program, e.g. RUN "./program" {input};`,
	})
}

func (v programView) start() string {
	if len(v.doc.Source().OfKinds(relation.RunKind)) == 0 {
		return "RUN "
	}
	return "OUTPUT "
}

func (v programView) item(s *relation.Statement, width int) widget.Item {
	const most = 5
	text := highlight(verdict.OneLine(s))
	if run := v.doc.Source().Run; s.Kind == relation.RunKind && !s.Off && len(v.doc.Source().Diagnostics) == 0 {
		text = widget.S(theme.Keyword|theme.Bold, "RUN ").Add(theme.Literal, process.Quote(run.Words()))
	}
	var item widget.Item
	for i, line := range widget.WrapTo(v.flagged(s, text), width-1, most) {
		if i == 0 {
			item.Text = line
		} else {
			item.More = append(item.More, widget.Plain(" ").Append(line))
		}
	}
	return item
}
