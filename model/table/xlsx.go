package table

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"pairlab/model"
	"pairlab/model/xlsx"
)

// A workbook has lower limits than text, since the library holds it unpacked.
const (
	maxWorkbookCells = 1_500_000
	maxUnpacked      = xlsx.MaxUnpacked
	// maxRewrittenCells is lower still: changing a sheet takes over a kilobyte for each cell.
	maxRewrittenCells = 200_000
	// maxCalculated is how many formulas without a saved result are calculated.
	maxCalculated = 5_000
)

// workbook is an xlsx file, and where in it the table stands. The zero value writes a new file.
type workbook struct {
	xlsx.Placed
	survey xlsx.Survey
	// framed says that a title stands above the table, or totals or remarks below it.
	framed bool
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
	survey, err := xlsx.SurveySheet(data, name)
	if err != nil {
		return nil, unreadableWorkbook(err)
	}
	calculate(book, name, records[header:], survey.Uncalculated)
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
	body, _ := w.withoutFooter(withoutTotals(records[header:], survey, w))
	t, kept, err := tabulate(body, w)
	if err != nil {
		return nil, err
	}
	t.MarkOrigins()
	highlighted := survey.Highlighted(t.Lines)
	for _, line := range t.Lines {
		t.Remarked = append(t.Remarked, survey.Remarked[line] || highlighted[line])
	}
	if survey.Extra == "" && len(highlighted) > 0 {
		survey.Extra = "the colours or fonts that mark some rows"
	}
	read := t // a copy that stays as the file has it, whatever the caller does to the sheet
	grid := cloneGrid(&t)
	read.Header, read.Rows = grid[0], grid[1:]
	placed := xlsx.Placed{Data: data, Sheet: name, Table: &read, Header: body[0].line}
	for _, column := range kept {
		placed.Columns = append(placed.Columns, column+1)
	}
	sheet := &Sheet{Table: t, Format: XLSX, style: workbook{placed, survey, len(body) < len(records)}}
	if len(book.GetSheetList()) > 1 {
		sheet.Name = name
	}
	return sheet, nil
}

// withoutTotals cuts off what stands below an Excel table, from its row of totals on. With no model
// to tell tests from totals, it also cuts off what an empty row sets apart from that table.
func withoutTotals(records []record, survey xlsx.Survey, w wanted) []record {
	for _, table := range survey.Tables {
		end, adjacent := findLine(records, table.Last+1)
		if table.Header == records[0].line && end > 0 && (table.HasTotals || (w.model == nil && !adjacent)) {
			return records[:end]
		}
	}
	return records
}

// calculate fills in the formulas that were saved without a result, as far as the library can.
func calculate(book *excelize.File, sheet string, records []record, formulas []xlsx.Formula) {
	formulas = formulas[:min(len(formulas), maxCalculated)]
	for _, formula := range formulas {
		if formula.Plain != "" {
			_ = book.SetCellFormula(sheet, formula.String(), formula.Plain) // the cell stays empty if this fails
		}
	}
	for _, cell := range formulas {
		if i, found := findLine(records, cell.Row); found {
			if text, err := book.CalcCellValue(sheet, cell.String()); err == nil {
				records[i].set(cell.Column-1, text)
			}
		}
	}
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

// chooseSheet takes the sheet that was asked for, or else the active one if it looks like the table.
// Failing that, it takes the one whose header has the most wanted names, then a visible one, then the fullest.
func chooseSheet(book *excelize.File, w wanted) (name string, header int, err error) {
	sheets := book.GetSheetList()
	if w.sheet != "" {
		i := slices.IndexFunc(sheets, func(sheet string) bool { return strings.EqualFold(sheet, w.sheet) })
		if i < 0 {
			return "", 0, fault(0, fmt.Sprintf("the workbook has no sheet %q", w.sheet),
				"choose one of "+strings.Join(sheets, ", "))
		}
		sheets = sheets[i : i+1]
	}
	var best, active candidate
	for _, sheet := range sheets {
		c, err := lookAt(book, sheet, w)
		if err != nil {
			return "", 0, err
		}
		if slices.Compare(c.score, best.score) > 0 {
			best = c
		}
		if sheet == book.GetSheetName(book.GetActiveSheetIndex()) {
			active = c
		}
	}
	switch {
	case best.score == nil:
		return "", 0, noTable()
	case 2*active.matches > best.matches, best.matches == 0 && active.isGrid:
		best = active
	}
	return best.name, best.header, nil
}

// candidate is a sheet that may hold the table.
type candidate struct {
	name            string
	header, matches int
	// isGrid says that rows stand below a header of several words, unlike on a cover or a summary.
	isGrid bool
	// score is nil for an empty sheet.
	score []int
}

func lookAt(book *excelize.File, sheet string, w wanted) (c candidate, err error) {
	records, err := readRecords(book, sheet, w, headerDepth)
	if err != nil || len(records) == 0 {
		return c, err
	}
	c.name = sheet
	c.header, c.matches = findHeader(records, w)
	titles := records[c.header].cells
	c.isGrid = c.header+1 < len(records) && filled(titles) > 1 &&
		!slices.ContainsFunc(titles, func(title string) bool { return len(model.Amounts(title)) > 0 })
	c.score = []int{c.matches, 0, filled(titles) * (len(records) - c.header)}
	if visible, _ := book.GetSheetVisible(sheet); visible {
		c.score[1] = 1
	}
	return c, nil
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
