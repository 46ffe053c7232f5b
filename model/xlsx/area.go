package xlsx

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The size of a sheet.
const (
	lastRow    = 1 << 20
	lastColumn = 1 << 14
)

// Cell is a place on a sheet, counted from 1.
type Cell struct{ Row, Column int }

// String gives the cell's name, such as B4.
func (c Cell) String() string { return columnName(c.Column) + strconv.Itoa(c.Row) }

func columnName(column int) (name string) {
	for ; column > 0; column = (column - 1) / 26 {
		name = string(rune('A'+(column-1)%26)) + name
	}
	return name
}

// span is a run of rows or columns, with both ends.
type span struct{ from, to int }

func (s span) has(n int) bool     { return s.from <= n && n <= s.to }
func (s span) covers(t span) bool { return s.from <= t.from && t.to <= s.to }
func (s span) within(t span) span { return span{max(s.from, t.from), min(s.to, t.to)} }
func (s span) size() int          { return s.to - s.from + 1 }

// area is a rectangle of cells.
type area struct{ rows, columns span }

func (a area) corner() Cell    { return Cell{a.rows.from, a.columns.from} }
func (a area) has(c Cell) bool { return a.rows.has(c.Row) && a.columns.has(c.Column) }

func (a area) String() string {
	if end := (Cell{a.rows.to, a.columns.to}); end != a.corner() {
		return a.corner().String() + ":" + end.String()
	}
	return a.corner().String()
}

// parseArea reads B4, B4:C9, B:C or 4:9.
func parseArea(text string) (area, bool) {
	r, ok := parseReference(text)
	return r.area, ok
}

// reference is an area as a formula spells it.
type reference struct {
	area
	// sheet is empty for the formula's own sheet.
	sheet string
	// fixedRows and fixedColumns say which ends have a $ sign.
	fixedRows, fixedColumns [2]bool
	// isRange tells B4:B4 from B4. allRows is set for B:C, and allColumns for 4:9.
	isRange, allRows, allColumns bool
}

func parseReference(text string) (r reference, ok bool) {
	first, second, isRange := strings.Cut(text, ":")
	if !isRange {
		second = first
	}
	var ends [2]Cell
	for i, end := range [2]string{first, second} {
		end, fixed := strings.CutPrefix(end, "$")
		for ; end != "" && 'a' <= end[0]|0x20 && end[0]|0x20 <= 'z' && ends[i].Column <= lastColumn; end = end[1:] {
			ends[i].Column = ends[i].Column*26 + int(end[0]|0x20-'a') + 1
		}
		if ends[i].Column > 0 {
			r.fixedColumns[i] = fixed
			end, fixed = strings.CutPrefix(end, "$")
		}
		row, err := strconv.ParseUint(end, 10, 31)
		if (end != "" && (err != nil || row == 0)) || row > lastRow || ends[i].Column > lastColumn {
			return r, false
		}
		ends[i].Row, r.fixedRows[i] = int(row), fixed
	}
	r.isRange, r.allRows, r.allColumns = isRange, ends[0].Row == 0, ends[0].Column == 0
	if r.allRows != (ends[1].Row == 0) || r.allColumns != (ends[1].Column == 0) || (r.allRows && r.allColumns) {
		return r, false
	}
	r.rows, r.columns = span{ends[0].Row, ends[1].Row}, span{ends[0].Column, ends[1].Column}
	if r.allRows {
		r.rows, r.fixedRows = span{1, lastRow}, [2]bool{true, true}
	}
	if r.allColumns {
		r.columns, r.fixedColumns = span{1, lastColumn}, [2]bool{true, true}
	}
	return r, isRange || (!r.allRows && !r.allColumns)
}

// String spells the reference without its sheet.
func (r reference) String() string {
	sheet := area{span{1, lastRow}, span{1, lastColumn}}
	if !sheet.has(r.corner()) || !sheet.has(Cell{r.rows.to, r.columns.to}) {
		return "#REF!"
	}
	dollar := map[bool]string{true: "$"}
	end := func(i, row, column int) (text string) {
		if !r.allColumns {
			text = dollar[r.fixedColumns[i]] + columnName(column)
		}
		if !r.allRows {
			text += dollar[r.fixedRows[i]] + strconv.Itoa(row)
		}
		return text
	}
	if !r.isRange {
		return end(0, r.rows.from, r.columns.from)
	}
	return end(0, r.rows.from, r.columns.from) + ":" + end(1, r.rows.to, r.columns.to)
}

// shifted moves the ends that have no $ sign, as copying a formula does.
func (s span) shifted(by int, fixed [2]bool) span {
	if !fixed[0] {
		s.from += by
	}
	if !fixed[1] {
		s.to += by
	}
	return s
}

// The format spells as _x000D_ each character that XML cannot hold.
var (
	needsEscape = regexp.MustCompile(`[\x00-\x08\x0b-\x1f\x{fffe}\x{ffff}]|_x[0-9A-Fa-f]{4}`)
	escaped     = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)
)

func escape(text string) string {
	return needsEscape.ReplaceAllStringFunc(text, func(found string) string {
		letters := []rune(found)
		return fmt.Sprintf("_x%04X_%s", letters[0], string(letters[1:]))
	})
}

func unescape(text string) string {
	return escaped.ReplaceAllStringFunc(text, func(found string) string {
		code, _ := strconv.ParseUint(found[2:6], 16, 16) // the pattern has checked it
		return string(rune(code))
	})
}
