package factors

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"pairlab/model/export"
	"pairlab/model/table"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
)

func (m *Mode) fileKeys() []workbench.Key {
	return append(m.Actions.Keys(),
		workbench.Key{Keys: []string{"H"}, Name: "HTML report", Disabled: m.needValidModel,
			Run:  func() { m.Export(m.reportExport()) },
			Help: "Write one self-contained page with the model, the suite and its coverage."},
		workbench.Key{Keys: []string{"T"}, Name: "template", Disabled: m.needModel, Run: m.texts.askTemplate,
			Help: "Preview one text for each row, as from Book {Hotel} for {Name}; x exports them."},
		workbench.Key{Keys: []string{"ctrl+n"}, Name: "new model", Run: func() { m.replaceWith(factordoc.New()) },
			Help: "Start a model with no factors."},
		workbench.Key{Name: "open a suite", Disabled: m.needModel,
			Run:  func() { m.pickTable("Open a suite for this model", m.openSuite) },
			Help: "Measure a TSV, CSV, xlsx, Markdown or JSON file against this model."},
		workbench.Key{Name: "import value lists", Run: func() { m.pickTable("Import value lists", m.importValues) },
			Help: "Make a model of a table that lists each factor's values in a column."})
}

// Uses implements workbench.Importer, since a table may be a suite or lists of values.
func (m *Mode) Uses(path string) []workbench.Answer {
	if _, isTable := table.FormatOf(path); !isTable {
		return nil
	}
	var uses []workbench.Answer
	if m.needModel() == "" {
		uses = append(uses, workbench.Answer{Key: "s", Name: "a suite for " + m.doc.Name(),
			Run: func() { m.shell.Fail(m.openSuite(path)) }})
	}
	return append(uses, workbench.Answer{Key: "v", Name: "a list of values in each column, to make a model of",
		Run: func() { m.shell.Fail(m.importValues(path)) }})
}

func (m *Mode) pickTable(title string, accept func(path string) error) {
	m.shell.PickFile(workbench.FilePicker{Title: title, Start: filepath.Dir(m.doc.ModelFile().Suggest()), Accept: accept})
}

func (m *Mode) openSuite(path string) error {
	if err := m.doc.OpenSuite(path); err != nil {
		return err
	}
	m.shell.Focus(suiteTab)
	m.shell.Say(strings.Join(append([]string{"Opened " + path + "; u brings back the rows from before."}, m.doc.Notes()...),
		"\n"))
	m.offerRenames(m.doc.LikelyRenames())
	return nil
}

// offerRenames asks before f could fill in other values for rows that have been run.
func (m *Mode) offerRenames(renames []factordoc.LikelyRename) {
	if len(renames) == 0 {
		return
	}
	rename := renames[0]
	m.shell.Confirm("The suite has no column "+rename.Factor+", but its column "+rename.Title+" holds values of that "+
		"factor. Was it renamed?",
		workbench.Answer{Key: "y", Name: "yes, rename the column too", Run: func() {
			m.doc.AcceptRename(rename)
			m.offerRenames(renames[1:])
		}},
		workbench.Answer{Key: "n", Name: "no, it is another column", Run: func() { m.offerRenames(renames[1:]) }})
}

func (m *Mode) importValues(path string) error {
	doc, err := factordoc.ImportValues(path, m.doc.Encoding())
	if err == nil {
		m.replaceWith(doc)
	}
	return err
}

func (m *Mode) replaceWith(doc *factordoc.Document) {
	m.shell.Leave(func() {
		m.shell.Fail(m.shell.Switch(func() (workbench.Mode, error) { return New(m.shell, doc), nil }))
	})
}

// exportable refuses rows that may break the rules on screen: those that are out of date, and those about to be replaced.
func (s *scene) exportable() error {
	if why := s.needValidModel(); why != "" {
		return errors.New(why)
	}
	return s.doc.Unfinished()
}

func (m *Mode) exports() []files.Export {
	suites := files.SuiteExports("suite", func() (export.Suite, error) {
		if err := m.exportable(); err != nil {
			return export.Suite{}, err
		}
		m.doc.BestFirst()
		return export.Suite{Table: m.doc.Table(), Model: m.doc.Model(), Matrix: m.doc.Matrix()}, nil
	})
	return slices.Concat(suites, []files.Export{
		m.reportExport(),
		{Name: "model as plain PICT", Detail: "arithmetic and counting spelt out, for PICT itself", Extension: ".pict",
			Bytes: m.plainModel},
		{Name: "texts", Detail: "the template, filled from each row", Extension: ".txt", Bytes: m.texts.bytes},
	})
}

func (m *Mode) plainModel() ([]byte, error) {
	text, err := m.doc.Source().Plain()
	return []byte(text), err
}
