package factors

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/expr"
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

// readableRule is a rule without its brackets, quotes and semicolon: the colours tell factors from values.
// The status line has the rule as it is written.
func readableRule(rule string) widget.Text {
	text := widget.HighlightRule(strings.TrimSuffix(rule, ";"))
	for i, span := range text {
		if span.Text != "" && strings.TrimSpace(span.Text) == "" {
			text[i].Text = " "
		}
		enclosed := func(open, end string) bool {
			return len(span.Text) > 2 && strings.HasPrefix(span.Text, open) && strings.HasSuffix(span.Text, end)
		}
		if span.Style == theme.Name && enclosed("[", "]") || span.Style == theme.Literal && enclosed(`"`, `"`) {
			text[i].Text = span.Text[1 : len(span.Text)-1]
		}
	}
	return text
}

// roomForLines is the width from which each rule shows its line in the file.
const roomForLines = 32

// breakToFit starts a line at each THEN and ELSE of a rule that is too wide, and
// at an AND or OR whose condition would not fit on the line before.
func breakToFit(rule widget.Text, width int) widget.Text {
	if rule.Width() <= width {
		return rule
	}
	joins := func(span widget.Span, words ...string) bool {
		return span.Style == theme.Keyword|theme.Bold && slices.Contains(words, strings.ToUpper(span.Text))
	}
	for start, used := 0, 0; start < len(rule); {
		end := start + 1
		for end < len(rule) && !joins(rule[end], "THEN", "ELSE", "AND", "OR") {
			end++
		}
		part := rule[start:end].Width()
		if start > 0 && (joins(rule[start], "THEN", "ELSE") || used+part > width+1) {
			indent := ""
			if joins(rule[start], "AND", "OR") {
				indent = "  "
			}
			rule[start].Text, used = "\n"+indent+rule[start].Text, 0
		}
		for i := start; i < end; i++ {
			// A value goes to the next line whole.
			need := widget.Width(strings.TrimPrefix(rule[i].Text, "\n"))
			if rule[i].Style == theme.Literal && used+need+closers(rule[i+1:]) > width && need+3 <= width {
				rule[i].Text, used = "\n  "+rule[i].Text, 2+need
			} else {
				used += need
			}
		}
		start = end
	}
	return rule
}

// closers is the width of the comma or brace that ends a value of a set.
func closers(rest widget.Text) (width int) {
	for _, span := range rest {
		if strings.Trim(span.Text, ",})") != "" {
			break
		}
		width += len(span.Text)
	}
	return width
}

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

// exampleRule is a rule in the words of the user's own model.
func exampleRule(m *model.Model) string {
	if len(m.Factors) < 2 {
		return `IF [OS] = "macOS" THEN [CPU] = "ARM";`
	}
	term := func(factor model.Factor) string {
		name := factor.Values[max(slices.IndexFunc(factor.Values, func(v model.Value) bool { return !v.Negative }), 0)].Name
		if _, numeric := expr.ParseNumber(name); !numeric {
			name = `"` + name + `"`
		}
		return "[" + factor.Name + "] = " + name
	}
	// The shortest of the first few suit a narrow pane.
	var terms []string
	for _, factor := range m.Factors[:min(len(m.Factors), 4)] {
		terms = append(terms, term(factor))
	}
	slices.SortStableFunc(terms, func(a, b string) int { return widget.Width(a) - widget.Width(b) })
	return "IF " + terms[0] + " THEN " + terms[1] + ";"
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

func completer(source *pict.Source) func(string, int) widget.Completion {
	return func(text string, caret int) widget.Completion {
		rule, caret := source.Punctuate(text).Before(caret)
		found := source.Complete(rule.Text, caret)
		start, end := rule.Typed(found.Start, found.End)
		return widget.Completion{Start: start, End: end, Options: found.Candidates}
	}
}

// conditionCompleter leaves out the words that only a whole rule has.
func conditionCompleter(source *pict.Source) func(string, int) widget.Completion {
	complete := completer(source)
	return func(text string, caret int) widget.Completion {
		found := complete(text, caret)
		found.Options = slices.DeleteFunc(slices.Clone(found.Options), func(word string) bool { return word == "IF" || word == ";" })
		return found
	}
}

func (p *constraintsView) askRule(title, text string, r model.RuleID, edit func(string) factordoc.Edit) {
	source := p.doc.Source()
	p.ask(draft{
		Prompt: workbench.Prompt{
			Title: title, Text: text,
			Hint:      "For example: " + exampleRule(source.Model) + "   Brackets and quotes may be left out.",
			Highlight: widget.HighlightRule, Complete: completer(source),
		},
		edit:   func(text string) factordoc.Edit { return edit(source.Punctuate(text).Text) },
		check:  source.TypeRule,
		follow: func() { p.SelectRule(r) },
	})
}

func (p *constraintsView) addRule() { p.addRuleFrom("") }

func (p *constraintsView) addRuleFrom(text string) {
	p.shell.Focus(constraintsTab)
	p.askRule("New rule", "", model.RuleID(len(p.doc.Source().Model.Rules)), factordoc.AddRule)
	if text != "" {
		p.shell.Type(text)
	}
}

func (p *constraintsView) editRule() {
	r, _ := p.Rule()
	p.askRule("Edit rule", p.doc.Source().Model.Rules[r].Text, r, func(text string) factordoc.Edit {
		return factordoc.ReplaceRule(r, text)
	})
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
