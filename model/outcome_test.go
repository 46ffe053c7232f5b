package model

import "testing"

func TestParseOutcomeReadsTheUsualSpellings(t *testing.T) {
	for want, cells := range map[Outcome][]string{
		Passed: {"OK", "ok", " PASS ", "Passed.", "✓", "✔️", "✅ saved once", "ＯＫ", "○", "pass (slow)"},
		Failed: {"NG", "fail", "FAIL: wrong total", "Failed - see log", "✗", "×", "Not OK", "timeout", "不合格"},
		Flaky:  {"Flaky"},
		NotRun: {"", " ", "-", "Not run", "N/A", "skipped"},
	} {
		for _, cell := range cells {
			if got, known := ParseOutcome(cell); got != want || !known {
				t.Errorf("ParseOutcome(%q) = %v, %v; want %v", cell, got, known, want)
			}
		}
	}
	for _, cell := range []string{"0", "1", "x", "no errors", "passport", "(ok)"} {
		if got, known := ParseOutcome(cell); got != NotRun || known {
			t.Errorf("ParseOutcome(%q) = %v, %v; want it unknown", cell, got, known)
		}
	}
}

func TestCellFollowsTheColumn(t *testing.T) {
	for _, c := range []struct {
		column     []string
		pass, fail string
	}{
		{nil, "pass", "fail"},
		{[]string{"", "OK"}, "OK", "NG"},
		{[]string{"timeout", "Failed: slow"}, "Passed", "Failed"},
		{[]string{"✗"}, "✓", "✗"},
	} {
		if pass, fail := Passed.Cell(c.column), Failed.Cell(c.column); pass != c.pass || fail != c.fail {
			t.Errorf("after %q: got %q and %q, want %q and %q", c.column, pass, fail, c.pass, c.fail)
		}
	}
}

func FuzzOutcomeCellReadsBack(f *testing.F) {
	for _, seed := range []string{"OK", "F", "✔️ fine", "Not ok: x", "ｆａｉｌ", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		for _, want := range []Outcome{NotRun, Passed, Failed, Flaky} {
			if got, known := ParseOutcome(want.Cell([]string{cell})); got != want || !known {
				t.Errorf("%v written after %q reads as %v", want, cell, got)
			}
		}
	})
}
