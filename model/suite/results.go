package suite

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
)

// CodeUnknownResult is the fault of a result cell that is neither a pass nor a failure.
const CodeUnknownResult model.Code = "unknown-result"

// CodeOtherResults warns that a second column holds results, which are not read.
const CodeOtherResults model.Code = "other-results"

const (
	// pendingWord marks the rows that a run has yet to reach. It tells a stopped run,
	// whose results are fresh, from a suite that has gained rows since it was last run.
	pendingWord = "pending"
	// retestWord marks a row whose values have changed since it was run.
	retestWord = "retest"
	// wasRemark introduces the result that one of those words has set aside.
	wasRemark = " (was "
)

// Outcome is what the row's result says.
func (r Row) Outcome() model.Outcome { return r.outcome }

// Skipped reports whether the row's result asks that it not be run.
func (r Row) Skipped() bool { return r.Result != "" && model.AsksToSkip(r.Result) }

// AwaitsRetest reports whether the row's result was set aside when its values changed.
func (r Row) AwaitsRetest() bool { return strings.HasPrefix(r.Result, retestWord+wasRemark) }

// Pending reports whether a run was stopped before it reached the row.
func (r Row) Pending() bool {
	return strings.EqualFold(r.Result, pendingWord) || strings.HasPrefix(r.Result, pendingWord+wasRemark)
}

// Unreadable reports whether the row's result is text of some other kind, which must not be written over.
func (r Row) Unreadable() bool {
	if r.Result == "" || !r.IsTest() {
		return false
	}
	_, known := model.ParseOutcome(r.Result)
	return !known
}

// lastResult is the row's result cell, or the one that was set aside there.
func (r Row) lastResult() string {
	for _, word := range []string{retestWord, pendingWord} {
		if earlier, setAside := strings.CutPrefix(r.Result, word+wasRemark); setAside {
			return strings.TrimSuffix(earlier, ")")
		}
	}
	return r.Result
}

// toRetest sets a result aside, since it holds only for the values that were run: "PASS" becomes "retest (was PASS)".
func (s *Suite) toRetest(r Row) Row {
	if r.outcome == model.NotRun {
		return r
	}
	return s.WithResultText(r, retestWord+wasRemark+r.Result+")")
}

// Tally counts the tests by their results.
func (s *Suite) Tally() map[model.Outcome]int {
	counts := map[model.Outcome]int{}
	for _, r := range s.Rows {
		if r.IsTest() {
			counts[r.outcome]++
		}
	}
	return counts
}

// HasResults reports whether the suite has a column for results.
func (s *Suite) HasResults() bool { return s.saves(s.column(resultRole)) }

// LikelyResults names a column of the user's that reads as passes and failures, whatever its title.
func (s *Suite) LikelyResults() (title string, found bool) {
	t := &model.Table{Rows: make([][]string, len(s.Rows))}
	for _, c := range s.others() {
		for i, r := range s.Rows {
			t.Rows[i] = []string{r.cell(c)}
		}
		if cells := surveyOf(t, 0); cells.verdicts > 0 && cells.unknown == 0 &&
			!model.KindOfTitle(s.columns[c].Title).AboutTheTest() {
			return s.columns[c].Title, true
		}
	}
	return "", false
}

// otherResults warns of the first column of the user's that holds passes and failures too.
func (s *Suite) otherResults(t *model.Table) model.Diagnostics {
	read := s.column(resultRole)
	for _, c := range s.others() {
		if s.columns[read].Added || model.KindOfTitle(t.Header[c]) == model.ExpectedTitle || !surveyOf(t, c).passesAndFailures() {
			continue
		}
		return model.Diagnostics{{
			Severity: model.Warning, Code: CodeOtherResults,
			Problem: fmt.Sprintf("the results are those of column %d (%s); column %d (%s) has others, which are not read",
				read+1, t.Header[read], c+1, t.Header[c]),
		}}
	}
	return nil
}

// ResultFaults has a fault for each result that is Unreadable.
func (s *Suite) ResultFaults() model.Diagnostics {
	var faults model.Diagnostics
	c := s.column(resultRole)
	for i, r := range s.Rows {
		if r.Unreadable() {
			faults = append(faults, model.Diagnostic{
				Span: model.Span{Line: r.Line, Column: c + 1}, Severity: model.Error, Code: CodeUnknownResult,
				Problem: fmt.Sprintf("%s has %q in column %s, which is neither a pass nor a failure", s.Name(i), r.Result,
					s.columns[c].Title),
				Remedy: "write pass or fail, leave it blank, or rename the column if it holds something else",
			})
		}
	}
	return faults
}

// WithResults records what happened to the rows in some places, in the words that
// the suite already uses. A remark beside an earlier result is never lost.
func (s *Suite) WithResults(outcomes map[int]model.Outcome) *Suite {
	rows, words := slices.Clone(s.Rows), s.resultWords()
	for at, outcome := range outcomes {
		r, was := rows[at], rows[at].Result
		if outcome != model.NotRun {
			was = r.lastResult()
		}
		if text := outcome.Over(was, words[outcome]); text != r.Result {
			rows[at] = s.WithResultText(r, text)
		}
	}
	return s.WithRows(rows)
}

// resultWords spells each outcome as the suite does.
func (s *Suite) resultWords() map[model.Outcome]string {
	var cells []string
	for _, r := range s.Rows {
		if r.Result != "" && !r.Heading {
			cells = append(cells, r.lastResult())
		}
	}
	words := map[model.Outcome]string{}
	for _, outcome := range []model.Outcome{model.Passed, model.Failed, model.Flaky} {
		words[outcome] = outcome.Cell(cells)
	}
	return words
}

// WithPending marks a row with no result as one that a run has yet to reach, unless its cell says something of its own.
func (s *Suite) WithPending(r Row) Row {
	text := strings.TrimSpace(r.Result)
	if r.AwaitsRetest() {
		return s.WithResultText(r, pendingWord+strings.TrimPrefix(text, retestWord))
	}
	if remark, unrun := strings.CutPrefix(text, model.NotRun.String()); unrun || text == "" {
		return s.WithResultText(r, pendingWord+remark)
	}
	return r
}
