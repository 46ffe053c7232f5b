package pane

import (
	"slices"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Balance shows how often each value is used, and whether the suite is an orthogonal array.
type Balance struct {
	widget.List
	model   *model.Model
	balance engine.Balance
	choices []model.Choice
	// widestName and widestValue size the two columns.
	widestName, widestValue int
}

// Show gives the pane the balance of a suite.
func (p *Balance) Show(m *model.Model, balance engine.Balance) {
	p.model, p.balance, p.choices = m, balance, choicesOf(m, engine.Inputs(m))
	p.SetLen(len(p.choices))
	p.widestName, p.widestValue = 0, 0
	for _, choice := range p.choices {
		p.widestName = max(p.widestName, widget.Width(m.Factors[choice.Factor].Name))
		p.widestValue = max(p.widestValue, widget.Width(m.Label(choice.Factor, choice.Value)))
	}
}

// Text names a value for a search.
func (p *Balance) Text(index int) string { return p.model.Describe(p.choices[index : index+1]) }

// Draw draws the pane.
func (p *Balance) Draw(c widget.Canvas) {
	if len(p.choices) == 0 {
		c.Hint("How often each value is used shows here once there is a suite.")
		return
	}
	y := c.Inset(2).Paragraph(0, widget.S(theme.Bold, p.balance.String()))
	nameWidth, valueWidth, barWidth := min(c.W/4, p.widestName+1), min(c.W/4, p.widestValue+1), min(c.W/3, 40)
	p.Shy = true
	p.List.Draw(c.Below(y), len(p.choices), func(i int) widget.Item {
		choice, name := p.choices[i], ""
		if choice.Value == 0 {
			name = p.model.Factors[choice.Factor].Name
		}
		uses := p.balance.Values[choice.Factor]
		bar := strings.Repeat("■", uses[choice.Value]*barWidth/max(slices.Max(uses), barWidth))
		return widget.Item{Text: widget.S(theme.Name, widget.Pad(name, nameWidth)+" ").
			Add(theme.Plain, widget.Pad(p.model.Label(choice.Factor, choice.Value), valueWidth)+" ").
			Add(theme.Accent, bar).Add(theme.Muted, " "+count(uses[choice.Value]))}
	})
}
