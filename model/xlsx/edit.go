package xlsx

import (
	"errors"
	"fmt"
	"slices"

	"github.com/beevik/etree"

	"pairlab/model"
)

// Placed is a table that was read from a workbook, and where it stands there.
type Placed struct {
	// Data is the whole file.
	Data  []byte
	Sheet string
	// Table has the sheet's row of each of its rows in Lines.
	Table *model.Table
	// Header is the sheet's row that holds the header, and Columns are the sheet's columns that hold the table's.
	Header  int
	Columns []int
}

// Refusal says why a change cannot be made without harm to the workbook.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return "the workbook is not changed, because " + r.Reason }

// overwrites is the refusal to write over the formula in a cell.
func overwrites(formula Cell, column string) *Refusal {
	return &Refusal{fmt.Sprintf("the formula in %s (column %s) would be overwritten", formula, column)}
}

// edit is one change of a table in its workbook. Each step works on the old places of cells
// and asks the axes for the new ones, so the cells themselves move last.
type edit struct {
	*archive
	old Placed
	// part, sheet and cells are the table's sheet: its file, its top element, and its cells by their old places.
	part   sheetPart
	sheet  *etree.Element
	cells  map[Cell]*etree.Element
	styles []*etree.Element

	table *model.Table
	// rowFrom and columnFrom give the old index of each row and column of the new table, or -1.
	rowFrom, columnFrom []int
	rows, columns       *axis
	// texts are the cells to write, at their new places.
	texts map[Cell]string
	// renamed maps the folded names of an Excel table and its column to the column's new name, which is empty if it is removed.
	renamed map[[2]string]string
	// dependent marks the sheets, by name, whose formulas may depend on the table, and names
	// lists how a formula can mention them.
	dependent map[string]bool
	names     []string
	refusal   *Refusal
}

// Rewrite gives the workbook with another table in place of the one that was read. Each row and
// column takes with it all that belongs to it. The error is a *Refusal if that cannot be done.
func (p Placed) Rewrite(t *model.Table) ([]byte, error) {
	if len(t.Header) == 0 {
		return nil, &Refusal{"the table would have no columns"}
	}
	if len(t.Rows) == 0 && len(p.Table.Rows) > 0 {
		// An empty row keeps the totals and the Excel table alive.
		t = &model.Table{Header: t.Header, ColumnOrigins: t.ColumnOrigins, Rows: [][]string{make([]string, len(t.Header))}}
		t.RowOrigins = []model.Origin{0}
	}
	e := &edit{old: p, table: t, texts: map[Cell]string{}, renamed: map[[2]string]string{}}
	e.rowFrom, e.columnFrom = t.Trace(p.Table)
	e.rows = newAxis(p.Header+1, p.Table.Lines, e.rowFrom, lastRow)
	e.columns = newAxis(p.Columns[0], p.Columns, e.columnFrom, lastColumn)
	if e.rows.after.to > lastRow || e.columns.after.to > lastColumn {
		return nil, errors.New("the table is larger than a sheet; keep it as CSV")
	}
	e.findChangedTexts()
	if len(e.texts) == 0 && !e.moves() {
		return p.Data, nil
	}
	var err error
	if e.archive, err = openArchive(p.Data); err != nil {
		return nil, err
	}
	if e.part, err = e.archive.sheet(p.Sheet); err != nil {
		return nil, err
	}
	e.sheet = e.root(e.part.path)
	e.cells = indexCells(e.sheet)
	unshareFormulas(e.sheet)

	e.moveMergedCells()
	e.protectFormulas()
	e.forgetResults()
	e.moveExcelTables()
	patterns := e.columnPatterns()
	e.followFormulas()
	if e.moves() {
		e.moveRanges()
		e.moveColumnWidths()
		e.moveComments()
		e.moveDrawings()
	}
	e.moveCells(patterns)
	if e.refusal != nil {
		return nil, e.refusal
	}
	return e.save()
}

// refuse stops the edit from being saved. The first reason is the one given.
func (e *edit) refuse(format string, args ...any) {
	if e.refusal == nil {
		e.refusal = &Refusal{fmt.Sprintf(format, args...)}
	}
}

func (e *edit) moves() bool { return e.rows.changes() || e.columns.changes() }

// at gives a cell's new place. Titles above the header do not move with the columns.
func (e *edit) at(c Cell) (to Cell, kept bool) {
	if c.Row < e.old.Header {
		return c, true
	}
	to = Cell{e.rows.at(c.Row), e.columns.at(c.Column)}
	return to, to.Row > 0 && to.Column > 0
}

// newRows are the sheet's rows for the new table's header and rows.
func (e *edit) newRows() []int { return append([]int{e.old.Header}, e.rows.places...) }

func (e *edit) findChangedTexts() {
	before := e.old.Table.Grid()
	lines := e.newRows()
	for r, texts := range e.table.Grid() {
		from := 0
		if r > 0 {
			from = e.rowFrom[r-1] + 1
		}
		for c, text := range texts {
			was := ""
			if (r == 0 || from > 0) && e.columnFrom[c] >= 0 {
				was = before[from][e.columnFrom[c]]
			}
			if text != was {
				e.texts[Cell{lines[r], e.columns.places[c]}] = text
			}
		}
	}
}

// newText gives the text of the new table at a place on the sheet.
func (e *edit) newText(c Cell) (text string, inTable bool) {
	column, inTable := slices.BinarySearch(e.columns.places, c.Column)
	if inTable && c.Row == e.old.Header {
		return e.table.Header[column], true
	}
	if row, found := slices.BinarySearch(e.rows.places, c.Row); found && inTable {
		return e.table.Rows[row][column], true
	}
	return "", false
}

// isTableRow reports whether a row of the old sheet is one of the table's, below its header.
func (e *edit) isTableRow(row int) bool {
	_, found := slices.BinarySearch(e.old.Table.Lines, row)
	return found
}

// changes reports whether an old cell gets another text.
func (e *edit) changes(c Cell) bool {
	to, kept := e.at(c)
	_, written := e.texts[to]
	return kept && written
}

// title names a column of the old sheet for a message.
func (e *edit) title(column int) string {
	if i, found := slices.BinarySearch(e.old.Columns, column); found && e.old.Table.Header[i] != "" {
		return e.old.Table.Header[i]
	}
	return columnName(column)
}
