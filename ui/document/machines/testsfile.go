package machines

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"pairlab/engine/tour"
	"pairlab/model/file"
	"pairlab/model/table"
	"pairlab/ui/document"
	"pairlab/ui/document/disk"
)

// testsFile is where the tests are saved, which undo leaves alone.
type testsFile struct {
	disk.Table
	encoding file.Encoding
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

// OpenTests takes the tests of a file, from fsys or else from the disk. With no label it is not an undo step.
func (d *Document) OpenTests(label string, fsys fs.FS, name string, encoding file.Encoding) error {
	from, data, err := document.Read(fsys, name)
	if err != nil {
		return err
	}
	sheet, err := table.Read(name, data, table.Options{Encoding: encoding, Columns: tour.ScriptTitles()})
	if err != nil {
		return err
	}
	scripts, err := tour.ReadScripts(d.Machine(), &sheet.Table)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	next := d.Now()
	next.suite = &suite{byHand: true}
	for _, s := range scripts {
		next.suite.entries = append(next.suite.entries, Entry{Script: s})
	}
	if label == "" {
		d.Amend(next)
	} else {
		d.Do(label, next)
	}
	d.tests = testsFile{Table: disk.Table{File: from, Sheet: sheet}, encoding: encoding, saved: d.Scripts(), known: true}
	// A file with other columns than ours is never written, since they would be lost.
	if !tour.IsScriptHeader(sheet.Header) {
		d.tests.Table = disk.Table{}
		d.NoteImport(from.Path)
	}
	return nil
}

// testsPart saves and reloads the tests.
type testsPart struct{ *Document }

// Noun implements disk.Part.
func (p testsPart) Noun() string { return "tests" }

// Path implements disk.Part.
func (p testsPart) Path() string { return p.tests.Path }

// Suggest implements disk.Part.
func (p testsPart) Suggest() string {
	path := cmp.Or(p.File().Path, filepath.Join(p.Folder(), p.Name()))
	return strings.TrimSuffix(path, filepath.Ext(path)) + "-tests" + table.TSV.Extension()
}

// Changed implements disk.Part.
func (p testsPart) Changed() bool { return p.tests.Changed() }

// Wanted implements disk.Part.
func (p testsPart) Wanted() bool { return p.Dirty() }

// Reload implements disk.Part.
func (p testsPart) Reload() error {
	return p.OpenTests("reload the tests", nil, p.Path(), p.tests.encoding)
}

// Dirty implements disk.Part. Tests with no file that the engine could make again are not.
func (p testsPart) Dirty() bool {
	f, s := &p.tests, p.Now().suite
	if f.Path == "" && !s.byHand && len(s.entries) == 0 {
		return false
	}
	if now := (comparison{s, p.answer}); f.compared != now {
		f.compared, f.dirty = now, !f.known || !slices.EqualFunc(p.scripts(), f.saved, sameScript)
	}
	return f.dirty
}

func sameScript(a, b tour.Script) bool {
	return a.Name == b.Name && slices.EqualFunc(a.Lines, b.Lines, func(x, y tour.Line) bool {
		x.Row, x.Values = y.Row, y.Values
		return x == y
	})
}

// Settled refuses to hand out tests that the engine has yet to make, or could not.
func (d *Document) Settled() error {
	switch {
	case d.ByHand():
		return nil
	case !d.Current():
		return errors.New("the tests are still being made; try again in a moment")
	}
	return d.answer.Failure
}

// Save implements disk.Part. It keeps the style of the file that was read, unless the path asks for another format.
func (p testsPart) Save(path string, force bool) error {
	if err := cmp.Or(p.Refuses(p, path), p.Settled()); err != nil {
		return err
	}
	scripts := p.Scripts()
	if err := p.tests.Save(path, tour.ScriptTable(scripts), force); err != nil {
		return err
	}
	p.tests.saved, p.tests.known, p.tests.compared = scripts, true, comparison{}
	return nil
}
