package machines

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine/source"
	"pairlab/model/table"
	"pairlab/ui/document/disk"
	"pairlab/ui/report/html"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
)

func (m *Mode) fileKeys() []workbench.Key {
	return append(m.Actions.Keys(),
		workbench.Key{Keys: []string{"H"}, Name: "HTML report", Disabled: m.needState, Run: func() { m.Export(m.reportExport()) },
			Help: "Write one self-contained page with the diagram, the tables, the review and the tests."},
		workbench.Key{Name: "open tests", Run: m.pickTests,
			Help: "Measure the tests in a TSV, CSV, xlsx, Markdown or JSON file against this machine."},
		workbench.Key{Name: "choose the diagram", Run: m.pickDiagram,
			Help: "Open another of the state diagrams in this file."})
}

// Uses implements workbench.Importer, since a table may hold tests for this machine.
func (m *Mode) Uses(path string) []workbench.Answer {
	if _, isTable := table.FormatOf(path); !isTable {
		return nil
	}
	return []workbench.Answer{{Key: "s", Name: "tests for " + m.doc.Name(), Run: func() { m.shell.Fail(m.openTests(path)) }}}
}

func (m *Mode) pickTests() {
	m.shell.PickFile(workbench.FilePicker{Title: "Open tests for this machine", Start: m.doc.Folder(), Accept: m.openTests})
}

func (m *Mode) openTests(path string) error {
	if disk.Same(path, m.doc.File().Path) {
		return fmt.Errorf("%s is the machine, not its tests", path)
	}
	if err := m.doc.OpenTests("open tests", nil, path, m.doc.File().Saved.Encoding); err != nil {
		return err
	}
	m.shell.Focus(testsTab)
	m.shell.Say("Opened " + path + ". Press u to get your earlier tests back.")
	return nil
}

func (m *Mode) pickDiagram() {
	f := m.doc.Source()
	if f.Diagrams() < 2 {
		m.shell.Warn("the file has only one state machine")
		return
	}
	picker := workbench.Picker{Title: "Diagram"}
	for n := range f.Diagrams() {
		other := source.Read(f.Name, f.Content, n+1)
		option := workbench.Option{Name: fmt.Sprint("diagram ", n+1), Detail: "has an error",
			Run: func() { m.doc.SetSource("choose a diagram", other) }}
		if other.Machine != nil {
			option.Detail = other.Machine.Size() + "  " + other.Machine.Title
		}
		picker.Options = append(picker.Options, option)
	}
	m.shell.Pick(picker)
}

// ready refuses an export of what is out of date.
func (m *Mode) ready() error {
	if why := m.needState(); why != "" {
		return errors.New(why)
	}
	return nil
}

func (m *Mode) exports() []files.Export {
	exports := files.TableExports("tests", func() *model.Table { return tour.ScriptTable(m.doc.Scripts()) })
	for i, e := range exports {
		if e.Extension == table.Gherkin.Extension() {
			exports[i] = files.Export{Name: e.Name, Detail: "a scenario for each test", Extension: e.Extension}
			e.Bytes = m.gherkin
		}
		exports[i].Bytes = func() ([]byte, error) {
			if err := cmp.Or(m.ready(), m.doc.Settled()); err != nil {
				return nil, err
			}
			return e.Bytes()
		}
	}
	exports = append(exports, m.reportExport())
	for _, view := range source.Views() {
		if view.Text != nil {
			exports = append(exports, files.Export{Name: "machine as " + view.Title, Detail: "a flat diagram",
				Extension: view.Extension,
				Bytes:     func() ([]byte, error) { return []byte(view.Text(m.machine())), m.ready() }})
			continue
		}
		for _, format := range []table.Format{table.TSV, table.CSV, table.XLSX, table.Markdown} {
			exports = append(exports, files.Export{Name: view.Title + " as " + string(format), Extension: format.Extension(),
				Binary: format == table.XLSX,
				Bytes: func() ([]byte, error) {
					t, err := view.Table(m.machine(), m.matrix.power()-1)
					if err = cmp.Or(m.ready(), err); err != nil {
						return nil, err
					}
					return table.Write(t, format)
				}})
		}
	}
	return exports
}

func (m *Mode) reportExport() files.Export {
	return files.Export{Name: "report", Detail: "one HTML page for a review or a handout", Extension: ".html",
		Slow: func() (func(context.Context) ([]byte, error), error) {
			subject := html.MachineSubject{Name: m.doc.Name(), Machine: m.machine(), Goal: m.doc.Settings().Goal(),
				Tests: m.doc.Scripts()}
			return func(ctx context.Context) ([]byte, error) { return html.Machine(ctx, subject) },
				cmp.Or(m.ready(), m.doc.Settled())
		}}
}

func (m *Mode) gherkin() ([]byte, error) {
	scripts := m.doc.Scripts()
	tests, faults := tour.PlayAll(m.machine(), scripts)
	if faults != nil {
		return nil, errors.New(faults[0].Message())
	}
	return tour.Gherkin(m.machine(), m.doc.Name(), scripts, tests), nil
}
