package factors

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/acts"
	"pairlab/model/file"
	"pairlab/model/pict"
	"pairlab/model/table"
	"pairlab/ui/document/disk"
)

const modelExtension = ".pict"

// New starts a model with no factors.
func New() *Document { return FromText("untitled"+modelExtension, "", nil) }

// FromText opens a model that has no file, with a suite unless that is nil.
func FromText(name, text string, suite *model.Table) *Document {
	d := newDocument(newState(pict.Parse(text, pict.Options{}), suite))
	d.files.model = disk.Unsaved(name, text)
	return d
}

// Open opens a model, a model and its suite in either order, or a suite alone,
// whose columns then give the model. The model may be PICT, also with errors,
// or ACTS. A PICT file that does not exist yet is made by the first save.
func Open(paths []string, encoding file.Encoding) (*Document, error) {
	return opener{read: disk.Open, encoding: encoding}.open(paths)
}

// OpenFS is Open for files that cannot be written, such as the samples.
func OpenFS(fsys fs.FS, paths []string, encoding file.Encoding) (*Document, error) {
	return opener{encoding: encoding, read: func(path string) (disk.File, []byte, error) {
		data, err := fs.ReadFile(fsys, path)
		return disk.File{}, data, err
	}}.open(paths)
}

// ImportValues makes a model of a table that lists each factor's values in a column.
func ImportValues(path string, encoding file.Encoding) (*Document, error) {
	sheet, err := table.ReadFile(path, table.Options{Encoding: encoding})
	if err != nil {
		return nil, err
	}
	d, err := infer(path, &sheet.Table, nil)
	if err == nil {
		d.files.origin, d.files.folder = path, filepath.Dir(path)
		d.notes = []string{fmt.Sprintf("the model is taken from the value lists in %s; saving writes it as PICT", filepath.Base(path))}
	}
	return d, err
}

func infer(path string, values, suite *model.Table) (*Document, error) {
	m := model.Infer(values)
	if len(m.Factors) == 0 {
		return nil, model.Diagnostic{File: path, Problem: "no column has values to make a factor of", Remedy: "give it a header row, and values below"}
	}
	text, err := pict.Format(m)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return FromText(stem(path)+modelExtension, text, suite), nil
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// isTable goes by the name, since a model with errors could look like anything.
func isTable(path string) bool {
	_, is := table.FormatOf(path)
	return is
}

type opener struct {
	read     func(path string) (disk.File, []byte, error)
	encoding file.Encoding
}

func (o opener) open(paths []string) (*Document, error) {
	switch {
	case len(paths) == 0:
		return New(), nil
	case len(paths) > 2:
		return nil, errors.New("there are too many files; name a model and at most one suite")
	case len(paths) == 1 && isTable(paths[0]):
		return o.suiteAlone(paths[0])
	case len(paths) == 1:
		return o.modelAlone(paths[0])
	case isTable(paths[0]) && !isTable(paths[1]):
		return o.open([]string{paths[1], paths[0]})
	}
	d, err := o.model(paths[0])
	if err != nil {
		return nil, err
	}
	suite, notes, err := o.suite(paths[1], d.Source())
	if err != nil {
		return nil, err
	}
	withSuite := newDocument(newState(d.Source(), &suite.sheet.Table))
	withSuite.files, withSuite.notes = d.files, slices.Concat(d.notes, notes)
	withSuite.files.adopt(suite, withSuite.now().suite)
	return withSuite, nil
}

// modelAlone points out a suite that lies beside the model, where a save would have put it.
func (o opener) modelAlone(path string) (*Document, error) {
	d, err := o.model(path)
	if err != nil || d.ModelFile().Path() == "" {
		return d, err
	}
	for _, format := range []table.Format{table.TSV, table.CSV, table.XLSX} {
		beside := stem(path) + format.Extension()
		if _, err := os.Stat(filepath.Join(d.files.folder, beside)); err == nil {
			d.notes = append(d.notes, "These rows are new. To work on those of "+beside+", open it with o.")
			break
		}
	}
	return d, nil
}

func (o opener) model(path string) (*Document, error) {
	f, data, err := o.read(path)
	isNew := errors.Is(err, fs.ErrNotExist) && f.Path != "" && strings.EqualFold(filepath.Ext(path), modelExtension)
	if err != nil && !isNew {
		return nil, err
	}
	text, err := file.Decode(data, o.encoding)
	if err != nil {
		return nil, err
	}
	d := FromText(filepath.Base(path), text.Content, nil)
	d.files.model.File, d.files.model.Saved = f, text
	switch {
	case isNew:
		d.notes = []string{path + " does not exist yet; saving makes it"}
	case acts.Detect(text.Content):
		if d, err = importACTS(path, text.Content); err != nil {
			return nil, err
		}
		d.files.origin = f.Path
	}
	d.files.encoding, d.files.folder = o.encoding, filepath.Dir(f.Path)
	return d, nil
}

func importACTS(path, text string) (*Document, error) {
	imported, err := acts.ToPICT(text)
	if faults := (model.Diagnostics{}); errors.As(err, &faults) {
		return nil, faults.In(path)
	} else if err != nil {
		return nil, err
	}
	d := FromText(stem(path)+modelExtension, imported.Text, imported.Tests)
	d.notes = []string{filepath.Base(path) + " is an ACTS model; saving writes it as PICT, under a new name"}
	for _, warning := range imported.Warnings.In(path) {
		d.notes = append(d.notes, warning.Error())
	}
	return d, nil
}

func (o opener) sheet(path string, options table.Options) (suiteFile, error) {
	f, data, err := o.read(path)
	if err != nil {
		return suiteFile{}, err
	}
	options.Encoding = o.encoding
	sheet, err := table.Read(path, data, options)
	return suiteFile{f, sheet}, err
}

// suite reads a model's suite. It refuses one whose header cannot be matched
// to the factors, and has a note for each factor that it lacks.
func (o opener) suite(path string, source *pict.Source) (f suiteFile, notes []string, err error) {
	if f, err = o.sheet(path, table.Options{Model: source.Model}); err != nil || faulty(source) {
		return f, nil, err
	}
	faults := source.Model.Bind(&model.Table{Header: f.sheet.Header}).Faults.In(path)
	for _, fault := range faults {
		notes = append(notes, fault.Problem)
	}
	return f, notes, faults.Err()
}

func (o opener) suiteAlone(path string) (*Document, error) {
	suite, err := o.sheet(path, table.Options{})
	if err != nil {
		return nil, err
	}
	d, err := infer(path, &suite.sheet.Table, &suite.sheet.Table)
	if err != nil {
		return nil, err
	}
	d.files.adopt(suite, d.now().suite)
	d.files.encoding, d.files.folder, d.files.inferred = o.encoding, filepath.Dir(suite.Path), true
	d.notes = []string{fmt.Sprintf("no model was given, so it is taken from the columns of %s: it has only the values that some row uses, and no rules", filepath.Base(path))}
	return d, nil
}
