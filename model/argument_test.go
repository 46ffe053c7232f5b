package model_test

import (
	"strings"
	"testing"

	"pairlab/model"
)

func TestArgumentIsAListWithASum(t *testing.T) {
	argument := model.Argument{
		Claim: "No suite has fewer than 31 rows.", Reason: "No row can serve two of these lines:",
		Lines: []model.ArgumentLine{
			{Text: "rows without a negative value", Rows: 28, Lines: []model.ArgumentLine{
				{Text: "each of 5 loan purposes with under 18, employed or retired", Rows: 25},
				{Text: "学生 with 3 ages", Rows: 3},
			}},
			{Text: "rows with \x1b one", Rows: 3},
		},
	}
	want := `No suite has fewer than 31 rows. No row can
serve two of these lines:
  rows without a negative value          28
    each of 5 loan purposes with
      under 18, employed or retired  25
    学生 with 3 ages                  3
  rows with ␛ one                         3
  in all                                 31`
	got := strings.Join(argument.Layout(44), "\n")
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if text := argument.Sentence(); !strings.Contains(text, "学生 with 3 ages (3 rows)]; rows with") {
		t.Error(text)
	}
}
