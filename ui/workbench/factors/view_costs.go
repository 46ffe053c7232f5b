package factors

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pairlab/engine"
	"pairlab/engine/costs"
	"pairlab/model"
	"pairlab/model/pict"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const costsTab = "Costs"

// costsView answers "why so many rows?": it ranks factors, values and rules by the rows that each adds.
type costsView struct {
	widget.List
	*scene
	work jobs.Value[costsOf, foundCosts]
	// shown is of the model as it stands, and done once every change has been tried.
	shown foundCosts
	done  bool
	// earlier is the last whole report of another model, so that u brings it back at once, with the cursor at earlierLine.
	earlier     foundCosts
	earlierLine int
}

// costsOf is all that the costs depend on.
type costsOf struct {
	source   *pict.Source
	strength model.Strength
	seed     uint64
}

type foundCosts struct {
	of costsOf
	costs.Report
	err error
}

func (of costsOf) find(ctx context.Context, progress func(foundCosts)) foundCosts {
	options := costs.Options{Strength: of.strength, Seed: of.seed}
	options.Progress = func(report costs.Report) { progress(foundCosts{of: of, Report: report}) }
	report, err := costs.Of(ctx, of.source, options)
	return foundCosts{of, report, err}
}

func (p *costsView) Tab() workbench.View {
	return workbench.View{
		Name: costsTab, Draw: p.Draw, Cursor: p, Text: p.Text, Headline: p.rowsHeadline,
		Keys: []workbench.Key{{
			Keys: []string{"enter"}, Name: "try this change", Label: func() string { return "try it" }, Footer: true, Run: p.try,
			Disabled: workbench.Unless(p.cost, "no change is selected"),
			Help:     "Make the change in the model; u takes it back.",
		}},
	}
}

// Observe works the costs out, once the user's own suite is done.
func (p *costsView) Observe() {
	of := costsOf{p.doc.Source(), p.doc.Settings().Strength, p.doc.Settings().Seed}
	switch {
	case of == p.shown.of && p.done:
	case of == p.earlier.of:
		p.show(p.earlier, true)
	case p.needValidModel() != "" || p.doc.Searching() && of != p.shown.of:
		p.show(foundCosts{}, false)
	default:
		found, done := p.work.Stream(p.shell.Scheduler, of, of.find)
		if found.of != of {
			found = foundCosts{of: of}
		}
		p.show(found, done)
	}
}

// show keeps the cursor on its line as others arrive, unless it is still at the top, where it starts for each new model.
func (p *costsView) show(found foundCosts, done bool) {
	line := 0
	if under, ok := p.cost(); ok && p.Index() > 0 && found.of == p.shown.of {
		line = slices.IndexFunc(found.Costs, func(c costs.Cost) bool { return c.Change == under.Change })
	} else if found.of == p.earlier.of && found.of != p.shown.of {
		line = p.earlierLine
	}
	if p.done && found.of != p.shown.of {
		p.earlier, p.earlierLine = p.shown, p.Index()
	}
	p.shown, p.done = found, done
	p.SetLen(len(found.Costs))
	p.Select(line)
}

func (p *costsView) cost() (costs.Cost, bool) {
	if p.Len() == 0 || p.shown.of.source != p.doc.Source() {
		return costs.Cost{}, false
	}
	return p.shown.Costs[p.Index()], true
}

// Text is a line, for a search.
func (p *costsView) Text(index int) string { return p.shown.Costs[index].String() }

// Draw draws the pane.
func (p *costsView) Draw(c widget.Canvas) {
	switch {
	case p.needValidModel() != "":
		c.Hint("What each factor, value and rule costs shows here, once there is a model without errors.")
		return
	case p.shown.err != nil:
		c.Hint("The costs cannot be worked out: " + p.shown.err.Error())
		return
	case p.Len() == 0 && p.done:
		c.Hint("This model has no single factor, value or rule to try without.")
		return
	case p.Len() == 0:
		c.Hint("Trying each change" + theme.GlyphBusy)
		return
	}
	c.Text(2, 0, p.heading(c.W-2))
	c.Text(2, 1, p.freeLine())
	const barWidth, roomForBars = 10, 64
	effectWidth := len("about  fewer  ") + len(count(p.shown.Rows))
	width := min(c.W, 2*mostListWidth) - widget.ListMargin - effectWidth
	if c.W >= roomForBars {
		width -= barWidth + 1
	}
	p.Shy = true
	p.List.Draw(c.Below(2), p.Len(), func(i int) widget.Item {
		cost := p.shown.Costs[i]
		effect, tone := cost.Effect(), theme.Muted
		switch {
		case cost.Saved > 0 || cost.Free():
			tone = theme.Good | theme.Bold
		case cost.Saved < 0:
			tone = theme.Warn
		}
		lead := widget.S(tone, strings.Repeat(" ", max(effectWidth-2-len(effect), 0))+effect+"  ")
		if c.W >= roomForBars {
			bar := strings.Repeat("■", min(ceilDiv(barWidth*max(cost.Saved, 0), p.shown.Rows), barWidth))
			lead = lead.Add(theme.Good, widget.Pad(bar, barWidth+1))
		}
		lines := widget.WrapTo(changeText(cost.Change), width, 3)
		item := widget.Item{Text: lead.Append(lines[0])}
		for _, line := range lines[1:] {
			item.More = append(item.More, widget.Plain(strings.Repeat(" ", lead.Width())).Append(line))
		}
		return item
	})
}

func changeText(change costs.Change) widget.Text {
	switch change.Kind {
	case costs.WithoutRule:
		return widget.S(theme.Muted, "without ").Append(readableRule(change.Name))
	case costs.WithoutValue:
		return widget.S(theme.Muted, "without ").Add(theme.Literal, change.Name)
	case costs.NegativesOnce, costs.NewFactor:
		return widget.Plain(change.Lead())
	}
	return widget.S(theme.Muted, change.Lead()+" ").Add(theme.Name, change.Name)
}

// heading gives the size to compare with, and how many changes were tried. A narrow pane has fewer words, but every figure.
func (p *costsView) heading(width int) widget.Text {
	var tried widget.Text
	switch {
	case !p.done:
		tried = widget.S(theme.Accent, fmt.Sprintf("tried %d of %d%s", p.shown.Tried, p.shown.Planned, theme.GlyphBusy))
	case p.shown.Planned < p.shown.Changes:
		tried = widget.S(theme.Muted, fmt.Sprintf("tried %d of %s", p.shown.Planned, model.Plural(p.shown.Changes, "change")))
	}
	rows := model.Plural(p.shown.Rows, "row")
	if full := widget.Join(" · ", widget.S(theme.Bold, "A complete suite has "+rows), tried); full.Width() <= width {
		return full
	}
	return widget.Join(" · ", widget.S(theme.Bold, rows), tried)
}

// freeLine counts what can be added for nothing, since those lines may be far down.
func (p *costsView) freeLine() widget.Text {
	var values, parts []string
	for _, cost := range p.shown.Costs {
		if cost.Free() && cost.Kind == costs.NewValue {
			values = append(values, cost.Name)
		} else if cost.Free() {
			parts = append(parts, "a yes/no factor")
		}
	}
	if len(values) == 1 {
		parts = append(parts, "a value of "+values[0])
	} else if len(values) > 1 {
		parts = append(parts, "a value in any of "+model.Plural(len(values), "factor"))
	}
	if parts == nil {
		return nil
	}
	return widget.S(theme.Good, "Free to add: ").Add(theme.Plain, strings.Join(parts, ", or "))
}

func (p *costsView) try() {
	cost, _ := p.cost()
	edit := factordoc.NewEdit("try: "+cost.Change.String(), cost.Apply)
	if cost.Kind == costs.WithoutFactor {
		edit = factordoc.DeleteFactor(cost.Factor)
	}
	p.prepared(edit, func(ready factordoc.Edit) {
		switch err := p.doc.ApplyAfresh(ready); {
		case err != nil:
			p.shell.Fail(err)
		case p.doc.ByHand():
			p.shell.Say("The model changed; u undoes that. The suite was edited by hand, so it stays until you press r.")
		case p.budget() > 0:
			p.shell.Say("A complete suite now has " + model.Plural(cost.Rows, "row") + "; your budget stays. u undoes the change.")
		default:
			p.shell.Tell(widget.Join(" ", widget.KeyHint("u", "undoes this change:"), changeText(cost.Change)))
		}
	})
}

// Light lights what the change is about. While lines arrive the top one changes, and the other panes must not follow it.
func (p *costsView) Light(spot *spotlight) {
	if !p.done && p.Index() == 0 {
		return
	}
	switch cost, _ := p.cost(); cost.Kind {
	case costs.WithoutFactor, costs.NewValue:
		spot.Factors, spot.Rules = []model.FactorID{cost.Factor}, p.doc.Source().RulesOfFactor(cost.Factor)
		p.factors.Select(int(cost.Factor))
	case costs.WithoutValue:
		p.lightHolders(spot, spot.Model, model.Tuple{{Factor: cost.Factor, Value: cost.Value}})
		p.factors.Select(int(cost.Factor))
	case costs.WithoutRule:
		spot.Rules = []model.RuleID{cost.Rule}
	case costs.NegativesOnce, costs.NewFactor:
	}
}

// Advice implements workbench.Advisor.
func (p *costsView) Advice() widget.Text {
	cost, ok := p.cost()
	if !ok {
		return nil
	}
	text := widget.S(theme.Bold, count(p.shown.Rows)+" → "+model.Plural(cost.Rows, "row"))
	if cost.RulesOff > 0 {
		text = text.Add(theme.Warn, ", with "+model.Plural(cost.RulesOff, "rule")+" turned off")
	}
	return widget.Join("; ", text, widget.KeyHint("enter", "tries it"), widget.KeyHint("u", "takes it back"))
}

// Why implements explainer.
func (p *costsView) Why() (question, bool) {
	cost, ok := p.cost()
	if !ok {
		return question{}, false
	}
	title, of := "Why "+model.Plural(cost.Rows, "row"), p.shown.of
	lead := changeText(cost.Change).Add(theme.Plain, ": "+cost.Effect()+"\n\n")
	return question{title, func(ctx context.Context) (answer, error) {
		changed, err := cost.Apply(of.source)
		if err != nil {
			return answer{}, err
		}
		problem, err := engine.Compile(ctx, changed.Model, of.strength)
		if err != nil {
			return answer{}, err
		}
		return answer{text: lead.Append(boundWords(problem.Model, problem.LowerBound(ctx), cost.Rows))}, nil
	}}, true
}

// Report implements reporter.
func (p *costsView) Report(figures workbench.Figures) {
	if cost, ok := p.cost(); ok && p.done && p.shell.Showing(costsTab) {
		figures["cost.change"], figures["cost.rows"] = cost.Change.String(), strconv.Itoa(cost.Rows)
		figures["cost.saved"], figures["cost.top"] = strconv.Itoa(cost.Saved), p.shown.Costs[0].Change.String()
	}
}
