package relations

import (
	"cmp"
	"strings"

	"pairlab/engine/run/metamorphic"
	"pairlab/model/relation"
	relationdoc "pairlab/ui/document/relations"
	"pairlab/ui/report/verdict"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// pagerMargin is how much narrower than its canvas a pager's text is.
const pagerMargin = 2

var blankLine = widget.Plain(" ")

var offNote = widget.S(theme.Muted, theme.GlyphOff+" off")

var (
	verdictTones = map[metamorphic.Verdict]theme.Style{
		metamorphic.Passed: theme.Good, metamorphic.Failed: theme.Bad | theme.Bold,
		metamorphic.Errored: theme.Bad, metamorphic.NotExercised: theme.Warn,
	}
	fateTones = map[metamorphic.Fate]theme.Style{
		metamorphic.Killed: theme.Good, metamorphic.Survived: theme.Bad | theme.Bold,
		metamorphic.Inconclusive: theme.Warn, metamorphic.NotJudged: theme.Muted,
	}
)

var roleStyles = map[verdict.Role]theme.Style{
	verdict.Heading: theme.Bold | theme.Underline, verdict.Label: theme.Name,
	verdict.Changed: theme.Warn | theme.Bold, verdict.Wrong: theme.Bad | theme.Bold | theme.Alarm,
}

func wrapAll(width int, texts ...widget.Text) (lines []widget.Text) {
	for _, text := range texts {
		if text != nil {
			lines = append(lines, widget.Wrap(text, width)...)
		}
	}
	return lines
}

// highlight colours a statement, however unfinished.
func highlight(text string) widget.Text {
	styled := widget.HighlightRule(text)
	for i, span := range styled {
		if relation.IsKeyword(span.Text) {
			styled[i].Style = theme.Keyword | theme.Bold
		}
	}
	return styled
}

func verdictText(v metamorphic.Verdict) widget.Text {
	return widget.S(verdictTones[v], verdict.Glyph(v)+" "+string(v))
}

func sideText(side verdict.Side) (text widget.Text) {
	for _, piece := range side {
		word := strings.TrimRight(piece.Text, " ")
		text = text.Add(roleStyles[piece.Role], word).Add(theme.Plain, piece.Text[len(word):])
	}
	return text
}

// greyIfOutOfDate greys a result from before the file was changed.
func (sc *scene) greyIfOutOfDate(text widget.Text) widget.Text {
	if sc.doc.Board().OutOfDate {
		return widget.S(theme.Muted, text.String())
	}
	return text
}

// flagged puts the mark of a statement's problem before its text, and strikes out one that is off.
func (sc *scene) flagged(s *relation.Statement, text widget.Text) widget.Text {
	if s.Off {
		return widget.S(theme.Muted|theme.Strike, text.String())
	}
	if d, ok := sc.problemIn(s); ok {
		return widget.Join(" ", workbench.Problem(d)[:1], text)
	}
	return text
}

func (sc *scene) title(s *relation.Statement) widget.Text {
	name := widget.S(theme.Name, cmp.Or(s.Name, "?"))
	if s.Kind == relation.AnchorKind {
		name = widget.Plain("anchor ").Append(name)
	}
	return sc.flagged(s, name)
}

// finding words the result in a cell.
func (sc *scene) finding(cell relationdoc.Cell) widget.Text {
	result, _ := sc.doc.Board().Result(cell)
	v, detail := result.Verdict(), verdict.Tally(result)
	if result.Example != nil {
		detail = result.Example.Why
	} else if v == metamorphic.NotExercised {
		detail = verdict.WhyIdle(result)
	}
	lead := verdictText(v)
	switch {
	case cell.Mutant == nil:
	case v == metamorphic.Failed:
		lead = widget.S(theme.Good|theme.Bold, theme.GlyphCovered+" kills "+cell.Mutant.Name)
	case v == metamorphic.Errored:
		lead = widget.S(theme.Warn, theme.GlyphWarning+" an error, which does not count as a kill")
	default:
		lead = widget.S(theme.Bold, cell.Mutant.Name+" gets past it")
	}
	return sc.greyIfOutOfDate(lead).Add(theme.Plain, ": "+detail)
}
