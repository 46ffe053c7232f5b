package disk

import (
	"cmp"
	"fmt"

	"pairlab/model"
	"pairlab/model/table"
)

// Table is the file of a list of tests, and the style that it is written in.
type Table struct {
	File
	// Sheet is the table as it was read; nil for a file that pairlab wrote whole.
	Sheet *table.Sheet
}

// Save writes the tests; see File.Save. The file keeps its style and all else
// that it holds, unless the path asks for another format.
func (f *Table) Save(path string, t *model.Table, force bool) error {
	next := *f
	format, _ := table.FormatOf(path)
	if was, _ := table.FormatOf(f.Path); f.Path == "" || format != was {
		next.Sheet = nil
	}
	data, err := next.bytes(t, format)
	if err == nil {
		err = next.File.Save(path, data, force)
	}
	if err == nil {
		*f = next
	}
	return err
}

func (f Table) bytes(t *model.Table, format table.Format) ([]byte, error) {
	switch {
	case f.Sheet != nil:
		return f.Sheet.Rewrite(t)
	case format == table.Gherkin:
		return nil, fmt.Errorf("tests saved as %s could not be opened again; export them instead", format)
	}
	return table.Write(t, cmp.Or(format, table.TSV))
}
