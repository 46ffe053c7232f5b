package harness

import (
	"context"
	"fmt"
	"slices"

	"pairlab/engine/diagnose"
	"pairlab/model"
)

// The model says that a value's names mean the same, and the diagnosis believes
// it. If the program fails under one name only, the passes under the other make
// innocent combinations look guilty. So a cause must fail under each name.

// checkAliases runs a row of each cause under the other names of its values,
// and withdraws the causes that it could not check or has found wanting.
func (h *Harness) checkAliases(ctx context.Context, report *diagnose.Report, budget int,
	run func(Test) (model.Outcome, error)) error {
	for i, cause := range report.Causes {
		failed := h.witness(ctx, report, cause)
		for _, c := range cause.Tuple {
			for _, name := range h.otherNames(failed, c) {
				if len(report.Extra) >= budget {
					withdraw(report, i, diagnose.OutOfBudget)
					return nil
				}
				test := Test{ID: h.nextExtraID(), Row: failed.Row, values: slices.Clone(failed.values)}
				test.values[c.Factor], test.values[len(test.Row)] = name, test.ID
				outcome, err := run(test)
				if err != nil {
					withdraw(report, i, diagnose.Open)
					return err
				}
				report.Extra = append(report.Extra, diagnose.Trial{Row: test.Row, Outcome: outcome})
				if outcome == model.Passed {
					report.Verdict, report.Causes, report.Suspects, report.Next = diagnose.AliasesDiffer, nil, nil, nil
					report.Aliases = fmt.Sprintf("a row fails with %s=%s but passes with its alias %s; "+
						"make them separate values, and run again",
						h.problem.Model.Factors[c.Factor].Name, failed.values[c.Factor], name)
					return nil
				}
			}
		}
	}
	return nil
}

// witness is a failed row that holds the cause and no other.
func (h *Harness) witness(ctx context.Context, report *diagnose.Report, cause diagnose.Finding) Test {
	test := *h.Trial(report.Witness(cause))
	if test.values == nil { // recalled from an earlier run
		return h.extraTest(ctx, test.Row)
	}
	return test
}

func (h *Harness) otherNames(test Test, c model.Choice) []string {
	value := &h.problem.Model.Factors[c.Factor].Values[c.Value]
	return slices.DeleteFunc(append([]string{value.Name}, value.Aliases...), func(name string) bool {
		return name == test.values[c.Factor]
	})
}

// withdraw turns the causes from the given one on into suspects.
func withdraw(report *diagnose.Report, from int, verdict diagnose.Verdict) {
	report.Causes, report.Suspects = report.Causes[:from], slices.Concat(report.Causes[from:], report.Suspects)
	if report.Verdict == diagnose.Isolated {
		report.Verdict = verdict
	}
}
