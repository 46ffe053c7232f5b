package relations

import (
	"slices"
	"strings"

	"pairlab/engine/run/metamorphic"
	relationdoc "pairlab/ui/document/relations"
	"pairlab/ui/report/verdict"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// exampleView shows the counterexample of the selected cell, or says why there is none.
type exampleView struct {
	widget.Pager
	*scene
	shown relationdoc.Cell
}

func (v *exampleView) Tab() workbench.View {
	return workbench.View{Name: exampleTab, Draw: v.draw, Cursor: &v.Pager, Observe: func() {
		if cell := v.selection(); cell != v.shown {
			v.shown = cell
			v.Select(0)
		}
	}}
}

func (v *exampleView) draw(c widget.Canvas) {
	width := c.W - pagerMargin
	e := v.exampleHere()
	if e == nil {
		v.Draw(c, wrapAll(width, v.withoutExample()...))
		return
	}
	sides := verdict.Sides(e)
	above, below := wrapAll(width, v.aboveExample(e)...), wrapAll(width, v.belowExample(e)...)
	if len(above)+len(sides) > c.H && !e.IsError {
		// In a low pane the inputs and what went wrong come first; the status line says the rest.
		above, below = nil, slices.Concat([]widget.Text{nil}, above, below)
		if len(sides) > c.H {
			sides = verdict.WithoutLikeOutputs(sides)
		}
	}
	v.Draw(c, slices.Concat(above, sideBySide(sides, width), below))
}

func (v *exampleView) aboveExample(e *metamorphic.Example) []widget.Text {
	texts := []widget.Text{highlight(verdict.OneLine(e.Check.Statement)), v.finding(v.selection()), nil, blankLine}
	if e.Hint != "" {
		texts[2] = widget.S(theme.Warn, theme.GlyphWarning+" "+e.Hint)
	}
	return texts
}

func (v *exampleView) belowExample(e *metamorphic.Example) []widget.Text {
	result, _ := v.doc.Board().Result(v.selection())
	texts := []widget.Text{blankLine, labelled("found", verdict.Origin(e))}
	if e.Change != "" {
		texts = append(texts, labelled("change", e.Change))
	}
	texts = append(texts, labelled("counts", verdict.Tally(result)))
	if v.doc.File().Path != "" {
		texts = append(texts, labelled("replay", v.runner.last.Replay(e)))
	}
	return texts
}

func labelled(label, text string) widget.Text {
	return widget.S(theme.Muted, label+": ").Add(theme.Plain, text)
}

// withoutExample says why a cell has no counterexample, and how to get one.
func (v *exampleView) withoutExample() []widget.Text {
	cell := v.selection()
	s := cell.Check
	if s == nil {
		s = cell.Mutant
	}
	if s == nil {
		return []widget.Text{widget.S(theme.Muted, "A relation says how two runs must relate. "+
			"Where the program breaks one, the smallest input that shows it appears here.")}
	}
	texts := []widget.Text{highlight(verdict.OneLine(s)), blankLine}
	result, known := v.doc.Board().Result(cell)
	d, faulty := v.problemIn(s)
	switch {
	case s.Off:
		return append(texts, widget.KeyHint("space", "turns it on again."))
	case faulty:
		return append(texts, workbench.Problem(d))
	case known:
		texts = append(texts, v.finding(cell))
		if result.Verdict() == metamorphic.NotExercised {
			texts = append(texts, widget.S(theme.Muted, verdict.Tally(result)))
		} else if cell.Mutant == nil && v.doc.Board().Report.CountMutants(metamorphic.Killed) > 0 {
			texts = append(texts, blankLine, widget.S(theme.Muted, "Go right to a ").Add(theme.Good, theme.GlyphCovered).
				Add(theme.Muted, " to see the smallest input on which a check kills a mutant."))
		}
		return texts
	}
	if cell.Mutant != nil {
		if mutant, judged := v.doc.Board().Mutant(cell.Mutant); judged && (cell.Check == nil || mutant.Results == nil) {
			return append(texts, widget.S(fateTones[mutant.Fate()], mutant.Name+" "+verdict.FateOf(mutant)))
		}
	}
	return append(texts, widget.S(theme.Muted, "It has not been run. ").
		Append(widget.KeyHint("R", "shows the commands, and asks before it runs them.")))
}

func markText(line verdict.Line) widget.Text {
	switch {
	case line.Has(verdict.Wrong):
		return widget.S(theme.Bad|theme.Bold, line.Mark())
	case line.Differs():
		return widget.S(theme.Warn, line.Mark())
	}
	return widget.S(theme.Faint, line.Mark())
}

// sideBySide sets the new side below the old one where both do not fit.
func sideBySide(lines []verdict.Line, width int) (texts []widget.Text) {
	before, after := verdict.Widths(lines)
	gap := strings.Repeat(" ", max(min((width-before-after-1)/2, 3), 0))
	var below []widget.Text
	for _, line := range lines {
		old := sideText(line.Old)
		switch {
		case gap == "" && after > 0:
			if line.Old != nil {
				texts = append(texts, widget.Plain("  ").Append(old))
			}
			if line.New != nil {
				below = append(below, markText(line).Add(theme.Plain, " ").Append(sideText(line.New)))
			}
		case after == 0 && !line.Differs():
			texts = append(texts, old)
		default:
			padding := strings.Repeat(" ", max(before-old.Width(), 0))
			texts = append(texts, old.Add(theme.Plain, padding+gap).Append(markText(line)).Add(theme.Plain, gap).
				Append(sideText(line.New)))
		}
	}
	return append(texts, below...)
}
