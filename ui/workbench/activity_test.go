package workbench

import "testing"

func TestTheSpinnerTicksOnlyWhileAJobIsAtWork(t *testing.T) {
	var a activity
	if a.update(nil, false) != nil {
		t.Error("it ticks with nothing to do")
	}
	if a.update(nil, true) == nil || a.shown {
		t.Error("new work should ask for a tick, and show nothing before it")
	}
	if a.update(nil, true) != nil {
		t.Error("another message started a second round of ticks")
	}
	if a.update(a.spinner.Tick(), true) == nil || !a.shown {
		t.Error("a tick should show the spinner, and ask for the next")
	}
	late := a.spinner.Tick()
	if a.update(late, false) != nil || a.shown {
		t.Error("it goes on after the work has ended")
	}
	if a.update(nil, true); a.update(late, true) != nil {
		t.Error("a tick from earlier work started a second round")
	}
}
