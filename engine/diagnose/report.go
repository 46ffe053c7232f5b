package diagnose

import (
	"fmt"
	"slices"

	"pairlab/model"
)

// Verdict is how far the results explain the failures.
type Verdict string

// The verdicts.
const (
	NoFailures Verdict = "no-failures"
	// Isolated means that each failed row holds a confirmed cause.
	Isolated Verdict = "isolated"
	// Open means that suspects remain, which Report.Next would narrow.
	Open Verdict = "open"
	// OutOfBudget is Open after the last extra run that was allowed.
	OutOfBudget Verdict = "budget-ended"
	// Flaky means that a row has both passed and failed.
	Flaky   Verdict = "flaky"
	AllFail Verdict = "all-fail"
	// AliasesDiffer means that two names of one value give different results.
	AliasesDiffer Verdict = "aliases-differ"
	// Unexplained means that a row fails though each small combination in it has passed elsewhere.
	Unexplained Verdict = "unexplained"
)

// Report is what a set of results shows.
type Report struct {
	Verdict Verdict
	// Causes are confirmed: minimal, and failing whatever else was changed.
	Causes []Finding
	// Suspects are guesses at the failures that no cause explains, likeliest first.
	Suspects []Finding
	// MoreSuspects is set where there are too many to list them all.
	MoreSuspects bool
	// Next is the valid row whose result would tell most, or nil. Its result factors are blank.
	Next model.Row
	// Repeat is set where Next has been tried before, and should be again.
	Repeat bool
	// Flaky lists the trials whose row both passed and failed.
	Flaky []int
	// Broke is set where the isolation ended because passed rows no longer pass.
	Broke bool
	// Extra is the trials that Isolate added. They are numbered after the given ones.
	Extra []Trial
	// Aliases says which names differ, where that is the verdict.
	Aliases string
}

// Finding is a combination that only failed rows hold.
type Finding struct {
	Tuple model.Tuple
	// Failed lists the trials that hold it, one for each distinct row.
	Failed []int
}

// Summary puts the verdict in a sentence.
func (r *Report) Summary() string {
	causes, extra := model.Plural(len(r.Causes), "cause"), model.Plural(len(r.Extra), "extra run")
	switch r.Verdict {
	case NoFailures:
		return "no row has failed"
	case Isolated:
		if len(r.Extra) == 0 {
			return causes + " confirmed"
		}
		return fmt.Sprintf("%s confirmed in %s", causes, extra)
	case OutOfBudget:
		return fmt.Sprintf("the budget of %s ended first: %s", extra, r.standing())
	case Flaky:
		if r.Broke {
			return "flaky: rows that passed before now keep failing; check whether the test's set-up has broken"
		}
		return fmt.Sprintf("flaky: %s both passed and failed, so values alone do not decide the result",
			model.Plural(len(r.Flaky), "row"))
	case AliasesDiffer:
		return r.Aliases
	case AllFail:
		return "every row has failed so far, so no value can be blamed; check the test and its set-up"
	case Unexplained:
		return fmt.Sprintf("a row fails though no combination of up to %d values was found that explains it; "+
			"the test may be flaky", MaxCause)
	}
	return r.standing()
}

// Witness is a failed trial that holds the finding and, if there is one, no other
// cause, so that it will pass once this fault is fixed. The earliest comes first.
func (r *Report) Witness(finding Finding) int {
	alone := slices.IndexFunc(finding.Failed, func(trial int) bool {
		return !slices.ContainsFunc(r.Causes, func(other Finding) bool {
			return !slices.Equal(other.Tuple, finding.Tuple) && slices.Contains(other.Failed, trial)
		})
	})
	return finding.Failed[max(alone, 0)]
}

// Proposal introduces Next.
func (r *Report) Proposal() string {
	if r.Repeat {
		return "try again"
	}
	return "try next"
}

func (r *Report) standing() string {
	suspects := model.Plural(len(r.Suspects), "suspect")
	if r.MoreSuspects {
		suspects = "at least " + suspects
	}
	switch {
	case len(r.Causes) == 0:
		return suspects + ", not confirmed"
	case len(r.Suspects) == 0:
		return model.Plural(len(r.Causes), "cause") + " confirmed; another cause may be hidden"
	}
	return fmt.Sprintf("%s confirmed; %s not confirmed", model.Plural(len(r.Causes), "cause"), suspects)
}
