package document

import (
	"pairlab/model"
	"pairlab/ui/document/disk"
	"pairlab/ui/document/history"
)

// State is all that undo restores. Nothing that it points to may ever change.
type State interface {
	// Text is the document's source, with any errors.
	Text() string
	// Problems lists what is wrong with that text.
	Problems() model.Diagnostics
}

// Kind is what a Core needs to know of a kind of document.
type Kind[S State] struct {
	// Noun is the text's word in a message, as "model". Recovery copies store it.
	Noun string
	// WithText gives the state that follows when the whole text is replaced.
	WithText func(from S, text string) S
	// CheckPath, if set, refuses a name under which the text could not be opened again.
	CheckPath func(path string) error
	// Optional, if set, reports that unedited text needs no file.
	Optional func() bool
}

// Core is an open document's states and files. It belongs to one goroutine.
type Core[S State] struct {
	kind       Kind[S]
	history    *history.History[S]
	draftLabel string
	// turn counts the user's changes, and amendments those that follow by themselves.
	turn, amendments int
	undone           bool

	file disk.Text
	// folder is where a first save is proposed.
	folder string
	// imported lists the files in other formats that the document was made from.
	imported []string
	attached []disk.Part
}

// New opens a document whose text is that of a file.
func New[S State](kind Kind[S], file disk.Text, initial S) *Core[S] {
	c := &Core[S]{kind: kind, history: history.New(initial)}
	c.SetFile(file)
	return c
}

// Now is the current state.
func (c *Core[S]) Now() S { return c.history.Now() }

// Base is the state before the open draft, or else the current one.
func (c *Core[S]) Base() S { return c.history.Base() }

// Do makes a state current as one undo step. An open draft becomes a step of its own before it.
func (c *Core[S]) Do(label string, next S) {
	c.Commit()
	c.history.Do(label, next)
	c.changed(false)
}

// Extend adds a change of the user's to the last undo step.
func (c *Core[S]) Extend(next S) {
	c.history.Replace(next)
	c.changed(false)
}

// Amend changes the current state by what follows from the last step by itself, such as the engine's rows.
func (c *Core[S]) Amend(next S) {
	c.history.Replace(next)
	c.amendments++
}

// ShowDraft makes a state current while an edit is typed, in place of its previous keystroke.
func (c *Core[S]) ShowDraft(label string, next S) {
	c.history.Draft(next)
	c.draftLabel = label
	c.changed(false)
}

// Drafting reports whether a draft is open.
func (c *Core[S]) Drafting() bool { return c.history.Drafting() }

// Commit makes the open draft, if there is one, an undo step.
func (c *Core[S]) Commit() { c.history.Commit(c.draftLabel) }

// Cancel drops the open draft, and brings back the state from before it.
func (c *Core[S]) Cancel() {
	if c.Drafting() {
		c.history.Cancel()
		c.changed(true)
	}
}

// Undo takes back the last change, and names it.
func (c *Core[S]) Undo() (what string, ok bool) { return c.travel(c.history.Undo, true) }

// Redo makes the last undone change again, and names it.
func (c *Core[S]) Redo() (what string, ok bool) { return c.travel(c.history.Redo, false) }

func (c *Core[S]) travel(step func() (string, bool), back bool) (string, bool) {
	c.Cancel()
	what, ok := step()
	if ok {
		c.changed(back)
	}
	return what, ok
}

func (c *Core[S]) changed(back bool) { c.turn, c.undone = c.turn+1, back }

// Turn counts the user's changes: edits, keystrokes of a draft, and undo and redo.
func (c *Core[S]) Turn() int { return c.turn }

// Undone reports whether the last turn took a change back.
func (c *Core[S]) Undone() bool { return c.undone }

// Revision changes whenever the state does.
func (c *Core[S]) Revision() int { return c.turn + c.amendments }

// Faulty reports whether the text has an error, and not only warnings.
func (c *Core[S]) Faulty() bool { return c.Now().Problems().Err() != nil }

// ReplaceText replaces the whole text as one undo step.
func (c *Core[S]) ReplaceText(label, text string) {
	if text != c.Now().Text() {
		c.Do(label, c.kind.WithText(c.Now(), text))
	}
}
