package save

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"pairlab/model"
	"pairlab/model/export"
	"pairlab/model/file"
	"pairlab/model/load"
	"pairlab/model/table"
)

// Output is what is to be written: a suite or another table, or else bytes.
type Output struct {
	// Suite has no Table where the output is not one.
	export.Suite
	// Format is empty for a table as PICT prints it.
	Format table.Format
	// Data is the file's content. For a table it may be nil, to have it made from the table.
	Data []byte
	// Results says that the command records which tests pass.
	Results bool
	// Template is the one that Data was made from, if any.
	Template *table.Template
	// Strength is the one at which the table was generated as a complete suite; 0 for any other table.
	Strength model.Strength
	// Shrunk says that a search has taken out the rows that were not needed.
	Shrunk bool
	// draft says that the table's rows are not made yet.
	draft bool
}

// Target is a file to be written.
type Target struct {
	Path string
	// Call names the command, and the files whose text it copies. It is empty for an export, and for a change in place.
	Call string
	// Force replaces the file whatever it holds.
	Force bool
	// Options say how to read the file that is there.
	Options load.Options
}

// Loss is the error for a file that would lose something of the user's.
type Loss struct {
	Path string
	// What fits after "would lose", as "the text in its column Notes".
	What string
	// IsSuite says that the file is a suite of the model, so that a command could build on it.
	IsSuite bool
}

func (l *Loss) Error() string { return fmt.Sprintf("%s: replacing it would lose %s", l.Path, l.What) }

// Check says, before any work is done, why an output like this one could not be written.
func (t Target) Check(o Output) error {
	o.draft = true
	_, err := t.content(o)
	return err
}

// Write writes the output, or returns a *Loss and leaves the file as it is.
func (t Target) Write(o Output) error {
	data, err := t.content(o)
	if err == nil {
		err = file.Save(t.Path, data)
	}
	if err == nil {
		t.remember(data, o)
	}
	return err
}

// content gives the file's new bytes, if they may replace the old ones.
func (t Target) content(o Output) (data []byte, err error) {
	old, unreadable := t.open(o)
	switch {
	case o.Data != nil || o.Table == nil:
	case o.Format == table.Gherkin && t.isFeature():
		if old != nil && !t.Force {
			// What is wrong with the old table is the plainer thing to say.
			if loss := t.loss(old, o); loss != nil {
				return nil, loss
			}
		}
		o.Data, err = t.feature(old, o)
	default:
		o.Data, err = o.Bytes(o.Format)
	}
	if err == nil {
		err = t.checkName(o)
	}
	switch {
	case err != nil || t.Force:
		return o.Data, err
	case unreadable != nil:
		return nil, &Loss{Path: t.Path, What: "content that cannot be read"}
	case old != nil:
		if loss := t.loss(old, o); loss != nil {
			return nil, loss
		}
	}
	return o.Data, nil
}

// open gives nil where there is nothing to lose.
func (t Target) open(o Output) (*load.File, error) {
	if !file.IsStored(t.Path) || t.Force && o.Format != table.Gherkin {
		return nil, nil
	}
	data, err := file.Read(t.Path)
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return nil, err
	}
	// With --format, the name says nothing of what an earlier call wrote.
	name := t.Path
	if o.Table != nil && o.Format != export.FormatFor(name) {
		name += export.Extension(o.Format)
	}
	return load.Open(name, data, t.Options)
}

func (t Target) loss(old *load.File, o Output) *Loss {
	history, written := t.history(old.Data)
	if history == untouched || bytes.Equal(old.Data, o.Data) {
		return nil
	}
	loss := &Loss{Path: t.Path}
	if o.Table != nil {
		loss.What, loss.IsSuite = lostFromTable(old, o, history, written)
	} else {
		loss.What = lostFromText(old, o, history)
	}
	if loss.What == "" {
		return nil
	}
	return loss
}

func (t Target) isFeature() bool { return export.FormatFor(t.Path) == table.Gherkin }

// feature replaces only the Examples table of a feature that the user wrote, and otherwise writes a whole one.
func (t Target) feature(old *load.File, o Output) ([]byte, error) {
	name := strings.TrimSuffix(filepath.Base(t.Path), filepath.Ext(t.Path))
	if old != nil {
		sheet, err := old.Table(table.Options{Model: o.Model, Columns: o.Table.Header})
		if err == nil {
			if own, _ := table.Feature(name, &sheet.Table); !bytes.Equal(own, withLF(old.Data)) {
				data, err := sheet.Rewrite(o.Unmarked())
				if fault, ok := errors.AsType[model.Diagnostic](err); ok {
					return nil, model.Diagnostics{fault}.In(t.Path)
				}
				return data, err
			}
		}
	}
	return table.Feature(name, o.Unmarked())
}

func withLF(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }
