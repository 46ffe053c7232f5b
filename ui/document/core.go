package document

import (
	"slices"

	"pairlab/model"
	"pairlab/ui/document/disk"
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
	kind Kind[S]

	now          S
	past, future []step[S]
	// draft is the step that an open draft will be, if there is one.
	draft *step[S]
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

// step is a state to return to, and the name of the change that lies between.
type step[S State] struct {
	label string
	state S
}

// MaxSteps bounds the memory of a long session. States share what an edit left
// alone, so a step is small, and nobody undoes this far.
const MaxSteps = 10_000

// New opens a document whose text is that of a file.
func New[S State](kind Kind[S], file disk.Text, initial S) *Core[S] {
	c := &Core[S]{kind: kind, now: initial}
	c.SetFile(file)
	return c
}

// Now is the current state.
func (c *Core[S]) Now() S { return c.now }

// Base is the state before the open draft, or else the current one.
func (c *Core[S]) Base() S {
	if c.Drafting() {
		return c.draft.state
	}
	return c.now
}

// Do makes a state current as one undo step. An open draft becomes a step of its own before it.
func (c *Core[S]) Do(label string, next S) {
	c.Commit()
	c.ShowDraft(label, next)
	c.Commit()
}

// Extend adds a change of the user's to the last undo step.
func (c *Core[S]) Extend(next S) {
	c.now = next
	c.changed(false)
}

// Amend changes the current state by what follows from the last step by itself, such as the engine's rows.
func (c *Core[S]) Amend(next S) {
	c.now = next
	c.amendments++
}

// ShowDraft makes a state current while an edit is typed, in place of its previous keystroke.
func (c *Core[S]) ShowDraft(label string, next S) {
	c.draft, c.now = &step[S]{label, c.Base()}, next
	c.changed(false)
}

// Drafting reports whether a draft is open.
func (c *Core[S]) Drafting() bool { return c.draft != nil }

// Commit makes the open draft, if there is one, an undo step.
func (c *Core[S]) Commit() {
	if !c.Drafting() {
		return
	}
	if len(c.past) == MaxSteps {
		c.past = slices.Delete(c.past, 0, 1)
	}
	c.past, c.future, c.draft = append(c.past, *c.draft), nil, nil
}

// Cancel drops the open draft, and brings back the state from before it.
func (c *Core[S]) Cancel() {
	if c.Drafting() {
		c.now, c.draft = c.draft.state, nil
		c.changed(true)
	}
}

// Undo takes back the last change, and names it.
func (c *Core[S]) Undo() (what string, ok bool) { return c.travel(&c.past, &c.future) }

// Redo makes the last undone change again, and names it.
func (c *Core[S]) Redo() (what string, ok bool) { return c.travel(&c.future, &c.past) }

func (c *Core[S]) travel(from, to *[]step[S]) (string, bool) {
	c.Cancel()
	last := len(*from) - 1
	if last < 0 {
		return "", false
	}
	target := (*from)[last]
	*from, *to, c.now = slices.Delete(*from, last, last+1), append(*to, step[S]{target.label, c.now}), target.state
	c.changed(from == &c.past)
	return target.label, true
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
