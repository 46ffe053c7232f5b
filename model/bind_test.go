package model_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pairlab/model"
)

func factor(name string, values ...string) model.Factor {
	f := model.Factor{Name: name}
	for _, value := range values {
		f.Values = append(f.Values, model.Value{Name: value})
	}
	return f
}

var shop = &model.Model{Factors: []model.Factor{
	{Name: "Pay", Values: []model.Value{{Name: "card", Aliases: []string{"visa"}}, {Name: "gift card"},
		{Name: "none", Negative: true}}},
	factor("Size", "007", "1.5", "3.1", "3.10", "1", "1000"),
	factor("Note text", "", "yes"),
}}

func TestFindReadsCellsAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct {
		factor model.FactorID
		text   string
		want   model.ValueID
	}{
		{0, " CARD ", 0}, {0, "Visa", 0}, {0, "gift\u00a0card", 1}, {0, "~none", 2}, {0, "none", 2}, {0, " ", model.Any},
		{0, "cash", model.Unknown},
		{1, "7", 0}, {1, "1,5", 1}, {1, "3.10", 3}, {1, "3.100", model.Unknown}, {1, "1,000", model.Unknown}, {1, "1,000.00", 5},
		{2, "", 0},
	} {
		if got := shop.Find(c.factor, c.text); got != c.want {
			t.Errorf("%q: got %d, want %d", c.text, got, c.want)
		}
	}
}

func TestBindMatchesColumnsAndNamesFaults(t *testing.T) {
	suite := shop.Bind(&model.Table{Header: []string{"size", "ID", "PAY", "Note txt"},
		Rows: [][]string{{"1.5", "A1", "crad", ""}, {"", "", "visa", ""}}})
	if diff := cmp.Diff([]model.Row{{model.Unknown, 1, model.Any}, {0, model.Any, model.Any}}, suite.Rows); diff != "" {
		t.Error(diff)
	}
	for _, want := range []string{`rename the column "Note txt"`, `2:3: A1 has "crad" in column Pay`, `the nearest is "card"`} {
		if !strings.Contains(suite.Faults.Error(), want) {
			t.Errorf("no %q in:\n%v", want, suite.Faults)
		}
	}
}

func TestBindRefusesAnAmbiguousHeader(t *testing.T) {
	for _, header := range [][]string{{"Pay", "pay"}, {"x", "y"}} {
		if faults := shop.Bind(&model.Table{Header: header}).Faults; faults[0].Code != model.CodeAmbiguousTable {
			t.Errorf("%v: got %v", header, faults)
		}
	}
}

func TestAliasesTakeTurns(t *testing.T) {
	row := model.Row{0, 0, 0}
	if got := shop.Table([]model.Row{row, row, row}).Cells(0); !cmp.Equal(got, []string{"card", "visa", "card"}) {
		t.Errorf("got %v", got)
	}
}

func TestAStarIsAnyValueUnlessTheValuesAreSigns(t *testing.T) {
	m := &model.Model{Factors: []model.Factor{factor("Size", "S", "M"), factor("Old", "+", "/"), factor("Sign", "+", "*")}}
	bound := m.Bind(&model.Table{Header: m.FactorNames(), Rows: [][]string{{"*", "*", "*"}}})
	if diff := cmp.Diff([]model.Row{{model.Any, model.Unknown, 1}}, bound.Rows); diff != "" {
		t.Error(diff)
	}
}

func TestBindNamesTheLikelyCauseOfAVanishedVersion(t *testing.T) {
	m := &model.Model{Factors: []model.Factor{factor("Python", "3.10", "3.9", "3.1")}}
	for second, want := range map[string]string{"3.9": "no row has Python = 3.10; a spreadsheet has probably turned it into 3.1",
		"3.10": ""} {
		got := m.Bind(&model.Table{Header: m.FactorNames(), Rows: [][]string{{"3.1"}, {second}}}).Faults.Error()
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("beside %s: %q", second, got)
		}
	}
}

func TestWords(t *testing.T) {
	for got, want := range map[string]string{
		model.Percent(99_999, 100_000):    "99.9%",
		model.Percent(9, 12):              "75%",
		model.Percent(0, 0):               "100%",
		model.Plural(1, "row"):            "1 row",
		model.Plural(1024, "row"):         "1,024 rows",
		model.Printable("a\x1b[2J\u009b"): "a␛[2J\ufffd",
		shop.Brief(model.Tuple{{Factor: 0, Value: 0}, {Factor: 1, Value: 1},
			{Factor: 2, Value: 1}}): "card + Size=1.5 + Note text=yes",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
