package history

import "testing"

func wantNow(t *testing.T, h *History[int], want int) {
	t.Helper()
	if h.Now() != want {
		t.Fatalf("state is %d, want %d", h.Now(), want)
	}
}

func TestUndoAndRedoReturnToReplacedStates(t *testing.T) {
	h := New(0)
	h.Replace(1)
	h.Do("edit", 2)
	h.Replace(3)
	if label, ok := h.Undo(); label != "edit" || !ok {
		t.Fatalf("Undo() = %q, %v", label, ok)
	}
	wantNow(t, h, 1)
	if h.CanUndo() || !h.CanRedo() {
		t.Fatal("want a step to redo and none to undo")
	}
	h.Redo()
	wantNow(t, h, 3)
}

func TestDraftIsOneStep(t *testing.T) {
	h := New(0)
	h.Draft(1)
	h.Draft(2)
	if h.Base() != 0 {
		t.Fatalf("base is %d", h.Base())
	}
	h.Commit("type")
	wantNow(t, h, 2)
	h.Undo()
	wantNow(t, h, 0)
}

func TestOnlyAStepEndsRedo(t *testing.T) {
	h := New(0)
	h.Do("edit", 1)
	h.Undo()
	h.Draft(5)
	h.Cancel()
	h.Commit("nothing")
	wantNow(t, h, 0)
	if !h.CanRedo() {
		t.Fatal("a cancelled draft ended redo")
	}
	h.Do("other", 2)
	if _, ok := h.Redo(); ok {
		t.Fatal("redo outlived a new step")
	}
}

func TestOldestStepGoesPastTheLimit(t *testing.T) {
	h := New(0)
	for i := range MaxSteps + 1 {
		h.Do("edit", i+1)
	}
	for h.CanUndo() {
		h.Undo()
	}
	wantNow(t, h, 1)
}
