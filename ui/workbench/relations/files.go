package relations

import (
	"errors"
	"path/filepath"

	"pairlab/engine/run/metamorphic"
	"pairlab/ui/report/html"
	"pairlab/ui/report/verdict"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
)

func (m *Mode) fileKeys() []workbench.Key {
	return append(m.Actions.Keys(),
		workbench.Key{Keys: []string{"H"}, Name: "HTML report", Disabled: m.needReport, Run: func() { m.Export(m.pageExport()) },
			Help: "Write one self-contained page with the verdicts, the mutants and the counterexamples."},
		workbench.Key{Keys: []string{"Y"}, Name: "save counterexample", Footer: true, Disabled: m.needExample, Run: m.saveExample,
			Help: "Save both inputs, both outputs and the command that replays them, in a folder beside the file."})
}

func (m *Mode) needReport() string {
	if last := m.runner.last; last == nil {
		return "nothing has run yet; R runs the checks"
	} else if last.File.Text != m.doc.Source().Text || m.doc.Board().OutOfDate {
		return "the file has changed since the last run; R runs it again"
	}
	return ""
}

func (m *Mode) export(name, detail, extension string, render func(*verdict.Account) ([]byte, error)) files.Export {
	return files.Export{Name: name, Detail: detail, Extension: extension, Bytes: func() ([]byte, error) {
		if why := m.needReport(); why != "" {
			return nil, errors.New(why)
		}
		m.runner.last.Path = m.doc.Path()
		return render(m.runner.last)
	}}
}

func (m *Mode) pageExport() files.Export {
	return m.export("report", "one HTML page for a review or a handout", ".html", html.Relations)
}

func (m *Mode) exports() []files.Export {
	return []files.Export{
		m.export("report as text", "as pairlab relate prints it", ".txt", func(a *verdict.Account) ([]byte, error) {
			return []byte(a.Text()), nil
		}),
		m.export("report as json", "every count and counterexample", ".json", (*verdict.Account).JSON),
		m.export("report as JUnit XML", "for a CI server", ".xml", (*verdict.Account).JUnit),
		m.pageExport(),
	}
}

func (m *Mode) needExample() string {
	if m.exampleHere() == nil {
		return "there is no counterexample under the cursor"
	}
	return ""
}

// saveExample saves the file first, since the replay reads it.
func (m *Mode) saveExample() {
	e, account := m.exampleHere(), m.runner.last
	save := func() {
		account.Path = m.doc.Path()
		folder := filepath.Join(filepath.Dir(m.doc.Path()), verdict.FolderFor(m.doc.Path()))
		if err := account.Save(folder, []*metamorphic.Example{e}); err != nil {
			m.shell.Fail(err)
			return
		}
		if account.Saved[e] == "" {
			m.shell.Warn("the change itself failed, so there is no pair to save")
			return
		}
		m.shell.Say("Saved. To replay it: " + account.Replay(e))
	}
	if m.doc.File().Path != "" && !m.Unsaved() {
		save()
		return
	}
	m.shell.Confirm("The replay reads "+m.doc.Name()+", which is not saved.",
		workbench.Answer{Key: "s", Name: "save both", Run: func() { m.Save(save) }})
}
