package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"pairlab/model/file"
	"pairlab/ui/document/disk"
)

// Document is what the workbench saves, reloads, hands to an editor and recovers. A Core is one.
type Document interface {
	Name() string
	// Parts lists what can be saved. The first is the text.
	Parts() []disk.Part
	// Text gives the first part's file, and its content as it is now.
	Text() (file disk.Text, content string)
	ReplaceText(label, content string)
	// Refuses says why a part may not be saved to a path. A nil part stands for an export.
	Refuses(part disk.Part, path string) error
	Revision() int
	// Snapshot returns a function that may later, on any goroutine, encode the document as it is now.
	Snapshot() func() ([]byte, error)
	// Restore becomes the document of a snapshot, as one undo step.
	Restore(data []byte) error
}

// File is where the text is saved, and what it held then.
func (c *Core[S]) File() disk.Text { return c.file }

// SetFile gives the text another file, which undo leaves alone.
func (c *Core[S]) SetFile(file disk.Text) {
	if c.file = file; file.Path != "" {
		c.folder = filepath.Dir(file.Path)
	}
}

// Name is the file's name, without its folder.
func (c *Core[S]) Name() string { return c.file.Name() }

// Text implements Document.
func (c *Core[S]) Text() (disk.Text, string) { return c.file, c.Now().Text() }

// Folder is where new files are proposed.
func (c *Core[S]) Folder() string { return c.folder }

// SetFolder changes Folder.
func (c *Core[S]) SetFolder(folder string) { c.folder = folder }

// NoteImport names a file that the document was made from, and that must never be written.
func (c *Core[S]) NoteImport(path string) {
	if path != "" {
		c.imported = append(c.imported, path)
	}
}

// Attach adds a part with a file of its own, such as the tests. Its Save should ask Refuses first.
func (c *Core[S]) Attach(part disk.Part) { c.attached = append(c.attached, part) }

// Parts implements Document.
func (c *Core[S]) Parts() []disk.Part { return append([]disk.Part{textPart[S]{c}}, c.attached...) }

// Dirty reports whether closing the document would lose work.
func (c *Core[S]) Dirty() bool { return slices.ContainsFunc(c.Parts(), disk.Part.Dirty) }

// Refuses says why a part may not be saved to a path: another part has it, or the document was imported from it.
func (c *Core[S]) Refuses(part disk.Part, path string) error {
	if slices.ContainsFunc(c.imported, func(from string) bool { return disk.Same(path, from) }) {
		return fmt.Errorf("%s was imported, and saving over it would lose what pairlab does not read; pick another name", path)
	}
	for _, other := range c.Parts() {
		if (part == nil || other.Noun() != part.Noun()) && disk.Same(path, other.Path()) {
			return fmt.Errorf("%s holds the %s; pick another name", path, other.Noun())
		}
	}
	return nil
}

// Snapshot implements Document, for the text alone. A kind with more to keep has its own.
func (c *Core[S]) Snapshot() func() ([]byte, error) {
	file, text := c.Text()
	return func() ([]byte, error) { return json.Marshal(file.Copy(text)) }
}

// Restore undoes Snapshot. Saving still asks before it overwrites a file that has changed since.
func (c *Core[S]) Restore(data []byte) error {
	var kept disk.TextCopy
	if err := json.Unmarshal(data, &kept); err != nil {
		return Damaged(err)
	}
	file, text := kept.Restore()
	c.SetFile(file)
	c.ReplaceText(RecoverLabel, text)
	return nil
}

// RecoverLabel names the undo step of a Restore.
const RecoverLabel = "recover unsaved work"

// Damaged words the failure to read a snapshot.
func Damaged(err error) error { return fmt.Errorf("the recovery copy is damaged: %w", err) }

// Read reads a file from fsys, which is never written, or else from the disk.
func Read(fsys fs.FS, path string) (disk.File, []byte, error) {
	if fsys == nil {
		return disk.Open(path)
	}
	data, err := fs.ReadFile(fsys, path)
	return disk.File{}, data, err
}

// ReadText is Read for a document's text. A file on disk that is not there yet is new and empty; the first save makes it.
func ReadText(fsys fs.FS, path string, encoding file.Encoding) (text disk.Text, isNew bool, err error) {
	from, data, err := Read(fsys, path)
	if isNew = fsys == nil && errors.Is(err, fs.ErrNotExist); err != nil && !isNew {
		return disk.Text{}, false, err
	}
	saved, err := file.Decode(data, encoding)
	return disk.Text{File: from, Title: filepath.Base(path), Saved: saved}, isNew, err
}

// textPart saves and reloads the text.
type textPart[S State] struct{ c *Core[S] }

func (p textPart[S]) Noun() string    { return p.c.kind.Noun }
func (p textPart[S]) Path() string    { return p.c.file.Path }
func (p textPart[S]) Dirty() bool     { return p.c.file.Dirty(p.c.Now().Text()) }
func (p textPart[S]) Changed() bool   { return p.c.file.Changed() }
func (p textPart[S]) Suggest() string { return filepath.Join(p.c.folder, p.c.file.Name()) }

func (p textPart[S]) Wanted() bool {
	return p.Dirty() || p.Path() == "" && (p.c.kind.Optional == nil || !p.c.kind.Optional())
}

func (p textPart[S]) Save(path string, force bool) error {
	err := p.c.Refuses(p, path)
	if err == nil && p.c.kind.CheckPath != nil {
		err = p.c.kind.CheckPath(path)
	}
	if err != nil {
		return err
	}
	saved := p.c.file
	if err := saved.Save(path, p.c.Now().Text(), force); err != nil {
		return err
	}
	p.c.SetFile(saved)
	return nil
}

func (p textPart[S]) Reload() error {
	text, err := disk.OpenText(p.Path(), p.c.file.Saved.Encoding)
	if err != nil {
		return err
	}
	p.c.SetFile(text)
	p.c.ReplaceText("reload the "+p.Noun(), text.Saved.Content)
	return nil
}
