package load

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/model/suite"
	"pairlab/model/table"
)

var tableFormat = &format{
	name: "a table", kind: Table,
	matches: func(f *File) bool {
		_, named := table.FormatOf(f.Name)
		// The reader of workbooks names the other kinds of spreadsheet.
		return named || f.isWorkbook() || bytes.HasPrefix(f.Data, []byte("\xd0\xcf\x11\xe0"))
	},
}

func (f *File) isWorkbook() bool { return bytes.HasPrefix(f.Data, []byte("PK\x03\x04")) }

func (f *File) plainTable() (_ *table.Sheet, err error) {
	if f.plain == nil {
		f.plain, err = table.Read(f.Name, f.Data, table.Options{Encoding: f.options.Encoding, Sheet: f.options.Sheet})
	}
	return f.plain, err
}

var jsonFormat = &format{
	name: "JSON", kind: Table,
	matches: func(f *File) bool {
		first, _, _ := strings.Cut(f.head(), "\n")
		return strings.IndexAny(first, "[{") == 0 && (json.Valid([]byte(first)) || json.Valid([]byte(f.Text.Content)))
	},
}

var unnamedTableFormat = &format{name: "a table", kind: Table, matches: (*File).looksLikeTable}

// looksLikeTable reports whether most lines have the same number of one separator.
func (f *File) looksLikeTable() bool {
	head := f.head()
	for _, separator := range []string{"\t", "|", ";", ","} {
		lines, withCount, most := 0, map[int]int{}, 0
		for line := range strings.Lines(head) {
			if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) == "" || strings.HasPrefix(line, "# ") {
				continue
			}
			lines++
			// Code ends its lines with a semicolon, and indents them with tabs.
			if strings.Contains(strings.Trim(line, separator), separator) {
				count := strings.Count(line, separator)
				withCount[count]++
				most = max(most, withCount[count])
			}
		}
		if most >= min(lines, 2) && 3*most >= 2*lines {
			return true
		}
	}
	return false
}

// Table reads the file as a table. The options' encoding and sheet are those that the file was opened with.
func (f *File) Table(o table.Options) (*table.Sheet, error) {
	o.Encoding, o.Sheet = f.options.Encoding, f.options.Sheet
	expected := o.Model != nil || o.Columns != nil
	if expected && f.isWorkbook() {
		return table.Read(f.Name, f.Data, o)
	}
	switch f = f.asSuite(); {
	case !expected && (f.Kind() == Table || f.Kind() == Machine):
		return f.plainTable()
	case f.Kind() == Table:
		return table.Read(f.Name, f.Data, o)
	case f.format() == textFormat || f.format() == pictFormat && !f.hasExtension(".pict") || f.Kind() == Machine:
		// A table of one column, or with colons in its cells, is known by its header.
		if sheet, err := table.Read(f.Name, f.Data, o); expected &&
			(err != nil && f.format() == textFormat || err == nil && sheet.Names(o)) {
			return sheet, err
		}
	case f.Kind() == Factors:
		if m, err := f.Model(); err != nil {
			return nil, err
		} else if m.Suite != nil {
			return m.Suite, nil
		}
	}
	return nil, f.Refusal("a suite")
}

func (f *File) inferModel() (*Model, error) {
	sheet, err := f.Table(table.Options{})
	if err != nil {
		return nil, err
	}
	if problem := sheet.NoSuite(); problem != "" {
		return nil, model.Diagnostic{
			Severity: model.Error, Code: CodeFormat, Problem: problem,
			Remedy: "a suite has one row for each test, with one value in each cell; if this is one, name its model too",
		}
	}
	m, err := suite.Infer(&sheet.Table)
	if err != nil {
		return nil, err
	}
	text, err := pict.Format(m)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return &Model{Source: pict.Parse(text, pict.Options{}), Name: f.Name + " (as PICT)", Imported: true, Inferred: true,
		Suite: sheet}, nil
}
