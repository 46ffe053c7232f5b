package relations

import (
	"cmp"

	"pairlab/model/relation"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// statementList is a list of the file's statements of some kinds.
type statementList struct {
	widget.List
	*scene
	name  string
	kinds []relation.Kind

	of     *relation.File
	listed []*relation.Statement
}

func (l *statementList) all() []*relation.Statement {
	if source := l.doc.Source(); l.of != source {
		l.of, l.listed, l.Shy = source, source.OfKinds(l.kinds...), true
	}
	l.SetLen(len(l.listed))
	return l.listed
}

func (l *statementList) here() (*relation.Statement, bool) {
	if len(l.all()) == 0 {
		return nil, false
	}
	return l.listed[l.Index()], true
}

// listStyle is what tells one list from another.
type listStyle struct {
	// noun is what its keys call a statement, and answer the tab of pane 5 that goes with it.
	noun, answer string
	// start gives the beginning of a new statement.
	start func() string
	item  func(s *relation.Statement, width int) widget.Item
	lines int
	hint  string
}

func (l *statementList) tab(style listStyle) workbench.View {
	const hintLines = 4
	return workbench.View{
		Name: l.name, Cursor: l, Keys: (&editor{l.scene, style.noun, style.start, l.here}).Keys(),
		Light: l.leading(l.name, style.answer), Observe: func() { l.all() },
		Text:  func(i int) string { return l.all()[i].Text },
		Lines: func() int { return cmp.Or(len(l.all())*style.lines, hintLines) },
		Draw: func(c widget.Canvas) {
			all := l.all()
			if len(all) == 0 {
				c.Hint(style.hint)
			}
			l.Draw(c, len(all), func(i int) widget.Item { return style.item(all[i], c.W-widget.ListMargin) })
		},
	}
}
