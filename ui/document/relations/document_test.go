package relations

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"pairlab/ui/jobs"
)

func open(t *testing.T, text string) *Document {
	t.Helper()
	d, _, err := Open(fstest.MapFS{"a.rel": {Data: []byte(text)}}, "a.rel", "")
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestTheCasesFollowEachEditAndItsUndo(t *testing.T) {
	d := open(t, "RUN \"echo\" {x};\nCASE one WITH [x] = 1;\nANCHOR one THEN [output] = 1;\n")
	s := jobs.New(func(err error) { t.Error(err) })
	defer s.Shutdown()
	wantCases := func(want int) {
		t.Helper()
		if err := s.Settle(t.Context(), func() { d.Plan(s) }); err != nil || d.Cases() == nil || len(d.Cases().Cases()) != want {
			t.Fatalf("want %d cases, got %+v (%v, %v)", want, d.Cases(), d.Errors(), err)
		}
	}
	wantCases(1)
	if added, err := d.Add("CASE two WITH [x] = 2"); err != nil || added.Name != "two" || d.Cases() != nil {
		t.Fatalf("added %+v: %v; the old cases must not stand for the new file: %+v", added, err, d.Cases())
	}
	wantCases(2)
	if what, _ := d.Undo(); what != "add the case two" || d.Dirty() {
		t.Fatalf("undid %q; dirty: %t", what, d.Dirty())
	}
	wantCases(1)
}

func TestARecoveryCopyOfTheFirstReleaseOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/recovery-v1.json")
	d := open(t, "")
	if err == nil {
		err = d.Restore(data)
	}
	if err != nil || d.Name() != "timetable.rel" || !d.Dirty() || !strings.Contains(d.Source().Text, "# [off] ANCHOR clean") {
		t.Fatalf("%s: %v\n%s", d.Name(), err, d.Source().Text)
	}
}
