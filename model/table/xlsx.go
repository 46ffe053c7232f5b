package table

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"pairlab/model"
)

// A workbook has lower limits than text, since the library holds it unpacked.
const (
	maxWorkbookCells = 1_500_000
	// maxUnpacked has room for that many cells, at up to 60 bytes each.
	maxUnpacked = 100 << 20
	// maxRewrittenCells is lower still: changing a sheet takes over a kilobyte for each cell.
	maxRewrittenCells = 200_000
)

// workbook is an xlsx file, and where in it the table stands.
type workbook struct {
	data  []byte
	sheet string
	// lines are the spreadsheet rows of the header and the table's rows, and
	// columns its columns, all counted from 1.
	lines, columns []int
	// texts are the header and rows as they were read.
	texts [][]string
	// footed says that totals or remarks stand under the table.
	footed bool
}

func openWorkbook(data []byte) (*excelize.File, error) {
	return excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked,
		// The usual date format follows the reader's locale, so the file gives it no spelling.
		ShortDatePattern: "yyyy-mm-dd",
	})
}

func readWorkbook(data []byte, w wanted) (*Sheet, error) {
	book, err := openWorkbook(data)
	if err != nil {
		return nil, unreadableWorkbook(err)
	}
	defer func() { _ = book.Close() }()
	if occurrences(book, "</c>") > maxWorkbookCells {
		return nil, workbookTooLarge(model.Plural(maxWorkbookCells, "cell"))
	}
	name, header, err := chooseSheet(book, w)
	if err != nil {
		return nil, err
	}
	records, err := readRecords(book, name, w, MaxRows+1)
	if err != nil {
		return nil, err
	}
	if len(records) > MaxRows {
		return nil, tooLarge()
	}
	if mayHideCells(book, records[header:]) {
		areas, err := mergedAreas(book, name)
		if err != nil {
			return nil, unreadableWorkbook(err)
		}
		isValue := w.values(records[header].cells)
		for _, merged := range areas {
			merged.spread(records, header, isValue)
		}
	}
	records, footer := w.withoutFooter(records[header:])
	t, kept, err := tabulate(records, w)
	t.MarkOrigins()
	style := workbook{data: data, sheet: name, lines: append([]int{records[0].line}, t.Lines...), texts: cloneGrid(&t), footed: len(footer) > 0}
	for _, column := range kept {
		style.columns = append(style.columns, column+1)
	}
	return &Sheet{Table: t, Format: XLSX, style: style}, err
}

// occurrences counts a text in the workbook's XML, which is far quicker than parsing it.
func occurrences(book *excelize.File, text string) (count int) {
	book.Pkg.Range(func(_, part any) bool {
		data, _ := part.([]byte)
		count += bytes.Count(data, []byte(text))
		return true
	})
	return count
}

func workbookTooLarge(limit string) error {
	return fault(0, "the workbook is over the limit of "+limit, "keep the table as CSV, which may be larger")
}

func unreadableWorkbook(err error) error {
	if strings.HasPrefix(err.Error(), "unzip size exceeds") { // the library has no value to compare with
		return workbookTooLarge(fmt.Sprintf("%d MiB unpacked", maxUnpacked>>20))
	}
	return fault(0, "cannot read it as an xlsx workbook: "+err.Error(), "save it again as .xlsx, or as CSV")
}

// chooseSheet takes the sheet whose header has the most wanted names. Among
// equals it prefers a visible one, then one that holds a grid rather than notes.
func chooseSheet(book *excelize.File, w wanted) (name string, header int, err error) {
	var bestScore []int
	for _, sheet := range book.GetSheetList() {
		records, err := readRecords(book, sheet, w, headerDepth)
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

// readRecords gives cells as they are shown, but numbers unrounded.
func readRecords(book *excelize.File, sheet string, w wanted, limit int) ([]record, error) {
	records, err := readCells(book, sheet, w, limit, excelize.Options{})
	if err != nil || !formatsNumbers(book) {
		return records, err
	}
	held, err := readCells(book, sheet, w, limit, excelize.Options{RawCellValue: true})
	for _, r := range records {
		if i, found := findLine(held, r.line); found {
			for column, shown := range r.cells {
				r.cells[column] = unround(shown, at(held[i].cells, column))
			}
		}
	}
	return records, err
}

func findLine(records []record, line int) (index int, found bool) {
	return slices.BinarySearchFunc(records, line, func(r record, line int) int { return r.line - line })
}

func readCells(book *excelize.File, sheet string, w wanted, limit int, o excelize.Options) ([]record, error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return nil, unreadableWorkbook(err)
	}
	var records []record
	for line, total := 1, 0; len(records) < limit && err == nil && rows.Next(); line++ {
		var cells []string
		cells, err = rows.Columns(o)
		// A sheet may have any number of empty rows, and one says all that they do.
		if width(cells) > 0 || (w.blankRows && len(records) > 0 && width(records[len(records)-1].cells) > 0) {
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
