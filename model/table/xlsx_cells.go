package table

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"pairlab/model"
)

// textFormat is the built-in number format that leaves a cell as it was typed.
const textFormat = 49

// formatsNumbers reports whether any cell may show a number otherwise than it holds it.
func formatsNumbers(book *excelize.File) bool {
	for id := 0; ; id++ {
		style, err := book.GetStyle(id)
		if err != nil {
			return false
		}
		if style.CustomNumFmt != nil || (style.NumFmt != 0 && style.NumFmt != textFormat) {
			return true
		}
	}
}

// unround gives the number that a cell holds where what it shows could pass for
// another: 1.5 shown as 2, 12.5% as 13%, or a thousand as 1,000.
func unround(shown, held string) string {
	if shown == held {
		return shown
	}
	number, err := strconv.ParseFloat(held, 64)
	amounts := model.Amounts(shown)
	if err != nil || len(amounts) == 0 {
		return shown
	}
	// A spreadsheet keeps 15 digits; the rest is the noise of binary fractions.
	spell := func(n float64) string {
		n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 15, 64), 64)
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	exact := len(amounts) == 1 && spell(amounts[0]) == spell(number)
	// What is far from the number, as a date shown as 2024 is, was not rounded.
	rounded := math.Abs(amounts[0]-number) <= max(0.5, math.Abs(number)/20)
	switch {
	case exact || !rounded:
		return shown
	case strings.HasSuffix(shown, "%"):
		return spell(number*100) + "%"
	}
	return spell(number)
}

// area is a range of merged cells, counted from 1.
type area struct{ left, top, right, bottom int }

func mergedAreas(book *excelize.File, sheet string) ([]area, error) {
	merges, err := book.GetMergeCells(sheet, true)
	var areas []area
	for _, merge := range merges {
		left, top, startErr := excelize.CellNameToCoordinates(merge.GetStartAxis())
		right, bottom, endErr := excelize.CellNameToCoordinates(merge.GetEndAxis())
		if startErr == nil && endErr == nil {
			areas = append(areas, area{left, top, right, bottom})
		}
	}
	return areas, err
}

// mayHideCells spares a large sheet the slow search for merged cells, where
// the workbook has none or no cell from the header down is blank.
func mayHideCells(book *excelize.File, records []record) bool {
	full := 0
	for _, r := range records {
		full = max(full, filled(r.cells))
	}
	return occurrences(book, "mergeCell") > 0 &&
		slices.ContainsFunc(records, func(r record) bool { return filled(r.cells) < full })
}

// spread gives a merged cell's text to the cells that it hides, which would
// otherwise read as blank: down its column, and across where it is a value.
// A heading that spans the table is none, and stays one cell.
func (a area) spread(records []record, header int, isValue valueTest) {
	first, found := findLine(records, a.top)
	if !found {
		return
	}
	text := at(records[first].cells, a.left-1)
	for i := max(first, header); i < len(records) && records[i].line <= a.bottom; i++ {
		r := &records[i]
		for column := a.left - 1; column < min(a.right, max(a.left, len(records[header].cells))); column++ {
			if column == a.left-1 || (i > header && isValue(column, text)) {
				r.set(column, text)
			}
		}
	}
}

// set widens a record if it must.
func (r *record) set(column int, text string) {
	r.cells = append(r.cells, make([]string, max(0, column+1-len(r.cells)))...)
	r.cells[column] = text
}
