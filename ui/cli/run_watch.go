package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"pairlab/engine/run/harness"
	"pairlab/model"
	"pairlab/ui/widget"
)

const (
	// saveInterval bounds what is lost if pairlab itself is killed.
	saveInterval = 2 * time.Second
	// failuresShown in full are enough to see what goes wrong; JSON and JUnit have them all.
	failuresShown = 10
	// linesShown is how much of the end of a failed row's output is printed.
	linesShown = 5
	lineWidth  = 200
	barWidth   = 24
)

// runWatch tells how a run is going, and saves it from time to time.
type runWatch struct {
	cmd      *cobra.Command
	harness  *harness.Harness
	suite    *runSuite
	progress *progressLine

	rows, ended, failed int
	nextSave            time.Time
}

func newRunWatch(cmd *cobra.Command, h *harness.Harness, suite *runSuite) *runWatch {
	w := &runWatch{
		cmd: cmd, harness: h, suite: suite, progress: newProgress(),
		rows: h.Count(model.NotRun), nextSave: time.Now().Add(saveInterval),
	}
	w.showBar()
	return w
}

func (w *runWatch) showBar() {
	w.progress.show(fmt.Sprintf("%s %d/%d rows, %d failed", widget.Bar(int64(w.ended), int64(w.rows), barWidth), w.ended,
		w.rows, w.failed))
}

func (w *runWatch) rowEnded(row int) {
	w.ended++
	if test := w.harness.Tests[row]; test.Outcome == model.Failed {
		w.failed++
		w.showFailure(test)
	}
	w.showBar()
	if time.Now().After(w.nextSave) {
		w.save()
	}
}

// rowsEnded comes between the suite's rows and the extra ones.
func (w *runWatch) rowsEnded() {
	w.progress.clear()
	if w.harness.Count(model.Failed) > 0 {
		w.save()
		w.progress.show("isolating the failures")
	}
}

func (w *runWatch) extraEnded(harness.Test) {
	w.progress.show("isolating the failures: " + model.Plural(len(w.harness.Extra), "extra run"))
}

// save waits the longer for a large suite, so that saving stays a small part of the run.
func (w *runWatch) save() {
	began := time.Now()
	_ = w.suite.save(w.cmd, w.harness.Results().Table()) // the last save reports a failure
	w.nextSave = time.Now().Add(max(saveInterval, 50*time.Since(began)))
}

func (w *runWatch) showFailure(test harness.Test) {
	out := w.cmd.ErrOrStderr()
	w.progress.clear()
	fmt.Fprintf(out, "✗ %s: %s\n", test.ID, test.Result.Reason)
	if w.failed > failuresShown {
		return
	}
	fmt.Fprintf(out, "    %s\n", widget.Fit(w.harness.Call(test), lineWidth))
	for _, line := range test.Result.LastLines(linesShown) {
		fmt.Fprintf(out, "    │ %s\n", widget.Fit(widget.Unstyled(line), lineWidth))
	}
}
