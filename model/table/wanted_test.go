package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/model/table"
)

func readSuite(t *testing.T, name, data, factors string) *table.Sheet {
	t.Helper()
	sheet, err := table.Read(name, []byte(data), table.Options{Model: pict.Parse(factors, pict.Options{}).Model})
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func TestATestMayBeBlankOrLookLikeTheHeader(t *testing.T) {
	want := &model.Table{Header: []string{"Bold", "Italic"}, Rows: [][]string{{"Bold", "Italic"}, {"Bold", ""}, {"", ""}}}
	for _, format := range readable {
		data, err := table.Write(want, format)
		if err != nil {
			t.Fatal(err)
		}
		got := readSuite(t, "a"+format.Extension(), string(data), "Bold: Bold,\nItalic: Italic,")
		if diff := cmp.Diff(want.Grid(), got.Grid()); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
	}
}

func TestRemarksUnderATableStayUnderIt(t *testing.T) {
	const factors, remarks = "OS: mac, win\nNet: on, off", ";\nTotal: 1 test;\nReviewed\n"
	sheet := readSuite(t, "a.csv", "OS;Net\nmac;on\n"+remarks, factors)
	sheet.Rows = append(sheet.Rows, []string{"win", "off"})
	if data, _ := sheet.Rewrite(&sheet.Table); string(data) != "OS;Net\nmac;on\nwin;off\n"+remarks {
		t.Errorf("got %q", data)
	}
	if rows := readSuite(t, "a.csv", "OS;Net\nmac;on\nTotal:;1\n", factors).Rows; len(rows) != 1 {
		t.Errorf("a total was taken for a test: %q", rows)
	}
	for _, last := range []string{"wim;\n", "\nwin;\n", "\nwim;of\n"} {
		if rows := readSuite(t, "a.csv", "OS;Net\nmac;on\n"+last, factors).Rows; len(rows) != 2 {
			t.Errorf("%q was taken for a remark", last)
		}
	}
}

func TestTablesPastALimitAreRefused(t *testing.T) {
	var keys strings.Builder
	for i := range 6000 {
		fmt.Fprintf(&keys, "{\"k%d\":1}\n", i)
	}
	for name, text := range map[string]string{
		"wide.csv":  "A" + strings.Repeat(",", table.MaxColumns+1),
		"wide.md":   "|A|\n|-|\n" + strings.Repeat("|", table.MaxColumns+1),
		"long.json": "[" + strings.Repeat("{},", table.MaxRows) + "{}]",
		"keys.json": keys.String(),
	} {
		if _, err := table.Read(name, []byte(text), table.Options{}); err == nil ||
			!strings.Contains(err.Error(), "over the limit") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
