package model

import "testing"

func TestParseOutcomeReadsTheUsualSpellings(t *testing.T) {
	for want, cells := range map[Outcome][]string{
		Passed: {"OK", "ok", " PASS ", "Passed.", "✓", "✔️", "✅ saved once", "ＯＫ", "○", "pass (slow)",
			"Passed with remarks"},
		Failed: {"NG", "fail", "FAIL: wrong total", "Failed - see log", "✗", "×", "Not OK", "timeout", "不合格", "Not passed",
			"NG\nsee the log", "Failed on login", "not ok on Safari"},
		Flaky:  {"Flaky"},
		NotRun: {"", " ", "-", "Not run", "N/A", "skipped", "No Run", "未执行", "Blocked by J-7", "Not tested yet"},
	} {
		for _, cell := range cells {
			if got, known := ParseOutcome(cell); got != want || !known {
				t.Errorf("ParseOutcome(%q) = %v, %v; want %v", cell, got, known, want)
			}
		}
	}
	for _, cell := range []string{"0", "1", "x", "no errors", "passport", "(ok)", "ok but slow", "pass or fail",
		"ask Bob first"} {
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

func TestANewOutcomeKeepsARemark(t *testing.T) {
	cell := "FAIL: bug 7 (old)"
	for _, step := range []struct {
		outcome    Outcome
		word, want string
	}{
		{Failed, "FAIL", "FAIL: bug 7 (old)"},
		{NotRun, "", "not run (was FAIL: bug 7 (old))"},
		{Passed, "PASS", "PASS (was FAIL: bug 7 (old))"},
		{Failed, "FAIL", "FAIL: bug 7 (old)"},
	} {
		if cell = step.outcome.Over(cell, step.word); cell != step.want {
			t.Fatalf("after %v: got %q, want %q", step.outcome, cell, step.want)
		}
	}
	for cell, want := range map[string]string{"": "NG", "Passed.": "NG", "✔️": "NG", "todo": "NG",
		"✓ saved once": "NG (was ✓ saved once)"} {
		if got := Failed.Over(cell, "NG"); got != want {
			t.Errorf("over %q: got %q, want %q", cell, got, want)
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
			if got, _ := ParseOutcome(want.Over(cell, want.Cell(nil))); got != want {
				t.Errorf("%v written over %q reads as %v", want, cell, got)
			}
		}
	})
}
