package diagnose

import (
	"slices"

	"pairlab/model"
)

// tried is a distinct row and all its results.
type tried struct {
	row model.Row
	// trial is the number of its first trial.
	trial            int
	passes, failures int
	// challenges is the suspect that the row was made to challenge, if any.
	challenges model.Tuple
}

// A row that has passed once holds no cause, even if it has also failed.
func (t tried) passed() bool { return t.passes > 0 }
func (t tried) failed() bool { return t.passes == 0 }
func (t tried) flaky() bool  { return t.passes > 0 && t.failures > 0 }

// evidence is every row that has been tried, in order.
type evidence struct {
	rows  []tried
	index map[string]int
}

func keyOf(row model.Row) string {
	key := make([]byte, 0, 2*len(row))
	for _, v := range row {
		key = append(key, byte(v), byte(v>>8))
	}
	return string(key)
}

func (e *evidence) add(number int, trial Trial, challenges model.Tuple) {
	key := keyOf(trial.Row)
	at, seen := e.index[key]
	if !seen {
		at = len(e.rows)
		e.index[key] = at
		e.rows = append(e.rows, tried{row: trial.Row, trial: number, challenges: challenges})
	}
	if trial.Outcome != model.Failed {
		e.rows[at].passes++
	}
	if trial.Outcome != model.Passed {
		e.rows[at].failures++
	}
}

func (e *evidence) has(row model.Row) bool {
	_, seen := e.index[keyOf(row)]
	return seen
}

func (e *evidence) any(test func(tried) bool) bool { return slices.ContainsFunc(e.rows, test) }

func (e *evidence) where(test func(tried) bool) []tried {
	var rows []tried
	for _, t := range e.rows {
		if test(t) {
			rows = append(rows, t)
		}
	}
	return rows
}

func (e *evidence) holding(tuple model.Tuple) []tried {
	return e.where(func(t tried) bool { return t.row.Holds(tuple) })
}

// cleared reports whether a passed row holds the tuple.
func (e *evidence) cleared(tuple model.Tuple) bool {
	return e.any(func(t tried) bool { return t.passed() && t.row.Holds(tuple) })
}

// failedWithout lists the failed rows that hold none of the causes.
func (e *evidence) failedWithout(causes []model.Tuple) []tried {
	return e.where(func(t tried) bool { return t.failed() && !slices.ContainsFunc(causes, t.row.Holds) })
}

// strayFailures counts the failures of rows that have also passed.
func (e *evidence) strayFailures() int {
	count := 0
	for _, t := range e.where(tried.flaky) {
		count += t.failures
	}
	return count
}
