package files

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"pairlab/model/file"
	"pairlab/ui/document/disk"
	"pairlab/ui/workbench"
)

// ReadText reads a source's first file, from the disk or from a sample.
func ReadText(source workbench.Source) (disk.Text, error) {
	if source.FS == nil {
		return disk.OpenText(source.Paths[0], source.Encoding)
	}
	data, err := fs.ReadFile(source.FS, source.Paths[0])
	if err != nil {
		return disk.Text{}, err
	}
	text, err := file.Decode(data, source.Encoding)
	return disk.Text{Title: path.Base(source.Paths[0]), Saved: text}, err
}

// ReadOrStart is ReadText, but gives an empty text for a lone file that is not there yet.
func ReadOrStart(source workbench.Source) (text disk.Text, isNew bool, err error) {
	text, err = ReadText(source)
	if errors.Is(err, fs.ErrNotExist) && len(source.Paths) == 1 && source.FS == nil {
		return disk.Text{File: disk.File{Path: source.Paths[0]}}, true, nil
	}
	return text, false, err
}

// Text is a Document that is one text file.
type Text struct {
	File disk.Text
	// Noun is its word in a message, as "machine".
	Noun string
	// Content gives the text as it is now.
	Content func() string
	// Replace makes it another, as one undo step.
	Replace func(label, content string)

	seen     string
	revision int
}

// Name implements Document.
func (t *Text) Name() string { return t.File.Name() }

// Parts implements Document.
func (t *Text) Parts() []disk.Part { return []disk.Part{textPart{t}} }

// Text implements Document.
func (t *Text) Text() (disk.Text, string) { return t.File, t.Content() }

// ReplaceText implements Document.
func (t *Text) ReplaceText(label, content string) { _ = t.SetText(label, content) }

// SetText replaces the text.
func (t *Text) SetText(label, content string) error {
	if content != t.Content() {
		t.Replace(label, content)
	}
	return nil
}

// Protects implements Document.
func (t *Text) Protects(path string) error {
	if disk.Same(path, t.File.Path) {
		return fmt.Errorf("%s holds the %s; pick another name", path, t.Noun)
	}
	return nil
}

// Revision implements Document.
func (t *Text) Revision() int {
	if content := t.Content(); content != t.seen {
		t.seen = content
		t.revision++
	}
	return t.revision
}

// Snapshot implements Document.
func (t *Text) Snapshot() func() ([]byte, error) {
	file, content := t.Text()
	return func() ([]byte, error) { return json.Marshal(file.Copy(content)) }
}

// Restore implements Document.
func (t *Text) Restore(data []byte) error {
	var kept disk.TextCopy
	if err := json.Unmarshal(data, &kept); err != nil {
		return fmt.Errorf("the recovery copy is damaged: %w", err)
	}
	file, content := kept.Restore()
	t.File = file
	return t.SetText("recover unsaved work", content)
}

type textPart struct{ t *Text }

func (p textPart) Noun() string  { return p.t.Noun }
func (p textPart) Path() string  { return p.t.File.Path }
func (p textPart) Dirty() bool   { return p.t.File.Dirty(p.t.Content()) }
func (p textPart) Wanted() bool  { return p.Dirty() || p.Path() == "" }
func (p textPart) Changed() bool { return p.t.File.Changed() }

func (p textPart) Suggest() string {
	if p.Path() == "" {
		return p.t.File.Title
	}
	return p.Path()
}

func (p textPart) Save(path string, force bool) error {
	return p.t.File.Save(path, p.t.Content(), force)
}

func (p textPart) Reload() error {
	text, err := disk.OpenText(p.Path(), p.t.File.Saved.Encoding)
	if err != nil {
		return err
	}
	p.t.File = text
	return p.t.SetText("reload the "+p.t.Noun, text.Saved.Content)
}
