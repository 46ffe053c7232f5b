package factors

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/load"
	"pairlab/model/pict"
	"pairlab/model/suite"
	"pairlab/model/table"
	"pairlab/ui/document"
	"pairlab/ui/document/disk"
)

const modelExtension = ".pict"

// New starts a model with no factors.
func New() *Document { return FromText("untitled"+modelExtension, "", nil) }

// FromText opens a model that has no file, with a suite unless that is nil.
func FromText(name, text string, suite *model.Table) *Document {
	return newDocument(disk.Unsaved(name, text), newState(pict.Parse(text, pict.Options{}), suite))
}

// Open is OpenWith for files on disk.
func Open(paths []string, encoding file.Encoding) (*Document, error) {
	return OpenFS(nil, paths, encoding)
}

// OpenFS is OpenWith with no option but an encoding.
func OpenFS(fsys fs.FS, paths []string, encoding file.Encoding) (*Document, error) {
	return OpenWith(fsys, paths, load.Options{Encoding: encoding})
}

// OpenWith opens a model, a model and its suite in either order, or a suite alone, whose columns
// then give the model. A PICT model may have errors; one that does not exist yet is made by the
// first save. Files from fsys, such as the samples, are never written; nil stands for the disk.
func OpenWith(fsys fs.FS, paths []string, options load.Options) (*Document, error) {
	o := opener{fsys, options}
	switch len(paths) {
	case 0:
		return New(), nil
	case 1:
		return o.alone(paths[0])
	case 2:
		if _, isTable := table.FormatOf(paths[0]); isTable {
			if _, alsoTable := table.FormatOf(paths[1]); !alsoTable {
				return o.both(paths[1], paths[0])
			}
		}
		return o.both(paths[0], paths[1])
	}
	return nil, errors.New("there are too many files; name a model and at most one suite")
}

// ImportValues makes a model of a table that lists each factor's values in a column.
func ImportValues(path string, encoding file.Encoding) (*Document, error) {
	o := opener{options: load.Options{Encoding: encoding}}
	read, err := o.model(path)
	if err != nil {
		return nil, err
	}
	d := o.start(read, nil)
	d.noteImport(read)
	return d, nil
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

type opener struct {
	fsys    fs.FS
	options load.Options
}

// modelFile is a model as it was read.
type modelFile struct {
	*load.Model
	file   *load.File
	onDisk disk.File
	isNew  bool
}

func (o opener) model(path string) (modelFile, error) {
	from, data, err := document.Read(o.fsys, path)
	m := modelFile{onDisk: from}
	m.isNew = o.fsys == nil && errors.Is(err, fs.ErrNotExist) && strings.EqualFold(filepath.Ext(path), modelExtension)
	if err != nil && !m.isNew {
		return m, err
	}
	if m.file, err = load.Open(path, data, o.options); err == nil {
		m.Model, err = m.file.Model()
	}
	return m, err
}

// start opens a model, with rows that are the user's unless they are nil. An imported model gets a new name.
func (o opener) start(m modelFile, rows *suite.Suite) *Document {
	text := disk.Text{File: m.onDisk, Title: filepath.Base(m.file.Name), Saved: m.file.Text}
	if m.Imported {
		text = disk.Unsaved(stem(m.file.Name)+modelExtension, m.Text)
	}
	first := newState(m.Source, nil)
	if rows != nil {
		first.suite, first.handmade = rows, true
	}
	d := newDocument(text, first)
	d.SetFolder(filepath.Dir(m.onDisk.Path))
	d.files.options, d.files.matrix = o.options, m.Matrix
	if m.isNew {
		d.notes = []string{m.file.Name + " does not exist yet; saving makes it"}
	}
	return d
}

// noteImport keeps the file of an imported model from being written.
func (d *Document) noteImport(m modelFile) {
	if !m.Imported {
		return
	}
	d.files.origin = m.onDisk.Path
	d.NoteImport(m.onDisk.Path)
	name := filepath.Base(m.file.Name)
	d.notes = []string{fmt.Sprintf("%s is %s; saving writes it as PICT, under a new name", name, m.file.Format())}
	if m.Inferred {
		d.notes = []string{fmt.Sprintf("the model is taken from the value lists in %s; saving writes it as PICT", name)}
	}
	for _, warning := range m.Warnings {
		d.notes = append(d.notes, warning.Error())
	}
}

// alone opens one file: a model, perhaps with tests of its own, or a suite.
func (o opener) alone(path string) (*Document, error) {
	m, err := o.model(path)
	if err != nil {
		return nil, err
	}
	var rows *suite.Suite
	if m.Suite != nil {
		rows = readSuite(m.Source.Model, &m.Suite.Table)
	}
	d := o.start(m, rows)
	if m.Inferred {
		d.files.inferred = true
		d.files.adopt(disk.Table{File: m.onDisk, Sheet: m.Suite}, rows)
		d.notes = append(sheetNotes(m.Suite), "no model was given, so it is taken from the columns of "+filepath.Base(path)+
			": it has only the values that some row uses, and no rules")
		return d, nil
	}
	d.noteImport(m)
	// A suite beside the model is where a save would have put it.
	for _, format := range []table.Format{table.TSV, table.CSV, table.XLSX} {
		beside := stem(path) + format.Extension()
		if _, err := os.Stat(filepath.Join(d.Folder(), beside)); err == nil && d.File().Path != "" {
			d.notes = append(d.notes, "These rows are new. To work on those of "+beside+", open it with o.")
			break
		}
	}
	return d, nil
}

func (o opener) both(modelPath, suitePath string) (*Document, error) {
	m, err := o.model(modelPath)
	if err != nil {
		return nil, err
	}
	from, rows, notes, err := o.suite(suitePath, m.Source.Model, !faulty(m.Source))
	if err != nil {
		return nil, err
	}
	d := o.start(m, rows)
	d.noteImport(m)
	d.notes = append(d.notes, notes...)
	d.files.adopt(from, rows)
	return d, nil
}

func (o opener) table(path string, m *model.Model) (disk.Table, error) {
	from, data, err := document.Read(o.fsys, path)
	if err != nil {
		return disk.Table{}, err
	}
	f, err := load.Open(path, data, o.options)
	if err != nil {
		return disk.Table{}, err
	}
	sheet, err := f.Table(table.Options{Model: m})
	return disk.Table{File: from, Sheet: sheet}, err
}

// suite reads a model's suite. Against a sound model, it refuses a header that
// cannot be matched to the factors, and has a note for each warning.
func (o opener) suite(path string, m *model.Model, sound bool) (from disk.Table, s *suite.Suite, notes []string, err error) {
	if from, err = o.table(path, m); err != nil {
		return from, nil, nil, err
	}
	s, notes = readSuite(m, &from.Sheet.Table), sheetNotes(from.Sheet)
	for _, fault := range s.Faults.In(path) {
		switch {
		case !sound:
		case fault.Code == model.CodeAmbiguousTable:
			return from, nil, nil, fault
		case fault.Severity == model.Warning:
			notes = append(notes, fault.Problem)
		}
	}
	return from, s, notes, nil
}

func sheetNotes(sheet *table.Sheet) []string {
	if sheet.Name == "" {
		return nil
	}
	return []string{fmt.Sprintf("these are the rows of the sheet %q", sheet.Name)}
}
