package table_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"pairlab/model"
	"pairlab/model/table"
)

const planFactors = "Browser: Chrome, Firefox\nLocale: ru, en\nRole: admin, guest"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fixture(name string) string { return string(must(os.ReadFile("testdata/" + name))) }

func opened(data []byte) *excelize.File { return must(excelize.OpenReader(bytes.NewReader(data))) }

func partOf(data []byte, name string) string {
	return string(must(io.ReadAll(must(must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).Open(name)))))
}

// arranged picks a table's rows and columns by index, with their origins; -1 makes an empty one.
func arranged(from *model.Table, rows, columns []int) *model.Table {
	if columns == nil {
		for c := range from.Header {
			columns = append(columns, c)
		}
	}
	pick := func(cells []string) (picked []string) {
		for _, c := range columns {
			if picked = append(picked, ""); c >= 0 && cells != nil {
				picked[len(picked)-1] = cells[c]
			}
		}
		return picked
	}
	t := &model.Table{Header: pick(from.Header)}
	for i, c := range columns {
		if t.ColumnOrigins = append(t.ColumnOrigins, from.ColumnOrigin(c)); c < 0 {
			t.Header[i] = fmt.Sprint("New", i)
		}
	}
	for _, r := range rows {
		var cells []string
		if r >= 0 {
			cells = from.Rows[r]
		}
		t.Rows, t.RowOrigins = append(t.Rows, pick(cells)), append(t.RowOrigins, from.RowOrigin(r))
	}
	return t
}

// markedWorkbook gives test i (from 1) its own comment, link, fill, height, validation and hidden
// state. Its columns are ID, A, B, Minutes, Double and Spare, and a total stands below.
func markedWorkbook(book *excelize.File, tests int) error {
	const s = "Sheet1"
	last := tests + 2
	_, err := book.NewSheet("My summary")
	err = errors.Join(err, book.SetCellStr(s, "B1", "Release 4"),
		book.SetSheetRow(s, "A2", &[]string{"ID", "A", "B", "Minutes", "Double", "Spare"}))
	for i := 1; i <= tests; i++ {
		row := i + 2
		at := func(column string) string { return column + strconv.Itoa(row) }
		fill := must(
			book.NewStyle(&excelize.Style{Fill: excelize.Fill{Type: "pattern", Pattern: 1,
				Color: []string{fmt.Sprintf("0000%02X", i)}}}),
		)
		rule := excelize.NewDataValidation(true)
		rule.Sqref, rule.Prompt = at("C"), new(fmt.Sprint("T", i))
		err = errors.Join(err,
			book.SetSheetRow(s, at("A"), &[]any{fmt.Sprint("T", i), "a", "b", 10 * i, 20 * i, "x"}),
			book.AddComment(s, excelize.Comment{Cell: at("B"), Author: "Ann", Text: fmt.Sprint("T", i)}),
			book.SetCellHyperLink(s, at("A"), fmt.Sprint("bugs/T", i), "External"),
			book.SetCellStyle(s, at("C"), at("C"), fill), book.SetRowHeight(s, row, float64(20+i)),
			book.SetRowVisible(s, row, i%2 == 0), book.AddDataValidation(s, rule))
	}
	red := must(book.NewConditionalStyle(&excelize.Style{Font: &excelize.Font{Color: "FF0000"}}))
	return errors.Join(
		err,
		book.SetCellFormula(s, "E3", "D3*2", excelize.FormulaOpts{Type: new("shared"), Ref: new(fmt.Sprint("E3:E", last))}),
		book.AddTable(s, &excelize.Table{Range: fmt.Sprint("A2:F", last), Name: "Tests"}),
		book.SetConditionalFormat(
			s,
			fmt.Sprint("B3:B", last),
			[]excelize.ConditionalFormatOptions{{Type: "formula", Criteria: "$D3>20", Format: &red}},
		),
		book.SetCellStr(s, fmt.Sprint("A", last+2), "Total"),
		book.SetCellFormula(s, fmt.Sprint("D", last+2), fmt.Sprintf("SUM(D3:D%d)", last)),
		book.SetCellFormula("My summary", "A1", fmt.Sprintf("Sheet1!D%d+SUM(Sheet1!$E$3:$E$%d)", last+2, last)),
	)
}

func TestEachRowAndColumnOfAWorkbookMovesWhole(t *testing.T) {
	const s, tests = "Sheet1", 5
	sheet := readSuite(t, "a.xlsx", edited(t, func(book *excelize.File) error { return markedWorkbook(book, tests) }),
		"A: a\nB: b")
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.Permutation([]int{0, 1, 2, 3, 4, -1, -1}).Draw(t, "rows")[:rapid.IntRange(1, 7).Draw(t, "count")]
		columns := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, -1}).Draw(t, "columns")
		dropped := rapid.SampledFrom([]int{-2, -1, 5}).Draw(t, "dropped")
		columns = slices.DeleteFunc(columns, func(c int) bool { return c == dropped })
		next := arranged(&sheet.Table, rows, columns)
		letter := func(old int) string { return must(excelize.ColumnNumberToName(slices.Index(columns, old) + 1)) }
		minutes := 0
		for i, r := range rows {
			if minutes += 10 * (r + 1); r < 0 {
				next.Rows[i][slices.Index(columns, 3)], minutes = "7", minutes+7
			}
		}
		data, err := sheet.Rewrite(next)
		if err != nil {
			t.Fatal(err)
		}
		book := opened(data)
		comments, rules := map[string]string{}, map[string]string{}
		for _, c := range must(book.GetComments(s)) {
			comments[c.Cell] = c.Text
		}
		for _, rule := range must(book.GetDataValidations(s)) {
			rules[rule.Sqref] = *rule.Prompt
		}
		for i, r := range rows {
			at := func(old int) string { return letter(old) + strconv.Itoa(i+3) }
			_, link, _ := book.GetCellHyperLink(s, at(0))
			fill := must(book.GetStyle(must(book.GetCellStyle(s, at(2))))).Fill.Color
			got := fmt.Sprintln(
				comments[at(1)],
				rules[at(2)],
				link,
				fill,
				must(book.GetRowVisible(s, i+3)),
				must(book.GetCellFormula(s, at(4))),
			)
			want := fmt.Sprintf("T%d T%[1]d bugs/T%[1]d [0000%02[1]X] %v %s*2\n", r+1, r%2 == 1, at(3))
			if r < 0 {
				want = fmt.Sprintf("   [] true %s*2\n", at(3))
			} else if height := must(book.GetRowHeight(s, i+3)); height != float64(21+r) {
				t.Errorf("row %d is %v high", i+3, height)
			}
			if got != want {
				t.Errorf("row %d has %q, want %q", i+3, got, want)
			}
		}
		last := len(rows) + 2
		end := must(excelize.CoordinatesToCellName(len(columns), last))
		formats := must(book.GetConditionalFormats(s))[strings.Replace(fmt.Sprintf("%s3:%[1]s%d", letter(1), last),
			":"+letter(1)+"3", "", 1)]
		got := []any{
			must(book.CalcCellValue("My summary", "A1")),
			must(book.GetTables(s))[0].Range,
			must(book.GetCellValue(s, "B1")),
			len(formats) == 1 &&
				formats[0].Criteria == "$"+letter(3)+"3>20",
			strings.Count(partOf(data, "xl/drawings/vmlDrawing1.vml"), "<x:Row>"),
		}
		if diff := cmp.Diff([]any{strconv.Itoa(3 * minutes), "A2:" + end, "Release 4", true, len(comments)}, got); diff != "" {
			t.Error(diff)
		}
	})
}

func TestARenamedColumnIsRenamedInItsExcelTableAndFormulas(t *testing.T) {
	sheet := mustRead(t, "a.xlsx", edited(t, func(book *excelize.File) error {
		return errors.Join(markedWorkbook(book, 2), book.SetCellFormula("My summary", "A2", `COUNTIF(Tests[A],"Tests[A]")`))
	}))
	next := arranged(&sheet.Table, []int{0, 1}, []int{0, 1, -1, 2, 3, 4, 5})
	next.Header[1] = "Size [#]"
	data := must(sheet.Rewrite(next))
	if got := must(opened(data).GetCellFormula("My summary", "A2")); got != `COUNTIF(Tests[Size '['#']],"Tests[A]")` {
		t.Errorf("got %s", got)
	}
	if part := partOf(data, "xl/tables/table1.xml"); !strings.Contains(part, `count="7"`) ||
		!strings.Contains(part, `<tableColumn id="2" name="Size [#]"/><tableColumn id="7" name="New2"/>`) {
		t.Error(part)
	}
}

func TestAWorkbookIsNotChangedWhereThatWouldHarmIt(t *testing.T) {
	all := []int{0, 1, 2}
	formula := func(sheet, cell, text string, options ...excelize.FormulaOpts) func(*excelize.File) error {
		return func(book *excelize.File) error { return book.SetCellFormula(sheet, cell, text, options...) }
	}
	nothing := func(*excelize.File) error { return nil }
	for _, c := range []struct {
		extra         func(*excelize.File) error
		rows, columns []int
		want          string
	}{
		{formula("My summary", "A2", "Sheet1!B4"), []int{0, 2}, nil, "My summary!A2 uses row 4, which would be removed"},
		{formula("My summary", "A2", "SUM(Sheet1!D3:D4)"), []int{0, 2, 1}, nil,
			"D3:D4, whose cells would no longer stand together"},
		{formula("My summary", "A2", "COUNTA(Tests[Spare])"), all, []int{0, 1, 2, 3, 4}, "uses the column Spare"},
		{formula("My summary", "A2", `VLOOKUP("T1",Sheet1!A:D,4)`), all, []int{0, -1, 1, 2, 3, 4, 5}, "counts columns"},
		{formula("Sheet1", "A4", `"T"&ROW()-2`), []int{1, 2}, nil, "the ID in A4 comes from its row number"},
		{formula("Sheet1", "F3", "D3:D5", excelize.FormulaOpts{Type: new("array"), Ref: new("F3:F5")}), []int{2, 1, 0}, nil,
			"array formula"},
		{nothing, all, []int{0, 1, 2, 4, 5}, "uses the column Minutes"},
		{nothing, all, []int{0, 2, 3, 4, 5}, "the comment on B3 would be lost"},
		{nothing, all, []int{1, 2, 3, 4, 5}, "A7, below the table, would be lost"},
	} {
		data := edited(t, func(book *excelize.File) error { return errors.Join(markedWorkbook(book, 3), c.extra(book)) })
		sheet := readSuite(t, "a.xlsx", data, "A: a\nB: b")
		_, err := sheet.Rewrite(arranged(&sheet.Table, c.rows, c.columns))
		if _, refused := errors.AsType[*table.NotInPlace](err); !refused || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestNoFormulaIsOverwritten(t *testing.T) {
	for _, name := range []string{"result-formula.xlsx", "shared-formula.xlsx"} {
		sheet := mustRead(t, name, fixture(name))
		next, result := arranged(&sheet.Table, []int{0, 1, 2, 3}, nil), sheet.Column("Result")
		next.Rows[0][result] = "flaky"
		if _, err := sheet.Rewrite(next); err == nil || !strings.Contains(err.Error(), "2 (column Result) would be overwritten") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestASharedFormulaOutlivesItsFirstRow(t *testing.T) {
	sheet := mustRead(t, "a.xlsx", fixture("shared-formula.xlsx"))
	book := opened(must(sheet.Rewrite(arranged(&sheet.Table, []int{3, 1}, nil))))
	if got := must(book.GetCellFormula("Tests", "E2")); got != `IF(F2="","","PASS")` {
		t.Errorf("got %s", got)
	}
}

func TestWhatAnEditDoesNotTouchStaysByteForByte(t *testing.T) {
	data := fixture("with-budget.xlsx")
	sheet := readSuite(t, "a.xlsx", data, planFactors)
	if same := must(sheet.Rewrite(&sheet.Table)); string(same) != data {
		t.Error("an unchanged table changed the file")
	}
	const budget = "xl/worksheets/sheet1.xml"
	if partOf(must(sheet.Rewrite(arranged(&sheet.Table, []int{-1, 0}, nil))), budget) != partOf([]byte(data), budget) {
		t.Error("the other sheet changed")
	}
	if sheet.Name != "Tests" || sheet.HoldsMore() != "other sheets" {
		t.Errorf("read %q, which holds %q", sheet.Name, sheet.HoldsMore())
	}
}

func TestANewValueHasTheTypeOfItsColumn(t *testing.T) {
	sheet := mustRead(t, "a.xlsx", edited(t, func(book *excelize.File) error {
		return errors.Join(book.SetSheetRow("Sheet1", "A1", &[]any{"Count", "Day", "Code", "Version"}),
			book.SetSheetRow("Sheet1", "A2", &[]any{1, 45322, "1", 3.9}),
			book.SetCellStyle("Sheet1", "B2", "B2", must(book.NewStyle(&excelize.Style{NumFmt: 14}))))
	}))
	next := arranged(&sheet.Table, []int{0, -1}, nil)
	next.Rows[1] = []string{"25", "2024-01-31", "2", "3.10"}
	data := must(sheet.Rewrite(next))
	var isText []bool
	for _, cell := range []string{"A3", "B3", "C3", "D3"} {
		isText = append(isText, must(opened(data).GetCellType("Sheet1", cell)) == excelize.CellTypeInlineString)
	}
	if got := mustRead(t, "a.xlsx", string(data)).Rows[1]; !slices.Equal(got, next.Rows[1]) ||
		!slices.Equal(isText, []bool{false, false, true, true}) {
		t.Errorf("got %q, as text %v", got, isText)
	}
}

func TestAnyTextComesBackFromARewrittenWorkbook(t *testing.T) {
	sheet := mustRead(
		t,
		"a.xlsx",
		string(must(table.Write(&model.Table{Header: []string{"A", "B"}, Rows: [][]string{{"1", "2"}}}, table.XLSX))),
	)
	for _, text := range []string{"=1+1", " a ", "a\r\nb", "_x0041_", "_x0041_x0042_", "\x01<&>\"", "👍\t"} {
		next := arranged(&sheet.Table, []int{0}, nil)
		next.Rows[0][1] = text
		if got := mustRead(t, "a.xlsx", string(must(sheet.Rewrite(next)))).Rows[0][1]; got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
}

func TestWhichSheetIsRead(t *testing.T) {
	for _, c := range []struct{ file, asked, want string }{
		{"two-releases.xlsx", "", "Release 2"},
		{"two-releases.xlsx", "release 1", "Release 1"},
		{"plan.xlsx", "", "Tests"}, // its active sheet is a summary
		{"result-formula.xlsx", "", ""},
	} {
		for _, columns := range [][]string{nil, {"Browser", "Locale", "Role"}} {
			if got := must(table.Read(c.file, []byte(fixture(c.file)),
				table.Options{Sheet: c.asked, Columns: columns})).Name; got != c.want {
				t.Errorf("%s with %v: read %q, want %q", c.file, columns, got, c.want)
			}
		}
	}
	_, err := table.Read("a.xlsx", []byte(fixture("plan.xlsx")), table.Options{Sheet: "Test"})
	if err == nil || !strings.Contains(err.Error(), "Summary, Tests") {
		t.Errorf("got %v", err)
	}
}

func TestRowsWithACommentOrLinkAreMarked(t *testing.T) {
	if got := mustRead(t, "a.xlsx", fixture("plan.xlsx")).Remarked; !slices.Equal(got, []bool{true, false, false, true}) {
		t.Errorf("got %v", got)
	}
}

func TestMacrosAndTheirContentTypeStay(t *testing.T) {
	macros := []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1 macros")
	sheet := mustRead(t, "a.xlsm", edited(t, func(book *excelize.File) error {
		book.Path = "a.xlsm"
		return errors.Join(book.SetSheetCol("Sheet1", "A1", &[]string{"A", "a", "b"}), book.AddVBAProject(macros),
			book.Write(io.Discard))
	}))
	data := must(sheet.Rewrite(arranged(&sheet.Table, []int{1}, nil)))
	if partOf(data, "xl/vbaProject.bin") != string(macros) ||
		!strings.Contains(partOf(data, "[Content_Types].xml"), "macroEnabled") {
		t.Error("the workbook is no longer one with macros")
	}
}

func TestAFormulaOverAnExcelTablesColumnsIsReadAfterItsRowChanges(t *testing.T) {
	sheet := mustRead(t, "a.xlsx", edited(t, func(book *excelize.File) error {
		return errors.Join(
			book.SetSheetRow("Sheet1", "A1", &[]string{"OS", "Label"}),
			book.SetCellStr("Sheet1", "A2", "mac"),
			book.SetCellFormula(
				"Sheet1",
				"B2",
				`Tests[[#This Row],[OS]]&"!"`,
			),
			book.AddTable("Sheet1", &excelize.Table{Range: "A1:B2", Name: "Tests"}),
		)
	}))
	next := arranged(&sheet.Table, []int{-1, 0}, nil)
	next.Header[0], next.Rows[0][0], next.Rows[1][0] = "System", "win", "bsd"
	if got := mustRead(t, "a.xlsx", string(must(sheet.Rewrite(next)))).Cells(1); !slices.Equal(got, []string{"win!", "bsd!"}) {
		t.Errorf("got %q", got)
	}
}

// FuzzSheet edits a workbook whose sheet is any text. It may be refused, and must not panic.
func FuzzSheet(f *testing.F) {
	const name = "xl/worksheets/sheet2.xml"
	plan := []byte(fixture("plan.xlsx"))
	f.Add(partOf(plan, name))
	f.Fuzz(func(_ *testing.T, text string) {
		var out bytes.Buffer
		writer := zip.NewWriter(&out)
		for _, part := range must(zip.NewReader(bytes.NewReader(plan), int64(len(plan)))).File {
			if part.Name == name {
				must(io.WriteString(must(writer.Create(name)), text))
			} else {
				must(0, writer.Copy(part))
			}
		}
		must(0, writer.Close())
		if sheet, err := table.Read("a.xlsx", out.Bytes(), table.Options{Sheet: "Tests"}); err == nil && len(sheet.Rows) > 1 {
			_, _ = sheet.Rewrite(arranged(&sheet.Table, []int{1, -1, 0}, []int{-1, 0}))
		}
	})
}
