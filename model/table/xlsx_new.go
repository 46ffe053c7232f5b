package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"pairlab/model"
	"pairlab/model/xlsx"
)

// WriteWorkbook makes a workbook for people to run a model's suite in. It adds the columns
// ID, Expected, Result and Notes where the table lacks them.
func WriteWorkbook(t *model.Table, m *model.Model) ([]byte, error) {
	form := &testForm{Table: model.Table{Header: slices.Clone(t.Header), Rows: cloneGrid(t)[1:]}, model: m}
	if form.find(model.IDTitle) < 0 {
		form.add(0, model.IDColumn, "Test ID")
		for i, row := range form.Rows {
			row[0] = fmt.Sprintf("T%d", i+1)
		}
	}
	hasOutcome := slices.ContainsFunc(m.Factors, func(f model.Factor) bool { return f.Result })
	if form.find(model.ExpectedTitle) < 0 && !hasOutcome {
		place := len(form.Header)
		if result := form.findResults(); result >= 0 {
			place = result
		}
		form.add(place, model.ExpectedColumn, "Expected result")
	}
	if form.findResults() < 0 {
		form.add(len(form.Header), model.ResultColumn, "Test result")
	}
	if form.Column(notesColumn) < 0 {
		form.add(len(form.Header), notesColumn, "")
	}
	return newWorkbook(&form.Table, form)
}

const notesColumn = "Notes"

// testForm is a suite with the columns that testers fill in.
type testForm struct {
	model.Table
	model *model.Model
}

// find gives the first column of a kind that is not a factor's, or -1.
func (f *testForm) find(kind model.TitleKind) int {
	factors := f.model.Columns(f.Header)
	for column, title := range f.Header {
		if model.KindOfTitle(title) == kind && !slices.Contains(factors, column) {
			return column
		}
	}
	return -1
}

func (f *testForm) findResults() int {
	if column := f.find(model.ResultTitle); column >= 0 {
		return column
	}
	return f.find(model.StatusTitle)
}

// add inserts an empty column, under its second title if a factor has the first.
func (f *testForm) add(place int, title, second string) {
	if f.Column(title) >= 0 {
		title = second
	}
	f.Header = slices.Insert(f.Header, place, title)
	for i, row := range f.Rows {
		f.Rows[i] = slices.Insert(row, place, "")
	}
}

// guide adds the drop-down of results, and colours for results and negative values. The colours
// follow what a cell holds, so they stay right when it is edited.
func (f *testForm) guide(book *excelize.File, sheet string) error {
	// colour marks the cells whose text starts with a word, in any letter case.
	colour := func(from, to int, start, ink, paper string) error {
		style, err := book.NewConditionalStyle(&excelize.Style{
			Font: &excelize.Font{Color: ink}, Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{paper}},
		})
		quoted := `"` + strings.ReplaceAll(start, `"`, `""`) + `"`
		rule := fmt.Sprintf("LEFT(%s,LEN(%s))=%[2]s", xlsx.Cell{Row: 2, Column: from + 1}, quoted)
		return errors.Join(err, book.SetConditionalFormat(sheet, belowHeader(from, to), []excelize.ConditionalFormatOptions{
			{Type: "formula", Criteria: rule, Format: &style},
		}))
	}
	result := f.findResults()
	choices := excelize.NewDataValidation(true) // with no error message, so that "fail: wrong total" can be typed
	choices.Sqref = belowHeader(result, result)
	return errors.Join(
		choices.SetDropList([]string{"pass", "fail", "blocked", "skip"}), book.AddDataValidation(sheet, choices),
		colour(result, result, "pass", "1B5E20", "DFF3E1"), colour(result, result, "fail", "A61B1B", "FBE0E0"),
		colour(0, len(f.Header)-1, cmp.Or(f.model.NegativeMark, "~"), "7A4B00", "FFEFC7"),
	)
}

// belowHeader names some columns, counted from 0, from the first row of tests to the end of the sheet.
func belowHeader(from, to int) string {
	return fmt.Sprintf("%s:%s", xlsx.Cell{Row: 2, Column: from + 1}, xlsx.Cell{Row: excelize.TotalRows, Column: to + 1})
}

// newWorkbook writes cells formatted as text, so that 007 stays 007 even when it is retyped. The form may be nil.
func newWorkbook(t *model.Table, form *testForm) ([]byte, error) {
	if err := checkFits(t); err != nil {
		return nil, err
	}
	book := excelize.NewFile()
	defer func() { _ = book.Close() }()
	sheet := book.GetSheetName(0)
	var err error
	if len(t.Header) > 0 {
		all := "A1:" + xlsx.Cell{Row: len(t.Rows) + 1, Column: len(t.Header)}.String()
		err = errors.Join(book.AutoFilter(sheet, all, nil),
			book.AddIgnoredErrors(sheet, all, excelize.IgnoredErrorsNumberStoredAsText))
	}
	if form != nil {
		err = errors.Join(err, form.guide(book, sheet))
	}
	if err = errors.Join(err, fillSheet(book, sheet, t, form)); err != nil {
		return nil, fmt.Errorf("cannot write the workbook: %w", err)
	}
	buffer, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return buffer.Bytes(), nil
}

// setUpPrinting spreads a test over as few pages as leave it readable. Each page repeats the header and the first column.
func setUpPrinting(book *excelize.File, sheet string, widths []int) error {
	const lettersOnAPage = 170
	total := 0
	for _, width := range widths {
		total += width
	}
	return errors.Join(
		book.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)}),
		book.SetPageLayout(sheet, &excelize.PageLayoutOptions{
			Orientation: new("landscape"), FitToWidth: new(1 + total/lettersOnAPage), FitToHeight: new(0),
		}),
		book.SetDefinedName(&excelize.DefinedName{
			Name: "_xlnm.Print_Titles", RefersTo: fmt.Sprintf("%s!$A:$A,%[1]s!$1:$1", sheet), Scope: sheet,
		}),
	)
}

func fillSheet(book *excelize.File, sheet string, t *model.Table, form *testForm) error {
	body, bodyErr := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	head, headErr := book.NewStyle(&excelize.Style{
		NumFmt: textFormat, Font: &excelize.Font{Bold: true, Family: "Calibri", Size: 11},
		Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"E4E8EF"}},
	})
	widths, roomToType := make([]int, len(t.Header)), map[int]int{}
	if form != nil {
		roomToType = map[int]int{form.find(model.ExpectedTitle): 26, form.findResults(): 12, form.Column(notesColumn): 40}
	}
	for column, title := range t.Header {
		widths[column] = max(xlsx.FittingWidth(title, t.Cells(column)), roomToType[column])
	}
	var printErr error
	if form != nil {
		printErr = setUpPrinting(book, sheet, widths)
	}
	stream, err := book.NewStreamWriter(sheet)
	if err = errors.Join(bodyErr, headErr, printErr, err); err != nil {
		return err
	}
	for column, width := range widths {
		err = errors.Join(err, stream.SetColWidth(column+1, column+1, float64(width)))
	}
	panes := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	err = errors.Join(err, stream.SetPanes(panes))
	for r, texts := range t.Grid() {
		style := body
		if r == 0 {
			style = head
		}
		row := make([]any, len(texts))
		for i, text := range texts {
			if row[i] = (excelize.Cell{StyleID: style}); text != "" {
				row[i] = excelize.Cell{StyleID: style, Value: text}
			}
		}
		if err == nil {
			err = stream.SetRow(xlsx.Cell{Row: r + 1, Column: 1}.String(), row)
		}
	}
	return errors.Join(err, stream.Flush())
}
