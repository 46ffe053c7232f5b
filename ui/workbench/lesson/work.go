package lesson

import (
	"slices"

	"pairlab/ui/workbench/files"
)

// document is what a lesson needs of a mode to follow its edits.
type document interface {
	Fingerprint() files.Fingerprint
	OnDisk() bool
	Unsaved() bool
}

// work tells the edits that a lesson dictates, which it may drop, from the student's own.
type work struct {
	doc document
	// trail starts at the last checkpoint, and has a state for each edit since that has not been undone.
	trail []files.Fingerprint
	// carried counts those edits that were made before the step on show began.
	carried int
	// own says that the checkpoint already holds something of the student's.
	own bool
}

// newWork starts with a blank for the document as opened, which is known only once the engine has come to rest.
func newWork(doc document) work { return work{doc: doc, trail: []files.Fingerprint{{}}} }

// follow takes note of the document, which must be at rest.
func (w *work) follow() {
	now := w.doc.Fingerprint()
	if w.trail[0] == (files.Fingerprint{}) && w.edits() == 0 && !w.doc.Unsaved() {
		w.trail[0] = now
	}
	if at := slices.Index(w.trail, now); at >= 0 {
		w.trail = w.trail[:at]
	}
	w.trail = append(w.trail, now)
	w.carried = min(w.carried, w.edits())
}

func (w *work) edits() int { return len(w.trail) - 1 }

// checkpoint takes the document as the lesson's, unless it has more edits than were dictated.
func (w *work) checkpoint(dictated int) {
	w.own = w.own || w.carried > 0 || w.edits() > dictated
	w.trail, w.carried = w.trail[w.edits():], 0
}

func (w *work) changed() bool { return w.doc.Unsaved() && w.doc.Fingerprint() != w.trail[0] }

func (w *work) practice() bool { return !w.own && !w.doc.OnDisk() && !w.changed() }
