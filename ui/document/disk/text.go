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

// TextCopy is an edited Text in a form for a recovery copy. Contents are bytes,
// since JSON strings would spoil what is not UTF-8.
type TextCopy struct {
	File               File
	Title              string
	Encoding           file.Encoding
	BOM, Saved, Edited []byte
}

// Copy pairs the file with its edited content.
func (t Text) Copy(edited string) TextCopy {
	return TextCopy{t.Absolute(), t.Title, t.Saved.Encoding, []byte(t.Saved.BOM), []byte(t.Saved.Content), []byte(edited)}
}

// Restore undoes Copy.
func (c TextCopy) Restore() (t Text, edited string) {
	return Text{c.File, c.Title, file.Text{Content: string(c.Saved), Encoding: c.Encoding, BOM: string(c.BOM)}}, string(c.Edited)
}
