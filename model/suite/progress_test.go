package suite_test

import (
	"testing"

	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/model/suite"
)

func TestProgressTellsSkippedRowsAndThoseToRetest(t *testing.T) {
	table := &model.Table{Header: []string{"A", "Result"}}
	for _, result := range []string{"pass", "fail", "skip", "skip: no device", "blocked", "retest (was pass)", ""} {
		table.Rows = append(table.Rows, []string{"a", result})
	}
	got := suite.Read(pict.Parse("A: a, b\n", pict.Options{}).Model, table).Progress().String()
	if want := "1 passed, 1 failed, 3 not run (1 to retest), 2 skipped"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
