package load

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/table"
)

// Kind is what a file holds.
type Kind int

// The kinds.
const (
	// Unreadable is a format that pairlab does not read.
	Unreadable Kind = iota
	// Factors is a model of factors and rules, perhaps with tests of its own.
	Factors
	// Table is a suite, or a table that lists each factor's values in a column.
	Table
	// Machine is a state machine, as a diagram or a table.
	Machine
	// Relations is a file of metamorphic relations.
	Relations
)

// CodeFormat marks a file that is not of the kind that was asked for.
const CodeFormat model.Code = "format"

// Options say how to read a file.
type Options struct {
	Encoding file.Encoding
	// Sheet names a workbook's sheet, and Job a workflow's job. Empty leaves the choice to the file.
	Sheet, Job string
}

// File is a file that has been read. It is for one goroutine.
type File struct {
	// Name is what messages call the file. Its extension helps to recognise it.
	Name string
	Data []byte
	// Text is Data decoded.
	Text file.Text

	options Options
	// recognised and plain are nil until they are needed. plain is the table, read with nothing expected of it.
	recognised *format
	plain      *table.Sheet
}

// Open decodes a file. It fails only for an unknown encoding: a format that
// is not read is reported by the call that asks for a model or a table.
func Open(name string, data []byte, o Options) (*File, error) {
	text, err := file.Decode(data, o.Encoding)
	if err != nil {
		return nil, err
	}
	return &File{Name: name, Data: data, Text: text, options: o}, nil
}

func (f *File) format() *format {
	if f.recognised == nil {
		f.recognised = formats[slices.IndexFunc(formats, func(candidate *format) bool { return candidate.matches(f) })]
	}
	return f.recognised
}

// Kind says what the file holds.
func (f *File) Kind() Kind { return f.format().kind }

// Format names the file's format for a sentence, as "an ACTS model".
func (f *File) Format() string { return f.format().name }

// Refusal says in one line that the file is not what is wanted, such as "a model".
func (f *File) Refusal(wanted string) error {
	advice := strings.ReplaceAll(cmp.Or(f.format().advice, "pairlab --help lists the formats that it reads"), "FILE", f.Name)
	if f.Kind() != Unreadable {
		return fmt.Errorf("%s is %s, not %s; %s", f.Name, f.format().name, wanted, advice)
	}
	return model.Diagnostic{
		File: f.Name, Severity: model.Error, Code: CodeFormat,
		Problem: fmt.Sprintf("this is %s, which pairlab cannot read as %s", f.format().name, wanted), Remedy: advice,
	}
}

// hasExtension takes extensions in lower case, with their dots.
func (f *File) hasExtension(extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(f.Name)))
}

// head is the start of the text, which is enough to tell most formats apart.
func (f *File) head() string {
	const size = 64 << 10
	content := f.Text.Content
	if len(content) > size {
		content = content[:size]
		if end := strings.LastIndexByte(content, '\n'); end > 0 {
			content = content[:end]
		}
	}
	return strings.TrimLeft(content, " \t\r\n")
}
