package diagnose

import (
	"cmp"
	"slices"

	"pairlab/model"
)

const (
	// MaxSuspects is the most that a report lists; nobody reads further.
	MaxSuspects = 200
	// listedRows is how many failed rows are searched for a report's suspects.
	listedRows = 12
)

// report describes the inquiry as it stands, with next as the step to come.
func (q *inquiry) report(next *step) *Report {
	r := &Report{Extra: q.extra, Broke: q.relapses() >= mostStrayFailures}
	var confirmed []model.Tuple
	for _, cause := range q.causes {
		if !q.tooFlaky() && q.controlled(cause) && q.challenge(cause) == nil {
			confirmed = append(confirmed, cause)
			r.Causes = append(r.Causes, q.finding(cause))
		}
	}
	for _, t := range q.tried.where(tried.flaky) {
		r.Flaky = append(r.Flaky, t.trial)
	}
	if next != nil {
		r.Next, r.Repeat = next.row, q.tried.has(next.row)
	}
	unexplained := q.tried.failedWithout(confirmed)
	r.Verdict = q.verdict(len(unexplained) > 0, next != nil)
	if !r.Broke && (r.Verdict != AllFail || !q.isolating) {
		r.Suspects, r.MoreSuspects = q.list(unexplained)
	}
	return r
}

func (q *inquiry) verdict(unexplained, goesOn bool) Verdict {
	switch {
	case q.tried.any(tried.flaky):
		return Flaky
	case !q.tried.any(tried.failed):
		return NoFailures
	case !q.tried.any(tried.passed):
		return AllFail
	case goesOn && q.isolating && len(q.extra) >= q.budget:
		return OutOfBudget
	case goesOn:
		return Open
	case unexplained:
		return Unexplained
	}
	return Isolated
}

// list ranks the suspects of several failed rows together.
func (q *inquiry) list(unexplained []tried) (findings []Finding, more bool) {
	more = len(unexplained) > listedRows
	var all []suspect
	for _, t := range unexplained[:min(len(unexplained), listedRows)] {
		search := q.newSearch(t.row, unexplained)
		all = append(all, search.run(everySize)...)
		more = more || search.sampled
	}
	slices.SortFunc(all, bySuspicion)
	all = slices.CompactFunc(all, func(a, b suspect) bool { return slices.Equal(a.tuple, b.tuple) })
	for _, s := range all[:min(len(all), MaxSuspects)] {
		findings = append(findings, q.finding(s.tuple))
	}
	return findings, more || len(all) > MaxSuspects
}

func (q *inquiry) finding(tuple model.Tuple) Finding {
	f := Finding{Tuple: tuple}
	for _, t := range q.tried.holding(tuple) {
		f.Failed = append(f.Failed, t.trial)
	}
	return f
}

func bySuspicion(a, b suspect) int {
	if a.odds != b.odds {
		return cmp.Compare(b.odds, a.odds)
	}
	return slices.CompareFunc(a.tuple, b.tuple, func(x, y model.Choice) int {
		return cmp.Or(cmp.Compare(x.Factor, y.Factor), cmp.Compare(x.Value, y.Value))
	})
}
