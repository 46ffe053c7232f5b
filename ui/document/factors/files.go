package factors

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/table"
	"pairlab/ui/document/disk"
)

// files is where the document is saved, which undo leaves alone.
type files struct {
	model    disk.Text
	suite    suiteFile
	encoding file.Encoding
	// folder is where new files are proposed.
	folder string
	// origin is a file in another format that the model was made from.
	origin string
	// inferred marks a model taken from the suite's columns, which needs no file until it is edited.
	inferred bool

	// savedTable is the suite as it was last read or saved.
	savedTable *model.Table
	// cached spares each frame the making and comparing of a table.
	cached cachedTable
}

// suiteFile is a suite's file, and the style that it is written in.
type suiteFile struct {
	disk.File
	sheet *table.Sheet
}

// cachedTable is what is known of one suite; each part is nil until it is asked for.
type cachedTable struct {
	of    *suite
	table *model.Table
	saved *bool
}

func (f *files) hasSuite() bool { return f.suite.Path != "" }

// adopt notes that a file holds the suite.
func (f *files) adopt(from suiteFile, s *suite) {
	f.suite = from
	f.savedTable, f.cached = s.table(), cachedTable{}
}

func (f *files) cacheOf(s *suite) *cachedTable {
	if f.cached.of != s {
		f.cached = cachedTable{of: s}
	}
	return &f.cached
}

func (f *files) tableOf(s *suite) *model.Table {
	if f.cacheOf(s).table == nil {
		f.cached.table = s.table()
	}
	return f.cached.table
}

// holds reports whether the suite is as it was last read or saved.
func (f *files) holds(s *suite) bool {
	if f.cacheOf(s).saved == nil {
		saved := s.savesAs(f.savedTable)
		f.cached.saved = &saved
	}
	return *f.cached.saved
}

// Name is what the document is called: the name of its model, or else of its suite.
func (d *Document) Name() string {
	if d.files.inferred && d.files.suite.Path != "" {
		return filepath.Base(d.files.suite.Path)
	}
	return d.files.model.Name()
}

// Encoding is the one that the user named for files that are not Unicode.
func (d *Document) Encoding() file.Encoding { return d.files.encoding }

// Unfinished refuses to let rows be written out that the engine is about to replace.
func (d *Document) Unfinished() error {
	if d.replacingRows() {
		return errors.New("the suite is still being made; try again in a moment")
	}
	return nil
}

// Dirty reports whether closing the document would lose work.
func (d *Document) Dirty() bool { return d.ModelFile().Dirty() || d.SuiteFile().Dirty() }

// Parts lists ModelFile and SuiteFile.
func (d *Document) Parts() []disk.Part { return []disk.Part{d.ModelFile(), d.SuiteFile()} }

// Text gives the model's file, and its text as it is now.
func (d *Document) Text() (disk.Text, string) { return d.files.model, d.Source().Text }

// ModelFile saves and reloads the model.
func (d *Document) ModelFile() disk.Part { return modelPart{d} }

// SuiteFile saves and reloads the suite.
func (d *Document) SuiteFile() disk.Part { return suitePart{d} }

// Protects refuses a path that one of the document's files has, or that it was
// imported from, as the place to write anything else.
func (d *Document) Protects(path string) error { return d.refuse(path, nil) }

func (d *Document) refuse(path string, except disk.Part) error {
	if disk.Same(path, d.files.origin) {
		return fmt.Errorf("the model was imported from %s, which is never written; pick another name", path)
	}
	for _, part := range d.Parts() {
		if part != except && disk.Same(path, part.Path()) {
			return fmt.Errorf("%s holds the %s; pick another name", path, part.Noun())
		}
	}
	return nil
}

type modelPart struct{ d *Document }

func (p modelPart) Noun() string    { return "model" }
func (p modelPart) Path() string    { return p.d.files.model.Path }
func (p modelPart) Dirty() bool     { return p.d.files.model.Dirty(p.d.Source().Text) }
func (p modelPart) Wanted() bool    { return p.Dirty() || (p.Path() == "" && !p.d.files.inferred) }
func (p modelPart) Changed() bool   { return p.d.files.model.Changed() }
func (p modelPart) Suggest() string { return filepath.Join(p.d.files.folder, p.d.files.model.Name()) }

func (p modelPart) Save(path string, force bool) error {
	if err := p.d.refuse(path, p); err != nil {
		return err
	}
	if isTable(path) {
		return fmt.Errorf("%s would be opened as a suite; end the name with %s", path, modelExtension)
	}
	f := &p.d.files
	if err := f.model.Save(path, p.d.Source().Text, force); err != nil {
		return err
	}
	f.inferred, f.folder = false, filepath.Dir(path)
	return nil
}

func (p modelPart) Reload() error {
	text, err := disk.OpenText(p.Path(), p.d.files.encoding)
	if err != nil {
		return err
	}
	p.d.files.model = text
	return p.d.SetText("reload the model", text.Saved.Content)
}

type suitePart struct{ d *Document }

func (p suitePart) Noun() string  { return "suite" }
func (p suitePart) Path() string  { return p.d.files.suite.Path }
func (p suitePart) Changed() bool { return p.d.files.suite.Changed() }

func (p suitePart) Suggest() string {
	return filepath.Join(p.d.files.folder, stem(p.d.Name())+table.TSV.Extension())
}

// Dirty is false for a suite with no file that the engine could make again.
func (p suitePart) Dirty() bool {
	if p.Path() == "" && !p.d.now().hasWork() {
		return false
	}
	return !p.d.files.holds(p.d.now().suite)
}

func (p suitePart) Wanted() bool { return p.Dirty() || (p.Path() == "" && p.d.now().hasWork()) }

func (p suitePart) Save(path string, force bool) error {
	if err := p.d.refuse(path, p); err != nil {
		return err
	}
	if err := p.d.Unfinished(); err != nil {
		return err
	}
	saved := p.d.files.suite
	data, err := saved.bytes(path, p.d.Table())
	if err != nil {
		return err
	}
	if err := saved.Save(path, data, force); err != nil {
		return err
	}
	p.d.files.adopt(saved, p.d.now().suite)
	p.d.turn++ // the search ends, so that the rows on screen are those saved
	return nil
}

// bytes keeps the style of the file that was read, unless the path asks for another format.
func (f *suiteFile) bytes(path string, t *model.Table) ([]byte, error) {
	format, _ := table.FormatOf(path)
	if was, _ := table.FormatOf(f.Path); f.Path != "" && f.sheet != nil && format == was {
		return f.sheet.Rewrite(t)
	}
	f.sheet = nil
	if format == table.Gherkin {
		return nil, fmt.Errorf("a suite saved as %s could not be opened again; export it instead", format)
	}
	return table.Write(t, cmp.Or(format, table.TSV))
}

func (p suitePart) Reload() error { return p.d.loadSuite("reload the suite", p.Path()) }

// OpenSuite takes a file as the model's suite, as one undo step. Notes then says
// which factors it lacks.
func (d *Document) OpenSuite(path string) error { return d.loadSuite("open a suite", path) }

func (d *Document) loadSuite(label, path string) error {
	from, notes, err := opener{disk.Open, d.files.encoding}.suite(path, d.Source())
	if err != nil {
		return err
	}
	d.Commit()
	next := *d.now()
	if d.files.inferred && !d.ModelFile().Dirty() {
		inferred, err := infer(path, &from.sheet.Table, &from.sheet.Table)
		if err != nil {
			return err
		}
		next, d.files.model = next.withSource(inferred.Source()), inferred.files.model
	}
	next.suite, next.handmade, next.asked = readSuite(next.suite.model, &from.sheet.Table), true, noTask
	d.do(label, next)
	d.files.adopt(from, next.suite)
	d.notes = notes
	return nil
}
