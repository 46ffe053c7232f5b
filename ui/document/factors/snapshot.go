package factors

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/table"
	"pairlab/ui/document/disk"
)

// snapshot is a document in a recovery copy. A change to it needs a new
// version in package recovery.
type snapshot struct {
	Model          disk.TextCopy
	Suite          disk.File
	SavedTable     *model.Table
	Encoding       file.Encoding
	Folder, Origin string
	Inferred       bool

	// Sound is the last text without an error, which the rows refer to.
	Sound     []byte
	Settings  Settings
	Handmade  bool
	Owed      task
	Columns   []column
	FileOrder bool
	Rows      []rowSnapshot
}

type rowSnapshot struct {
	ID      string
	Cells   []string
	Filled  []model.FactorID `json:",omitempty"`
	Removed bool             `json:",omitempty"`
}

// Snapshot returns a function that encodes the document as it is now, unsaved
// edits and all. That function may run later, on any goroutine.
func (d *Document) Snapshot() func() ([]byte, error) {
	s, f := d.now(), d.files
	return func() ([]byte, error) {
		absolute := func(path string) string { return disk.File{Path: path}.Absolute().Path }
		shot := snapshot{
			Model: f.model.Copy(s.source.Text), Suite: f.suite.Absolute(), SavedTable: f.savedTable,
			Encoding: f.encoding, Folder: absolute(f.folder), Origin: absolute(f.origin), Inferred: f.inferred,
			Sound: []byte(s.soundText), Settings: s.settings, Handmade: s.handmade, Owed: s.owed,
			Columns: s.suite.columns, FileOrder: s.suite.fileOrder,
		}
		for _, r := range s.suite.rows {
			shot.Rows = append(shot.Rows, rowSnapshot{r.ID, r.cells, r.filled, r.Removed})
		}
		return json.Marshal(shot)
	}
}

// Restore becomes the document of a snapshot, files and all, as one undo step.
// Saving it still asks before it overwrites a file that has changed since.
func (d *Document) Restore(data []byte) error {
	var shot snapshot
	if err := json.Unmarshal(data, &shot); err != nil {
		return fmt.Errorf("the recovery copy is damaged: %w", err)
	}
	modelFile, text := shot.Model.Restore()
	next := *newState(d.Source().WithText(string(shot.Sound)), nil)
	restored, err := shot.suite(next.suite.model)
	if err != nil {
		return err
	}
	next.suite, next.settings, next.handmade, next.owed = restored, shot.Settings, shot.Handmade, shot.Owed
	if text != next.source.Text {
		next = next.withSource(next.source.WithText(text))
	}
	d.do("recover unsaved work", next)
	d.notes, d.files = nil, files{
		model: modelFile, suite: suiteFile{File: shot.Suite}, savedTable: shot.SavedTable,
		encoding: shot.Encoding, folder: shot.Folder, origin: shot.Origin, inferred: shot.Inferred,
	}
	// The file lends its style, if it is still there to be read.
	if onDisk, err := (opener{disk.Open, shot.Encoding}).sheet(shot.Suite.Path, table.Options{Model: next.suite.model}); err == nil {
		d.files.suite.sheet = onDisk.sheet
	}
	return nil
}

func (shot snapshot) suite(m *model.Model) (*suite, error) {
	s := &suite{model: &model.Model{}, columns: shot.Columns, fileOrder: shot.FileOrder}
	for _, known := range roleTitles {
		if s.column(known.role) < 0 || shot.SavedTable == nil {
			return nil, errors.New("the recovery copy is damaged: its suite is incomplete")
		}
	}
	for _, r := range shot.Rows {
		s.rows = append(s.rows, Row{Key: newKey(), ID: r.ID, Removed: r.Removed, cells: r.Cells})
	}
	s = s.rebound(m, false)
	s.readRoles()
	outside := func(f model.FactorID) bool { return f < 0 || int(f) >= len(m.Factors) }
	for i, r := range shot.Rows {
		s.rows[i].filled = slices.DeleteFunc(r.Filled, outside)
	}
	return s, nil
}
