package disk

import (
	"cmp"
	"errors"
	"fmt"

	"pairlab/model"
	"pairlab/model/table"
)

// Table is the file of a list of tests, and the style that it is written in.
type Table struct {
	File
	// Sheet is the table as it was read; nil for a file that pairlab wrote whole.
	Sheet *table.Sheet
	// Model is set where the tests are its suite, so that a new workbook is a form to fill in.
	Model *model.Model
}

// Save writes the tests; see File.Save. The file keeps its style and all else that it holds, unless the
// path asks for another format. A workbook that cannot take the change is refused, and under another name is written anew.
func (f *Table) Save(path string, t *model.Table, force bool) (err error) {
	next := *f
	format, _ := table.FormatOf(path)
	if was, _ := table.FormatOf(f.Path); f.Path == "" || format != was {
		next.Sheet = nil
	}
	var data []byte
	if next.Sheet != nil {
		data, err = next.Sheet.Rewrite(t)
	}
	if _, refused := errors.AsType[*table.NotInPlace](err); next.Sheet == nil || refused && !Same(path, f.Path) {
		next.Sheet = nil
		data, err = f.fresh(t, format)
	}
	if err == nil {
		err = next.File.Save(path, data, force)
	}
	if err == nil {
		*f = next
	}
	return err
}

func (f *Table) fresh(t *model.Table, format table.Format) ([]byte, error) {
	switch {
	case format == table.Gherkin:
		return nil, fmt.Errorf("tests saved as %s could not be opened again; export them instead", format)
	case format == table.XLSX && f.Model != nil:
		return table.WriteWorkbook(t, f.Model)
	}
	return table.Write(t, cmp.Or(format, table.TSV))
}
