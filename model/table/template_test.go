package table_test

import (
	"strings"
	"testing"

	"pairlab/model"
	"pairlab/model/table"
)

var bookings = &model.Table{
	Header: []string{"Hotel", "Name", "Nights"},
	Rows:   [][]string{{"Ritz", "Ann", "1"}, {"Ritz", "Ann", "2"}, {"{Name}", "Bo", "1"}},
}

func TestTemplateFillsPlacesAndLeavesOtherBraces(t *testing.T) {
	for text, want := range map[string]string{
		"Book {Hotel} for {name}":       "Book Ritz for Ann",
		`{"stay": {"nights":{Nights}}}`: `{"stay": {"nights":1}}`,
		"{{Hotel}} is {Hotel} {}":       "{Hotel} is Ritz {}",
	} {
		template, err := table.ParseTemplate(text, bookings.Header)
		if err != nil {
			t.Fatal(err)
		}
		if got := template.Fill(bookings.Rows[0]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTemplateCountsRepeats(t *testing.T) {
	template, _ := table.ParseTemplate("{Name} at {Hotel}", bookings.Header)
	texts := template.Expand(bookings)
	if texts.Distinct != 2 || texts.Lines[2] != "Bo at {Name}" || texts.Uses[1].String() != "Name: Ann ×2, Bo ×1" {
		t.Errorf("got %+v", texts)
	}
}

func TestTemplateNamesAMisspeltPlace(t *testing.T) {
	_, err := table.ParseTemplate("Book {Hotle}", bookings.Header)
	if err == nil || !strings.Contains(err.Error(), "1:6: the template names {Hotle}") ||
		!strings.Contains(err.Error(), "nearest is {Hotel}") {
		t.Errorf("got %v", err)
	}
}
