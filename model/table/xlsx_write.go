package table

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/xuri/excelize/v2"

	"pairlab/model"
)

func (w workbook) write(t *model.Table) ([]byte, error) {
	texts := append([][]string{t.Header}, t.Rows...)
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

// fillNew writes cells formatted as text, so that 007 stays 007 even when it is retyped.
func fillNew(book *excelize.File, texts [][]string) error {
	const textFormat, widest = 49, 50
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
	gone := w.rowsGone(texts)
	var lines []int
	var old [][]string
	for i, line := range w.lines {
		if !gone[i] {
			lines, old = append(lines, line), append(old, w.texts[i])
		}
	}
	for next := w.lines[len(w.lines)-1] + 1; len(lines) < len(texts); next++ {
		lines, old = append(lines, next), append(old, nil)
	}
	columns := slices.Clone(w.columns)
	for len(columns) < len(texts[0]) {
		columns = append(columns, columns[len(columns)-1]+1)
	}
	if err := w.unmerge(book, old, texts); err != nil {
		return err
	}
	for r, line := range lines {
		for c, column := range columns {
			if text := at(texts[r], c); text != at(old[r], c) {
				if err := w.set(book, column, line, text); err != nil {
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

// unmerge splits the merged cells among the rows, unless no old cell changes:
// a merged cell cannot show two values.
func (w workbook) unmerge(book *excelize.File, old, texts [][]string) error {
	same := len(texts) >= len(w.texts)
	for r := 0; same && r < len(w.texts); r++ {
		same = slices.Equal(old[r], texts[r][:min(len(old[r]), len(texts[r]))])
	}
	if same {
		return nil
	}
	merges, err := book.GetMergeCells(w.sheet)
	for _, merge := range merges {
		column, top, _ := excelize.CellNameToCoordinates(merge.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(merge.GetEndAxis())
		if top <= w.lines[0] || top == bottom {
			continue
		}
		err = errors.Join(err, book.UnmergeCell(w.sheet, merge.GetStartAxis(), merge.GetEndAxis()))
		for line := top + 1; line <= min(bottom, w.lines[len(w.lines)-1]); line++ {
			err = errors.Join(err, w.set(book, column, line, merge.GetCellValue()))
		}
	}
	return err
}

// rowsGone picks as many old rows as the table has shrunk by: first those that
// the new rows skip, then the last.
func (w workbook) rowsGone(texts [][]string) []bool {
	gone := make([]bool, len(w.texts))
	surplus, next := len(w.texts)-len(texts), 1
	for i := 1; i < len(w.texts) && surplus > 0; i++ {
		if next < len(texts) && slices.Equal(w.texts[i], texts[next][:min(len(w.texts[i]), len(texts[next]))]) {
			next++
		} else {
			gone[i] = true
			surplus--
		}
	}
	return gone
}

func at(cells []string, i int) string {
	if i < len(cells) {
		return cells[i]
	}
	return ""
}
