package xlsx

import (
	"bytes"
	"slices"
)

// Survey is what a sheet holds beside the texts of its cells.
type Survey struct {
	// Uncalculated lists the formulas that have no saved result.
	Uncalculated []Formula
	// Remarked marks the rows that have a comment, a link or a picture.
	Remarked map[int]bool
	// Tables are the sheet's Excel tables.
	Tables []ExcelTable
	// Extra names something in the workbook beside the sheet's texts, such as "comments". It is empty if there is nothing.
	Extra string

	// highlights has the rows in which each one is found.
	highlights map[highlight][]int
}

// Formula is a cell that has one.
type Formula struct {
	Cell
	// Plain is its text with cell names in place of an Excel table's column names. It is empty if it has none of those.
	Plain string
}

// ExcelTable is a range that the user has made a table with Insert > Table.
type ExcelTable struct {
	// Header and Last are its first row and its last row of data.
	Header, Last int
	HasTotals    bool
}

// onlyFormulas cuts the other cells out of a sheet's XML, which makes a large one quick to parse.
// It leaves a sheet whole if that does not spell its cells in the usual way.
func onlyFormulas(sheet []byte) []byte {
	const opening, closing, cellEnd = "<sheetData>", "</sheetData>", "</c>"
	before, rest, _ := bytes.Cut(sheet, []byte(opening))
	cells, after, usual := bytes.Cut(rest, []byte(closing))
	kept := slices.Concat(before, []byte(opening+"<row>"))
	for cell := range bytes.SplitAfterSeq(cells, []byte(cellEnd)) {
		if formula := bytes.Index(cell, []byte("<f")); formula >= 0 {
			start := bytes.LastIndex(cell[:formula], []byte("<c "))
			if usual = start >= 0 && bytes.Contains(cell[start:formula], []byte(` r="`)); !usual {
				break
			}
			kept = append(kept, cell[start:]...)
		}
	}
	if !usual {
		return sheet
	}
	return slices.Concat(kept, []byte("</row>"+closing), after)
}

// SurveySheet looks through one sheet of a workbook.
func SurveySheet(data []byte, name string) (Survey, error) {
	s := Survey{Remarked: map[int]bool{}}
	a, err := openArchive(data)
	if err != nil {
		return s, err
	}
	part, err := a.sheet(name)
	if err != nil {
		return s, err
	}
	whole := a.bytes(part.path)
	s.highlights = findHighlights(whole, a.looks())
	sheet, tables := a.parse(part.path, onlyFormulas(whole)).Root(), a.excelTables(part)
	hasFormulas := false
	for at, cell := range eachCell(sheet) {
		formula := child(cell, "f")
		if formula == nil {
			continue
		}
		hasFormulas = true
		if value := child(cell, "v"); value == nil || (value.Text() == "" && cell.SelectAttrValue("t", "") != "str") {
			found := Formula{Cell: at}
			if plain := withCellNames(formula.Text(), at, tables); plain != formula.Text() {
				found.Plain = plain
			}
			s.Uncalculated = append(s.Uncalculated, found)
		}
	}
	for _, remark := range append(a.comments(part), descendants(sheet, "hyperlink")...) {
		if at, ok := parseArea(remark.SelectAttrValue("ref", "")); ok {
			s.Remarked[at.rows.from] = true
		}
	}
	for _, row := range a.pictureRows(part) {
		s.Remarked[row] = true
	}
	for _, table := range tables {
		if at, ok := parseArea(table.SelectAttrValue("ref", "")); ok {
			totals := number(table, "totalsRowCount")
			s.Tables = append(s.Tables, ExcelTable{Header: at.rows.from, Last: at.rows.to - totals, HasTotals: totals > 0})
		}
	}
	switch {
	case len(a.sheets) > 1:
		s.Extra = "other sheets"
	case hasFormulas:
		s.Extra = "formulas"
	case sheet.SelectElement("drawing") != nil:
		s.Extra = "pictures or charts"
	case len(s.Remarked) > 0:
		s.Extra = "comments or links"
	case len(s.Tables) > 0:
		s.Extra = "an Excel table"
	case len(a.related(a.main, "vbaProject")) > 0:
		s.Extra = "macros"
	}
	return s, a.err
}
