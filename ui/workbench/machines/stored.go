package machines

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"pairlab/model/table"
	"pairlab/ui/document/disk"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/workbench/files"
)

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
