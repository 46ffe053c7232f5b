package factors

import (
	"encoding/json"
	"errors"
	"slices"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/load"
	"pairlab/model/suite"
	"pairlab/ui/document"
	"pairlab/ui/document/disk"
)

// snapshot is a document in a recovery copy. Fields may be added; to change one needs a new version in package recovery.
type snapshot struct {
	Model          disk.TextCopy
	Suite          disk.File
	SavedTable     *model.Table
	Encoding       file.Encoding
	Sheet          string `json:",omitempty"`
	Folder, Origin string
	Inferred       bool

	// Sound is the last text without an error, which the rows refer to.
	Sound    []byte
	Settings Settings
	Handmade bool
	Owed     task
	suite.Stored
}

// Snapshot implements document.Document.
func (d *Document) Snapshot() func() ([]byte, error) {
	s, f, text, folder, rows := d.Now(), d.files, d.File(), d.Folder(), d.growable()
	return func() ([]byte, error) {
		absolute := func(path string) string { return disk.File{Path: path}.Absolute().Path }
		return json.Marshal(snapshot{
			Model: text.Copy(s.source.Text), Suite: f.suite.Absolute(), SavedTable: f.savedTable,
			Encoding: f.options.Encoding, Sheet: f.sheetName(),
			Folder: absolute(folder), Origin: absolute(f.origin), Inferred: f.inferred,
			Sound: []byte(s.soundText), Settings: s.settings, Handmade: s.handmade, Owed: s.liveTask, Stored: rows.Store(),
		})
	}
}

// Restore implements document.Document. It takes the snapshot's files too.
func (d *Document) Restore(data []byte) error {
	var shot snapshot
	if err := json.Unmarshal(data, &shot); err != nil {
		return document.Damaged(err)
	}
	next := newState(d.Source().WithText(string(shot.Sound)), nil)
	m := next.suite.Model
	restored, err := shot.Restore(m)
	if err == nil && !whole(shot.SavedTable) {
		err = errors.New("its suite is incomplete")
	}
	if err != nil {
		return document.Damaged(err)
	}
	next.suite, next.settings, next.handmade, next.liveTask = restored, shot.Settings, shot.Handmade, shot.Owed
	modelFile, text := shot.Model.Restore()
	if text != next.source.Text {
		next.setSource(next.source.WithText(text))
	}
	d.Do(document.RecoverLabel, next)
	d.SetFile(modelFile)
	d.SetFolder(shot.Folder)
	d.NoteImport(shot.Origin)
	d.notes, d.files = nil, files{
		options: load.Options{Encoding: shot.Encoding, Sheet: shot.Sheet}, origin: shot.Origin, inferred: shot.Inferred,
		source: d.files.source, saves: d.files.saves,
	}
	// The file lends its style, if it is still there to be read.
	onDisk, _ := opener{options: d.files.options}.table(shot.Suite.Path, m)
	d.files.adopt(disk.Table{File: shot.Suite, Sheet: onDisk.Sheet}, readSuite(m, shot.SavedTable))
	d.files.savedTable = shot.SavedTable
	return nil
}

func whole(t *model.Table) bool {
	return t != nil && !slices.ContainsFunc(t.Rows, func(row []string) bool { return len(row) != len(t.Header) })
}
