package factors

import (
	"context"
	"slices"
	"strings"

	"pairlab/engine"
	"pairlab/engine/balance"
	"pairlab/model"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const balanceTab = "Balance"

// balanceView shows how often each value is used, and whether the suite is an orthogonal array.
type balanceView struct {
	widget.List
	*scene
	measured jobs.Value[int, valueUses]
	valueUses
}

// valueUses is the balance of a suite, ready to be listed.
type valueUses struct {
	model   *model.Model
	balance balance.Measure
	choices []model.Choice
	// widestName and widestValue size the two columns.
	widestName, widestValue int
}

func countUses(m *model.Model, rows []model.Row) valueUses {
	u := valueUses{model: m, balance: balance.Of(m, rows), choices: choicesOf(m, engine.Inputs(m))}
	for _, choice := range u.choices {
		u.widestName = max(u.widestName, widget.Width(m.Factors[choice.Factor].Name))
		u.widestValue = max(u.widestValue, widget.Width(m.Label(choice.Factor, choice.Value)))
	}
	return u
}

func (p *balanceView) Tab() workbench.View {
	return workbench.View{Name: balanceTab, Draw: p.Draw, Cursor: p, Text: p.Text}
}

// Observe keeps the figures up to date while they show.
func (p *balanceView) Observe() {
	m, rows := p.doc.Model(), slices.DeleteFunc(p.doc.Values(), func(row model.Row) bool { return row == nil })
	p.valueUses, _ = p.measured.Get(p.shell.Scheduler, p.doc.Revision(), func(context.Context) valueUses {
		return countUses(m, rows)
	})
	p.SetLen(len(p.choices))
}

// Text names a value for a search.
func (p *balanceView) Text(index int) string { return p.model.Describe(p.choices[index : index+1]) }

// Draw draws the pane.
func (p *balanceView) Draw(c widget.Canvas) {
	if len(p.choices) == 0 {
		p.hintUntilShown(c, "How often each value is used shows here once there is a suite.")
		return
	}
	y := c.Inset(2).Paragraph(0, widget.S(theme.Bold, p.balance.String()))
	nameWidth, valueWidth := min(c.W/3, p.widestName+1), min(c.W/3, p.widestValue+1)
	barWidth := max(min(c.W-nameWidth-valueWidth-widget.ListMargin-len("   1,000"), 40), 1)
	p.Shy = true
	p.List.Draw(c.Below(y), len(p.choices), func(i int) widget.Item {
		choice, name := p.choices[i], ""
		if choice.Value == 0 {
			name = p.model.Factors[choice.Factor].Name
		}
		uses := p.balance.Values[choice.Factor]
		bar := strings.Repeat("■", uses[choice.Value]*barWidth/max(slices.Max(uses), barWidth))
		return widget.Item{Text: widget.S(theme.Name, widget.Pad(p.names(p.model).Short(name, nameWidth), nameWidth)+" ").
			Add(theme.Plain, widget.Pad(p.names(p.model).Short(p.model.Label(choice.Factor, choice.Value), valueWidth),
				valueWidth)+" ").
			Add(theme.Accent, bar).Add(theme.Muted, " "+count(uses[choice.Value]))}
	})
}

// Advice implements workbench.Advisor.
func (p *balanceView) Advice() widget.Text {
	return widget.KeyHint("=", "switches between the smallest suite and an orthogonal array, which uses all pairs equally often")
}

// Why implements explainer.
func (p *balanceView) Why() (question, bool) {
	return stated("What balance is", widget.Plain(balanceWords)), true
}

const balanceWords = "A covering suite has each pair at least once. In an orthogonal array, any two factors show each of their " +
	"pairs equally often, which lets you compare averages. The balance figure says how near this suite comes to that: " +
	"100% is an orthogonal array."
