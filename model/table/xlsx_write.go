package table

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/xuri/excelize/v2"

	"pairlab/model"
)

func (w workbook) write(t *model.Table) ([]byte, error) {
	if err := w.checkRewrite(); err != nil {
		return nil, err
	}
	texts := t.Grid()
	if len(texts)*len(t.Header) > maxWorkbookCells {
		return nil, workbookTooLarge(model.Plural(maxWorkbookCells, "cell"))
	}
	for _, cells := range texts {
		// The library would cut such a cell short without a word.
		if slices.ContainsFunc(cells, func(text string) bool { return utf8.RuneCountInString(text) > excelize.TotalCellChars }) {
			return nil, fmt.Errorf("a cell is longer than the %d characters that xlsx holds; shorten it, or use another format", excelize.TotalCellChars)
		}
	}
	book, fill := excelize.NewFile(), fillNew
	if w.data != nil {
		var err error
		if book, err = openWorkbook(w.data); err != nil {
			return nil, err
		}
		fill = w.update
	}
	defer func() { _ = book.Close() }()
	if err := fill(book, texts); err != nil {
		return nil, fmt.Errorf("cannot write the workbook: %w", err)
	}
	buffer, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return buffer.Bytes(), nil
}

func (w workbook) checkRewrite() error {
	if len(w.lines)*len(w.columns) > maxRewrittenCells {
		return workbookTooLarge(model.Plural(maxRewrittenCells, "cell") + " for a table that is changed in place")
	}
	return nil
}

// fillNew writes cells formatted as text, so that 007 stays 007 even when it is retyped.
func fillNew(book *excelize.File, texts [][]string) error {
	const widest = 50
	body, bodyErr := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	head, headErr := book.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	stream, err := book.NewStreamWriter(book.GetSheetName(0))
	if err = errors.Join(bodyErr, headErr, err); err != nil {
		return err
	}
	for column := range texts[0] {
		longest := 0
		for _, cells := range texts[:min(len(texts), 200)] {
			longest = max(longest, ansi.StringWidth(cells[column]))
		}
		err = errors.Join(err, stream.SetColWidth(column+1, column+1, float64(min(longest, widest)+3)))
	}
	err = errors.Join(err, stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	for r := 0; r < len(texts) && err == nil; r++ {
		row := make([]any, len(texts[r]))
		for i, text := range texts[r] {
			if row[i] = (excelize.Cell{StyleID: body, Value: text}); r == 0 {
				row[i] = excelize.Cell{StyleID: head, Value: text}
			}
		}
		err = stream.SetRow(fmt.Sprintf("A%d", r+1), row)
	}
	return errors.Join(err, stream.Flush())
}

// update sets only the cells that changed, so that formulas, number formats
// and colours stay. A row that is gone takes its spreadsheet row with it.
func (w workbook) update(book *excelize.File, texts [][]string) error {
	gone := rowsGone(w.texts, texts)
	var lines []int
	var old [][]string
	for i, line := range w.lines {
		if !gone[i] {
			lines, old = append(lines, line), append(old, w.texts[i])
		}
	}
	end := w.lines[len(w.lines)-1] + 1
	if added := len(texts) - len(lines); added > 0 && w.footed {
		if err := book.InsertRows(w.sheet, end, added); err != nil {
			return err
		}
	}
	for next := end; len(lines) < len(texts); next++ {
		lines, old = append(lines, next), append(old, nil)
	}
	columns := slices.Clone(w.columns)
	for len(columns) < len(texts[0]) {
		columns = append(columns, columns[len(columns)-1]+1)
	}
	changed := func(r, c int) bool { return at(texts[r], c) != at(old[r], c) }
	bared, err := w.unmerge(book, lines, columns, changed)
	if err != nil {
		return err
	}
	for r, line := range lines {
		for c, column := range columns {
			if changed(r, c) || bared[place{r, c}] {
				if err := w.set(book, column, line, at(texts[r], c)); err != nil {
					return err
				}
			}
		}
	}
	for i := len(w.lines) - 1; i > 0; i-- {
		if gone[i] {
			if err := book.RemoveRow(w.sheet, w.lines[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w workbook) set(book *excelize.File, column, line int, text string) error {
	name, err := excelize.CoordinatesToCellName(column, line)
	if err != nil {
		return err
	}
	return book.SetCellStr(w.sheet, name, text)
}

// place is a cell's row and column in the table.
type place struct{ row, column int }

// unmerge splits each merged cell in which a part changes or loses its row, since
// it cannot show two values. It returns the cells that were hidden and are now bare.
func (w workbook) unmerge(book *excelize.File, lines, columns []int, changed func(r, c int) bool) (map[place]bool, error) {
	between := func(sorted []int, low, high int) (from, to int) {
		return sort.SearchInts(sorted, low), sort.SearchInts(sorted, high+1)
	}
	bared := map[place]bool{}
	areas, err := mergedAreas(book, w.sheet)
	for _, a := range areas {
		top, bottom := between(lines, a.top, a.bottom)
		left, right := between(columns, a.left, a.right)
		oldTop, oldBottom := between(w.lines, a.top, a.bottom)
		split := bottom-top < oldBottom-oldTop
		var hidden []place
		for r := top; r < bottom; r++ {
			for c := left; c < right; c++ {
				if split = split || changed(r, c); lines[r] != a.top || columns[c] != a.left {
					hidden = append(hidden, place{r, c})
				}
			}
		}
		if split {
			corner, _ := excelize.CoordinatesToCellName(a.left, a.top)
			err = errors.Join(err, book.UnmergeCell(w.sheet, corner, corner))
			for _, p := range hidden {
				bared[p] = true
			}
		}
	}
	return bared, err
}
