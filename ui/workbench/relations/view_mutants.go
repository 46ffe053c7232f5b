package relations

import (
	"fmt"
	"strings"

	"pairlab/engine/run/metamorphic"
	"pairlab/model"
	"pairlab/model/relation"
	"pairlab/ui/report/verdict"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// mutantsView lists the faulty variants, and what became of each.
type mutantsView struct{ *statementList }

func (v mutantsView) Tab() workbench.View {
	return v.tab(listStyle{
		noun: "mutant", answer: exampleTab, start: v.start, item: v.item, lines: 2,
		hint: "Press a to add a faulty variant, to see which check would catch it.",
	})
}

// start copies the program's command, to be changed.
func (v mutantsView) start() string {
	runs := v.doc.Source().OfKinds(relation.RunKind)
	if len(runs) == 0 {
		return "MUTANT "
	}
	return fmt.Sprintf("MUTANT bug%d: %s", len(v.all())+1, strings.TrimSuffix(verdict.OneLine(runs[0]), ";"))
}

func (v mutantsView) item(s *relation.Statement, _ int) widget.Item {
	item := widget.Item{Text: v.title(s), Lit: v.lead == checksTab && v.selection().Mutant == s}
	mutant, known := v.doc.Board().Mutant(s)
	switch fate := mutant.Fate(); {
	case s.Off:
		item.Note = offNote
	case !known:
	case fate == metamorphic.Killed:
		item.Note = v.greyIfOutOfDate(widget.S(theme.Good, string(fate)))
		item.More = []widget.Text{widget.S(theme.Muted, " by "+mutant.KilledBy()[0]+more(len(mutant.KilledBy())-1))}
	default:
		item.More = []widget.Text{v.greyIfOutOfDate(widget.S(fateTones[fate], " "+string(fate)))}
	}
	return item
}

func more(n int) string {
	if n == 0 {
		return ""
	}
	return " and " + model.Plural(n, "other")
}
