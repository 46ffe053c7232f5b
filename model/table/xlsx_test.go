package table_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"pairlab/model"
)

// teamWorkbook has a cover sheet, a title, a margin, an empty row, a merged cell and a formula.
func teamWorkbook(t *testing.T) string {
	t.Helper()
	book := excelize.NewFile()
	_, err := book.NewSheet("Tests")
	err = errors.Join(err,
		book.SetCellStr("Sheet1", "A1", "Read me first"),
		book.SetCellStr("Tests", "B1", "Release 4"),
		book.SetSheetRow("Tests", "B3", &[]string{"ID", "OS", "Cores", "Cost"}),
		book.SetSheetRow("Tests", "B4", &[]any{"T1", "mac", 4, 8}),
		book.SetSheetRow("Tests", "B5", &[]any{"T2", nil, 8, 16}),
		book.SetSheetRow("Tests", "B7", &[]any{"T3", "win", 2, 4}),
		book.MergeCell("Tests", "C4", "C5"),
		book.SetCellFormula("Tests", "E7", "D7*2"),
	)
	buffer, writeErr := book.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return buffer.String()
}

func TestWorkbookAsATeamKeepsIt(t *testing.T) {
	want := [][]string{{"ID", "OS", "Cores", "Cost"}, {"T1", "mac", "4", "8"}, {"T2", "mac", "8", "16"}, {"T3", "win", "2", "4"}}
	if diff := cmp.Diff(want, grid(&mustRead(t, "a.xlsx", teamWorkbook(t)).Table)); diff != "" {
		t.Error(diff)
	}
}

func TestRewrittenWorkbookKeepsSheetsAndFormulas(t *testing.T) {
	sheet := mustRead(t, "a.xlsx", teamWorkbook(t))
	edited := &model.Table{
		Header: []string{"ID", "OS", "Cores", "Cost", "Result"},
		Rows:   [][]string{{"T2", "mac", "8", "16", "=pass"}, {"T3", "win", "2", "4", ""}},
	}
	data, err := sheet.Rewrite(edited)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(grid(edited), grid(&mustRead(t, "a.xlsx", string(data)).Table)); diff != "" {
		t.Error(diff)
	}
	book, err := excelize.OpenReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	cover, _ := book.GetCellValue("Sheet1", "A1")
	moved, _ := book.GetCellFormula("Tests", "E6")
	typed, _ := book.GetCellFormula("Tests", "F4")
	if cover != "Read me first" || moved != "D6*2" || typed != "" {
		t.Errorf("cover %q, moved formula %q, formula from text %q", cover, moved, typed)
	}
}
