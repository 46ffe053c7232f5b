package pane

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pairlab/engine/diagnose"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Trial is a row that has a result. An extra row of a run has no key and no ID.
type Trial struct {
	diagnose.Trial
	Key factordoc.RowKey
	ID  string
}

// Diagnosis is a report, with the model and the trials that its numbers refer to.
type Diagnosis struct {
	*diagnose.Report
	Model  *model.Model
	Trials []Trial
}

// Suspects lists the confirmed causes, the suspects, and the temporary rules.
type Suspects struct {
	widget.List
	*Scene
	// Diagnosis is nil while no row has failed.
	Diagnosis *Diagnosis
	// Progress is nil unless a run is under way.
	Progress  *RunProgress
	Temporary []model.RuleID
}

// findings has the causes first.
func (p *Suspects) findings() []diagnose.Finding {
	var findings []diagnose.Finding
	if p.Diagnosis != nil && p.Progress == nil {
		findings = slices.Concat(p.Diagnosis.Causes, p.Diagnosis.Suspects)
	}
	p.SetLen(len(findings) + len(p.Temporary))
	return findings
}

// Finding is the cause or suspect under the cursor.
func (p *Suspects) Finding() (diagnose.Finding, bool) {
	if findings := p.findings(); p.Index() < len(findings) {
		return findings[p.Index()], true
	}
	return diagnose.Finding{}, false
}

// Rule is the temporary rule under the cursor.
func (p *Suspects) Rule() (model.RuleID, bool) {
	if findings := p.findings(); p.Len() > 0 && p.Index() >= len(findings) {
		return p.Temporary[p.Index()-len(findings)], true
	}
	return 0, false
}

// Text spells an item out for a search.
func (p *Suspects) Text(index int) string {
	findings := p.findings()
	if index < len(findings) {
		return p.Diagnosis.Model.Describe(findings[index].Tuple)
	}
	return OneLine(p.Doc.Source().Model.Rules[p.Temporary[index-len(findings)]].Text)
}

// Draw draws the pane.
func (p *Suspects) Draw(c widget.Canvas) {
	if p.Progress != nil {
		p.Progress.draw(c.Inset(1))
		return
	}
	y := 0
	for _, text := range p.heading() {
		for _, line := range widget.WrapTo(text, c.W-2, max(c.H/3, 2)) {
			c.Text(1, y, line)
			y++
		}
	}
	findings := p.findings()
	p.Shy = true
	p.List.Draw(c.Sub(0, y, min(c.W, mostListWidth+mostListWidth/2), c.H-y), p.Len(), func(i int) widget.Item {
		if i < len(findings) {
			return p.item(findings[i], i < len(p.Diagnosis.Causes), c.W-widget.ListMargin)
		}
		return widget.Item{Text: widget.S(theme.Warn, "temporary rule ").Append(HighlightRule(p.Text(i)))}
	})
}

func (p *Suspects) heading() []widget.Text {
	d := p.Diagnosis
	if d == nil {
		return []widget.Text{
			widget.S(theme.Muted, "Once a row fails, the values that may be to blame show here."),
			widget.Join("; ", widget.KeyHint("m", "marks a row of the suite"), widget.KeyHint("R", "runs them all")),
		}
	}
	tone := theme.Warn
	if d.Verdict == diagnose.Isolated || d.Verdict == diagnose.NoFailures {
		tone = theme.Good
	}
	heading := []widget.Text{widget.S(tone|theme.Bold, d.Summary())}
	if d.Next != nil {
		heading = append(heading, widget.S(theme.Accent|theme.Bold, d.Proposal()+": ").Add(theme.Plain, d.Model.Brief(d.Next.Tuple())))
	}
	return heading
}

// item tells a guess from a cause by its glyph and its word, not by colour alone.
func (p *Suspects) item(f diagnose.Finding, confirmed bool, width int) widget.Item {
	const indent = "  "
	mark, style := widget.S(theme.Warn, theme.GlyphUnknown+" "), theme.Plain
	if confirmed {
		mark, style = widget.S(theme.Bad|theme.Bold, theme.GlyphMissing+" cause "), theme.Bold
	}
	lines := widget.Wrap(mark.Add(style, p.Diagnosis.Model.Describe(f.Tuple)), width-len(indent))
	if len(lines) == 0 {
		return widget.Item{}
	}
	item := widget.Item{Text: lines[0]}
	for _, line := range lines[1:] {
		item.More = append(item.More, widget.Plain(indent).Append(line))
	}
	for _, ids := range []int{3, 1} {
		if note := p.Diagnosis.holders(f, ids); item.Note == nil && item.Text.Width()+widget.Width(note) < width {
			item.Note = widget.S(theme.Muted, note)
		}
	}
	return item
}

// holders names up to so many of the suite's rows that hold a finding, and counts the other rows.
func (d *Diagnosis) holders(f diagnose.Finding, most int) string {
	var ids []string
	for _, trial := range f.Failed {
		if id := d.Trials[trial].ID; id != "" && len(ids) < most {
			ids = append(ids, id)
		}
	}
	switch rest := len(f.Failed) - len(ids); {
	case ids == nil:
		return model.Plural(rest, "extra row")
	case rest > 0:
		return fmt.Sprintf("%s, %d more", strings.Join(ids, ", "), rest)
	}
	return strings.Join(ids, ", ")
}

// Why gives the evidence for a finding: the rows that failed with it, and a pass for each part of it.
func (d *Diagnosis) Why(f diagnose.Finding) widget.Text {
	const named = 8
	text := widget.S(theme.Bold, d.Model.Describe(f.Tuple)).
		Add(theme.Plain, "\n\nEach row that holds it has failed: "+d.holders(f, named)+".")
	for i := 0; len(f.Tuple) > 1 && i < len(f.Tuple); i++ {
		part := slices.Delete(slices.Clone(f.Tuple), i, i+1)
		if at := slices.IndexFunc(d.Trials, func(t Trial) bool {
			return t.Outcome != model.Failed && t.Outcome != model.NotRun && t.Row != nil && t.Row.Holds(part)
		}); at >= 0 {
			text = text.Add(theme.Good, "\n"+theme.GlyphPassed).Add(theme.Plain, " "+d.Model.Brief(part)+" passed in "+cmp.Or(d.Trials[at].ID, "an extra row"))
		}
	}
	if slices.ContainsFunc(d.Causes, func(cause diagnose.Finding) bool { return slices.Equal(cause.Tuple, f.Tuple) }) {
		return text.Add(theme.Plain, "\n\nIt is confirmed: it failed however the other factors were varied, and no smaller part of it does.")
	}
	return text.Add(theme.Warn, "\n\nIt is only a guess: too few rows have been tried to rule out other reasons.")
}
