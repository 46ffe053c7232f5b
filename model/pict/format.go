package pict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"pairlab/model"
	"pairlab/model/expr"
)

// Format writes a model that was built in memory. A rule keeps its Text if it
// has one. Where values hold the usual marks, a settings line chooses others,
// and where that is not enough for some name, it turns on escapes.
func Format(m *model.Model) (string, error) {
	o, settings := optionsFor(m)
	factors, err := o.factorLines(m)
	if err != nil {
		o.escaped, settings = true, append(settings, "/u")
		if factors, err = o.factorLines(m); err != nil {
			return "", err
		}
	}
	var sections []string
	add := func(lines []string) {
		if len(lines) > 0 {
			sections = append(sections, strings.Join(lines, "\n")+"\n")
		}
	}
	if settings != nil {
		add([]string{settingsLine(settings...)})
	}
	add(factors)
	var groups []string
	for _, group := range m.Groups {
		groups = append(groups, o.groupText(m, group))
	}
	add(groups)
	rules, err := ruleLines(m)
	add(rules)
	return strings.Join(sections, "\n"), err
}

// optionsFor picks marks that no value holds, and words those that are not the usual ones.
func optionsFor(m *model.Model) (o Options, settings []string) {
	var held, opens [256]bool
	for _, factor := range m.Factors {
		for _, value := range factor.Values {
			for _, c := range []byte(value.Name + strings.Join(value.Aliases, "")) {
				held[c] = true
			}
			if value.Name != "" && !value.Negative {
				opens[value.Name[0]] = true
			}
		}
	}
	pick := func(option, choices string, taken *[256]bool) byte {
		mark := choices[max(slices.IndexFunc([]byte(choices), func(c byte) bool { return !taken[c] }), 0)]
		held[mark], opens[mark] = true, true
		if mark != choices[0] {
			settings = append(settings, option+string(mark))
		}
		return mark
	}
	o.Separator = pick("/d:", ",;^`&/\\%+=", &held)
	o.AliasSeparator = pick("/a:", "|^`&/\\%+=", &held)
	o.NegativeMark = pick("/n:", "~!?*", &opens)
	if o.CaseSensitive = m.CaseSensitive; o.CaseSensitive {
		settings = append(settings, "/c")
	}
	return o, append(settings, ownSettings(m)...)
}

// ownSettings are those of a model that PICT has no option for, and can do without.
func ownSettings(m *model.Model) (settings []string) {
	if m.NegativesOnce {
		settings = append(settings, negativesOnce)
	}
	if slices.ContainsFunc(m.Factors, func(f model.Factor) bool { return f.Helper }) {
		settings = append(settings, withHelpers)
	}
	return settings
}

func (o Options) factorLines(m *model.Model) ([]string, error) {
	// Lining values up helps only while they stay near their names.
	const widestPadding = 32
	heads, width := make([]string, len(m.Factors)), 0
	for f, factor := range m.Factors {
		heads[f] = o.encodeFactor(factor) + orderSuffix(factor.Order) + ":"
		width = min(max(width, ansi.StringWidth(heads[f])), widestPadding)
	}
	lines := make([]string, len(m.Factors))
	for f, factor := range m.Factors {
		values := make([]string, len(factor.Values))
		for v, value := range factor.Values {
			values[v] = o.valueText(value)
		}
		padding := strings.Repeat(" ", max(width-ansi.StringWidth(heads[f]), 0)+1)
		lines[f] = heads[f] + padding + strings.Join(values, string(o.Separator)+" ")
		if err := o.readsBack(lines[f], factor); err != nil {
			return nil, err
		}
	}
	return lines, nil
}

func (o Options) valueText(value model.Value) string {
	text := o.encodeValue(value.Name)
	for _, alias := range value.Aliases {
		text += " " + string(o.AliasSeparator) + " " + o.encodeValue(alias)
	}
	if value.Negative {
		text = string(o.NegativeMark) + text
	}
	// A weight of 1 shields a name that would be read as "name (weight)" or <Reuse>.
	if _, looksReused := reuseName(text); value.Weight > 1 || looksReused || o.parseValue(text).Weight > 0 {
		text += fmt.Sprintf(" (%d)", max(value.Weight, 1))
	}
	return text
}

func (o Options) readsBack(line string, factor model.Factor) error {
	read := Parse(line, o)
	if len(read.factors) == 1 && sameFactor(read.Model.Factors[0], factor) {
		return nil
	}
	if len(read.Diagnostics) > 0 && read.Diagnostics[0].Code == CodeLimit {
		return fmt.Errorf("%s: %s", factor.Name, read.Diagnostics[0].Message())
	}
	return fmt.Errorf("%q cannot be written as a factor; simplify its name and values", factor.Name)
}

func sameFactor(a, b model.Factor) bool {
	return a.Name == b.Name && a.Result == b.Result && sameValues(a, b)
}

func ruleLines(m *model.Model) ([]string, error) {
	var lines []string
	scope := expr.NewScope(m)
	for _, rule := range m.Rules {
		text := rule.Text
		if text == "" && rule.Expr != nil {
			cases, err := plainRules(scope, rule)
			if err != nil {
				return nil, err
			}
			text = strings.Join(cases, "\n")
		}
		if rule.Off {
			text = model.OffMark + " " + strings.ReplaceAll(text, "\n", "\n"+model.OffMark+" ")
		}
		lines = append(lines, text)
	}
	return lines, nil
}
