package model_test

import (
	"slices"
	"strings"
	"testing"

	"pairlab/model"
)

func TestFindReadsCellsAsSpreadsheetsShowThem(t *testing.T) {
	const none = ""
	for _, c := range []struct {
		values string
		cells  map[string]string
	}{
		{"0%;10%;12.5%", map[string]string{"10.00%": "10%", "12,5 %": "12.5%", "0.125": "12.5%", "10": none}},
		{"0.07;1", map[string]string{"7%": "0.07", "100%": "1", "1.000": "1"}},
		{"1;1000;-2500.5", map[string]string{"1.000": none, "1,000": none, "1 000": "1000", "1'000.00": "1000",
			"−2.500,50": "-2500.5", "10,00": none}},
		{"1;10", map[string]string{"1,000": none, "1,00": "1", "1.000": "1"}},
		{"0.125;1", map[string]string{"1,000": "1", "0,125": "0.125"}},
		{"125;2000", map[string]string{"0,125": none, "2,000": "2000", "2.000": "2000"}},
		{"9.90;-5", map[string]string{"9,90 €": "9.90", "$9.9": "9.90", "-$5.00": "-5", "9$.9": none}},
		{"$5;€5;$7", map[string]string{"5,00 €": "€5", "5": none, "£7": none, "7": "$7"}},
		{"2024-01-31;2024-01-02", map[string]string{
			"31.01.2024": "2024-01-31", "1/31/24": "2024-01-31", "31/01/2024": "2024-01-31", "31-jan-24": "2024-01-31",
			"January 2, 2024": "2024-01-02", "2024-01-02 00:00:00": "2024-01-02", "01.02.2024": none, "2024-01-02 09:00": none,
		}},
		{"2024-01-02;2024-02-01", map[string]string{"01/02/2024": none, "01.02.2024": "2024-02-01"}},
		{"01/02/2024;13/02/2024", map[string]string{"1/2/24": "01/02/2024", "02/01/2024": none, "2024-02-13": "13/02/2024"}},
		{"09:00;17:30;2024-02-29T17:30",
			map[string]string{"9:00:00": "09:00", "5:30 pm": "17:30", "5:30": none, "29.02.2024 17:30": "2024-02-29T17:30"}},
		{"US;10", map[string]string{"ｕｓ": "US", "１０": "10"}},
		{"true;false", map[string]string{"WAHR": "true", "Faux": "false", "1": none}},
		{"007;7;'=x", map[string]string{"'007": "007", `="7"`: "7", "=x": "'=x", "7.0": none}},
	} {
		m := &model.Model{Factors: []model.Factor{factor("F", strings.Split(c.values, ";")...)}}
		for cell, want := range c.cells {
			if got := m.Label(0, m.Find(0, cell)); got != want {
				t.Errorf("%q among %s: got %q, want %q", cell, c.values, got, want)
			}
		}
	}
}

func TestAnAmbiguousCellNamesBothValues(t *testing.T) {
	faults := shop.Bind(&model.Table{Header: shop.FactorNames(), Rows: [][]string{{"card", "1.000", ""}}}).Faults
	if want := `row 1 has "1.000" in column Size, which may mean "1" or "1000"`; !strings.Contains(faults.Error(), want) {
		t.Errorf("got %v", faults)
	}
}

func TestColumnsMatchWhateverPartsTheirWords(t *testing.T) {
	for _, c := range []struct {
		header []string
		want   []int
	}{
		{[]string{"note_text", "pay"}, []int{1, -1, 0}},
		{[]string{"noteText", "Note text"}, []int{-1, -1, 1}},
		{[]string{"note_text", "note-text"}, []int{-1, -1, -1}},
	} {
		if got := shop.Columns(c.header); !slices.Equal(got, c.want) {
			t.Errorf("%q: got %v, want %v", c.header, got, c.want)
		}
	}
}

func TestNearestSaysWhetherItIsNear(t *testing.T) {
	for name, want := range map[string]bool{"cuont": true, "co": true, "counting up": true, "banana": false} {
		if got, near := model.Nearest(name, []string{"count"}); got != "count" || near != want {
			t.Errorf("%q: got %q, %v", name, got, near)
		}
	}
}

func TestAFactorNamedIDIsToldFromTheRowIDs(t *testing.T) {
	m := &model.Model{Factors: []model.Factor{factor("ID", "x", "y")}}
	suite := m.Bind(&model.Table{Header: []string{"ID", "ID"}, Rows: [][]string{{"T1", "y"}}})
	if model.RowName(suite.Table.Rows[0][suite.IDColumn()], 0) != "T1" || suite.Rows[0][0] != 1 {
		t.Errorf("row %s is %v", model.RowName(suite.Table.Rows[0][suite.IDColumn()], 0), suite.Rows[0])
	}
}
