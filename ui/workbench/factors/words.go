package factors

import (
	"strings"

	"github.com/dustin/go-humanize"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

func count[N int | int64](n N) string { return humanize.Comma(int64(n)) }

func fraction(c *factordoc.Coverage) string {
	return humanize.Comma(c.Covered) + "/" + humanize.Comma(c.Reachable())
}

func goalTone(goal *factordoc.Coverage) theme.Style {
	if goal.Missing > 0 {
		return theme.Bad
	}
	return theme.Good
}

// sentence ends the engine's words with a full stop. It leaves their first letter, which may be a name's.
func sentence(words string) string { return strings.TrimSuffix(words, ".") + "." }

func idsOf(c *factordoc.Coverage, rows []int) string {
	const named = 12
	if len(rows) == 0 {
		return "no row"
	}
	var ids []string
	for _, row := range rows[:min(len(rows), named)] {
		ids = append(ids, c.Rows[row].ID)
	}
	if len(rows) > named {
		return strings.Join(ids, ", ") + " and " + model.Plural(len(rows)-named, "other")
	}
	return strings.Join(ids, ", ")
}

func listOf(ids []string) string {
	const named = 4
	if len(ids) > named {
		return strings.Join(ids[:named-1], ", ") + " +" + count(len(ids)-named+1)
	}
	return strings.Join(ids, ", ")
}

// listTuples lists the first of so many tuples, one a line.
func listTuples(m *model.Model, tuples []model.Tuple, total int) widget.Text {
	const listed = 12
	var text widget.Text
	for _, tuple := range tuples[:min(len(tuples), listed)] {
		text = text.Add(theme.Literal, "\n  "+m.Brief(tuple))
	}
	if total > listed {
		text = text.Add(theme.Muted, "\n  and "+model.Plural(total-listed, "other"))
	}
	return text
}

func quoteRules(m *model.Model, rules []model.RuleID) widget.Text {
	var text widget.Text
	for _, r := range rules {
		if r >= 0 {
			text = text.Add(theme.Warn|theme.Bold, "\n"+theme.GlyphLit+" ").Append(widget.HighlightRule(oneLine(m.Rules[r].Text)))
		}
	}
	return text
}

// stateMark is the glyph of a tuple's state.
func stateMark(state engine.State) widget.Text {
	switch state {
	case engine.Covered:
		return widget.S(theme.Good, theme.GlyphCovered)
	case engine.Missing:
		return widget.S(theme.Bad|theme.Bold, theme.GlyphMissing)
	case engine.Impossible:
		return widget.S(theme.Muted, theme.GlyphImpossible)
	}
	return widget.S(theme.Faint, "-")
}

// valueText is a value's label, with a stand-in for an empty one.
func valueText(m *model.Model, f model.FactorID, v model.ValueID) widget.Text {
	switch label := m.Label(f, v); {
	case label == "":
		return widget.S(theme.Muted, "(empty)")
	case label == "n/a":
		return widget.S(theme.Muted, label)
	case m.Factors[f].Values[v].Negative:
		return widget.S(theme.Warn, label)
	default:
		return widget.Plain(label)
	}
}

// oneLine is a rule that was written over several lines, without the breaks and comments.
func oneLine(rule string) string {
	var lines []string
	for line := range strings.Lines(rule) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ")
}

// estimatedShare is an estimate as a percentage. A sample proves no completeness, so it is never 100%.
func estimatedShare(e *engine.Estimate) string {
	const whole = 1000
	return model.Percent(min(int(e.Share*whole), whole-1), whole)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// alongRows lets right and left mean the next row and the one before.
func alongRows(motion widget.Motion) widget.Motion {
	if turned, ok := map[widget.Motion]widget.Motion{widget.Left: widget.Up, widget.Right: widget.Down}[motion]; ok {
		return turned
	}
	return motion
}

func choicesOf(m *model.Model, factors []model.FactorID) []model.Choice {
	var choices []model.Choice
	for _, f := range factors {
		for v := range m.Factors[f].Values {
			choices = append(choices, model.Choice{Factor: f, Value: model.ValueID(v)})
		}
	}
	return choices
}
