package factors

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"pairlab/model"
	"pairlab/model/export"
	"pairlab/model/suite"
	"pairlab/model/table"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const textsTab = "Texts"

// textsView previews a template: one text for each row, then how often each value is used.
type textsView struct {
	widget.List
	*scene
	template string
	expanded jobs.Value[templateOf, expandedTexts]
	Filled   table.Texts
	// Fault says why the template gives no texts.
	Fault widget.Text
}

// templateOf is a template and a suite to fill it from.
type templateOf struct {
	template string
	rows     *suite.Suite
}

type expandedTexts struct {
	texts table.Texts
	err   error
}

func (p *textsView) subject() templateOf {
	return templateOf{p.template, p.doc.Suite()}
}

func (t templateOf) table() *model.Table {
	return export.Suite{Table: t.rows.Table(), Model: t.rows.Model}.ForTemplate()
}

func (p *textsView) Tab() workbench.View {
	return workbench.View{
		Name: textsTab, Draw: p.Draw, Cursor: p, Text: p.Text, Hidden: func() bool { return p.template == "" },
		Keys: []workbench.Key{{Keys: []string{"enter", "e"}, Name: "edit template", Footer: true, Disabled: p.needModel,
			Run:  p.askTemplate,
			Help: "Retype the template; the texts follow each keystroke."}},
	}
}

// Text is one line of the list.
func (p *textsView) Text(index int) string {
	if lines := p.Filled.Lines; index < len(lines) {
		return lines[index]
	}
	return p.Filled.Uses[index-len(p.Filled.Lines)].String()
}

// Draw draws the pane.
func (p *textsView) Draw(c widget.Canvas) {
	lines := len(p.Filled.Lines)
	p.SetLen(lines + len(p.Filled.Uses))
	switch {
	case p.Fault != nil:
		c.Inset(1).Paragraph(0, p.Fault)
		return
	case lines == 0:
		c.Hint("A template, such as Book {Hotel} for {Name}, gives one text for each row. T types one.")
		return
	}
	summary := widget.S(theme.Bold, model.Plural(lines, "text")+", "+count(p.Filled.Distinct)+" distinct")
	if p.Filled.Distinct < lines {
		summary = summary.Add(theme.Warn, "  "+theme.GlyphWarning+" some texts are the same")
	}
	c.Text(2, 0, summary)
	p.Shy = true
	p.List.Draw(c.Below(1), p.Len(), func(i int) widget.Item {
		if i >= lines {
			return widget.Item{Text: widget.S(theme.Muted, p.Text(i))}
		}
		return widget.Item{Text: widget.Plain(p.Text(i))}
	})
}

func (p *textsView) askTemplate() {
	before, names := p.template, p.subject().table().Header
	// The last good template stays in force while the text has a fault.
	set := func(text string) error {
		_, err := table.ParseTemplate(text, names)
		if err == nil {
			p.template = text
		}
		return err
	}
	p.shell.Focus(textsTab)
	p.shell.Ask(workbench.Prompt{
		Title: "Template", Text: before, Complete: placeholderCompleter(names), Change: set, Accept: set,
		Hint:   "For example: Try {" + p.factorName(0) + "}. Each {Name} stands for the row's value; tab completes it.",
		Cancel: func() { p.template = before },
	})
}

// placeholderCompleter offers the names after an opening brace.
func placeholderCompleter(names []string) func(string, int) widget.Completion {
	return func(text string, caret int) widget.Completion {
		open := strings.LastIndexAny(text[:caret], "{}")
		if open < 0 || text[open] != '{' {
			return widget.Completion{}
		}
		found, typed := widget.Completion{Start: open, End: caret}, model.Fold(text[open+1:caret])
		for _, name := range names {
			if strings.HasPrefix(model.Fold(name), typed) {
				found.Options = append(found.Options, "{"+name+"}")
			}
		}
		return found
	}
}

func (t templateOf) expand() expandedTexts {
	if t.template == "" {
		return expandedTexts{err: errors.New("there is no template yet; T types one")}
	}
	rows := t.table()
	template, err := table.ParseTemplate(t.template, rows.Header)
	if err != nil {
		return expandedTexts{err: err}
	}
	return expandedTexts{texts: template.Expand(rows)}
}

// Observe keeps the texts up to date while they show.
func (p *textsView) Observe() {
	subject := p.subject()
	found, _ := p.expanded.Get(p.shell.Scheduler, subject, func(context.Context) expandedTexts { return subject.expand() })
	p.Filled, p.Fault = found.texts, nil
	if fault, ok := errors.AsType[model.Diagnostic](found.err); ok {
		p.Fault = widget.S(theme.Bad, theme.GlyphMissing+" "+fault.Message())
	}
}

func (p *textsView) bytes() ([]byte, error) {
	found := p.subject().expand()
	return []byte(strings.Join(found.texts.Lines, "\n") + "\n"), errors.Join(p.exportable(), found.err)
}

// Advice implements workbench.Advisor.
func (p *textsView) Advice() widget.Text {
	return widget.Plain(p.template + "  ").Append(widget.KeyHint("x", "exports the texts"))
}

// Report implements reporter.
func (p *textsView) Report(figures workbench.Figures) {
	if p.shell.Showing(textsTab) && p.Filled.Lines != nil {
		figures["texts"], figures["texts.distinct"] = fmt.Sprint(len(p.Filled.Lines)), fmt.Sprint(p.Filled.Distinct)
	}
}
