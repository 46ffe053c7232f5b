package factors

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pairlab/model"
	"pairlab/model/pict"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// factorsView lists the factors and, below them, the sub-models. While the user works on the suite,
// it is the card of the row under the cursor there, with each of its values in full.
type factorsView struct {
	widget.List
	*scene
	// The widths are those of the model measured: its longest name, the values of the two
	// factors with the longest, and its longest name with a value beside it.
	measured                                             *model.Model
	widestName, widestValue, nextWidestValue, widestLine int
}

func (p *factorsView) Tab() workbench.View {
	return workbench.View{
		Name: factorsTab, Draw: p.Draw, Cursor: p, Text: p.Text,
		Title: p.Title, Lines: p.height, Least: p.Least, Width: p.Width, Headline: p.rowsHeadline,
		Keys: slices.Concat(p.factorKeys(), moveKeys("factor", p.needFactor, p.moveFactor), p.mixedStrengthKeys()),
	}
}

// Lines is how many items there are.
func (p *factorsView) Lines() int {
	m := p.doc.Source().Model
	return listedFactors(m) + len(m.Groups)
}

// height has a line for each item and, except on the card, for each comment.
func (p *factorsView) height() int {
	source, lines := p.doc.Source(), p.Lines()
	if !p.onModel() {
		return max(lines, 2)
	}
	for f := range listedFactors(source.Model) {
		if commentOn(source, source.Model.Factors[f].Span) != "" {
			lines++
		}
	}
	return max(lines, 2)
}

// Least asks for the whole card, unless the user is reading the rules or the values.
func (p *factorsView) Least() int {
	if focus := p.shell.Focused(); focus == constraintsTab || focus == valuesTab {
		return 1
	}
	_, height := p.shell.Size()
	return max(min(p.Lines(), height*3/5), 1)
}

// Title names the row on the card.
func (p *factorsView) Title() string {
	row, ok := p.card()
	switch {
	case !ok:
		return ""
	case p.doc.Rows()[row].Removed:
		return p.doc.Rows()[row].ID + " " + theme.GlyphMissing
	}
	return p.doc.Rows()[row].ID
}

// Width is the width that shows each name whole with its longest value, and on a wide screen all the values in one column.
func (p *factorsView) Width() int {
	p.measure()
	aligned := p.widestName + cardGap + p.widestValue + widget.ListMargin
	if width, _ := p.shell.Size(); aligned < width/4+width/20 {
		return aligned
	}
	return p.widestLine + widget.ListMargin
}

// Factor is the factor under the cursor.
func (p *factorsView) Factor() (model.FactorID, bool) {
	p.SetLen(p.Lines())
	return model.FactorID(p.Index()), p.Index() < listedFactors(p.doc.Source().Model)
}

// Group is the sub-model under the cursor.
func (p *factorsView) Group() (int, bool) {
	p.SetLen(p.Lines())
	group := p.Index() - listedFactors(p.doc.Source().Model)
	return group, group >= 0 && p.Len() > 0
}

// Text is an item as it is written.
func (p *factorsView) Text(index int) string {
	source := p.doc.Source()
	if group := index - listedFactors(source.Model); group >= 0 {
		return source.GroupText(group)
	}
	return source.FactorLine(model.FactorID(index))
}

// Draw draws the pane.
func (p *factorsView) Draw(c widget.Canvas) {
	m := p.doc.Source().Model
	if p.Lines() == 0 {
		c.Line(0).Inset(1).Anchor()
		c.Hint("a adds a factor:\nOS: Linux, macOS")
	}
	p.measure()
	row, onCard := p.card()
	p.List.Draw(c, p.Lines(), func(i int) widget.Item {
		if i < listedFactors(m) && onCard {
			return p.cardItem(c, row, model.FactorID(i))
		}
		if i < listedFactors(m) {
			return p.factorItem(c, model.FactorID(i))
		}
		lines := widget.WrapTo(widget.S(theme.Keyword, p.Text(i)), c.W-widget.ListMargin, 3)
		item := widget.Item{Text: lines[0], More: lines[1:]}
		p.flag(&item, m.Groups[i-listedFactors(m)].Span, c, i == p.Index())
		return item
	})
}

// name is a factor's name, with the mark of a risky one, in at most so many cells.
func (p *factorsView) name(f model.FactorID, width int) widget.Text {
	m := p.doc.Source().Model
	var mark widget.Text
	if p.marks[m.Factors[f].Name] {
		mark = widget.S(theme.Warn|theme.Bold, " *")
	}
	return widget.S(theme.Name, p.names(m).Short(m.Factors[f].Name, width-mark.Width())).Append(mark)
}

func (p *factorsView) factorItem(c widget.Canvas, f model.FactorID) widget.Item {
	source := p.doc.Source()
	factor := &source.Model.Factors[f]
	// The count is spelt out unless that would leave no room for the values, beside which it explains itself.
	const leastPreview, words = 14, len("  10 missing")
	beside := c.W - widget.ListMargin - p.widestName
	inWords := beside >= words && beside < leastPreview+len("    9") || beside > leastPreview+words+3
	size := p.gapMark(f, model.Any, inWords)
	if size == nil && inWords {
		size = widget.S(theme.Muted, model.Plural(len(factor.Values), "value"))
	} else if size == nil {
		size = widget.S(theme.Muted, strconv.Itoa(len(factor.Values)))
	}
	item := widget.Item{Note: widget.Join(" ", p.traits(f, c.W-widget.ListMargin-widget.Width(factor.Name)-size.Width()-2), size),
		Lit: slices.Contains(p.spotOn(source.Model).Factors, f)}
	p.flag(&item, factor.Span, c, int(f) == p.Index())
	width := c.W - widget.ListMargin
	item.Note = item.Note.Fit(max(width/2, width-widget.Width(factor.Name)-1))
	width -= item.Note.Width() + 1
	item.Text = p.name(f, width)

	// Where there is room, the first values stand in a column beside the names.
	start := p.widestName + 3
	if room := width - start; room >= leastPreview {
		item.Text = item.Text.Add(theme.Muted, strings.Repeat(" ", max(start-item.Text.Width(), 1))+p.firstValues(f, room))
	}
	most := 1
	if c.Focused && int(f) == p.Index() {
		most = max(c.H-2, 1)
	}
	for i, line := range widget.WrapTo(commentText(commentOn(source, factor.Span)), c.W-widget.ListMargin-2, most) {
		item.More = slices.Insert(item.More, i, widget.Plain("  ").Append(line))
	}
	return item
}

// firstValues lists as many of a factor's values as fit whole, and at least the first.
func (p *factorsView) firstValues(f model.FactorID, width int) string {
	const more = ", " + theme.GlyphBusy
	m := p.doc.Source().Model
	var labels []string
	for v := range model.ValueID(len(m.Factors[f].Values)) {
		room := width
		if int(v) < len(m.Factors[f].Values)-1 {
			room -= widget.Width(more)
		}
		if v == 0 {
			labels = []string{p.names(m).Short(m.Label(f, v), room)}
		} else if labels = append(labels, m.Label(f, v)); widget.Width(strings.Join(labels, ", ")) > room {
			return strings.Join(labels[:v], ", ") + more
		}
	}
	return strings.Join(labels, ", ")
}

// traits are the short words for what makes a factor special.
func (p *factorsView) traits(f model.FactorID, room int) widget.Text {
	source := p.doc.Source()
	factor := &source.Model.Factors[f]
	var words []string
	if factor.Result {
		words = append(words, "result")
	}
	if _, conditional := source.Condition(f); conditional && room >= len("conditional") {
		words = append(words, "conditional")
	} else if conditional {
		words = append(words, "if")
	}
	if factor.Order != model.DefaultStrength {
		words = append(words, "@"+strconv.Itoa(int(factor.Order)))
	}
	if p.doc.Settings().GroupBy == factor.Name && factor.Name != "" {
		words = append(words, "grouped")
	}
	if words == nil {
		return nil
	}
	return widget.S(theme.Keyword, strings.Join(words, " "))
}

// Light implements lighter.
func (p *factorsView) Light(spot *spotlight) {
	if f, ok := p.Factor(); ok {
		p.lightFactor(spot, f)
	} else if group, ok := p.Group(); ok {
		spot.Factors = spot.Model.Groups[group].Factors
	}
}

// Why gives the author's own reason for a factor, if there is a comment on it.
func (p *factorsView) Why() (question, bool) {
	f, ok := p.Factor()
	if !ok {
		return question{}, false
	}
	source := p.doc.Source()
	comment := commentOn(source, source.Model.Factors[f].Span)
	return stated(p.factorName(f), widget.HighlightFactor(source.FactorLine(f)).Add(theme.Plain, "\n\n"+comment)), comment != ""
}

// Span implements locator.
func (p *factorsView) Span() (model.Span, bool) {
	if f, ok := p.Factor(); ok {
		return p.doc.Source().Model.Factors[f].Span, true
	}
	if group, ok := p.Group(); ok {
		return p.doc.Source().Model.Groups[group].Span, true
	}
	return model.Span{}, false
}

// Advice implements workbench.Advisor.
func (p *factorsView) Advice() widget.Text {
	marked := p.marked()
	f, onFactor := p.Factor()
	switch {
	case p.canRaiseAmongMarked():
		return widget.KeyHint("+", "raises the strength only among "+p.namesOf(marked))
	case len(marked) > 0 && p.doc.Strength() > 0:
		return widget.S(theme.Muted, fmt.Sprintf("Mark %d more, and + raises the strength only among them.",
			int(p.doc.Strength())+1-len(marked)))
	case onFactor && p.doc.Source().Model.Factors[f].Result:
		return widget.S(theme.Name, p.factorName(f)).Add(theme.Plain, " is an expected result, which the rules decide. ").
			Append(widget.KeyHint("ctrl+e", "shows them as a table"))
	case onFactor:
		source := p.doc.Source()
		if comment := commentOn(source, source.Model.Factors[f].Span); comment != "" {
			return widget.Join("  ", widget.KeyHint("w", "shows the whole comment"), commentText(comment))
		}
		return widget.Join("   ", widget.HighlightFactor(source.FactorLine(f)),
			widget.KeyHint("c", "applies only when"), widget.KeyHint("*", "mark as risky"), widget.KeyHint("b", "group by"))
	}
	return nil
}

func (p *factorsView) factorKeys() []workbench.Key {
	needItem := func() string {
		if p.Lines() == 0 {
			return p.needFactor()
		}
		return ""
	}
	return []workbench.Key{
		{Keys: []string{"a"}, Name: "add factor", Footer: true, Run: p.addFactor,
			Help: "Type or paste a line such as Browser: Chrome, Firefox."},
		{Keys: []string{"enter"}, Name: "edit factor", Label: func() string { return "edit" }, Footer: true, Disabled: needItem,
			Run:  p.editFactor,
			Help: "Retype the whole line of the factor or the sub-model."},
		{Keys: []string{"e"}, Name: "rename factor", Label: func() string { return "rename" }, Footer: true, Disabled: needItem,
			Run:  p.renameFactor,
			Help: "The rules and the suite get the new name too."},
		{Keys: []string{"d", "delete"}, Name: "delete factor", Label: func() string { return "delete" }, Footer: true,
			Disabled: needItem, Run: p.deleteFactor,
			Help: "Delete the factor or the sub-model, after listing the rules that use it."},
		{Keys: []string{"c"}, Name: "applies only when", Footer: true, Disabled: p.needFactor, Run: p.askCondition,
			Help: "Give the factor a condition. Where that is false, its value is n/a."},
		{Name: "result factor", Disabled: p.needFactor, Run: p.toggleResult,
			Help: "Make the factor an expected result that the rules decide, or an input again."},
		{Keys: []string{"b"}, Name: "group rows by factor", Disabled: p.needFactor, Run: p.toggleGrouping,
			Help: "Order the rows so that this factor changes as rarely as possible. Press again to stop."},
	}
}

const factorHint = "Name: value, value   Also: 17..99, ~invalid, name | alias, common (3), <Other factor>"

func (p *factorsView) addFactor() {
	count := listedFactors(p.doc.Source().Model)
	p.ask(draft{
		Prompt: workbench.Prompt{Title: "New factor", Hint: factorHint, Highlight: widget.HighlightFactor},
		edit:   func(lines string) factordoc.Edit { return typedFactors(model.FactorID(count), lines) },
		follow: func() { p.Select(count) },
		ranges: true,
	})
}

// typedFactors ignores a comma at the end of a line, and refuses a line with no colon,
// although a file may have either.
func typedFactors(at model.FactorID, text string) factordoc.Edit {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.ContainsAny(line, ":：#") {
			return factordoc.NewEdit("", func(*pict.Source) (*pict.Source, error) {
				return nil, model.Diagnostic{Severity: model.Warning, Problem: "a colon and the values must follow the name",
					Remedy: "write Name: value, value"}
			})
		}
	}
	return factordoc.AddFactors(at, lastComma.ReplaceAllString(text, ""))
}

var lastComma = regexp.MustCompile(`(?m),[ \t]*$`)

func (p *factorsView) editFactor() {
	if group, ok := p.Group(); ok {
		p.editGroup(group, p.doc.Source().GroupText(group))
		return
	}
	f, _ := p.Factor()
	p.ask(draft{
		Prompt: workbench.Prompt{Title: "Edit factor", Text: p.doc.Source().FactorLine(f), Hint: factorHint, InPlace: true,
			Highlight: widget.HighlightFactor},
		edit:   func(line string) factordoc.Edit { return factordoc.ReplaceFactor(f, line) },
		ranges: true,
	})
}

func (p *factorsView) renameFactor() {
	f, ok := p.Factor()
	if !ok {
		p.editFactor()
		return
	}
	p.ask(draft{
		Prompt: workbench.Prompt{Title: "Rename factor", Text: p.factorName(f),
			Hint: "The rules and the suite get the new name too.", InPlace: true},
		edit: func(name string) factordoc.Edit { return factordoc.RenameFactor(f, name) },
	})
}

func (p *factorsView) deleteFactor() {
	if group, ok := p.Group(); ok {
		p.delete(p.doc.Source().GroupText(group), nil, factordoc.DeleteGroup(group))
		return
	}
	f, _ := p.Factor()
	p.delete(p.factorName(f), p.doc.Source().RulesOfFactor(f), factordoc.DeleteFactor(f))
}

func (p *factorsView) moveFactor(step int) {
	f, _ := p.Factor()
	if to := int(f) + step; to >= 0 && to < listedFactors(p.doc.Source().Model) {
		p.change(factordoc.MoveFactor(f, model.FactorID(to)), func() { p.Select(to) })
	}
}

func (p *factorsView) askCondition() {
	f, _ := p.Factor()
	source := p.doc.Source()
	condition, _ := source.Condition(f)
	p.ask(draft{
		Prompt: workbench.Prompt{
			Title: p.factorName(f) + " applies only when", Text: condition.When, Highlight: widget.HighlightRule,
			Complete: conditionCompleter(source),
			Hint:     `A condition, such as [Payment] = "card". Elsewhere the factor is n/a. With no text it always applies.`,
		},
		edit: func(condition string) factordoc.Edit {
			return factordoc.AppliesOnlyWhen(f, source.Punctuate(condition).Text)
		},
		check:      source.TypeCondition,
		emptyEdits: true,
	})
}

func (p *factorsView) toggleResult() {
	const resultMark = "$"
	f, _ := p.Factor()
	name, isResult := strings.CutPrefix(p.factorName(f), resultMark)
	if !isResult {
		name = resultMark + name
	}
	p.change(factordoc.RenameFactor(f, name))
}

func (p *factorsView) toggleGrouping() {
	f, _ := p.Factor()
	if name := p.factorName(f); p.doc.Settings().GroupBy != name {
		p.doc.SetGroupBy(name)
		p.shell.Say("The rows are grouped by " + name + ", so that it changes as rarely as possible.")
	} else {
		p.doc.SetGroupBy("")
		p.shell.Say("The rows are no longer grouped.")
	}
}
