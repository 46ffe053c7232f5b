package table

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"pairlab/model"
	"pairlab/model/file"
)

// The limits keep a table within about a gigabyte of memory. They are well over ten
// times a very large suite: 10,000 rows of 100 factors, or 500 of 4,000.
const (
	MaxRows    = 1_000_000
	MaxColumns = 100_000
	MaxCells   = 25_000_000
)

// Options say how to read a table.
type Options struct {
	Encoding file.Encoding
	// Sheet names the sheet of a workbook; empty leaves the choice to the file.
	Sheet string
	// Columns are names expected in the header. They tell it from a title above
	// it, and pick among a file's sheets or tables.
	Columns []string
	// Model is given where the table is its suite. Its factors are expected in the
	// header, and its values tell a test from a remark under the table.
	Model *model.Model
}

// Sheet is a table together with the way its file was written.
type Sheet struct {
	model.Table
	Format Format
	// Name is the name of the sheet, in a workbook that has several.
	Name  string
	style style
}

// Rewrite gives the file's bytes with another table in place of this one. The
// title, separator, encoding, line ends and other sheets stay.
func (s *Sheet) Rewrite(t *model.Table) ([]byte, error) { return s.style.write(t) }

// CheckRewrite says why Rewrite is bound to fail, if it is, before work is spent on a new table.
func (s *Sheet) CheckRewrite() error {
	if book, ok := s.style.(workbook); ok {
		return book.checkRewrite()
	}
	if fixed, ok := s.style.(readOnly); ok {
		return fixed.refusal()
	}
	return nil
}

// ReadFile reads the table in a file.
func ReadFile(path string, o Options) (*Sheet, error) {
	data, err := file.Read(path)
	if err != nil {
		return nil, err
	}
	return Read(path, data, o)
}

// Read reads a table. The content decides the format, since standard input has
// no extension and a ".csv" may hold tabs; the name is for messages.
func Read(name string, data []byte, o Options) (*Sheet, error) {
	sheet, err := read(name, data, o)
	if d, ok := errors.AsType[model.Diagnostic](err); ok {
		d.File = name
		return nil, d
	}
	return sheet, err
}

func read(name string, data []byte, o Options) (*Sheet, error) {
	wanted := newWanted(o)
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")) &&
		bytes.Contains(data[:min(len(data), 100)], []byte("vnd.oasis.opendocument")):
		return nil, fault(0, "this is an OpenDocument file", "save it as .xlsx, or as CSV")
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(data, wanted)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, fault(0, "this is an old .xls workbook, or one with a password",
			"save it as .xlsx without a password, or as CSV")
	case pastLimits(data):
		return nil, tooLarge()
	}
	text, err := file.Decode(data, o.Encoding)
	if err != nil {
		return nil, err
	}
	if d, bad := file.Invalid(text.Content, model.Span{End: len(text.Content)}); bad {
		return nil, d
	}
	if !strings.Contains(text.Content, "\n") {
		// Excel for Mac ends lines with a lone CR.
		text.Content = strings.ReplaceAll(text.Content, "\r", "\n")
	}
	named, _ := FormatOf(name)
	if named != Markdown {
		text.Content = unfenced(text.Content)
	}
	switch {
	case named == JSON || named == JSONLines || (named == "" && looksLikeJSON(text.Content)):
		return readJSON(text, named, wanted)
	case named == Gherkin:
		return readGherkin(text, wanted)
	case named == Markdown || (named == "" && hasPipeTable(text.Content)):
		return readMarkdown(text, wanted)
	}
	return readDelimited(text, named, wanted)
}

const fence = "```"

// unfenced blanks the ``` lines around text that was pasted from a page, so that
// the others keep their numbers.
func unfenced(content string) string {
	body, closes := strings.CutSuffix(strings.TrimRightFunc(content, unicode.IsSpace), "\n"+fence)
	if !closes {
		return content
	}
	above, opened, _ := strings.Cut(body, fence)
	if _, inside, opens := strings.Cut(opened, "\n"); opens && blank(above) {
		return above + "\n" + inside + "\n"
	}
	return content
}

// pastLimits counts lines and separators, so that a refusal costs no memory.
func pastLimits(data []byte) bool {
	if bytes.Count(data, []byte("\n")) > MaxRows {
		return !looksLikeJSON(string(data[:min(len(data), 100)])) // which may give each cell a line
	}
	return slices.ContainsFunc(separators, func(r rune) bool { return bytes.Count(data, []byte{byte(r)}) > MaxCells })
}

// tooWide reports whether a line has more separators than a table may have columns.
func tooWide(content string, separators ...rune) bool {
	for line := range strings.Lines(content) {
		tooMany := func(r rune) bool { return strings.Count(line, string(r)) > MaxColumns }
		if len(line) > MaxColumns && slices.ContainsFunc(separators, tooMany) {
			return true
		}
	}
	return false
}

func fault(line int, problem, remedy string) error {
	return model.Diagnostic{Span: model.Span{Line: line}, Severity: model.Error, Code: "table", Problem: problem, Remedy: remedy}
}

func tooLarge() error {
	return fault(0, fmt.Sprintf("the table is over the limit of %s, %s or %s",
		model.Plural(MaxRows, "row"), model.Plural(MaxColumns, "column"), model.Plural(MaxCells, "cell")),
		"split it into smaller files")
}

func noTable() error {
	return fault(0, "there is no table here", "give it a header row that names the columns, then one row for each test")
}
