package table

import (
	"bytes"
	"errors"
	"slices"

	"github.com/xuri/excelize/v2"
)

// maxUnpacked refuses a zip bomb; a million cells unpack to about 40 MiB.
const maxUnpacked = 512 << 20

// workbook is an xlsx file, and where in it the table stands.
type workbook struct {
	data  []byte
	sheet string
	// lines are the spreadsheet rows of the header and the table's rows, and
	// columns its columns, all counted from 1.
	lines, columns []int
	// texts are the header and rows as they were read.
	texts [][]string
}

func openWorkbook(data []byte) (*excelize.File, error) {
	return excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
}

func readWorkbook(data []byte, w wanted) (*Sheet, error) {
	book, err := openWorkbook(data)
	if err != nil {
		return nil, unreadableWorkbook(err)
	}
	defer func() { _ = book.Close() }()
	name, header, err := chooseSheet(book, w)
	if err != nil {
		return nil, err
	}
	records, err := readRecords(book, name, MaxRows+1)
	if err != nil {
		return nil, err
	}
	records = records[header:]
	if err := spreadMergedCells(book, name, records); err != nil {
		return nil, unreadableWorkbook(err)
	}
	t, kept, err := tabulate(records)
	style := workbook{data: data, sheet: name, lines: append([]int{records[0].line}, t.Lines...)}
	for _, column := range kept {
		style.columns = append(style.columns, column+1)
	}
	for _, cells := range append([][]string{t.Header}, t.Rows...) {
		style.texts = append(style.texts, slices.Clone(cells))
	}
	return &Sheet{Table: t, Format: XLSX, style: style}, err
}

func unreadableWorkbook(err error) error {
	return fault(0, "cannot read it as an xlsx workbook: "+err.Error(), "save it again as .xlsx, or as CSV")
}

// chooseSheet takes the sheet whose header has the most wanted names. Among
// equals it prefers a visible one, then one that holds a grid rather than notes.
func chooseSheet(book *excelize.File, w wanted) (name string, header int, err error) {
	var bestScore []int
	for _, sheet := range book.GetSheetList() {
		records, err := readRecords(book, sheet, headerDepth)
		if err != nil {
			return "", 0, err
		}
		if len(records) == 0 {
			continue
		}
		index, matches := findHeader(records, w)
		score := []int{matches, 0, filled(records[index].cells) * (len(records) - index)}
		if visible, _ := book.GetSheetVisible(sheet); visible {
			score[1] = 1
		}
		if slices.Compare(score, bestScore) > 0 {
			name, header, bestScore = sheet, index, score
		}
	}
	if name == "" {
		return "", 0, noTable()
	}
	return name, header, nil
}

func readRecords(book *excelize.File, sheet string, limit int) ([]record, error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return nil, unreadableWorkbook(err)
	}
	var records []record
	for line, total := 1, 0; len(records) < limit && err == nil && rows.Next(); line++ {
		var cells []string
		cells, err = rows.Columns()
		if width(cells) > 0 {
			records = append(records, record{cells, line})
		}
		if total += len(cells); total > MaxCells || line > excelize.TotalRows {
			return nil, tooLarge()
		}
	}
	if err = errors.Join(err, rows.Error(), rows.Close()); err != nil {
		return nil, unreadableWorkbook(err)
	}
	return records, nil
}

// spreadMergedCells gives a value that is merged down a column to each row
// that shows it. Without this, all but the first would read as blank.
func spreadMergedCells(book *excelize.File, sheet string, records []record) error {
	full := filled(records[0].cells)
	if !slices.ContainsFunc(records, func(r record) bool { return filled(r.cells) < full }) {
		return nil // spares a second pass over a large sheet
	}
	merges, err := book.GetMergeCells(sheet)
	for _, merge := range merges {
		column, top, _ := excelize.CellNameToCoordinates(merge.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(merge.GetEndAxis())
		i, _ := slices.BinarySearchFunc(records, top, func(r record, line int) int { return r.line - line })
		for ; i > 0 && column > 0 && i < len(records) && records[i].line <= bottom; i++ {
			r := &records[i]
			r.cells = append(r.cells, make([]string, max(0, column-len(r.cells)))...)
			r.cells[column-1] = merge.GetCellValue()
		}
	}
	return err
}
