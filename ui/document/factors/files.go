package factors

import (
	"errors"
	"fmt"
	"path/filepath"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/load"
	"pairlab/model/pict"
	"pairlab/model/suite"
	"pairlab/model/table"
	"pairlab/model/workflow"
	"pairlab/ui/document/disk"
)

// files is what the document knows of its suite's file, which undo leaves alone. The core has the model's.
type files struct {
	suite   disk.Table
	options load.Options
	// origin is a file in another format that the model was made from.
	origin string
	// inferred marks a model taken from the suite's columns.
	inferred bool
	// matrix is set where the model was made from a workflow.
	matrix *workflow.Matrix
	// usedIDs are the highest IDs that the suite's file has ever had.
	usedIDs []string
	saves   int

	// source, saved and savedTable are the model and the suite as they were last read or saved.
	source     *pict.Source
	saved      *suite.Suite
	savedTable *model.Table
	// compared spares each frame a comparison: same says whether that suite saves as savedTable.
	compared *suite.Suite
	same     bool
}

func (f *files) setSaved(s *suite.Suite) {
	f.saved, f.savedTable, f.compared, f.same = s, s.Table(), s, true
}

// adopt notes that a file holds the suite.
func (f *files) adopt(from disk.Table, s *suite.Suite) {
	f.suite = from
	if f.setSaved(s); from.Path != "" {
		f.usedIDs = s.Reserving(f.usedIDs...).Reserving(suite.LastID(from.Path)...).Reserving(s.IDs()...).Reserved()
	}
}

// holds reports whether the suite is as it was last read or saved.
func (f *files) holds(s *suite.Suite) bool {
	if f.compared != s {
		f.compared, f.same = s, s.SavesAs(f.savedTable)
	}
	return f.same
}

func (f *files) sheetName() string {
	if f.suite.Sheet == nil {
		return ""
	}
	return f.suite.Sheet.Name
}

// inferred reports whether the model was taken from the suite's columns, and has no file of its own.
func (d *Document) inferred() bool { return d.files.inferred && d.File().Path == "" }

// Name is what the document is called: the name of its model, or else of its suite.
func (d *Document) Name() string {
	if d.inferred() && d.files.suite.Path != "" {
		return filepath.Base(d.files.suite.Path)
	}
	return d.Core.Name()
}

// Encoding is the one that the user named for files that are not Unicode.
func (d *Document) Encoding() file.Encoding { return d.files.options.Encoding }

// Matrix knows the types and the extra keys of the workflow that the model was made from; nil for any other model.
func (d *Document) Matrix() *workflow.Matrix { return d.files.matrix }

// Saved gives the model and the suite as they were last read or saved. The suite is nil if there has been none.
func (d *Document) Saved() (*pict.Source, *suite.Suite) {
	if text := d.File().Saved.Content; d.files.source.Text != text {
		d.files.source = d.files.source.WithText(text)
	}
	if len(d.files.saved.Rows) == 0 && d.files.suite.Path == "" {
		return d.files.source, nil
	}
	return d.files.source, d.files.saved
}

// Unfinished refuses to let rows be written out that the engine is about to replace.
func (d *Document) Unfinished() error {
	if d.replacingRows() {
		return errors.New("the suite is still being made; try again in a moment")
	}
	return nil
}

// ModelFile saves and reloads the model.
func (d *Document) ModelFile() disk.Part { return d.Parts()[0] }

// SuiteFile saves and reloads the suite.
func (d *Document) SuiteFile() disk.Part { return suitePart{d} }

func checkModelPath(path string) error {
	if _, isTable := table.FormatOf(path); isTable {
		return fmt.Errorf("%s would be opened as a suite; end the name with %s", path, modelExtension)
	}
	return nil
}

type suitePart struct{ d *Document }

func (p suitePart) Noun() string  { return "suite" }
func (p suitePart) Path() string  { return p.d.files.suite.Path }
func (p suitePart) Changed() bool { return p.d.files.suite.Changed() }
func (p suitePart) Reload() error {
	return p.d.loadSuite("reload the suite", p.Path(), p.d.files.sheetName())
}
func (p suitePart) Wanted() bool { return p.Dirty() || (p.Path() == "" && p.d.Now().hasWork()) }

func (p suitePart) Suggest() string {
	return filepath.Join(p.d.Folder(), stem(p.d.Name())+table.TSV.Extension())
}

// Dirty is false for a suite with no file that the engine could make again.
func (p suitePart) Dirty() bool {
	if p.Path() == "" && !p.d.Now().hasWork() {
		return false
	}
	return !p.d.files.holds(p.d.Suite())
}

func (p suitePart) Save(path string, force bool) error {
	d := p.d
	if err := errors.Join(d.Refuses(p, path), d.Unfinished()); err != nil {
		return err
	}
	d.BestFirst()
	saved := d.files.suite
	saved.Model = d.Model()
	if err := saved.Save(path, d.Table(), force); err != nil {
		return err
	}
	d.files.saves++
	d.files.adopt(saved, d.Suite().Only(func(r Row) bool { return !r.Removed }))
	return d.Suite().SaveLastID(path, d.files.usedIDs)
}

// OpenSuite takes a file as the model's suite, as one undo step. Notes then says what is amiss in it.
func (d *Document) OpenSuite(path string) error { return d.loadSuite("open a suite", path, "") }

func (d *Document) loadSuite(label, path, sheet string) error {
	o := opener{options: load.Options{Encoding: d.Encoding(), Sheet: sheet}}
	d.Commit()
	next, text := *d.Now(), d.File()
	if d.inferred() && !d.ModelFile().Dirty() {
		again, err := o.alone(path)
		if err != nil {
			return err
		}
		next.setSource(again.Source())
		text = again.File()
	}
	from, rows, notes, err := o.suite(path, next.suite.Model, next.sound)
	if err != nil {
		return err
	}
	next.suite, next.handmade, next.handTask, next.newOutcomes = rows, true, noTask, nil
	d.Do(label, &next)
	d.SetFile(text)
	if !disk.Same(path, d.files.suite.Path) {
		d.files.usedIDs = nil
	}
	d.files.adopt(from, rows)
	d.notes = notes
	return nil
}
