package relations

import (
	"cmp"
	"slices"

	"pairlab/engine/run/metamorphic"
	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/model/relation"
	"pairlab/ui/report/verdict"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// statements is a list of the file's statements of some kinds.
type statements struct {
	widget.List
	kinds []relation.Kind
	all   []*relation.Statement
}

func (l *statements) take(f *relation.File) {
	l.all, l.Shy = ofKinds(f, l.kinds...), true
	l.SetLen(len(l.all))
}

func (l *statements) here() (*relation.Statement, bool) {
	l.SetLen(len(l.all))
	if len(l.all) == 0 {
		return nil, false
	}
	return l.all[l.Index()], true
}

func (m *Mode) listView(name string, l *statements, noun string, item func(s *relation.Statement, width int) widget.Item, hint string) workbench.View {
	return workbench.View{
		Name: name, Cursor: l, Keys: m.editKeys(noun, l.here),
		Text:  func(i int) string { return l.all[i].Text },
		Lines: func() int { return cmp.Or(len(l.all)*linesEach[name], hintLines) },
		Draw: func(c widget.Canvas) {
			if len(l.all) == 0 {
				c.Hint(hint)
			}
			l.Draw(c, len(l.all), func(i int) widget.Item { return item(l.all[i], c.W-widget.ListMargin) })
		},
	}
}

const hintLines = 4

var linesEach = map[string]int{programView: 4, casesView: 1, mutantsView: 2}

// highlight colours a statement, however unfinished.
func highlight(text string) widget.Text {
	styled := widget.HighlightRule(text)
	for i, span := range styled {
		if relation.IsKeyword(span.Text) {
			styled[i].Style = theme.Keyword | theme.Bold
		}
	}
	return styled
}

// flagged puts the mark of a statement's problem before its text, and strikes out one that is off.
func (m *Mode) flagged(s *relation.Statement, text widget.Text) widget.Text {
	if s.Off {
		return widget.S(theme.Muted|theme.Strike, text.String())
	}
	if d, ok := m.problemIn(s); ok {
		return widget.Join(" ", workbench.Problem(d)[:1], text)
	}
	return text
}

func (m *Mode) title(s *relation.Statement) widget.Text {
	name := widget.S(theme.Name, cmp.Or(s.Name, "?"))
	if s.Kind == relation.AnchorKind {
		name = widget.Plain("anchor ").Append(name)
	}
	return m.flagged(s, name)
}

var offNote = widget.S(theme.Muted, theme.GlyphOff+" off")

func (m *Mode) programItem(s *relation.Statement, width int) widget.Item {
	const most = 5
	text := highlight(verdict.OneLine(s))
	if run := m.file().Run; s.Kind == relation.RunKind && !s.Off && len(m.file().Diagnostics) == 0 {
		text = widget.S(theme.Keyword|theme.Bold, "RUN ").Add(theme.Literal, process.Quote(run.Words()))
	}
	var item widget.Item
	for i, line := range widget.WrapTo(m.flagged(s, text), width-1, most) {
		if i == 0 {
			item.Text = line
		} else {
			item.More = append(item.More, widget.Plain(" ").Append(line))
		}
	}
	return item
}

func (m *Mode) family(s *relation.Statement) (metamorphic.Family, bool) {
	if m.plan != nil {
		if at := slices.IndexFunc(m.plan.Families, func(f metamorphic.Family) bool { return f.Statement == s }); at >= 0 {
			return m.plan.Families[at], true
		}
	}
	return metamorphic.Family{}, false
}

func (m *Mode) caseItem(s *relation.Statement, _ int) widget.Item {
	item := widget.Item{Text: m.title(s)}
	if family, ok := m.family(s); ok {
		item.Note = widget.S(theme.Muted, verdict.Shape(family))
	} else if s.Off {
		item.Note = offNote
	}
	if e := m.exampleHere(); e != nil && m.leader != casesView {
		item.Lit = slices.ContainsFunc(m.board.report.Families, func(f metamorphic.Family) bool { return f.Name == s.Name && slices.Contains(f.Cases, e.Case) })
	}
	return item
}

func (m *Mode) mutantItem(s *relation.Statement, _ int) widget.Item {
	item := widget.Item{Text: m.title(s), Lit: m.leader == checksView && m.selection().mutant == s}
	mutant, known := m.board.mutant(s)
	switch fate := mutant.Fate(); {
	case s.Off:
		item.Note = offNote
	case !known:
	case fate == metamorphic.Killed:
		item.Note = m.greyIfStale(widget.S(theme.Good, string(fate)))
		item.More = []widget.Text{widget.S(theme.Muted, " by "+mutant.KilledBy()[0]+more(len(mutant.KilledBy())-1))}
	default:
		item.More = []widget.Text{m.greyIfStale(widget.S(fateTones[fate], " "+string(fate)))}
	}
	return item
}

func more(n int) string {
	if n == 0 {
		return ""
	}
	return " and " + model.Plural(n, "other")
}
