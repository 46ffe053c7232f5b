package table_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"pairlab/model/table"
)

func filledWith(colour string) excelize.Style {
	return excelize.Style{Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}}
}

// styledSuite has three tests, in A2:C4, whose last column is empty. Each range is {from, to}.
func styledSuite(t *testing.T, styles map[[2]string]excelize.Style) *table.Sheet {
	t.Helper()
	return mustRead(t, "a.xlsx", edited(t, func(book *excelize.File) error {
		const s = "Sheet1"
		err := errors.Join(
			book.SetSheetCol(s, "A1", &[]string{"Size", "s", "m", "l"}),
			book.SetSheetCol(s, "B1", &[]string{"Mode", "x", "y", "x"}),
			book.SetCellStr(s, "C1", "Done"),
		)
		for cells, style := range styles {
			err = errors.Join(err, book.SetCellStyle(s, cells[0], cells[1], must(book.NewStyle(&style))))
		}
		return err
	}))
}

func TestARowThatIsOnlyColouredIsTheUsers(t *testing.T) {
	type styles = map[[2]string]excelize.Style
	font := func(f excelize.Font) excelize.Style { return excelize.Style{Font: &f} }
	yellow, none, second := filledWith("FFFF00"), []bool{false, false, false}, []bool{false, true, false}
	for name, c := range map[string]struct {
		styles styles
		want   []bool
	}{
		"a fill":               {styles{{"B3", "B3"}: yellow}, second},
		"an empty cell's fill": {styles{{"C3", "C3"}: yellow}, second},
		"most rows":            {styles{{"A2", "C3"}: yellow}, []bool{true, true, false}},
		"two colours":          {styles{{"A2", "A3"}: yellow, {"A4", "A4"}: filledWith("FF0000")}, []bool{true, true, true}},
		"red text":             {styles{{"A3", "A3"}: font(excelize.Font{Color: "FF0000"})}, second},
		"struck out":           {styles{{"A3", "B3"}: font(excelize.Font{Strike: true})}, second},
		"a whole column":       {styles{{"A2", "A4"}: yellow, {"B1", "B9"}: font(excelize.Font{Bold: true})}, none},
		"the header":           {styles{{"A1", "C1"}: yellow}, none},
		"white and black": {styles{{"A3", "A3"}: filledWith("FFFFFF"), {"B3", "B3"}: font(excelize.Font{Color: "000000"})},
			none},
	} {
		sheet := styledSuite(t, c.styles)
		if !slices.Equal(sheet.Remarked, c.want) {
			t.Errorf("%s: marked %v, want %v", name, sheet.Remarked, c.want)
		}
		if more := sheet.HoldsMore(); (more != "") != slices.Contains(c.want, true) {
			t.Errorf("%s: the workbook is said to hold %q", name, more)
		}
	}
}

func TestANewRowIsNotMarkedLikeMostOthers(t *testing.T) {
	done := filledWith("00FF00")
	done.Font = &excelize.Font{Strike: true}
	sheet := styledSuite(t, map[[2]string]excelize.Style{{"A2", "B3"}: done})
	longer := arranged(&sheet.Table, []int{0, 1, 2, -1}, nil)
	longer.Rows[3] = []string{"l", "y", ""}
	if got := mustRead(t, "a.xlsx", string(must(sheet.Rewrite(longer)))).Remarked; !slices.Equal(got,
		[]bool{true, true, false, false}) {
		t.Errorf("marked %v", got)
	}
}

func TestAPictureACheckBoxAndAPivotTableFollowTheTests(t *testing.T) {
	var screenshot bytes.Buffer
	sheet := mustRead(t, "a.xlsx", edited(t, func(book *excelize.File) error {
		const s = "Sheet1"
		must(book.NewSheet("Pivot"))
		return errors.Join(
			book.SetSheetCol(s, "A1", &[]string{"Size", "s", "m", "l"}),
			book.SetSheetCol(s, "B1", &[]string{"Mode", "x", "y", "x"}),
			png.Encode(&screenshot, image.NewGray(image.Rect(0, 0, 4, 4))),
			book.AddPictureFromBytes(s, "D3", &excelize.Picture{Extension: ".png", File: screenshot.Bytes()}),
			book.AddFormControl(s, excelize.FormControl{Cell: "C3", Type: excelize.FormControlCheckBox, Text: "done"}),
			book.AddPivotTable(&excelize.PivotTableOptions{
				DataRange: s + "!A1:B4", PivotTableRange: "Pivot!A1:B5",
				Rows: []excelize.PivotTableField{{Data: "Mode"}},
				Data: []excelize.PivotTableField{{Data: "Size", Subtotal: "Count"}},
			}),
		)
	}))
	if !slices.Equal(sheet.Remarked, []bool{false, true, false}) {
		t.Errorf("marked %v", sheet.Remarked)
	}
	changed := arranged(&sheet.Table, []int{1, 0, 2, -1}, nil)
	changed.Rows[3] = []string{"l", "y"}
	data := must(sheet.Rewrite(changed))
	if got := must(opened(data).GetPictureCells("Sheet1")); !slices.Equal(got, []string{"D2"}) {
		t.Errorf("pictures are at %v", got)
	}
	if got := must(opened(data).GetFormControls("Sheet1")); len(got) != 1 || got[0].Cell != "C2" {
		t.Errorf("controls are %+v", got)
	}
	cache := partOf(data, "xl/pivotCache/pivotCacheDefinition1.xml")
	if !strings.Contains(cache, `ref="A1:B5"`) || !strings.Contains(cache, `refreshOnLoad="1"`) {
		t.Errorf("the pivot table reads %s", cache)
	}
}
