package table_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/model/table"
)

// savedByCalc opens workbooks in LibreOffice Calc and saves them again.
func savedByCalc(t *testing.T, books ...[]byte) (saved [][]byte) {
	t.Helper()
	calc, err := exec.LookPath("soffice")
	if err != nil || testing.Short() {
		t.Skip("LibreOffice is not installed, or the run is short")
	}
	folder := t.TempDir()
	args := []string{"-env:UserInstallation=file:///" + strings.TrimPrefix(filepath.ToSlash(folder), "/") + "/profile",
		"--headless", "--convert-to", "xlsx", "--outdir", filepath.Join(folder, "saved")}
	name := func(i int) string { return string(rune('a'+i)) + ".xlsx" }
	for i, data := range books {
		args = append(args, filepath.Join(folder, name(i)))
		if err := os.WriteFile(args[len(args)-1], data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if output, err := exec.CommandContext(t.Context(), calc, args...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for i := range books {
		saved = append(saved, must(os.ReadFile(filepath.Join(folder, "saved", name(i)))))
	}
	return saved
}

func newForm(factors string, header []string, rows ...[]string) []byte {
	return must(table.WriteWorkbook(&model.Table{Header: header, Rows: rows}, pict.Parse(factors, pict.Options{}).Model))
}

func TestANewWorkbookIsReadyForTesters(t *testing.T) {
	data := newForm("Version: 3.10, ~-1\nOS: mac", []string{"Version", "OS"}, []string{"3.10", "mac"}, []string{"~-1", "mac"})
	sheet, book := mustRead(t, "a.xlsx", string(data)), opened(data)
	want := [][]string{
		{"ID", "Version", "OS", "Expected", "Result", "Notes"},
		{"T1", "3.10", "mac", "", "", ""},
		{"T2", "~-1", "mac", "", "", ""},
	}
	if diff := cmp.Diff(want, sheet.Grid()); diff != "" || sheet.HoldsMore() != "" {
		t.Error(diff, sheet.HoldsMore())
	}
	for _, part := range []string{
		`state="frozen"`, `<autoFilter ref="$A$1:$F$3"`, `sqref="E2:E1048576" type="list"`, "pass,fail,blocked,skip",
		"LEFT(A2,LEN(&#34;~&#34;))",
	} {
		if text := partOf(data, "xl/worksheets/sheet1.xml"); !strings.Contains(text, part) {
			t.Errorf("no %s in %s", part, text)
		}
	}
	if width := must(book.GetColWidth("Sheet1", "B")); width < float64(len("Version")+3) {
		t.Errorf("the column is %v wide", width)
	}
}

func TestAFactorKeepsItsNameInANewWorkbook(t *testing.T) {
	data := newForm("ID: 1, 2\nResult: won, lost\nNotes: on, off", []string{"ID", "Result", "Notes"}, []string{"1", "won", "on"})
	want := []string{"Test ID", "ID", "Result", "Notes", "Expected", "Test result"}
	if got := mustRead(t, "a.xlsx", string(data)).Header; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWorkbooksInLibreOfficeCalc(t *testing.T) {
	plan := readSuite(t, "plan.xlsx", fixture("plan.xlsx"), planFactors)
	moved := arranged(&plan.Table, []int{3, 2, 1, -1}, []int{0, 1, 2, 3, -1, 4, 5, 6})
	moved.Header[1], moved.Rows[1][2], moved.Rows[3] = "Client", "de", []string{"T5", "Safari", "en", "admin", "x", "", "", "25"}
	failed := arranged(&plan.Table, []int{0, 1, 2, 3}, nil)
	for _, row := range failed.Rows {
		row[4] = "FAIL"
	}
	form := opened(newForm("Version: 3.10, 3.9", []string{"Version"}, []string{"3.10"}, []string{"3.9"}))
	if err := errors.Join(form.SetSheetRow("Sheet1", "C3", &[]string{"starts", "fail", "see bug 7"}),
		form.AddComment("Sheet1", excelize.Comment{Cell: "D3", Author: "Ann", Text: "twice"})); err != nil {
		t.Fatal(err)
	}
	saved := savedByCalc(t, must(plan.Rewrite(moved)), must(plan.Rewrite(failed)), must(form.WriteToBuffer()).Bytes())

	cells := func(book *excelize.File, names ...string) (texts []string) {
		for _, name := range names {
			sheet, cell, _ := strings.Cut(name, "!")
			texts = append(texts, must(book.GetCellValue(sheet, cell)))
		}
		return texts
	}
	book := opened(saved[0])
	got := cells(book, "Summary!B1", "Summary!B6", "Summary!B7", "Tests!G4", "Tests!G5", "Tests!G7")
	got = append(got, must(book.GetComments("Tests"))[0].Cell, must(book.GetTables("Tests"))[0].Range)
	if want := []string{"2", "FAIL", "70", "Firefox-en", "Firefox-de", "Safari-en", "F4", "A3:H7"}; !slices.Equal(got, want) {
		t.Errorf("moved rows: got %q, want %q", got, want)
	}
	if got := cells(opened(saved[1]), "Summary!B1", "Summary!B2"); !slices.Equal(got, []string{"0", "4"}) {
		t.Errorf("the summary says %q after all tests failed", got)
	}

	// The form comes back from Calc, and then its model gains a factor and loses a value.
	filled := mustRead(t, "a.xlsx", string(saved[2]))
	next := arranged(&filled.Table, []int{1, -1}, []int{0, 1, -1, 2, 3, 4})
	next.Rows[1][0], next.Rows[1][1] = "T3", "3.20"
	data := must(filled.Rewrite(next))
	want := [][]string{{"T2", "3.9", "", "starts", "fail", "see bug 7"}, {"T3", "3.20", "", "", "", ""}}
	if diff := cmp.Diff(want, mustRead(t, "a.xlsx", string(data)).Rows); diff != "" {
		t.Error(diff)
	}
	book = opened(data)
	if comment, list := must(book.GetComments("Sheet1"))[0].Cell, must(book.GetDataValidations("Sheet1"))[0].Sqref; comment != "E2" ||
		!strings.HasPrefix(list, "E2:E") {
		t.Errorf("the comment is on %s, and the drop-down on %s", comment, list)
	}
}
