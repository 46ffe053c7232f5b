package factors

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// valuesView lists the values of the factor that the Factors pane has under its cursor.
type valuesView struct {
	widget.List
	*scene
}

func (p *valuesView) Tab() workbench.View {
	return workbench.View{
		Name: valuesTab, Title: p.Title, Draw: p.Draw, Cursor: p, Text: p.Text, Lines: p.Lines, Headline: p.rowsHeadline,
		Keys: slices.Concat([]workbench.Key{
			{Keys: []string{"a"}, Name: "add value", Footer: true, Disabled: p.needFactor, Run: p.addValues,
				Help: "Type one value, or several with commas between them."},
			{Keys: []string{"enter", "e"}, Name: "edit value", Label: func() string { return "edit" }, Footer: true,
				Disabled: p.needFactor, Run: p.editValue,
				Help: "Change its name, aliases (a | b) or weight (a (3)). The rules and rows get the new name too."},
			{Keys: []string{"d", "delete"}, Name: "delete value", Label: func() string { return "delete" }, Footer: true,
				Disabled: p.needFactor, Run: p.deleteValue,
				Help: "Delete the value, after listing the rules that use it."},
			{Keys: []string{"~"}, Name: "negative value", Label: func() string { return "negative" }, Footer: true,
				Disabled: p.needFactor, Run: p.toggleNegative,
				Help: "Mark the value as an invalid input, or unmark it. A row has at most one."},
		}, moveKeys("value", p.needFactor, p.moveValue)),
	}
}

func (p *valuesView) factor() (model.FactorID, *model.Factor) {
	f, ok := p.factors.Factor()
	if !ok {
		return 0, &model.Factor{}
	}
	return f, &p.doc.Source().Model.Factors[f]
}

// Title names the factor.
func (p *valuesView) Title() string {
	_, factor := p.factor()
	return factor.Name
}

// Lines suits the longest factor, so that the panes keep still as the cursor passes through the factors.
// Where lines are short and the user is not at work on the values, they run on, several to a line.
func (p *valuesView) Lines() int {
	source, width := p.doc.Source(), p.shell.WidthOf(valuesTab)-widget.ListMargin
	listed, runOn := 2, 1
	for f := range model.FactorID(listedFactors(source.Model)) {
		values := len(source.Model.Factors[f].Values)
		if _, conditional := source.Condition(f); conditional {
			values += conditionLines
		}
		if listed = max(listed, values); runOn < mostRunOn {
			runOn = max(runOn, min(len(p.runOn(f, width)), mostRunOn))
		}
	}
	const frames = 10 // the header, the footer and the three borders
	_, height := p.shell.Size()
	focus := p.shell.Focused()
	if focus == valuesTab || focus == factorsTab || frames+p.factors.Lines()+listed+p.constraints.wantedLines() <= height {
		return listed
	}
	return runOn
}

// runOn fills lines with a factor's values. It breaks only between values.
func (p *valuesView) runOn(f model.FactorID, width int) (lines []widget.Text) {
	const gap, mostRead = " · ", 50
	m := p.doc.Source().Model
	for v := range model.ValueID(min(len(m.Factors[f].Values), mostRead)) {
		value := p.label(f, v, width)
		if p.lit(f, v) {
			value = value.With(theme.Literal | theme.Bold | theme.Underline)
		}
		if last := len(lines) - 1; last >= 0 && lines[last].Width()+widget.Width(gap)+value.Width() <= width {
			lines[last] = lines[last].Add(theme.Faint, gap).Append(value)
		} else {
			lines = append(lines, value)
		}
	}
	return lines
}

// label is a value's name in at most so many cells.
func (p *valuesView) label(f model.FactorID, v model.ValueID, width int) widget.Text {
	m := p.doc.Source().Model
	text := valueText(m, f, v)
	text[0].Text = p.names(m).Short(text[0].Text, width)
	return text
}

// lit reports whether the cursor in another pane is on this value.
func (p *valuesView) lit(f model.FactorID, v model.ValueID) bool {
	spot := p.spotOn(p.doc.Source().Model)
	if len(spot.Tuple) > 0 {
		return slices.Contains(spot.Tuple, model.Choice{Factor: f, Value: v})
	}
	return spot.Row != nil && spot.Row.Values[f] == v
}

func (p *valuesView) drawRunOn(c widget.Canvas, f model.FactorID) {
	lines := p.runOn(f, c.W-widget.ListMargin)
	for y, line := range lines[:min(len(lines), c.H)] {
		if y == c.H-1 && len(lines) > c.H {
			c.Right(y, widget.S(theme.Muted, theme.GlyphBusy))
		}
		c.Text(2, y, line)
	}
}

// Choice is the value under the cursor.
func (p *valuesView) Choice() (model.Choice, bool) {
	f, factor := p.factor()
	p.SetLen(len(factor.Values))
	return model.Choice{Factor: f, Value: model.ValueID(p.Index())}, p.Len() > 0
}

// Text is a value as it is written.
func (p *valuesView) Text(index int) string {
	f, _ := p.factor()
	return p.doc.Source().ValueText(f, model.ValueID(index))
}

// The most lines for a condition, and for values that run on.
const conditionLines, mostRunOn = 2, 3

// Draw draws the pane.
func (p *valuesView) Draw(c widget.Canvas) {
	f, factor := p.factor()
	if len(factor.Values) == 0 {
		p.SetLen(0)
		c.Hint("A factor's values show here.")
		return
	}
	if !c.Focused && c.H < len(factor.Values) && c.H <= mostRunOn {
		p.drawRunOn(c, f)
		return
	}
	if condition, ok := p.doc.Source().Condition(f); ok {
		lines := widget.WrapTo(widget.S(theme.Keyword, "only when ").Append(widget.HighlightRule(condition.When)), c.W-2,
			conditionLines)
		for y, line := range lines {
			c.Text(1, y, line)
		}
		c = c.Below(len(lines))
	}
	uses, inWords := p.uses(f), c.W-widget.ListMargin-needsOf(p.doc.Source().Model, f).values >= len(" 9 missing  9 rows")
	p.Shy = true
	p.List.Draw(c, len(factor.Values), func(i int) widget.Item {
		item := p.item(f, model.ValueID(i), c.W-widget.ListMargin)
		if uses != nil {
			item.Note = widget.Join("  ", p.gapMark(f, model.ValueID(i), inWords),
				widget.S(theme.Muted, model.Plural(uses[i], "row")))
		}
		if item.Text.Width()+item.Note.Width() >= c.W-widget.ListMargin {
			item.Note = nil
		}
		p.flag(&item, factor.Values[i].Span, c, i == p.Index())
		return item
	})
}

func (p *valuesView) item(f model.FactorID, v model.ValueID, width int) widget.Item {
	source := p.doc.Source()
	value := &source.Model.Factors[f].Values[v]
	text := p.label(f, v, width)
	if len(value.Aliases) > 0 {
		text = text.Add(theme.Muted, " | "+strings.Join(value.Aliases, " | "))
	}
	if value.Weight > 1 {
		text = text.Add(theme.Keyword, fmt.Sprintf(" (%d)", value.Weight))
	}
	if from, reused := source.ReusedFrom(f, v); reused {
		text = text.Add(theme.Muted, " <"+source.Model.Factors[from].Name+">")
	}
	return widget.Item{Text: text, Lit: p.lit(f, v)}
}

// uses counts the rows that hold each value; nil while the rows belong to an older model.
func (p *valuesView) uses(f model.FactorID) []int {
	doc := p.doc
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

// Light implements lighter.
func (p *valuesView) Light(spot *spotlight) {
	if choice, ok := p.Choice(); ok {
		p.lightFactor(spot, choice.Factor)
		spot.Tuple, spot.Rules = model.Tuple{choice}, p.doc.Source().RulesOfValue(choice.Factor, choice.Value)
	}
}

// Span implements locator.
func (p *valuesView) Span() (model.Span, bool) {
	choice, ok := p.Choice()
	if !ok {
		return model.Span{}, false
	}
	return p.doc.Source().Model.Factors[choice.Factor].Values[choice.Value].Span, true
}

// Why implements explainer.
func (p *valuesView) Why() (question, bool) {
	choice, ok := p.Choice()
	if goal, known := p.goalOfSource(); ok && known {
		return whyValue(goal, choice), true
	}
	return question{}, false
}

func whyValue(goal *factordoc.Coverage, choice model.Choice) question {
	tuple := model.Tuple{choice}
	name := goal.Model.Describe(tuple)
	if holders := goal.Audit.Holders(tuple); len(holders) > 0 {
		return stated("Why "+name+" is in "+model.Plural(len(holders), "row"), widget.Plain(
			"It must be paired with each possible value of each other factor, and a row has only one value of each.\n\nIt is in "+
				""+idsOf(goal, holders)+"."))
	}
	return question{"Why " + name + " is in no row", func(ctx context.Context) (answer, error) {
		return whyImpossible(ctx, goal.Problem, tuple)
	}}
}

// Advice implements workbench.Advisor.
func (p *valuesView) Advice() widget.Text {
	choice, ok := p.Choice()
	if !ok {
		return nil
	}
	source := p.doc.Source()
	value := source.Model.Factors[choice.Factor].Values[choice.Value]
	var facts []string
	if value.Negative {
		facts = append(facts, negativeFact(source.Model))
	}
	if len(value.Aliases) > 0 {
		facts = append(facts, "other names: "+strings.Join(value.Aliases, ", "))
	}
	if value.Weight > 1 {
		facts = append(facts, fmt.Sprintf("weight %d makes it more frequent", value.Weight))
	}
	if rules := p.spot.Rules; len(rules) > 0 {
		facts = append(facts, "named in "+model.Plural(len(rules), "rule"))
	}
	facts = append(facts, theme.GlyphLit+" marks its rows")
	return widget.S(theme.Bold, source.Model.Describe(model.Tuple{choice})).Add(theme.Plain, ": "+strings.Join(facts, "; "))
}

const valueHint = "A name. Also: ~name for an invalid input, name | alias, name (3) for a weight, 1..99 for a range."

func (p *valuesView) addValues() {
	choice, _ := p.Choice()
	count := p.Len()
	p.ask(draft{
		Prompt: workbench.Prompt{Title: "New value of " + p.factorName(choice.Factor), Hint: valueHint},
		edit: func(text string) factordoc.Edit {
			return factordoc.AddValues(choice.Factor, model.ValueID(count), lastComma.ReplaceAllString(text, ""))
		},
		follow: func() { p.Select(count) },
		ranges: true,
	})
}

func (p *valuesView) editValue() {
	choice, _ := p.Choice()
	p.ask(draft{
		Prompt: workbench.Prompt{Title: "Edit value", Text: p.Text(int(choice.Value)), Hint: valueHint, InPlace: true},
		edit:   func(text string) factordoc.Edit { return factordoc.SetValue(choice.Factor, choice.Value, text) },
	})
}

func (p *valuesView) deleteValue() {
	choice, _ := p.Choice()
	source := p.doc.Source()
	p.delete(source.Model.Describe(model.Tuple{choice}), source.RulesOfValue(choice.Factor, choice.Value),
		factordoc.DeleteValue(choice.Factor, choice.Value))
}

func (p *valuesView) moveValue(step int) {
	choice, _ := p.Choice()
	if to := int(choice.Value) + step; to >= 0 && to < p.Len() {
		p.change(factordoc.MoveValue(choice.Factor, choice.Value, model.ValueID(to)), func() { p.Select(to) })
	}
}

func (p *valuesView) toggleNegative() {
	choice, _ := p.Choice()
	mark := cmp.Or(p.doc.Source().Model.NegativeMark, "~")
	text, negative := strings.CutPrefix(p.Text(int(choice.Value)), mark)
	if !negative {
		text = mark + text
	}
	p.change(factordoc.SetValue(choice.Factor, choice.Value, text))
}

func negativeFact(m *model.Model) string {
	if m.NegativesOnce {
		return "a negative value, tested once (ctrl+o: with every other value)"
	}
	return "a negative value, tested with every other value (ctrl+o: only once)"
}
