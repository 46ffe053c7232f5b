package disk

import (
	"path/filepath"

	"pairlab/model/file"
)

// Text is the file of a text document: where it is, how it is encoded, and
// what it held when it was last read or saved.
type Text struct {
	File
	// Title names a document that has no file yet.
	Title string
	Saved file.Text
}

// OpenText reads a text file.
func OpenText(path string, encoding file.Encoding) (Text, error) {
	f, data, err := Open(path)
	if err != nil {
		return Text{}, err
	}
	saved, err := file.Decode(data, encoding)
	return Text{File: f, Saved: saved}, err
}

// Unsaved stands for text that has no file, as that of a sample.
func Unsaved(title, content string) Text {
	return Text{Title: title, Saved: file.Text{Content: content}}
}

// Name is the file's name without its folder, or else the title.
func (t Text) Name() string {
	if t.Path == "" {
		return t.Title
	}
	return filepath.Base(t.Path)
}

// Dirty reports whether content differs from what was read or saved.
func (t Text) Dirty(content string) bool { return content != t.Saved.Content }

// Save writes content in the encoding that the file had; see File.Save.
func (t *Text) Save(path, content string, force bool) error {
	text := t.Saved
	text.Content = content
	data, err := text.Bytes()
	if err != nil {
		return err
	}
	if err := t.File.Save(path, data, force); err != nil {
		return err
	}
	t.Saved = text
	return nil
}
