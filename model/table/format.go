package table

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"pairlab/model"
)

// Format is a way to write a table.
type Format string

// The formats.
const (
	TSV       Format = "tsv"
	CSV       Format = "csv"
	XLSX      Format = "xlsx"
	Markdown  Format = "markdown"
	JSON      Format = "json"
	JSONLines Format = "jsonl"
	Gherkin   Format = "gherkin"
)

// Formats lists the formats.
var Formats = []Format{TSV, CSV, XLSX, Markdown, JSON, JSONLines, Gherkin}

// A style writes tables in one way: a format's usual way, or that of a file that was read.
type style interface {
	write(t *model.Table) ([]byte, error)
}

var formats = map[Format]struct {
	extensions []string
	usual      style
}{
	TSV:       {[]string{".tsv", ".tab"}, delimited{separator: '\t'}},
	CSV:       {[]string{".csv"}, delimited{separator: ','}},
	XLSX:      {[]string{".xlsx", ".xlsm"}, workbook{}},
	Markdown:  {[]string{".md", ".markdown"}, markdown{}},
	JSON:      {[]string{".json"}, jsonRows{}},
	JSONLines: {[]string{".jsonl", ".ndjson"}, jsonRows{lines: true}},
	Gherkin:   {[]string{".feature"}, gherkin{frame: frame{before: examplesLine}, indent: "  "}},
}

// Extension is the usual end of a file name in this format, with its dot.
func (f Format) Extension() string { return formats[f].extensions[0] }

// FormatOf picks a format by a file's extension.
func FormatOf(path string) (Format, bool) {
	extension := strings.ToLower(filepath.Ext(path))
	for _, f := range Formats {
		if slices.Contains(formats[f].extensions, extension) {
			return f, true
		}
	}
	return "", false
}

// Write gives a table's bytes in a format.
func Write(t *model.Table, f Format) ([]byte, error) {
	known, ok := formats[f]
	if !ok {
		return nil, fmt.Errorf("a table cannot be written as %q", f)
	}
	return known.usual.write(t)
}
