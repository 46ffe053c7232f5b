package export

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/table"
	"pairlab/model/workflow"
)

// Suite is a table to be written, and what is known about it.
type Suite struct {
	Table *model.Table
	// Model is nil where the table is no model's suite.
	Model *model.Model
	// Matrix is nil unless the model came from a workflow.
	Matrix *workflow.Matrix
}

// Format is a way to write a suite.
type Format struct {
	Name table.Format
	// Extension is the usual end of a file's name, with its dot.
	Extension string
	// Use says in a few words what the format is for.
	Use   string
	write func(Suite) ([]byte, error)
}

// The formats that are not those of package table.
const (
	Cases         table.Format = "cases"
	GitHubMatrix  table.Format = "github-matrix"
	GitHubInclude table.Format = "github-include"
)

// Formats lists each format that can be written.
var Formats = []Format{
	asTable(table.TSV, "tab-separated; pastes into a spreadsheet"),
	asTable(table.CSV, "comma-separated"),
	{table.XLSX, ".xlsx", "an Excel workbook", writeWorkbook},
	asTable(table.Markdown, "a table for a wiki or a review"),
	asTable(table.JSON, "one object for each row"),
	asTable(table.JSONLines, "one object on each line"),
	{Cases, ".json", "JSON for test code, with IDs and typed values", writeCases},
	{table.Gherkin, ".feature", "the Examples of a Cucumber feature", func(s Suite) ([]byte, error) {
		return table.Write(s.Unmarked(), table.Gherkin)
	}},
	{GitHubMatrix, ".json", "a matrix for fromJSON in GitHub Actions", writeMatrix},
	{GitHubInclude, ".yml", "an include: block to paste into a workflow", writeInclude},
}

func asTable(f table.Format, use string) Format {
	return Format{f, f.Extension(), use, func(s Suite) ([]byte, error) { return table.Write(s.Table, f) }}
}

func writeWorkbook(s Suite) ([]byte, error) {
	if s.Model == nil {
		return table.Write(s.Table, table.XLSX)
	}
	return table.WriteWorkbook(s.Table, s.Model)
}

// Names lists the formats' names.
func Names() (names []string) {
	for _, f := range Formats {
		names = append(names, string(f.Name))
	}
	return names
}

// FormatFor picks a format by the extension of a file that is to be written; "" if that names none.
func FormatFor(path string) table.Format {
	if extension := strings.ToLower(filepath.Ext(path)); extension == ".yml" || extension == ".yaml" {
		return GitHubInclude
	}
	format, _ := table.FormatOf(path)
	return format
}

// ParseFormat picks a format by its name or its extension.
func ParseFormat(name string) (table.Format, error) {
	if lower := strings.ToLower(name); slices.Contains(Names(), lower) {
		return table.Format(lower), nil
	}
	if f := FormatFor("." + name); f != "" {
		return f, nil
	}
	return "", fmt.Errorf("unknown format %q; use one of %s", name, strings.Join(Names(), ", "))
}

func (s Suite) withExtraKeys() Suite {
	if s.Matrix != nil {
		s.Table = s.Matrix.WithExtraKeys(s.Table)
	}
	return s
}

// Bytes writes the suite in a format or, with none, as PICT prints it.
func (s Suite) Bytes(name table.Format) ([]byte, error) {
	s = s.withExtraKeys()
	if i := slices.IndexFunc(Formats, func(f Format) bool { return f.Name == name }); i >= 0 {
		return Formats[i].write(s)
	}
	return table.Plain(s.Table), nil
}

// Extension is the usual end of a file's name in a format. A table as PICT prints it is TSV.
func Extension(name table.Format) string {
	return Formats[max(slices.IndexFunc(Formats, func(f Format) bool { return f.Name == name }), 0)].Extension
}
