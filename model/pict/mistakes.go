package pict

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pairlab/model"
	"pairlab/model/file"
)

const (
	fullWidthColon = "："
	fullWidthComma = "，"
	// foreignSeparators part the items of a list in other tools and languages.
	foreignSeparators = ";；、\t"

	separatorRemedy = "leave out the comma, or choose another separator with the line # pairlab: /d:;"
)

// narrowed replaces full-width punctuation with what PICT understands.
func (s *Source) narrowed(text string) string {
	return strings.NewReplacer(fullWidthColon, ": ", fullWidthComma, s.joint()).Replace(text)
}

// joint is what goes between two values that have no neighbours to imitate.
func (s *Source) joint() string {
	if isSpace(rune(s.options.Separator)) {
		return string(s.options.Separator)
	}
	return string(s.options.Separator) + " "
}

// mistakeFinder collects the warnings of Slips.
type mistakeFinder struct {
	*Source
	locator *file.Locator
	found   model.Diagnostics
	// usesColons is false where each factor is written as Name, value, value.
	usesColons bool
}

// Slips warns of text that is valid, but probably does not say what its author meant.
func (s *Source) Slips() model.Diagnostics {
	if s.translated || s.stopped {
		return nil
	}
	finder := mistakeFinder{Source: s, locator: file.NewLocator(s.Text)}
	finder.usesColons = slices.ContainsFunc(s.factors, func(f factorLine) bool { return s.Text[f.colon] == ':' })
	for f := range s.factors {
		finder.inName(model.FactorID(f))
		finder.inValues(model.FactorID(f))
	}
	for _, rule := range s.TemporaryRules() {
		finder.warn(
			stretchOf(s.Model.Rules[rule].Span),
			CodeSlip,
			"this temporary rule keeps a known failure out of the suite",
			"delete it once that is fixed",
			"",
		)
	}
	return finder.found
}

func (s *mistakeFinder) warn(at stretch, code model.Code, problem, remedy, fix string) {
	if len(s.found) < maxDiagnostics {
		s.found = append(s.found, model.Diagnostic{
			Span: s.locator.Span(at.start, at.end), Severity: model.Warning, Code: code, Problem: problem, Remedy: remedy, Fix: fix,
		})
	}
}

func (s *mistakeFinder) inName(f model.FactorID) {
	factor := &s.Model.Factors[f]
	line := stretchOf(factor.Span)
	switch {
	case strings.Contains(factor.Name, fullWidthColon) && s.Text[s.factors[f].colon] != ':':
		s.warn(line, CodeSlip, "the full-width "+fullWidthColon+" does not end a name, so this factor is called "+factor.Name,
			"write : instead", s.narrowed(line.in(s.Text)))
	case s.Text[s.factors[f].colon] != ':' && s.usesColons:
		s.warn(line, CodeSlip, "this line has no colon, so it is a factor called "+factor.Name,
			"write Name: value, value on one line, or start a comment with #", "")
	case hidden(factor.Name) != 0:
		s.warnOfHidden(s.factors[f].name, factor.Name)
	case factor.Name == "":
		s.warn(line, CodeSlip, "this factor has no name", "write one before the colon", "")
	case factor.Order != model.DefaultStrength && len(s.groups) > 0:
		s.warn(s.factors[f].head, CodeSlip, "the strength of "+factor.Name+" is ignored, because the model has a sub-model",
			"put the factor in a sub-model of that strength", s.factors[f].name.in(s.Text))
	}
}

func (s *mistakeFinder) inValues(f model.FactorID) {
	items, values := s.factors[f].items, s.Model.Factors[f].Values
	weighted := 0
	for _, value := range values {
		weighted += min(value.Weight, 1)
	}
	for i, entry := range items {
		if entry.reuses != noFactor {
			continue
		}
		s.inValue(entry.stretch, f, entry.first, weighted)
		if i > 0 && s.splitsNumber(items, i) {
			whole := stretch{items[i-1].start, entry.end}
			s.warn(whole, CodeSlip, whole.in(s.Text)+" is read as two values", separatorRemedy, items[i-1].in(s.Text)+entry.in(s.Text))
		}
	}
	seen := make(map[string]int, len(values))
	for v, value := range values {
		for _, name := range append([]string{value.Name}, value.Aliases...) {
			key := s.Model.Key(name)
			if earlier, repeated := seen[key]; repeated && earlier != v && name != "" {
				s.warn(stretchOf(value.Span), CodeDuplicate, fmt.Sprintf("%s has the value %s twice", s.Model.Factors[f].Name, name),
					"remove one; to use a value more often, give it a weight", "")
			}
			seen[key] = v
		}
	}
}

func (s *mistakeFinder) inValue(at stretch, f model.FactorID, v model.ValueID, weighted int) {
	factor := &s.Model.Factors[f]
	text, value, values := at.in(s.Text), factor.Values[v], len(factor.Values)
	reuse, looksReused := reuseName(text)
	_, namesFactor := s.scope.Factor(trim(reuse))
	switch {
	case text == "":
		// An empty value is meant where it stands first, or a rule names it.
		if (v > 0 || values == 1) && len(s.RulesOfValue(f, v)) == 0 {
			s.warn(at, CodeSlip, "this value is empty", "remove the extra separator or, if you want an empty value, put it first", "")
		}
	case isRange(value.Name):
		s.warnOfRange(at, factor)
	case hidden(value.Name) != 0:
		s.warnOfHidden(at, value.Name)
	case strings.Contains(text, fullWidthComma):
		s.warn(at, CodeSlip, "the full-width "+fullWidthComma+" does not separate values, so "+text+" is one value",
			"write "+string(s.options.Separator)+" instead", strings.ReplaceAll(text, fullWidthComma, s.joint()))
	case strings.Contains(text, " #") || strings.Contains(text, "\t#") || strings.HasPrefix(text, "# "):
		s.warn(at, CodeSlip, "# does not start a comment here, so the value is "+text, "move the comment to a line of its own", "")
	case strings.Contains(text, " // "):
		s.warn(at, CodeSlip, "// does not start a comment, so the value is "+text, "write the comment after # on a line of its own", "")
	case strings.HasSuffix(text, ";") && !strings.Contains(text, "&") && at.end == stretchOf(factor.Span).end:
		s.warn(at, CodeSlip, "the ; is part of the value "+text, "remove it, as only rules end with one", strings.TrimSuffix(text, ";"))
	case values == 1 && strings.ContainsAny(text, foreignSeparators):
		s.warn(
			at,
			CodeSlip,
			factor.Name+" has just one value, "+text,
			"if these are several, put "+string(s.options.Separator)+" between them",
			"",
		)
	case text[0] == '"' && strings.Count(text, `"`) == 1 && strings.Contains(s.Text[at.end:stretchOf(factor.Span).end], `"`):
		s.warn(at, CodeSlip, "quotes do not hold a value together, so "+text+" is a value by itself", separatorRemedy, "")
	case value.Weight > 0 && (weighted < values || values == 1):
		open := strings.LastIndexByte(text, '(')
		s.warn(
			at,
			CodeWeight,
			fmt.Sprintf("%s is read as a weight, so the value is just %s", text[open:], value.Name),
			"if it is part of the name, leave out the parentheses; if not, write (1) after the other values",
			trim(text[:open])+" "+text[open+1:len(text)-1],
		)
	case looksReused && namesFactor:
		s.warn(
			at,
			CodeSlip,
			text+" is plain text here",
			"to reuse a factor's values, define it earlier and write its name with no spaces",
			"",
		)
	}
}

// hidden finds a character that pasting leaves in a name and no one sees, or gives 0.
func hidden(name string) rune {
	const noBreakSpace, zeroWidthSpace, byteOrderMark = '\u00a0', '\u200b', '\ufeff'
	for i, r := range name {
		atEdge := i == 0 || i+utf8.RuneLen(r) == len(name)
		if r == zeroWidthSpace || r == byteOrderMark || r == noBreakSpace && atEdge || r != '\t' && unicode.IsControl(r) {
			return r
		}
	}
	return 0
}

func (s *mistakeFinder) warnOfHidden(at stretch, name string) {
	r := hidden(name)
	s.warn(
		at,
		CodeSlip,
		fmt.Sprintf("the invisible character %U is part of %q", r, name),
		"remove it",
		strings.ReplaceAll(at.in(s.Text), string(r), ""),
	)
}

// splitsNumber reports whether the comma before an item looks like that of 1,000.
func (s *Source) splitsNumber(items []item, i int) bool {
	before, after := items[i-1].in(s.Text), items[i].in(s.Text)
	digits := len(after) - len(strings.TrimLeft(after, "0123456789"))
	if s.Text[items[i-1].end:items[i].start] != "," || digits != 3 || strings.TrimRight(before, "0123456789") == before {
		return false
	}
	// In a list with no spaces, such as 100,200,300, only a leading zero gives it away.
	return after[0] == '0' || strings.Contains(s.Text[items[0].start:items[len(items)-1].end], ", ")
}
