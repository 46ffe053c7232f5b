package factors

import (
	"errors"
	"strings"

	"pairlab/model"
	"pairlab/model/table"
	"pairlab/ui/pane"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// textState is a template, and the view of the texts that it gives.
type textState struct {
	pane.Texts
	template string
	// filledFrom is the suite that the view shows.
	filledFrom *model.Table
}

func (m *Mode) textsView() workbench.View {
	return workbench.View{
		Name: textsView, Draw: m.texts.Draw, Cursor: &m.texts, Text: m.texts.Text, Hidden: func() bool { return m.texts.template == "" },
		Keys: []workbench.Key{{Keys: []string{"enter", "e"}, Name: "edit template", Footer: true, Disabled: m.needModel, Run: m.askTemplate,
			Help: "Retype the template; the texts follow each keystroke."}},
	}
}

func (m *Mode) askTemplate() {
	before := m.texts.template
	m.shell.Focus(textsView)
	m.shell.Ask(workbench.Prompt{
		Title: "Template", Text: before, Hint: "For example: Try {" + m.factorName(0) + "}. Each {Name} stands for the row's value; tab completes it.",
		Complete: placeholderCompleter(m.doc.Table().Header), Change: m.setTemplate, Accept: m.setTemplate,
		Cancel: func() { m.texts.template, m.texts.filledFrom = before, nil },
	})
}

// setTemplate leaves the last good template in force while the text has a fault.
func (m *Mode) setTemplate(text string) error {
	_, err := table.ParseTemplate(text, m.doc.Table().Header)
	if err == nil {
		m.texts.template, m.texts.filledFrom = text, nil
	}
	return err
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

func (m *Mode) expandTemplate() (table.Texts, error) {
	if m.texts.template == "" {
		return table.Texts{}, errors.New("there is no template yet; T types one")
	}
	template, err := table.ParseTemplate(m.texts.template, m.doc.Table().Header)
	if err != nil {
		return table.Texts{}, err
	}
	return template.Expand(m.doc.Table()), nil
}

// fillTemplate keeps the Texts view up to date while it shows.
func (m *Mode) fillTemplate() {
	if !m.shell.Showing(textsView) || m.texts.filledFrom == m.doc.Table() {
		return
	}
	texts, err := m.expandTemplate()
	m.texts.filledFrom, m.texts.Texts = m.doc.Table(), pane.Texts{List: m.texts.List, Filled: texts}
	if fault, ok := errors.AsType[model.Diagnostic](err); ok {
		m.texts.Fault = widget.S(theme.Bad, theme.GlyphMissing+" "+fault.Message())
	}
}

func (m *Mode) textBytes() ([]byte, error) {
	texts, err := m.expandTemplate()
	return []byte(strings.Join(texts.Lines, "\n") + "\n"), errors.Join(m.exportable(), err)
}
