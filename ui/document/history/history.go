package history

import "slices"

// MaxSteps bounds the memory of a long session. States share what an edit left
// alone, so a step is small, and nobody undoes this far.
const MaxSteps = 10_000

// History is a current state with the steps before and after it. A draft is a
// run of states, one for each keystroke, that ends as one step or as none.
type History[S any] struct {
	now          S
	past, future []step[S]
	beforeDraft  *S
}

// step is a state to return to, and the name of the change that lies between.
type step[S any] struct {
	label string
	state S
}

// New starts a history with nothing to undo.
func New[S any](initial S) *History[S] { return &History[S]{now: initial} }

// Now is the current state.
func (h *History[S]) Now() S { return h.now }

// Base is the state before the open draft, or else the current one.
func (h *History[S]) Base() S {
	if h.Drafting() {
		return *h.beforeDraft
	}
	return h.now
}

// Do makes a state current as one step, which includes any open draft.
func (h *History[S]) Do(label string, state S) {
	h.Draft(state)
	h.Commit(label)
}

// Replace changes the current state without a step, for what follows from the
// last step by itself.
func (h *History[S]) Replace(state S) { h.now = state }

// Draft makes a state current until Commit or Cancel.
func (h *History[S]) Draft(state S) {
	base := h.Base()
	h.beforeDraft, h.now = &base, state
}

// Drafting reports whether a draft is open.
func (h *History[S]) Drafting() bool { return h.beforeDraft != nil }

// Commit turns the open draft, if there is one, into a step.
func (h *History[S]) Commit(label string) {
	if !h.Drafting() {
		return
	}
	if len(h.past) == MaxSteps {
		h.past = slices.Delete(h.past, 0, 1)
	}
	h.past = append(h.past, step[S]{label, *h.beforeDraft})
	h.future, h.beforeDraft = nil, nil
}

// Cancel returns to the state before the open draft.
func (h *History[S]) Cancel() { h.now, h.beforeDraft = h.Base(), nil }

// CanUndo reports whether there is a step to take back.
func (h *History[S]) CanUndo() bool { return len(h.past) > 0 }

// CanRedo reports whether there is an undone step to make again.
func (h *History[S]) CanRedo() bool { return len(h.future) > 0 }

// Undo takes back the last step, and any open draft, and names the step.
func (h *History[S]) Undo() (label string, ok bool) { return h.travel(&h.past, &h.future) }

// Redo makes the last undone step again, and names it.
func (h *History[S]) Redo() (label string, ok bool) { return h.travel(&h.future, &h.past) }

func (h *History[S]) travel(from, to *[]step[S]) (string, bool) {
	h.Cancel()
	if len(*from) == 0 {
		return "", false
	}
	last := len(*from) - 1
	target := (*from)[last]
	*from = slices.Delete(*from, last, last+1)
	*to = append(*to, step[S]{target.label, h.now})
	h.now = target.state
	return target.label, true
}
