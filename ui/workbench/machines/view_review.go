package machines

import (
	"slices"

	"github.com/dustin/go-humanize"

	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// reviewView lists what is wrong with the text, and then the review's questions.
type reviewView struct {
	widget.List
	mode *Mode
	// findings is kept, since a review may have thousands.
	findings memo[*machine.Review, []machine.Finding]
}

func (p *reviewView) Tab() workbench.View {
	m := p.mode
	return workbench.View{
		Name: reviewTab, Title: p.title, Draw: p.draw, Cursor: p, Why: p.why,
		Text:  func(i int) string { return p.at(i).Problem },
		Lines: func() int { return max(2*p.Len(), 3) },
		Keys: append([]workbench.Key{
			{Keys: []string{"enter", "e"}, Name: "answer", Footer: true,
				Disabled: need(m, p.selected, "the review has no question"), Run: p.answer,
				Help: "Answer the question: type the next state, or add the missing arrow."},
			m.finalKey(p.deadEnd, "only a dead end can be marked final here"),
		}, m.verdictKeys(p.cell)...),
	}
}

func (p *reviewView) title() string {
	if count := p.mode.doc.Review().Count(); count > 0 && !p.mode.doc.Faulty() {
		return humanize.Comma(int64(count))
	}
	return ""
}

func (p *reviewView) questions() []machine.Finding {
	if p.mode.doc.Faulty() {
		return nil
	}
	return p.findings.get(p.mode.doc.Review(), (*machine.Review).Findings)
}

// Len implements widget.Cursor.
func (p *reviewView) Len() int { return len(p.mode.doc.Diagnostics()) + len(p.questions()) }

func (p *reviewView) at(i int) machine.Finding {
	diagnostics := p.mode.doc.Diagnostics()
	if i < len(diagnostics) {
		return machine.Finding{Diagnostic: diagnostics[i], Cell: machine.Cell{State: none, Event: none}}
	}
	return p.questions()[i-len(diagnostics)]
}

func (p *reviewView) selected() (machine.Finding, bool) {
	p.SetLen(p.Len())
	if p.Len() == 0 {
		return machine.Finding{}, false
	}
	return p.at(p.Index()), true
}

func (p *reviewView) cell() (machine.Cell, bool) {
	f, ok := p.selected()
	return f.Cell, ok && f.Code == machine.UndecidedCell
}

func (p *reviewView) deadEnd() (machine.StateID, bool) {
	f, ok := p.selected()
	return f.Cell.State, ok && f.Code == machine.DeadEnd
}

// why gives the whole of a finding that the list shows in short.
func (p *reviewView) why() bool {
	f, ok := p.selected()
	if ok {
		p.mode.shell.Explain("Review", problemText(f.Diagnostic))
	}
	return ok
}

func (p *reviewView) Light(spot *spotlight) {
	if f, ok := p.selected(); ok {
		spot.state, spot.event = f.Cell.State, f.Cell.Event
		spot.light(p.mode.machine(), f.Transitions...)
	}
}

func (p *reviewView) draw(c widget.Canvas) {
	switch {
	case p.Len() > 0:
	case len(p.mode.machine().States) == 0:
		c.Hint("Forgotten transitions and dead ends show here.")
	default:
		c.Inset(1).Paragraph(0, widget.S(theme.Good, theme.GlyphPassed+" Every cell is decided. ").
			Add(theme.Muted, "Nothing to ask."))
	}
	p.Shy = true
	p.Draw(c, p.Len(), func(i int) widget.Item {
		lines := p.brief(p.at(i), c.W-widget.ListMargin)
		return widget.Item{Text: lines[0], More: lines[1:]}
	})
}

var findingWords = map[model.Code]string{
	machine.Unreachable: "is unreachable", machine.DeadEnd: "is a dead end", machine.AmbiguousEvent: "is ambiguous",
	machine.Impossible: "is impossible",
}

// brief words a finding in few lines, which break between its parts.
func (p *reviewView) brief(f machine.Finding, width int) []widget.Text {
	if f.Cell.State == none {
		return widget.WrapTo(problemText(f.Diagnostic), width, 3)
	}
	shown, mark := p.mode.machine(), theme.GlyphUnknown
	var parts []widget.Text
	if f.Cell.Event != machine.WholeRow {
		parts = append(parts, widget.S(theme.Muted, "× ").Append(labelText(shown.Events[f.Cell.Event])))
	}
	if f.Code != machine.UndecidedCell {
		mark, parts = theme.GlyphWarning, append(parts, widget.S(theme.Warn, findingWords[f.Code]))
	}
	lines := []widget.Text{widget.S(theme.Warn|theme.Bold, mark+" ").Add(theme.Name, shown.States[f.Cell.State].Name)}
	for _, part := range parts {
		if last := &lines[len(lines)-1]; last.Width()+1+part.Width() <= width {
			*last = last.Add(theme.Plain, " ").Append(part)
		} else {
			lines = append(lines, widget.Plain("  ").Append(part))
		}
	}
	return lines
}

func (p *reviewView) Advice() widget.Text {
	switch f, ok := p.selected(); {
	case !ok:
		return nil
	case f.Code == machine.UndecidedCell:
		return p.mode.cellAdvice(f.Cell)
	default:
		return workbench.Problem(f.Diagnostic)
	}
}

func (p *reviewView) answer() {
	m := p.mode
	switch f, _ := p.selected(); {
	case f.Cell.State == none:
		m.shell.Explain("Warning", problemText(f.Diagnostic).Add(theme.Plain,
			"\n\n").Append(widget.KeyHint("E", "opens the text in your editor.")))
	case f.Cell.Event != machine.WholeRow:
		// The cursor stays on the cell, since the question leaves the list as it is answered.
		m.table.show(f.Cell)
		m.editCell(f.Cell, false)
	case f.Code == machine.DeadEnd:
		m.shell.Focus(transitionsTab)
		m.addArrow()
	default:
		m.shell.Focus(statesTab)
		m.shell.Say(f.Message())
	}
}

func (m *Mode) problemKeys() []workbench.Key {
	needProblem := func() string {
		if m.review.Len() == 0 {
			return "there are no errors and no questions"
		}
		return ""
	}
	needFix := func() string {
		if _, ok := m.fixable(); !ok {
			return "there is no fix to offer here"
		}
		return ""
	}
	return []workbench.Key{
		{Keys: []string{"F"}, Name: "apply fix", Footer: true, Urgent: true, Disabled: needFix, Run: m.applyFix,
			Label: func() string { d, _ := m.fixable(); return "fix: " + d.Fix }, Help: "Fix the error as its message suggests."},
		{Keys: []string{"!"}, Name: "problems", Disabled: needProblem, Run: func() { m.shell.Focus(reviewTab) },
			Help: "Go to the errors, the warnings and the review's questions."},
	}
}

func (m *Mode) fixable() (model.Diagnostic, bool) {
	diagnostics := m.doc.Diagnostics()
	if i := slices.IndexFunc(diagnostics, func(d model.Diagnostic) bool { return d.Fix != "" }); i >= 0 {
		return diagnostics[i], true
	}
	return model.Diagnostic{}, false
}

func (m *Mode) applyFix() {
	d, _ := m.fixable()
	content := m.doc.Source().Content
	m.doc.ReplaceText("apply the fix", content[:d.Span.Start]+d.Fix+content[d.Span.End:])
}
