package pane

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Constraints lists the rules, each with any error in its place.
type Constraints struct {
	widget.List
	*Scene
	// shown is the lit rule that the list last scrolled to.
	shown model.RuleID
}

// Rule is the rule under the cursor.
func (p *Constraints) Rule() (model.RuleID, bool) {
	p.SetLen(len(p.Doc.Source().Model.Rules))
	return model.RuleID(p.Index()), p.Len() > 0
}

// Text is a rule as it is written.
func (p *Constraints) Text(index int) string { return OneLine(p.Doc.Source().Model.Rules[index].Text) }

// Title counts the rules that are switched off.
func (p *Constraints) Title() string {
	off := 0
	for _, rule := range p.Doc.Source().Model.Rules {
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
func (p *Constraints) Width() int {
	const comfortable = 47
	if len(p.Doc.Source().Model.Rules) == 0 {
		return 0
	}
	return comfortable
}

// Draw draws the pane.
func (p *Constraints) Draw(c widget.Canvas) {
	m := p.Doc.Source().Model
	if len(m.Rules) == 0 {
		// In colour, the example would pass for a rule of the model.
		example := breakToFit(HighlightRule(p.example(c.W-2)), c.W-2).String()
		c.Inset(1).Paragraph(0, widget.S(theme.Muted, "a adds a rule, e.g.\n"+example))
	}
	lit := p.spot(m).Rules
	if len(lit) > 0 && lit[0] != p.shown && !c.Focused {
		p.shown = lit[0]
		p.Select(int(lit[0]))
	}
	temporary := p.Doc.TemporaryRules()
	p.Shy = true
	p.List.Draw(c, len(m.Rules), func(i int) widget.Item {
		item := p.item(c, i, slices.Contains(temporary, model.RuleID(i)))
		item.Lit = slices.Contains(lit, model.RuleID(i))
		return item
	})
}

func (p *Constraints) item(c widget.Canvas, index int, temporary bool) widget.Item {
	rule := &p.Doc.Source().Model.Rules[index]
	text := HighlightRule(p.Text(index))
	if rule.Off {
		text = widget.S(theme.Muted, theme.GlyphOff+" off ").Add(theme.Muted|theme.Strike, p.Text(index))
	}
	if temporary {
		text = widget.S(theme.Warn, "temporary: ").Append(text)
	}
	d, faulty := p.ProblemAt(rule.Span)
	if faulty {
		text = widget.Join(" ", problemMark(d), text)
	}
	// Messages name rules by their lines. Without room for those, an indent sets each rule off.
	first, indent := "", " "
	if rules := p.Doc.Source().Model.Rules; c.W >= roomForLines {
		digits := len(strconv.Itoa(rules[len(rules)-1].Span.Line))
		first, indent = fmt.Sprintf("%*d ", digits, rule.Span.Line), strings.Repeat(" ", digits+1)
	}
	most, width := 5, c.W-widget.ListMargin-len(indent)
	if index == p.Index() && c.Focused {
		most = max(c.H-problemLines, most)
	}
	lines := append(widget.WrapTo(breakToFit(text, width), width, most), nil)
	item := widget.Item{Text: widget.S(theme.Muted, first).Append(lines[0])}
	for _, line := range lines[1:max(len(lines)-1, 1)] {
		item.More = append(item.More, widget.Plain(indent).Append(line))
	}
	p.flag(&item, rule.Span, c, index == p.Index())
	item.Note = nil
	return item
}

// roomForLines is the width from which each rule shows its line in the file.
const roomForLines = 36

// breakToFit starts a line at each THEN and ELSE of a rule that is too wide, and
// at an AND or OR whose condition would not fit on the line before.
func breakToFit(rule widget.Text, width int) widget.Text {
	if rule.Width() <= width {
		return rule
	}
	joins := func(span widget.Span, words ...string) bool {
		return slices.Contains(words, strings.ToUpper(span.Text))
	}
	for start, used := 0, 0; start < len(rule); {
		end := start + 1
		for end < len(rule) && !joins(rule[end], "THEN", "ELSE", "AND", "OR") {
			end++
		}
		part := rule[start:end].Width()
		if start > 0 && (joins(rule[start], "THEN", "ELSE") || used+part > width+1) {
			rule[start].Text, used = "\n"+rule[start].Text, 0
		}
		start, used = end, used+part
	}
	return rule
}

// example leaves out the brackets and quotes where they would break a line, if typing puts them back.
func (p *Constraints) example(width int) string {
	source := p.Doc.Source()
	full := ExampleRule(source.Model)
	bare := strings.NewReplacer("[", "", "]", "", `"`, "", ";", "").Replace(full)
	if widget.Width(full[strings.LastIndex(full, "THEN"):]) > width && source.Punctuate(bare).Text+";" == full {
		return bare
	}
	return full
}

// ExampleRule is a rule in the words of the user's own model.
func ExampleRule(m *model.Model) string {
	if len(m.Factors) < 2 {
		return `IF [OS] = "macOS" THEN [CPU] = "ARM";`
	}
	term := func(factor model.Factor) string {
		name := factor.Values[0].Name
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

// Lines is a guess at the height of the rules, which does not change as one is typed.
func (p *Constraints) Lines() int { return max(4*len(p.Doc.Source().Model.Rules), 3) }
