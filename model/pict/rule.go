package pict

import (
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
)

// opensRule tells the first line of a rule from a factor, even one whose name starts with a keyword.
func opensRule(line string) bool {
	p := expr.NewParser(line, 0, len(line), expr.Dialect{})
	first := p.Token.Kind
	if first == expr.Word {
		return false
	}
	// PICT itself takes these openings for a rule, so no factor can have them.
	certain := p.Is("IF") || p.Is("(") || line[0] == '['
	namesFactor, onlyOpening := false, true
	for ; p.Token.Kind != expr.End; p.Next() {
		switch {
		case p.Is(":"):
			return false
		case p.Token.Kind == expr.Name && certain:
			return true
		case p.Token.Kind == expr.Name, (p.Is("IsNegative") || p.Is("IsPositive")) && onlyOpening:
			namesFactor = namesFactor || onlyOpening
		case p.Is(",") && !namesFactor && !certain:
			return false
		case p.Token.Kind == expr.Word, p.Is(","):
			onlyOpening = false
		}
	}
	keywordFirst, ended := certain || first == expr.Keyword, strings.HasSuffix(line, ";")
	comparesNumbers := onlyOpening && ended && strings.ContainsAny(line, "=<>")
	return namesFactor || comparesNumbers || onlyOpening && keywordFirst || certain && ended
}

// readRules reads the rules from an offset on, and the switched-off ones, in file order.
func (r *reader) readRules(start int, switchedOff []stretch) {
	if r.tooManyRules(start) {
		return
	}
	r.unmark(switchedOff)
	resolver := &expr.Resolver{Scope: r.scope, Lenient: r.options.Compatible}
	p := expr.NewParser(r.Text, start, len(r.Text), expr.Dialect{})
	for !r.stopped {
		for ; len(switchedOff) > 0 && switchedOff[0].start < p.Token.Start; switchedOff = switchedOff[1:] {
			// A marked line in the middle of a live rule is a mere comment.
			if switchedOff[0].start >= p.Last.End || p.Last.End == start {
				r.readSwitchedOff(switchedOff[0])
			}
		}
		if p.Token.Kind == expr.End {
			return
		}
		if !r.skipMisplaced(p) {
			r.readRule(p, resolver, false)
		}
	}
}

// tooManyRules refuses a text past the limit before its syntax trees fill the memory.
func (r *reader) tooManyRules(start int) bool {
	if strings.Count(r.Text[start:], ";") <= MaxRules {
		return false
	}
	ends := 0
	for p := expr.NewParser(r.Text, start, len(r.Text), expr.Dialect{}); p.Token.Kind != expr.End; p.Next() {
		if p.Is(";") {
			ends++
		}
		if ends > MaxRules {
			r.exceed(stretch{p.Token.Start, p.Token.End}, model.Plural(MaxRules, "rule"))
			return true
		}
	}
	return false
}

func (r *reader) unmark(switchedOff []stretch) {
	if len(switchedOff) == 0 {
		return
	}
	text := []byte(r.Text)
	for _, run := range switchedOff {
		for line := range run.split(r.Text, '\n') {
			copy(text[line.start:], strings.Repeat(" ", len(model.OffMark)))
		}
	}
	r.unmarked = string(text)
}

func (r *reader) readSwitchedOff(run stretch) {
	resolver := &expr.Resolver{Scope: r.scope, Silent: true}
	for p := expr.NewParser(r.unmarked, run.start, run.end, expr.Dialect{}); p.Token.Kind != expr.End && !r.stopped; {
		r.readRule(p, resolver, true)
	}
}

// skipMisplaced reports and passes over a factor or sub-model that stands among the rules.
func (r *reader) skipMisplaced(p *expr.Parser) bool {
	if !p.Token.FirstOnLine || p.Token.Kind == expr.Name || p.Is("IF") {
		return false
	}
	line := stretch{p.Token.Start, p.Token.Start}.wholeLines(r.Text).trimmed(r.Text)
	switch text := line.in(r.Text); {
	case text[0] == '{':
		r.fail(line, expr.CodeSyntax, "a sub-model cannot follow a rule", "move it above the first rule")
	case strings.Contains(text, ":") && !strings.HasSuffix(text, ";") && !opensRule(text):
		r.fail(line, expr.CodeSyntax, "a factor cannot follow a rule", "move it above the first rule")
	default:
		return false
	}
	for p.Token.Kind != expr.End && p.Token.Start < line.end {
		p.Next()
	}
	return true
}

func (r *reader) readRule(p *expr.Parser, resolver *expr.Resolver, off bool) {
	start := p.Token.Start
	tree, meaning, faults := readRule(p, resolver)
	at := stretch{start, p.Last.End}
	if len(r.trees) == MaxRules {
		r.exceed(at, model.Plural(MaxRules, "rule"))
		return
	}
	rule := model.Rule{Text: at.in(r.Text), Expr: meaning, Off: off, Span: r.span(at)}
	if off {
		rule.Text = withoutMarks(rule.Text)
		faults = nil
	}
	for _, fault := range faults {
		r.report(stretchOf(fault.Span), fault)
	}
	r.Model.Rules = append(r.Model.Rules, rule)
	r.trees = append(r.trees, tree)
}

func readRule(p *expr.Parser, resolver *expr.Resolver) (*expr.Node, model.Expr, model.Diagnostics) {
	tree, fault := p.Rule()
	if fault != nil {
		return nil, nil, model.Diagnostics{*fault}
	}
	meaning, faults := resolver.Resolve(tree)
	return tree, meaning, faults
}

// withoutMarks switches on each line of a text.
func withoutMarks(text string) string {
	lines := slices.Collect(strings.Lines(text))
	for i, line := range lines {
		if indent, rest, marked := strings.Cut(line, model.OffMark); marked && trim(indent) == "" {
			lines[i] = indent + strings.TrimPrefix(rest, " ")
		}
	}
	return strings.Join(lines, "")
}
