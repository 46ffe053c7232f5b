package factors

import (
	"cmp"
	"context"

	"pairlab/engine/diff"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const changesTab = "Changes"

// changesView lists what differs from the saved files, as pairlab diff does.
type changesView struct {
	widget.List
	*scene
	work  jobs.Value[sides, foundChanges]
	shown foundChanges
}

// sides is the saved model and suite, and those on screen.
type sides struct{ before, after diff.Side }

type foundChanges struct {
	of      sides
	changes *diff.Changes
	lines   []changeLine
	err     error
}

// changeLine is a change, or the title of a section, or a note of how many more there are.
type changeLine struct {
	diff.Line
	title, more string
}

func (of sides) compare(ctx context.Context) foundChanges {
	found := foundChanges{of: of}
	found.changes, found.err = diff.Compare(ctx, of.before, of.after, diff.Options{Strength: of.after.Problem.Strength, Edited: true})
	if found.err != nil {
		return found
	}
	for _, section := range found.changes.Sections() {
		found.lines = append(found.lines, changeLine{title: section.Title + ": " + count(section.Count)})
		for _, line := range section.Lines {
			found.lines = append(found.lines, changeLine{Line: line})
		}
		if rest := section.Count - int64(len(section.Lines)); rest > 0 {
			found.lines = append(found.lines, changeLine{more: "and " + count(rest) + " more"})
		}
	}
	return found
}

func (p *changesView) Tab() workbench.View {
	needChanges := func() string {
		if p.Len() == 0 {
			return "nothing has changed"
		}
		return ""
	}
	return workbench.View{
		Name: changesTab, Draw: p.Draw, Cursor: p, Text: p.Text, Hidden: func() bool { return !p.differs() },
		Keys: []workbench.Key{
			{Keys: []string{"enter"}, Name: "go to the changed row", Label: func() string { return "go to its row" }, Footer: true,
				Disabled: workbench.Unless(p.row, "this line is not about a row of the suite"), Run: p.goToRow,
				Help: "Show the row in the suite."},
			{Keys: []string{"y"}, Name: "copy as Markdown", Footer: true, Disabled: needChanges, Run: p.copy,
				Help: "Copy the changes to the clipboard, ready for a pull request."},
		},
	}
}

// differs reports whether there is something saved that the document differs from.
func (p *changesView) differs() bool {
	source, suite := p.doc.Saved()
	return len(source.Model.Factors) > 0 && (source.Text != p.doc.Source().Text || suite != nil && p.doc.SuiteFile().Dirty())
}

// Observe compares again once the engine has finished with an edit. Until then the last list stands.
func (p *changesView) Observe() {
	source, suite := p.doc.Saved()
	switch {
	case !p.differs() || p.doc.OutOfDate() || source.Diagnostics.Err() != nil:
		p.shown = foundChanges{}
	case p.doc.Problem() != nil && !p.doc.Searching():
		of := sides{diff.Side{Model: source.Model}, diff.Side{Model: p.doc.Model(), Problem: p.doc.Problem()}}
		if suite != nil {
			of.before, of.after.Suite = diff.Side{Model: suite.Model, Suite: suite}, p.doc.Suite()
		}
		if found, ready := p.work.Get(p.shell.Scheduler, of, of.compare); ready {
			p.shown = found
		}
	}
	p.SetLen(len(p.shown.lines))
}

// Text is a line, for a search.
func (p *changesView) Text(index int) string {
	line := p.shown.lines[index]
	return cmp.Or(line.title, line.more, line.String())
}

// Draw draws the pane.
func (p *changesView) Draw(c widget.Canvas) {
	if p.Len() == 0 {
		c.Hint(p.whyEmpty())
		return
	}
	p.Shy = true
	p.List.Draw(c, p.Len(), func(i int) widget.Item {
		line := p.shown.lines[i]
		switch {
		case line.title != "":
			return widget.Item{Text: widget.S(theme.Bold, line.title)}
		case line.more != "":
			return widget.Item{Text: widget.S(theme.Muted, "  "+line.more)}
		}
		tone := map[diff.Kind]theme.Style{diff.Added: theme.Good, diff.Removed: theme.Bad, diff.Changed: theme.Warn}[line.Kind]
		text := widget.S(tone, line.Name)
		if line.Detail != "" {
			text = text.Add(theme.Muted, " ("+line.Detail+")")
		}
		lines := widget.WrapTo(text, c.W-widget.ListMargin-2, max(c.H/2, 2))
		item := widget.Item{Text: widget.S(tone|theme.Bold, line.Kind.Mark()+" ").Append(lines[0])}
		for _, more := range lines[1:] {
			item.More = append(item.More, widget.Plain("  ").Append(more))
		}
		return item
	})
}

func (p *changesView) whyEmpty() string {
	switch source, _ := p.doc.Saved(); {
	case !p.differs():
		return "Nothing differs from the saved files."
	case p.doc.OutOfDate():
		return "The changes show once the model has no errors; ! lists them."
	case source.Diagnostics.Err() != nil:
		return "The saved model has an error, so it cannot be compared."
	case p.shown.err != nil:
		return "The saved model cannot be compared: " + p.shown.err.Error()
	case p.shown.changes != nil:
		return "The text differs from the saved file, but it means the same."
	}
	return "Comparing" + theme.GlyphBusy
}

// row is the row of the suite that the line under the cursor is about.
func (p *changesView) row() (int, bool) {
	if p.Len() == 0 || !p.shown.lines[p.Index()].HasRow {
		return 0, false
	}
	return p.doc.Find(p.shown.lines[p.Index()].Row)
}

func (p *changesView) goToRow() {
	row, _ := p.row()
	p.suite.Select(row)
	p.shell.Focus(suiteTab)
}

func (p *changesView) copy() {
	const linesEach = 20
	p.shell.Copy("the changes as Markdown", p.shown.changes.Markdown(linesEach))
}

// Light lights the rows that hold the pair under the cursor, or puts its row on the card.
func (p *changesView) Light(spot *spotlight) {
	if row, ok := p.row(); ok {
		p.suite.Select(row)
	} else if p.Len() > 0 && p.shown.lines[p.Index()].Tuple != nil {
		p.lightHolders(spot, p.shown.of.after.Model, p.shown.lines[p.Index()].Tuple)
	}
}

// Advice implements workbench.Advisor.
func (p *changesView) Advice() widget.Text {
	if p.Len() == 0 {
		return nil
	}
	return widget.S(theme.Muted, "Since the last save: ").Add(theme.Plain, p.shown.changes.Summary())
}
