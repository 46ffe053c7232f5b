package diagnose

import (
	"slices"

	"pairlab/model"
)

// If the server under test dies, each further row fails, and any suspect stands
// its challenges. So failures count only once some row has passed after them.
// Most isolations give such a pass anyway; the others repeat a passed row.

// failuresBeforeAControl is more failures running than one cause's challenges give.
const failuresBeforeAControl = 12

// failuresRunning counts the extra runs since the last that passed.
func (q *inquiry) failuresRunning() int {
	for i, trial := range slices.Backward(q.extra) {
		if trial.Outcome == model.Passed {
			return len(q.extra) - 1 - i
		}
	}
	return len(q.extra)
}

// control repeats the row that has passed most often.
func (q *inquiry) control() *step {
	return &step{row: slices.MaxFunc(q.tried.rows, func(a, b tried) int { return a.passes - b.passes }).row}
}

// controlled reports whether an extra row has passed since the cause was last challenged.
func (q *inquiry) controlled(cause model.Tuple) bool {
	lastPass := q.given + len(q.extra) - q.failuresRunning() - 1
	return !q.isolating || lastPass >= q.given && !q.tried.any(func(t tried) bool {
		return t.trial > lastPass && slices.Equal(t.challenges, cause)
	})
}

// relapses counts the last runs that were failures of rows that had passed.
func (q *inquiry) relapses() int {
	count := 0
	for _, trial := range slices.Backward(q.extra) {
		if trial.Outcome == model.Passed || !q.tried.cleared(trial.Row.Tuple()) {
			break
		}
		count++
	}
	return count
}
