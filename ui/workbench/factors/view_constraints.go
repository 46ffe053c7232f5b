package factors

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/pict"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// constraintsView lists the rules, each with any error in its place.
type constraintsView struct {
	widget.List
	*scene
	// shown is the lit rule that the list last scrolled to.
	shown model.RuleID
	// listed has the rules that the filter lets through, as they were for listedFor.
	listed    []model.RuleID
	listedFor ruleFilter
	excluded  jobs.Value[ruleOf, spotlight]
}

type ruleFilter struct {
	source *pict.Source
	filter filter
}

// ruleOf is a rule of a compiled model.
type ruleOf struct {
	problem *engine.Problem
	rule    model.RuleID
}

func (p *constraintsView) Tab() workbench.View {
	needRule := workbench.Unless(p.Rule, "there is no rule yet; a adds one")
	return workbench.View{
		Name: constraintsTab, Title: p.Title, Draw: p.Draw, Cursor: p, Text: p.Text,
		Width: p.Width, Headline: p.rowsHeadline,
		Keys: []workbench.Key{
			{Keys: []string{"a"}, Name: "add rule", Footer: true, Disabled: p.needModel, Run: p.addRule,
				Help: "Type a rule; tab completes names and values, and brackets and quotes are added."},
			{Keys: []string{"enter", "e"}, Name: "edit rule", Label: func() string { return "edit" }, Footer: true,
				Disabled: needRule, Run: p.editRule,
				Help: "Retype the rule; the suite follows each keystroke."},
			{Keys: []string{"space"}, Name: "turn rule off or on", Label: p.switchLabel, Footer: true, Disabled: needRule,
				Run:  p.switchRule,
				Help: "Turn the rule off to see what it costs. A rule that is off stays in the file as a comment."},
			{Keys: []string{"d", "delete"}, Name: "delete rule", Label: func() string { return "delete" }, Footer: true,
				Disabled: needRule, Run: p.deleteRule,
				Help: "Delete the rule."},
		},
	}
}

// list gives the rules that show. The cursor stays on its rule when the filter changes.
func (p *constraintsView) list() []model.RuleID {
	now := ruleFilter{p.doc.Source(), p.filter}
	if now == p.listedFor {
		return p.listed
	}
	listed, narrowed := p.filter.rules(now.source)
	for r := 0; !narrowed && r < len(now.source.Model.Rules); r++ {
		listed = append(listed, model.RuleID(r))
	}
	if now.filter != p.listedFor.filter && p.Len() > 0 {
		p.Select(slices.Index(listed, p.listed[p.Index()]))
	}
	p.listed, p.listedFor = listed, now
	p.SetLen(len(listed))
	return listed
}

// Rule is the rule under the cursor.
func (p *constraintsView) Rule() (model.RuleID, bool) {
	if len(p.list()) == 0 {
		return 0, false
	}
	return p.listed[p.Index()], true
}

// SelectRule takes the cursor to a rule, and clears a filter that would hide it.
func (p *constraintsView) SelectRule(r model.RuleID) {
	if int(r) < len(p.doc.Source().Model.Rules) && !slices.Contains(p.list(), r) {
		p.filter = filter{}
	}
	if place := slices.Index(p.list(), r); place >= 0 {
		p.Select(place)
	}
}

// Text is a line of the list, for a search.
func (p *constraintsView) Text(index int) string {
	source, r := p.doc.Source(), p.list()[index]
	return p.ruleText(r) + " " + commentOn(source, source.Model.Rules[r].Span)
}

// ruleText is a rule as it is written, on one line.
func (s *scene) ruleText(r model.RuleID) string { return oneLine(s.doc.Source().Model.Rules[r].Text) }

// Title names the filter, or counts the rules that are turned off.
func (p *constraintsView) Title() string {
	if p.filter.on() {
		return p.filter.factor
	}
	off := 0
	for _, rule := range p.doc.Source().Model.Rules {
		if rule.Off {
			off++
		}
	}
	if off == 0 {
		return ""
	}
	return count(off) + " off"
}

// Width asks for more room once there are rules to read.
func (p *constraintsView) Width() int {
	const comfortable = 35
	if len(p.doc.Source().Model.Rules) == 0 {
		return 0
	}
	return comfortable
}

// Draw draws the pane.
func (p *constraintsView) Draw(c widget.Canvas) {
	m := p.doc.Source().Model
	if len(m.Rules) == 0 {
		// In colour, the example would pass for a rule of the model.
		example := breakToFit(widget.HighlightRule(p.example(c.W-2)), c.W-2).String()
		c.Inset(1).Paragraph(0, widget.S(theme.Muted, "a adds a rule:\n"+example))
	}
	lit := p.spotOn(m).Rules
	if len(lit) > 0 && lit[0] != p.shown && !c.Focused {
		p.shown = lit[0]
		if place := slices.Index(p.list(), lit[0]); place >= 0 {
			p.Select(place)
		}
	}
	if len(p.list()) == 0 && len(m.Rules) > 0 {
		c.Hint("No rule names " + p.filter.factor + "; esc shows all.")
	}
	temporary := p.doc.TemporaryRules()
	p.Shy = true
	p.List.Draw(c, len(p.listed), func(i int) widget.Item {
		item := p.item(c, i, slices.Contains(temporary, p.listed[i]))
		item.Lit = slices.Contains(lit, p.listed[i])
		return item
	})
}

func (p *constraintsView) item(c widget.Canvas, index int, temporary bool) widget.Item {
	rule := &p.doc.Source().Model.Rules[p.listed[index]]
	text := readableRule(oneLine(rule.Text))
	if rule.Off {
		text = widget.S(theme.Muted, theme.GlyphOff+" off ").Add(theme.Muted|theme.Strike, text.String())
	}
	if temporary {
		text = widget.S(theme.Warn, "temporary: ").Append(text)
	}
	d, faulty := p.problemAt(rule.Span)
	if faulty {
		text = widget.Join(" ", workbench.ProblemMark(d), text)
	}
	// Messages name rules by their lines. Without room for those, an indent sets each rule off.
	first, indent := "", " "
	if rules := p.doc.Source().Model.Rules; c.W >= roomForLines {
		digits := len(strconv.Itoa(rules[len(rules)-1].Span.Line))
		first, indent = fmt.Sprintf("%*d ", digits, rule.Span.Line), strings.Repeat(" ", digits+1)
	}
	most, width := 5, c.W-widget.ListMargin-len(indent)
	if index == p.Index() && c.Focused {
		most = max(c.H-problemLines, most)
	}
	lines := widget.WrapTo(breakToFit(text, width), width, most)
	mostComment := commentLines
	if index == p.Index() && c.Focused {
		mostComment = max(c.H-len(lines), mostComment)
	}
	comment := widget.WrapTo(commentText(commentOn(p.doc.Source(), rule.Span)), width, mostComment)
	var item widget.Item
	for i, line := range slices.Concat(comment, lines) {
		margin := widget.Plain(indent)
		if i == len(comment) || first == "" && i < len(comment) {
			margin = widget.S(theme.Muted, first)
		}
		if i == 0 {
			item.Text = margin.Append(line)
		} else {
			item.More = append(item.More, margin.Append(line))
		}
	}
	p.flag(&item, rule.Span, c, index == p.Index())
	item.Note = nil
	return item
}

// commentLines is the most that a comment takes above a rule that is not under the cursor.
const commentLines = 2

// roomForLines is the width from which each rule shows its line in the file.
const roomForLines = 32

// example leaves out the brackets and quotes where they would break a line, if typing puts them back.
func (p *constraintsView) example(width int) string {
	source := p.doc.Source()
	full := exampleRule(source.Model)
	bare := strings.NewReplacer("[", "", "]", "", `"`, "", ";", "").Replace(full)
	if widget.Width(full[strings.LastIndex(full, "THEN"):]) > width && source.Punctuate(bare).Text+";" == full {
		return bare
	}
	return full
}

// wantedLines is a guess at the height of the rules. The pane takes what the others leave.
func (p *constraintsView) wantedLines() int { return max(3*len(p.doc.Source().Model.Rules), 3) }

// Light lights the rule's factors, and the pairs that it alone makes impossible.
func (p *constraintsView) Light(spot *spotlight) {
	r, ok := p.Rule()
	if !ok {
		return
	}
	rule, problem := spot.Model.Rules[r], p.doc.Problem()
	if rule.Expr != nil {
		spot.Factors = model.Mentions(rule.Expr)
	}
	if !rule.Active() || problem == nil || problem.Model != spot.Model {
		return
	}
	found, current := p.excluded.Get(p.shell.Scheduler, ruleOf{problem, r}, func(ctx context.Context) spotlight {
		pairs, err := problem.ExcludedBy(ctx, r)
		if err != nil {
			return spotlight{} // nothing is lit, and w gives the error
		}
		found := spotlight{Heading: "This rule excludes " + model.Plural(len(pairs), "pair")}
		if len(pairs) == 0 {
			found.Heading = "This rule alone excludes no pair"
		}
		found.Exclude(pairs)
		return found
	})
	if current {
		spot.Heading, spot.Pairs, spot.Excluded = found.Heading, found.Pairs, found.Excluded
	}
}

// Span implements locator.
func (p *constraintsView) Span() (model.Span, bool) {
	if r, ok := p.Rule(); ok {
		return p.doc.Source().Model.Rules[r].Span, true
	}
	return model.Span{}, false
}

// Advice implements workbench.Advisor.
func (p *constraintsView) Advice() widget.Text {
	span, ok := p.Span()
	if !ok {
		return nil
	}
	return widget.S(theme.Muted, fmt.Sprintf("line %d: ", span.Line)).Append(widget.HighlightRule(p.ruleText(p.listed[p.Index()])))
}

// Why implements explainer.
func (p *constraintsView) Why() (question, bool) {
	r, ok := p.Rule()
	if goal, known := p.goalOfSource(); ok && known {
		return p.whyRule(goal.Problem, r), true
	}
	return question{}, false
}

func (p *constraintsView) whyRule(problem *engine.Problem, r model.RuleID) question {
	const title = "What this rule does"
	text := widget.HighlightRule(p.ruleText(r)).Add(theme.Plain, "\n\n")
	if comment := commentOn(p.doc.Source(), problem.Model.Rules[r].Span); comment != "" {
		text = text.Add(theme.Muted, comment+"\n\n")
	}
	if problem.Model.Rules[r].Off {
		return stated(title, text.Add(theme.Plain, "It is turned off, and excludes nothing; space turns it on."))
	}
	if d, ok := p.problemHere(); ok {
		text = text.Append(workbench.Problem(d)).Add(theme.Plain, "\n\n")
	}
	return question{title, func(ctx context.Context) (answer, error) {
		pairs, err := problem.ExcludedBy(ctx, r)
		if len(pairs) == 0 {
			return answer{text: text.Add(theme.Plain, "It makes no pair impossible by itself. It excludes only combinations of "+
				"three or more values, or pairs that other rules exclude too.")}, err
		}
		text = text.Add(theme.Plain, "Without it, "+model.Plural(len(pairs), "more pair")+" would be possible:\n")
		return answer{text: text.Append(listTuples(problem.Model, pairs, len(pairs)))}, err
	}}
}

func (p *constraintsView) deleteRule() {
	r, _ := p.Rule()
	p.delete("the rule", nil, factordoc.DeleteRule(r))
}

func (p *constraintsView) switchLabel() string {
	if r, ok := p.Rule(); ok && p.doc.Source().Model.Rules[r].Off {
		return "turn on"
	}
	return "turn off"
}

func (p *constraintsView) switchRule() {
	r, _ := p.Rule()
	p.change(factordoc.SwitchRule(r, p.doc.Source().Model.Rules[r].Off))
}
