package machines

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pairlab/engine/tour"
	"pairlab/model/file"
	"pairlab/model/table"
	"pairlab/ui/document/disk"
)

// testsFile is where the tests are saved, which undo leaves alone.
type testsFile struct {
	disk.File
	encoding file.Encoding
	sheet    *table.Sheet
	// origin is a file with other columns than ours. It is never written, since they would be lost.
	origin string
	// saved is the tests as they were last read or saved, if they were.
	saved []tour.Script
	known bool

	// dirty spares each frame a comparison, while compared is still the question and its answer.
	dirty    bool
	compared comparison
}

type comparison struct {
	suite  *suite
	answer *Answer
}

// LoadTests takes a file's tests and holds them. With no label it is not an undo step.
func (d *Document) LoadTests(label string, from disk.File, name string, data []byte, encoding file.Encoding) error {
	sheet, err := table.Read(name, data, table.Options{Encoding: encoding, Columns: tour.ScriptTitles()})
	if err != nil {
		return err
	}
	scripts, err := tour.ReadScripts(&sheet.Table)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	next := d.now()
	next.suite = &suite{held: true}
	for _, s := range scripts {
		next.suite.entries = append(next.suite.entries, Entry{Script: s})
	}
	if label == "" {
		d.history.Replace(next)
	} else {
		d.do(label, next)
	}
	d.tests = testsFile{File: from, encoding: encoding, sheet: sheet, saved: d.Scripts(), known: true}
	if !slices.Equal(sheet.Header, tour.ScriptTable(nil).Header) {
		d.tests.File, d.tests.sheet, d.tests.origin = disk.File{}, nil, from.Path
	}
	return nil
}

// OpenTests is LoadTests for a file on disk.
func (d *Document) OpenTests(label, path string, encoding file.Encoding) error {
	from, data, err := disk.Open(path)
	if err != nil {
		return err
	}
	return d.LoadTests(label, from, path, data, encoding)
}

// Protects refuses a path that holds the tests as the place for anything else.
func (d *Document) Protects(path string) error {
	if disk.Same(path, d.tests.Path) {
		return fmt.Errorf("%s holds the tests; pick another name", path)
	}
	return d.protectsOrigin(path)
}

func (d *Document) protectsOrigin(path string) error {
	if disk.Same(path, d.tests.origin) {
		return fmt.Errorf("the tests came from %s, whose own columns would be lost; pick another name", path)
	}
	return nil
}

// TestsPart saves and reloads the tests.
type TestsPart struct {
	*Document
	// Proposal is the path for a first save, and Refuses guards the machine's own file.
	Proposal string
	Refuses  func(path string) error
}

// Noun implements disk.Part.
func (p TestsPart) Noun() string { return "tests" }

// Path implements disk.Part.
func (p TestsPart) Path() string { return p.tests.Path }

// Suggest implements disk.Part.
func (p TestsPart) Suggest() string { return p.Proposal }

// Changed implements disk.Part.
func (p TestsPart) Changed() bool { return p.tests.Changed() }

// Wanted implements disk.Part.
func (p TestsPart) Wanted() bool { return p.Dirty() }

// Reload implements disk.Part.
func (p TestsPart) Reload() error { return p.OpenTests("reload the tests", p.Path(), p.tests.encoding) }

// Dirty implements disk.Part. Tests with no file that the engine could make again are not.
func (p TestsPart) Dirty() bool {
	f, s := &p.tests, p.now().suite
	if f.Path == "" && !s.held && len(s.entries) == 0 {
		return false
	}
	if now := (comparison{s, p.answer}); f.compared != now {
		f.compared, f.dirty = now, !f.known || !slices.EqualFunc(p.Scripts(), f.saved, sameScript)
	}
	return f.dirty
}

func sameScript(a, b tour.Script) bool {
	return a.Name == b.Name && slices.EqualFunc(a.Lines, b.Lines, func(x, y tour.Line) bool {
		x.Row = y.Row
		return x == y
	})
}

// Settled refuses to hand out tests that the engine has yet to make, or could not.
func (d *Document) Settled() error {
	switch {
	case d.Held():
		return nil
	case !d.Current():
		return errors.New("the tests are still being made; try again in a moment")
	}
	return d.answer.Failure
}

// Save implements disk.Part. It keeps the style of the file that was read, unless the path asks for another format.
func (p TestsPart) Save(path string, force bool) error {
	if err := cmp.Or(p.Refuses(path), p.protectsOrigin(path), p.Settled()); err != nil {
		return err
	}
	f, scripts := p.tests, p.Scripts()
	format, _ := table.FormatOf(path)
	if format == table.Gherkin {
		return fmt.Errorf("tests saved as %s could not be opened again; export them instead", format)
	}
	var data []byte
	var err error
	if was, _ := table.FormatOf(f.Path); f.sheet != nil && format == was {
		data, err = f.sheet.Rewrite(tour.ScriptTable(scripts))
	} else {
		f.sheet = nil
		data, err = table.Write(tour.ScriptTable(scripts), cmp.Or(format, table.TSV))
	}
	if err == nil {
		err = f.Save(path, data, force)
	}
	if err == nil {
		f.saved, f.known, f.compared = scripts, true, comparison{}
		p.tests = f
	}
	return err
}
