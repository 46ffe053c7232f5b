package pane

import (
	"fmt"
	"strings"

	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Values lists the values of the factor that the Factors pane has under its cursor.
type Values struct {
	widget.List
	Of *Factors
}

func (p *Values) factor() (model.FactorID, *model.Factor) {
	f, ok := p.Of.Factor()
	if !ok {
		return 0, &model.Factor{}
	}
	return f, &p.Of.Doc.Source().Model.Factors[f]
}

// Title names the factor.
func (p *Values) Title() string {
	_, factor := p.factor()
	return factor.Name
}

// Lines suits the longest factor, so that the panes keep still as the cursor passes through the factors.
func (p *Values) Lines() int {
	lines := 2
	for _, factor := range p.Of.Doc.Source().Model.Factors {
		lines = max(lines, len(factor.Values))
	}
	if f, ok := p.Of.Factor(); ok {
		if _, conditional := p.Of.Doc.Source().Condition(f); conditional {
			lines += conditionLines
		}
	}
	return lines
}

// Choice is the value under the cursor.
func (p *Values) Choice() (model.Choice, bool) {
	f, factor := p.factor()
	p.SetLen(len(factor.Values))
	return model.Choice{Factor: f, Value: model.ValueID(p.Index())}, p.Len() > 0
}

// Text is a value as it is written.
func (p *Values) Text(index int) string {
	f, _ := p.factor()
	return p.Of.Doc.Source().ValueText(f, model.ValueID(index))
}

const conditionLines = 2

// Draw draws the pane.
func (p *Values) Draw(c widget.Canvas) {
	f, factor := p.factor()
	if len(factor.Values) == 0 {
		p.SetLen(0)
		c.Hint("A factor's values show here.")
		return
	}
	if condition, ok := p.Of.Doc.Source().Condition(f); ok {
		lines := widget.WrapTo(widget.S(theme.Keyword, "only when ").Append(HighlightRule(condition.When)), c.W-2, conditionLines)
		for y, line := range lines {
			c.Text(1, y, line)
		}
		c = c.Below(len(lines))
	}
	uses := p.uses(f)
	p.Shy = true
	p.List.Draw(c, len(factor.Values), func(i int) widget.Item {
		item := p.item(f, model.ValueID(i))
		if uses != nil {
			item.Note = widget.Join("  ", p.Of.gapMark(f, model.ValueID(i)), widget.S(theme.Muted, model.Plural(uses[i], "row")))
		}
		p.Of.flag(&item, factor.Values[i].Span, c, i == p.Index())
		return item
	})
}

func (p *Values) item(f model.FactorID, v model.ValueID) widget.Item {
	source := p.Of.Doc.Source()
	value := &source.Model.Factors[f].Values[v]
	text := valueText(source.Model, f, v)
	if len(value.Aliases) > 0 {
		text = text.Add(theme.Muted, " | "+strings.Join(value.Aliases, " | "))
	}
	if value.Weight > 1 {
		text = text.Add(theme.Keyword, fmt.Sprintf(" (%d)", value.Weight))
	}
	if from, reused := source.ReusedFrom(f, v); reused {
		text = text.Add(theme.Muted, " <"+source.Model.Factors[from].Name+">")
	}
	return widget.Item{Text: text, Lit: holdsChoice(p.Of.spot(source.Model).Tuple, f, v)}
}

// valueText is a value's label, with a stand-in for an empty one.
func valueText(m *model.Model, f model.FactorID, v model.ValueID) widget.Text {
	switch label := m.Label(f, v); {
	case label == "":
		return widget.S(theme.Muted, "(empty)")
	case label == "n/a":
		return widget.S(theme.Muted, label)
	case m.Factors[f].Values[v].Negative:
		return widget.S(theme.Warn, label)
	default:
		return widget.Plain(label)
	}
}

// uses counts the rows that hold each value; nil while the rows belong to an older model.
func (p *Values) uses(f model.FactorID) []int {
	doc := p.Of.Doc
	if doc.Model() != doc.Source().Model {
		return nil
	}
	uses := make([]int, len(doc.Model().Factors[f].Values))
	for _, row := range doc.Rows() {
		if v := row.Values[f]; v >= 0 && !row.Removed {
			uses[v]++
		}
	}
	return uses
}
