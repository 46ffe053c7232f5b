package machines

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"pairlab/model/machine/source"
	"pairlab/model/table"
	"pairlab/samples"
	"pairlab/ui/document/disk"
	"pairlab/ui/document/machinedoc"
	"pairlab/ui/workbench"
	"pairlab/ui/workbench/files"
)

// Claims reports whether a source's first file holds a state machine.
func Claims(from workbench.Source) bool {
	return source.Recognize(from.Paths[0], func() string {
		// A file that cannot be read is reported by the mode that opens it.
		text, _ := files.ReadText(from)
		return text.Saved.Content
	})
}

// Samples lists the built-in machines.
func Samples() []workbench.Sample {
	var all []workbench.Sample
	for _, s := range samples.Machines() {
		all = append(all, workbench.Sample{Name: s.Name, Title: s.Title, Source: workbench.Source{FS: samples.FS, Paths: []string{s.Model}}})
	}
	return all
}

// Open is the workbench.Opener for a state machine, with its tests if there is a second path.
// A file that is not there yet starts an empty machine.
func Open(shell *workbench.Shell, from workbench.Source) (workbench.Mode, error) {
	file, err := files.ReadText(from)
	if errors.Is(err, fs.ErrNotExist) && len(from.Paths) == 1 && from.FS == nil {
		file, err = disk.Text{File: disk.File{Path: from.Paths[0]}}, nil
		shell.Say(from.Paths[0] + " is new. a adds a transition, and s saves the file.")
	}
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(file.Saved.Content) == "" {
		file.Saved.Content = source.Blank(file.Name())
	}
	doc := machinedoc.New(source.Read(file.Name(), file.Saved.Content, 0))
	if len(from.Paths) > 1 {
		if err := openTests(doc, from); err != nil {
			return nil, err
		}
	}
	return newMode(shell, doc, &files.Text{
		File: file, Noun: "machine",
		Content: func() string { return doc.File().Content },
		Replace: func(label, content string) { doc.SetFile(label, doc.File().Reread(content)) },
	}), nil
}

func openTests(doc *machinedoc.Document, from workbench.Source) error {
	if from.FS == nil {
		return doc.OpenTests("", from.Paths[1], from.Encoding)
	}
	data, err := fs.ReadFile(from.FS, from.Paths[1])
	if err != nil {
		return err
	}
	return doc.LoadTests("", disk.File{}, from.Paths[1], data, from.Encoding)
}

// machineText names the embedded type apart from its method Text.
type machineText = files.Text

// stored is the machine's text and its tests, as the file actions see them.
type stored struct {
	*machineText
	doc *machinedoc.Document
}

// Parts implements files.Document.
func (s *stored) Parts() []disk.Part {
	text := s.machineText.Parts()[0]
	stem := strings.TrimSuffix(text.Suggest(), filepath.Ext(text.Suggest()))
	return []disk.Part{
		machinePart{text, s.doc},
		machinedoc.TestsPart{Document: s.doc, Proposal: stem + "-tests" + table.TSV.Extension(), Refuses: s.machineText.Protects},
	}
}

// Protects implements files.Document.
func (s *stored) Protects(path string) error {
	return errors.Join(s.machineText.Protects(path), s.doc.Protects(path))
}

// Revision implements files.Document.
func (s *stored) Revision() int { return s.doc.Revision() }

type recoveryCopy struct{ Text, Tests json.RawMessage }

// Snapshot implements files.Document.
func (s *stored) Snapshot() func() ([]byte, error) {
	encodeText, encodeTests := s.machineText.Snapshot(), s.doc.Snapshot()
	return func() ([]byte, error) {
		text, textErr := encodeText()
		tests, testsErr := encodeTests()
		if err := errors.Join(textErr, testsErr); err != nil {
			return nil, err
		}
		return json.Marshal(recoveryCopy{text, tests})
	}
}

// Restore implements files.Document.
func (s *stored) Restore(data []byte) error {
	var kept recoveryCopy
	if err := json.Unmarshal(data, &kept); err != nil {
		return fmt.Errorf("the recovery copy is damaged: %w", err)
	}
	if err := s.machineText.Restore(kept.Text); err != nil {
		return err
	}
	return s.doc.Restore(kept.Tests)
}

// machinePart saves the text as it is, so only under a name that suits its format.
type machinePart struct {
	disk.Part
	doc *machinedoc.Document
}

// Save implements disk.Part.
func (p machinePart) Save(path string, force bool) error {
	if err := p.doc.Protects(path); err != nil {
		return err
	}
	if f := p.doc.File(); !f.Suits(path) {
		return fmt.Errorf("%s is a name for another format; keep the ending of %s, or convert with x", filepath.Base(path), f.Name)
	}
	return p.Part.Save(path, force)
}
