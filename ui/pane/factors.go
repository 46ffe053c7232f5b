package pane

import (
	"slices"
	"strconv"
	"strings"

	"pairlab/model"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Factors lists the factors and, below them, the sub-models.
type Factors struct {
	widget.List
	*Scene
	measured   *model.Model
	widestName int
}

// Lines is how many items there are.
func (p *Factors) Lines() int {
	m := p.Doc.Source().Model
	return len(m.Factors) + len(m.Groups)
}

// Width is the width that shows each name whole.
func (p *Factors) Width() int {
	const notes = 6
	return p.nameWidth() + widget.ListMargin + notes
}

func (p *Factors) nameWidth() int {
	if m := p.Doc.Source().Model; m != p.measured {
		p.measured, p.widestName = m, 0
		for _, factor := range m.Factors {
			p.widestName = max(p.widestName, widget.Width(factor.Name))
		}
	}
	return p.widestName
}

// Factor is the factor under the cursor.
func (p *Factors) Factor() (model.FactorID, bool) {
	p.SetLen(p.Lines())
	return model.FactorID(p.Index()), p.Index() < len(p.Doc.Source().Model.Factors)
}

// Group is the sub-model under the cursor.
func (p *Factors) Group() (int, bool) {
	p.SetLen(p.Lines())
	group := p.Index() - len(p.Doc.Source().Model.Factors)
	return group, group >= 0 && p.Len() > 0
}

// Text is an item as it is written.
func (p *Factors) Text(index int) string {
	source := p.Doc.Source()
	if group := index - len(source.Model.Factors); group >= 0 {
		return source.GroupText(group)
	}
	return source.FactorLine(model.FactorID(index))
}

// Draw draws the pane.
func (p *Factors) Draw(c widget.Canvas) {
	m := p.Doc.Source().Model
	if p.Lines() == 0 {
		c.Line(0).Inset(1).Anchor()
		c.Hint("a adds a factor:\nOS: Linux, macOS")
	}
	p.List.Draw(c, p.Lines(), func(i int) widget.Item {
		if i < len(m.Factors) {
			return p.factorItem(c, model.FactorID(i))
		}
		lines := widget.WrapTo(widget.S(theme.Keyword, p.Text(i)), c.W-widget.ListMargin, 3)
		item := widget.Item{Text: lines[0], More: lines[1:]}
		p.flag(&item, m.Groups[i-len(m.Factors)].Span, c, i == p.Index())
		return item
	})
}

func (p *Factors) factorItem(c widget.Canvas, f model.FactorID) widget.Item {
	source := p.Doc.Source()
	factor := &source.Model.Factors[f]
	size := p.gapMark(f, model.Any)
	if size == nil {
		size = widget.S(theme.Muted, strconv.Itoa(len(factor.Values)))
	}
	item := widget.Item{
		Text: widget.S(theme.Name, factor.Name),
		Note: widget.Join(" ", p.traits(f), size),
		Lit:  slices.Contains(p.spot(source.Model).Factors, f),
	}
	if p.Marked[factor.Name] {
		item.Text = widget.S(theme.Warn|theme.Bold, "* ").Append(item.Text)
	}
	p.flag(&item, factor.Span, c, int(f) == p.Index())

	// Where there is room, the values stand in a column beside the names.
	const leastPreview, previewed = 14, 20
	start := p.nameWidth() + 3
	if room := c.W - widget.ListMargin - start; room >= leastPreview {
		var labels []string
		for v := range model.ValueID(min(len(factor.Values), previewed)) {
			labels = append(labels, source.Model.Label(f, v))
		}
		preview := widget.Fit(strings.Join(labels, ", "), room-item.Note.Width()-1)
		item.Text = item.Text.Add(theme.Muted, strings.Repeat(" ", max(start-item.Text.Width(), 1))+preview)
	}
	return item
}

// traits are the short words for what makes a factor special.
func (p *Factors) traits(f model.FactorID) widget.Text {
	source := p.Doc.Source()
	factor := &source.Model.Factors[f]
	var words []string
	if factor.Result {
		words = append(words, "result")
	}
	if _, conditional := source.Condition(f); conditional {
		words = append(words, "if")
	}
	if factor.Order != model.DefaultStrength {
		words = append(words, "@"+strconv.Itoa(int(factor.Order)))
	}
	if p.Doc.Settings().GroupBy == factor.Name && factor.Name != "" {
		words = append(words, "grouped")
	}
	if words == nil {
		return nil
	}
	return widget.S(theme.Keyword, strings.Join(words, " "))
}
