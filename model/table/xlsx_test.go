package table_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"pairlab/model"
	"pairlab/model/table"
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
	if diff := cmp.Diff(want, mustRead(t, "a.xlsx", teamWorkbook(t)).Grid()); diff != "" {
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
	if diff := cmp.Diff(edited.Grid(), mustRead(t, "a.xlsx", string(data)).Grid()); diff != "" {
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

// edited builds a workbook's bytes.
func edited(t *testing.T, edit func(book *excelize.File) error) string {
	t.Helper()
	book := excelize.NewFile()
	err := edit(book)
	buffer, writeErr := book.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return buffer.String()
}

func TestNumberFormatsHideNothing(t *testing.T) {
	custom := func(code string) excelize.Style { return excelize.Style{CustomNumFmt: &code} }
	for _, c := range []struct {
		held  float64
		style excelize.Style
		want  string
	}{
		{1.5, custom("0"), "1.5"},
		{0.125, custom("0%"), "12.5%"},
		{0.07, custom("0.0%"), "7.0%"},
		{1000, custom("#,##0"), "1000"},
		{9.9, custom("0.00"), "9.90"},
		{1067, custom("00000"), "01067"},
		{45322, excelize.Style{NumFmt: 14}, "2024-01-31"},
		{45322, custom("yyyy"), "2024"},
	} {
		data := edited(t, func(book *excelize.File) error {
			style, err := book.NewStyle(&c.style)
			return errors.Join(err, book.SetSheetCol("Sheet1", "A1", &[]any{"N", c.held}),
				book.SetCellStyle("Sheet1", "A2", "A2", style))
		})
		if got := mustRead(t, "a.xlsx", data).Rows[0][0]; got != c.want {
			t.Errorf("%v: got %q, want %q", c.held, got, c.want)
		}
	}
}

func TestMergedCellsAndTotalsSurviveNewRows(t *testing.T) {
	const s = "Sheet1"
	data := edited(t, func(book *excelize.File) error {
		return errors.Join(
			book.SetSheetRow(s, "A1", &[]any{"ID", "Inputs"}), book.MergeCell(s, "A1", "A2"), book.MergeCell(s, "B1", "D1"),
			book.SetSheetRow(s, "B2", &[]any{"OS", "Net", "VPN"}),
			book.SetSheetRow(s, "A3", &[]any{"Smoke tests"}), book.MergeCell(s, "A3", "D3"),
			book.SetSheetRow(s, "A4", &[]any{"T1", "mac", "off"}), book.MergeCell(s, "C4", "D4"),
			book.SetSheetRow(s, "A5", &[]any{"T2", "win", nil, "on"}), book.MergeCell(s, "B5", "C5"),
			book.SetSheetRow(s, "A7", &[]any{"Total", 2}),
		)
	})
	const factors = "OS: mac, win\nNet: on, off\nVPN: on, off"
	sheet := readSuite(t, "a.xlsx", data, factors)
	want := [][]string{{"ID", "OS", "Net", "VPN"}, {"Smoke tests", "", "", ""}, {"T1", "mac", "off", "off"},
		{"T2", "win", "", "on"}}
	if diff := cmp.Diff(want, sheet.Grid()); diff != "" {
		t.Fatal(diff)
	}
	want[3][2], want = "on", append(want, []string{"T3", "mac", "on", "on"}, []string{"T4", "win", "off", "off"})
	again, err := sheet.Rewrite(&model.Table{Header: want[0], Rows: want[1:]})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, readSuite(t, "a.xlsx", string(again), factors).Grid()); diff != "" {
		t.Error(diff)
	}
	book, err := excelize.OpenReader(bytes.NewReader(again))
	if err != nil {
		t.Fatal(err)
	}
	merges, _ := book.GetMergeCells(s)
	if total, _ := book.GetCellValue(s, "A9"); total != "Total" || len(merges) != 4 {
		t.Errorf("A9 holds %q, and %d merged cells are left", total, len(merges))
	}
}

func TestAnOpenDocumentFileIsNamed(t *testing.T) {
	_, err := table.Read("a.ods", []byte("PK\x03\x04mimetypeapplication/vnd.oasis.opendocument.spreadsheet"), table.Options{})
	if err == nil || !bytes.Contains([]byte(err.Error()), []byte("OpenDocument")) {
		t.Errorf("got %v", err)
	}
}

func TestAWorkbookHasLowerLimits(t *testing.T) {
	data := edited(t, func(book *excelize.File) error {
		book.Pkg.Store("xl/worksheets/sheet2.xml", bytes.Repeat([]byte("<c></c>"), 1_500_001))
		return nil
	})
	_, readErr := table.Read("a.xlsx", []byte(data), table.Options{})
	_, writeErr := table.Write(&model.Table{Header: make([]string, 1000), Rows: make([][]string, 1500)}, table.XLSX)
	for _, err := range []error{readErr, writeErr} {
		if err == nil || !strings.Contains(err.Error(), "over the limit of 1,500,000 cells") {
			t.Errorf("got %v", err)
		}
	}
}

func TestALargeTableIsNotChangedInItsWorkbook(t *testing.T) {
	// One cell in each row and column makes a large table of a small file.
	data := edited(t, func(book *excelize.File) (err error) {
		for i := 1; i <= 450; i++ {
			name, _ := excelize.CoordinatesToCellName(i, i)
			err = errors.Join(err, book.SetCellInt("Sheet1", name, int64(i)))
		}
		return err
	})
	sheet := mustRead(t, "a.xlsx", data)
	if _, err := sheet.Rewrite(
		&sheet.Table,
	); err == nil || sheet.CheckRewrite() == nil ||
		!strings.Contains(err.Error(), "200,000 cells") {
		t.Errorf("got %v", err)
	}
}
