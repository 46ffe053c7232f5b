package table

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"pairlab/model"
	"pairlab/model/xlsx"
)

// NotInPlace is the error of a change that would harm the workbook. The table can still be saved to a new file.
type NotInPlace = xlsx.Refusal

func (w workbook) write(t *model.Table) ([]byte, error) {
	if w.Data == nil {
		return newWorkbook(t, nil)
	}
	if err := w.checkRewrite(); err != nil {
		return nil, err
	}
	if err := checkFits(t); err != nil {
		return nil, err
	}
	return w.Rewrite(t)
}

func checkFits(t *model.Table) error {
	if (len(t.Rows)+1)*len(t.Header) > maxWorkbookCells {
		return workbookTooLarge(model.Plural(maxWorkbookCells, "cell"))
	}
	for _, cells := range t.Grid() {
		// A spreadsheet would cut such a cell short without a word.
		if slices.ContainsFunc(cells, func(text string) bool { return utf8.RuneCountInString(text) > excelize.TotalCellChars }) {
			return fmt.Errorf("a cell is longer than the %d characters that xlsx holds; shorten it, or use another format",
				excelize.TotalCellChars)
		}
	}
	return nil
}

func (w workbook) checkRewrite() error {
	if w.Table != nil && (len(w.Table.Rows)+1)*len(w.Columns) > maxRewrittenCells {
		return workbookTooLarge(model.Plural(maxRewrittenCells, "cell") + " for a table that is changed in place")
	}
	return nil
}

// HoldsMore names something that a workbook holds beside its table, such as "other sheets". It is empty if there is nothing.
func (s *Sheet) HoldsMore() string {
	w, _ := s.style.(workbook)
	if w.survey.Extra == "" && w.framed {
		return "text above or below the table"
	}
	return w.survey.Extra
}
