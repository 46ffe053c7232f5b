package xlsx

import (
	"bytes"
	"regexp"
	"slices"
)

// Survey is what a sheet holds beside the texts of its cells.
type Survey struct {
	// Formulas marks the cells that a formula fills.
	Formulas map[Cell]bool
	// Uncalculated lists the cells whose formula has no saved result.
	Uncalculated []Cell
	// Remarked marks the rows that have a comment or a link.
	Remarked map[int]bool
	// Tables are the sheet's Excel tables.
	Tables []ExcelTable
	// Extra names something in the workbook beside the sheet's texts, such as "comments". It is empty if there is nothing.
	Extra string
}

// ExcelTable is a range that the user has made a table with Insert > Table.
type ExcelTable struct {
	// Header and Last are its first row and its last row of data.
	Header, Last int
	HasTotals    bool
}

var (
	cellsTag = regexp.MustCompile(`<(?:\w+:)?sheetData[ >/]`)
)

func hasFormula(sheet []byte) bool {
	for _, start := range []string{"<f>", "<f ", ":f>", ":f "} {
		if bytes.Contains(sheet, []byte(start)) {
			return true
		}
	}
	return false
}

// withoutCells cuts the cells out of a sheet's XML, which makes a large one quick to parse.
func withoutCells(sheet []byte) []byte {
	const end = "sheetData>"
	if start, last := cellsTag.FindIndex(sheet), bytes.LastIndex(sheet, []byte(end)); start != nil && last > start[1] {
		return slices.Concat(sheet[:start[0]], sheet[last+len(end):])
	}
	return sheet
}

// SurveySheet looks through one sheet of a workbook.
func SurveySheet(data []byte, name string) (Survey, error) {
	s := Survey{Formulas: map[Cell]bool{}, Remarked: map[int]bool{}}
	a, err := openArchive(data)
	if err != nil {
		return s, err
	}
	part, err := a.sheet(name)
	if err != nil {
		return s, err
	}
	text := a.bytes(part.path)
	if !hasFormula(text) {
		text = withoutCells(text)
	}
	sheet := a.parse(part.path, text).Root()
	var arrays []area
	for at, cell := range eachCell(sheet) {
		if formula := child(cell, "f"); formula != nil {
			s.Formulas[at] = true
			if filled := filledBy(formula, at); filled.rows.size()*filled.columns.size() > 1 {
				arrays = append(arrays, filled)
			}
			if value := child(cell, "v"); value == nil || (value.Text() == "" && cell.SelectAttrValue("t", "") != "str") {
				s.Uncalculated = append(s.Uncalculated, at)
			}
		} else if slices.ContainsFunc(arrays, func(filled area) bool { return filled.has(at) }) {
			s.Formulas[at] = true
		}
	}
	for _, remark := range append(a.comments(part), descendants(sheet, "hyperlink")...) {
		if at, ok := parseArea(remark.SelectAttrValue("ref", "")); ok {
			s.Remarked[at.rows.from] = true
		}
	}
	for _, table := range a.excelTables(part) {
		if at, ok := parseArea(table.SelectAttrValue("ref", "")); ok {
			totals := number(table, "totalsRowCount")
			s.Tables = append(s.Tables, ExcelTable{Header: at.rows.from, Last: at.rows.to - totals, HasTotals: totals > 0})
		}
	}
	switch {
	case len(a.sheets) > 1:
		s.Extra = "other sheets"
	case len(s.Formulas) > 0:
		s.Extra = "formulas"
	case len(s.Remarked) > 0:
		s.Extra = "comments or links"
	case len(s.Tables) > 0:
		s.Extra = "an Excel table"
	case sheet.SelectElement("drawing") != nil:
		s.Extra = "pictures or charts"
	case len(a.related(a.main, "vbaProject")) > 0:
		s.Extra = "macros"
	}
	return s, a.err
}
