package verdict

import (
	"path/filepath"

	"pairlab/engine/run/metamorphic"
	"pairlab/ui/report/junit"
)

// JUnit gives a test for each check, and one for each mutant, which passes if
// the mutant is killed. It has no times, so that one seed gives one report.
func (a *Account) JUnit() ([]byte, error) {
	checks := junit.Suite{Name: filepath.Base(a.Path)}
	for _, r := range a.Results {
		test := junit.Case{Name: r.Check.Title(), Stdout: OneLine(r.Check.Statement) + "\n" + Tally(r) + "\n"}
		switch r.Verdict() {
		case metamorphic.NotExercised:
			test.Status, test.Message = junit.Skipped, "not exercised: "+WhyIdle(r)
		case metamorphic.Failed:
			test.Status, test.Message, test.Detail = junit.Failed, r.Example.Why, a.ExampleText(r.Example)
		case metamorphic.Errored:
			test.Status, test.Message, test.Detail = junit.Errored, r.Example.Why, a.ExampleText(r.Example)
		}
		checks.Cases = append(checks.Cases, test)
	}
	if len(a.Mutants) == 0 {
		return junit.Marshal(checks)
	}
	mutants := junit.Suite{Name: checks.Name + " mutants"}
	statuses := map[metamorphic.Fate]junit.Status{
		metamorphic.Killed: junit.Passed, metamorphic.Survived: junit.Failed, metamorphic.Inconclusive: junit.Errored,
		metamorphic.NotJudged: junit.Skipped,
	}
	for _, m := range a.Mutants {
		mutants.Cases = append(mutants.Cases,
			junit.Case{Name: m.Name, Status: statuses[m.Fate()], Message: FateOf(m), Stdout: FateOf(m) + "\n"})
	}
	return junit.Marshal(checks, mutants)
}
