package factors

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// Header implements workbench.Mode.
func (m *Mode) Header() workbench.Header {
	width, _ := m.shell.Size()
	header := workbench.Header{File: m.doc.Name()}
	header.Parts = []widget.Text{m.sizeText().Append(m.sizeNote()), m.standing().Badge(), m.problemCount(), m.settingsText()}
	// Short of room, the size is said in fewer words, so that the state and the settings still show.
	tests := m.sizeText()[:1:1]
	for _, shorter := range []widget.Text{m.shortSizeText().Append(m.sizeNote()), tests.Append(m.sizeNote()), tests} {
		if widget.Width(" pairlab  "+header.File+"*  ")+widget.Join(" · ", header.Parts...).Width() <= width {
			break
		}
		header.Parts[0] = shorter
	}
	header.Parts = append(header.Parts, m.standing().WaysOut())
	strength := m.doc.Strength()
	goal := m.doc.Coverage(strength)
	if goal == nil {
		header.More = []widget.Text{widget.S(theme.Muted, m.whyNoFigures())}
		return header
	}
	header.Headline = headline(goal)
	needed := []widget.Text{m.goalText(goal), m.passedText(), m.retestText()}
	var sides []widget.Text
	for _, t := range []model.Strength{2, 3} {
		if t != strength && len(engine.Inputs(goal.Model)) >= int(t) {
			sides = append(sides, sideText(t, m.doc.Coverage(t)))
		}
	}
	// What the last edit did comes last, so that nothing moves for it. If there is no room, it goes before the side figures.
	header.More = slices.Concat(needed, sides, []widget.Text{m.edits.text})
	if widget.Join(" · ", header.More...).Width() >= width {
		header.More = slices.Concat(needed, []widget.Text{m.edits.text}, sides)
	}
	return m.replay.header(header)
}

// rowsHeadline is the projector's figure for the views of the model, whose edits change the size of the suite.
func (s *scene) rowsHeadline() workbench.Headline {
	return workbench.Headline{Figure: widget.Span{Text: strconv.Itoa(s.doc.Size()), Style: theme.Accent}, Noun: "rows"}
}

func headline(c *factordoc.Coverage) widget.Span {
	return widget.Span{Text: strconv.FormatInt(c.Covered, 10) + "/" + strconv.FormatInt(c.Reachable(), 10), Style: goalTone(c)}
}

func (m *Mode) whyNoFigures() string {
	switch {
	case m.doc.Failure() != nil:
		return "this suite cannot be generated; u undoes the last change"
	case m.doc.Busy():
		return "counting" + theme.GlyphBusy
	case m.needModel() != "":
		return "type factors and their values, and the smallest suite appears"
	}
	return "no figures yet"
}

// sizeText says how many tests stand for how many combinations.
func (m *Mode) sizeText() widget.Text {
	summary := m.summary.now
	summary.Rows = m.doc.Size()
	tests, combinations, counted := strings.Cut(summary.Headline(), " for ")
	if !counted {
		return widget.S(theme.Bold, tests)
	}
	return widget.S(theme.Bold, tests).Add(theme.Plain, " for "+combinations)
}

// shortSizeText is sizeText for a narrow header: "75 of 4.6 billion tests".
// With a small number, as in "3 of 8 tests", that would read as a share of the suite.
func (m *Mode) shortSizeText() widget.Text {
	valid := m.summary.now.Valid
	if valid == nil || valid.Cmp(big.NewInt(1e6)) < 0 {
		return m.sizeText()
	}
	return widget.S(theme.Bold, count(m.doc.Size())).Add(theme.Plain, " of "+model.Amount(valid)+" tests")
}

// sizeNote says how near the size is to the minimum.
func (m *Mode) sizeNote() widget.Text {
	switch summary := m.summary.now; {
	case m.doc.Searching():
		return widget.S(theme.Accent, " (searching"+theme.GlyphBusy+")")
	case summary.Bound.Rows == 0:
		return nil
	case summary.Complete() && summary.Rows == m.doc.Size() && summary.Rows <= summary.FewestWithKept:
		return widget.S(theme.Good, " ("+summary.Standing()+")")
	case m.doc.Size() < summary.Bound.Rows:
		return widget.S(theme.Muted, " (at least "+count(summary.Bound.Rows)+" needed)")
	default:
		return widget.S(theme.Muted, " (at least "+count(summary.Bound.Rows)+")")
	}
}

func (m *Mode) settingsText() widget.Text {
	var parts []widget.Text
	if t := m.doc.Strength(); t != 2 {
		name, _ := strengthWords(t)
		parts = append(parts, widget.S(theme.Keyword|theme.Bold, "strength "+name))
	}
	if rows := m.budget(); rows > 0 {
		parts = append(parts, widget.S(theme.Keyword|theme.Bold, "budget "+count(rows)))
	}
	if m.doc.Settings().Orthogonal && !m.doc.ByHand() && m.doc.Failure() == nil {
		parts = append(parts, widget.S(theme.Keyword|theme.Bold, "orthogonal"))
	}
	if m.doc.Model().NegativesOnce {
		parts = append(parts, widget.S(theme.Keyword|theme.Bold, "negatives once"))
	}
	if seed := m.doc.Settings().Seed; seed != 0 && !m.doc.ByHand() {
		parts = append(parts, widget.S(theme.Muted, "seed "+strconv.FormatUint(seed, 10)))
	}
	return widget.Join(" · ", parts...)
}

func (m *Mode) problemCount() widget.Text {
	diagnostics := m.doc.Diagnostics()
	if m.doc.OutOfDate() {
		return workbench.ErrorCount(len(slices.DeleteFunc(slices.Clone(diagnostics), isWarning)))
	}
	return workbench.WarningCount(len(diagnostics))
}

func isWarning(d model.Diagnostic) bool { return d.Severity == model.Warning }

// roomForGauge is the width from which the header has a bar beside its figures.
const roomForGauge = 110

func (m *Mode) goalText(goal *factordoc.Coverage) widget.Text {
	var text widget.Text
	if width, _ := m.shell.Size(); width >= roomForGauge {
		text = gauge(goal)
	}
	text = text.Add(goalTone(goal)|theme.Bold, tupleNoun(requiredStrength(m.doc))+"s "+fraction(goal)).
		Add(theme.Plain, ", "+humanize.Comma(goal.Impossible)+" impossible")
	if invalid := len(goal.Invalid); invalid > 0 {
		text = text.Add(theme.Plain, ", ").Add(theme.Warn, model.Plural(invalid, "invalid row"))
	}
	return text
}

func (m *Mode) passedText() widget.Text {
	if passed := m.doc.Passed(); passed != nil && passed.Audit != nil {
		return widget.Plain("passed rows cover " + fraction(passed))
	}
	return nil
}

func (m *Mode) retestText() widget.Text {
	if rows := m.doc.Retests(); rows > 0 {
		return widget.S(theme.Warn, model.Plural(rows, "row")+" to retest")
	}
	return nil
}

// longFigure is where a figure needs so much of the header that other things give way.
const longFigure = 100_000

// sideText is the coverage at a strength that is not asked for. Long figures give way to their share.
func sideText(t model.Strength, c *factordoc.Coverage) widget.Text {
	text := widget.Plain(tupleNoun(t) + "s ")
	switch {
	case c == nil:
		return text.Add(theme.Muted, theme.GlyphBusy)
	case c.Estimate != nil:
		return text.Add(theme.Plain, estimatedShare(c.Estimate)).Add(theme.Muted, " sampled")
	case c.Reachable() >= longFigure:
		text = text.Add(theme.Plain, model.Percent(c.Covered, c.Reachable()))
	default:
		text = text.Add(theme.Plain, fraction(c))
	}
	if !c.Current {
		return text.With(theme.Muted)
	}
	return text
}

func gauge(goal *factordoc.Coverage) widget.Text {
	const width = 8
	if goal.Reachable() >= longFigure {
		return nil
	}
	return widget.Bar(goal.Covered, goal.Reachable(), width).
		Add(goalTone(goal), fmt.Sprintf(" %4s  ", model.Percent(goal.Covered, goal.Reachable())))
}
