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
	TSV          Format = "tsv"
	CSV          Format = "csv"
	XLSX         Format = "xlsx"
	Markdown     Format = "markdown"
	JSON         Format = "json"
	JSONLines    Format = "jsonl"
	Gherkin      Format = "gherkin"
	GitHubMatrix Format = "github-matrix"
)

// Formats lists each format that can be written.
var Formats = []Format{TSV, CSV, XLSX, Markdown, JSON, JSONLines, Gherkin, GitHubMatrix}

// A style writes tables in one way: a format's usual way, or that of a file that was read.
type style interface {
	write(t *model.Table) ([]byte, error)
}

var formats = map[Format]struct {
	extensions []string
	usual      style
}{
	TSV:          {[]string{".tsv", ".tab"}, delimited{separator: '\t'}},
	CSV:          {[]string{".csv"}, delimited{separator: ','}},
	XLSX:         {[]string{".xlsx", ".xlsm"}, workbook{}},
	Markdown:     {[]string{".md", ".markdown"}, markdown{}},
	JSON:         {[]string{".json"}, jsonRows{}},
	JSONLines:    {[]string{".jsonl", ".ndjson"}, jsonRows{lines: true}},
	Gherkin:      {[]string{".feature"}, gherkin{}},
	GitHubMatrix: {nil, jsonRows{frame: frame{before: `{"include":`, after: "}\n"}, compact: true}},
}

// Extension is the usual end of a file name in this format, with its dot.
func (f Format) Extension() string {
	if f == GitHubMatrix {
		f = JSON
	}
	return formats[f].extensions[0]
}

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

// ParseFormat picks a format by its name or its extension.
func ParseFormat(name string) (Format, error) {
	if f := Format(strings.ToLower(name)); slices.Contains(Formats, f) {
		return f, nil
	}
	if f, ok := FormatOf("." + name); ok {
		return f, nil
	}
	return "", unknownFormat(name)
}

func unknownFormat(name string) error {
	return fmt.Errorf("unknown format %q; use one of %s", name, FormatNames())
}

// FormatNames lists the formats for a message.
func FormatNames() string {
	names := make([]string, len(Formats))
	for i, f := range Formats {
		names[i] = string(f)
	}
	return strings.Join(names, ", ")
}

// Write gives a table's bytes in a format.
func Write(t *model.Table, f Format) ([]byte, error) {
	known, ok := formats[f]
	if !ok {
		return nil, unknownFormat(string(f))
	}
	return known.usual.write(t)
}
