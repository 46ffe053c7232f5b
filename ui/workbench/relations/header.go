package relations

import (
	"fmt"
	"strconv"
	"strings"

	"pairlab/engine/run/metamorphic"
	"pairlab/model"
	"pairlab/model/relation"
	"pairlab/ui/report/verdict"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const gaugeWidth = 8

// standing is how the file and its last run stand, in a word or two.
type standing string

const (
	running    standing = "running"
	notRun     standing = "not run"
	outOfDate  standing = "out of date"
	passed     standing = "passed"
	failed     standing = "failed"
	fallsShort standing = "falls short"
)

func (m *Mode) standing() (standing, theme.Style) {
	switch report := m.doc.Board().Report; {
	case m.shell.Running(runJob):
		return running, theme.Accent
	case report == nil:
		return notRun, theme.Warn
	case m.doc.Board().OutOfDate || m.doc.Board().Partial:
		return outOfDate, theme.Warn
	case report.AllWell():
		return passed, theme.Good
	case report.ProgramFails():
		return failed, theme.Bad
	}
	return fallsShort, theme.Warn
}

// Header implements workbench.Mode.
func (m *Mode) Header() workbench.Header {
	state, tone := m.standing()
	header := workbench.Header{File: m.doc.Name(),
		Parts: []widget.Text{widget.S(tone|theme.Bold, string(state)), m.problemCount()}}
	if state == outOfDate {
		header.Parts = append(header.Parts, widget.KeyHint("R", "runs again"))
	}
	if m.doc.Cases() != nil {
		header.Parts = append(header.Parts, widget.Plain(model.Plural(len(m.doc.Cases().Cases()), "case")))
	}
	if seed := m.doc.Seed(); seed != 0 {
		header.Parts = append(header.Parts, widget.S(theme.Muted, "seed "+strconv.FormatUint(seed, 10)))
	}
	switch report, p := m.doc.Board().Report, m.runner.progress; {
	case state == running:
		header.More = []widget.Text{widget.Bar(int64(p.Done), int64(p.Total), gaugeWidth).
			Add(theme.Plain, "  "+model.Plural(p.Runs, "run")+theme.GlyphBusy)}
	case report == nil:
		header.More = []widget.Text{widget.S(theme.Muted, "nothing runs until you ask: ").
			Append(widget.KeyHint("R", "shows the commands first"))}
	default:
		header.Parts = append(header.Parts, widget.S(theme.Muted, model.Plural(report.Runs, "run")))
		header.More = m.shares(report)
		passed := fmt.Sprintf("%d/%d", report.Count(metamorphic.Passed), len(m.doc.Source().Checks))
		header.Headline = widget.Span{Text: passed, Style: tone}
	}
	return header
}

func (m *Mode) count(kind relation.Kind) (n int) {
	for _, check := range m.doc.Source().Checks {
		if check.Kind == kind {
			n++
		}
	}
	return n
}

func (m *Mode) shares(report *metamorphic.Report) []widget.Text {
	share := func(noun string, part, whole int, verb string) widget.Text {
		tone := theme.Good
		if part < whole {
			tone = theme.Bad
		}
		if whole == 0 {
			return widget.S(theme.Muted, "no "+noun)
		}
		return m.greyIfOutOfDate(widget.S(tone|theme.Bold, fmt.Sprintf("%s %d/%d", noun, part, whole))).Add(theme.Plain, verb)
	}
	f, killed := m.doc.Source(), report.CountMutants(metamorphic.Killed)
	gauge := widget.Bar(int64(report.Count(metamorphic.Passed)+killed), int64(len(f.Checks)+len(f.Mutants)), gaugeWidth)
	mutants := share("mutants", killed, len(f.Mutants), " killed")
	if report.CountMutants(metamorphic.NotJudged) > 0 {
		mutants = widget.S(theme.Muted, "mutants not judged")
	}
	return []widget.Text{
		gauge.Add(theme.Plain, "  ").Append(share("relations",
			report.CountKind(relation.RelationKind, metamorphic.Passed), m.count(relation.RelationKind), " passed")),
		share("anchors", report.CountKind(relation.AnchorKind, metamorphic.Passed), m.count(relation.AnchorKind), ""), mutants,
	}
}

func (m *Mode) problemCount() widget.Text {
	n := len(m.doc.Problems())
	if n > 0 && m.doc.Cases() == nil {
		return workbench.ErrorCount(n)
	}
	return workbench.WarningCount(n)
}

// Advice implements workbench.Advisor: what is wrong, or else the thing under the cursor in words.
func (m *Mode) Advice() widget.Text {
	s, onStatement := m.statementHere()
	if onStatement {
		if d, ok := m.problemIn(s); ok {
			return workbench.Problem(d)
		}
	}
	if len(m.doc.Errors()) > 0 {
		return workbench.Problem(m.doc.Errors()[0])
	}
	if cell := m.selection(); m.lead == checksTab || m.lead == mutantsTab {
		if _, known := m.doc.Board().Result(cell); known {
			return m.finding(cell)
		}
	}
	if warnings := m.doc.Problems(); len(warnings) > 0 {
		return workbench.Problem(warnings[0])
	}
	if !onStatement {
		return nil
	}
	return widget.S(theme.Muted, fmt.Sprintf("line %d: ", s.Span.Line)).Append(highlight(verdict.OneLine(s)))
}

// Figures implements workbench.Mode.
func (m *Mode) Figures() workbench.Figures {
	report := m.doc.Board().Report
	if report == nil {
		report = &metamorphic.Report{}
	}
	state, _ := m.standing()
	figures := workbench.Figures{"state": string(state), "cursor": "", "example.why": "", "example.rows": "0",
		"example.from": "0"}
	if state == outOfDate {
		figures["state"] = string(workbench.Stale) // as in the other modes
	}
	for name, n := range map[string]int{
		"relations":        m.count(relation.RelationKind),
		"relations.passed": report.CountKind(relation.RelationKind, metamorphic.Passed),
		"anchors":          m.count(relation.AnchorKind), "anchors.passed": report.CountKind(relation.AnchorKind, metamorphic.Passed),
		"failed": report.Count(metamorphic.Failed), "idle": report.Count(metamorphic.NotExercised),
		"mutants": len(m.doc.Source().Mutants), "mutants.killed": report.CountMutants(metamorphic.Killed),
		"runs": report.Runs, "errors": len(m.doc.Errors()),
	} {
		figures[name] = strconv.Itoa(n)
	}
	var survivors []string
	for _, mutant := range report.Mutants {
		if mutant.Fate() == metamorphic.Survived {
			survivors = append(survivors, mutant.Name)
		}
	}
	figures["survivors"] = strings.Join(survivors, ", ")
	if cell := m.selection(); cell.Check != nil {
		figures["cursor"] = cell.Check.Title()
		if cell.Mutant != nil {
			figures["cursor"] += " + " + cell.Mutant.Name
		}
	}
	if e := m.exampleHere(); e != nil {
		figures["example.why"] = e.Why
		figures["example.rows"], figures["example.from"] = strconv.Itoa(e.Old.Rows()), strconv.Itoa(e.Case.Rows())
	}
	return figures
}
