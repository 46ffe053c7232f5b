package workbench

import (
	"io/fs"

	"pairlab/model/file"
	"pairlab/ui/widget"
)

// PaneCount is how many panes each mode has: three at the left, two at the right.
const PaneCount = 5

// Mode is one kind of document in the workbench.
type Mode interface {
	Header() Header
	// Panes and Keys are asked once, when the mode opens.
	Panes() [PaneCount]Pane
	Keys() []Key
	Figures() Figures
	Undo() (what string, ok bool)
	Redo() (what string, ok bool)
	Unsaved() bool
	// Save may prompt first, and calls then once all is saved.
	Save(then func())
	// Close ends the mode. It is abrupt after a signal or a panic, when the
	// user had no chance to save.
	Close(abrupt bool)
}

// Observer is a mode that wants a call after each key, click and job result,
// before the next frame is drawn.
type Observer interface{ Observe() }

// Shaper is a mode that says when its panes may change size. Shape returns a comparable value,
// such as the model. While it stays the same, borders move only when the user turns, zooms or resizes.
type Shaper interface{ Shape() any }

// Starter is a mode that chooses which view has the focus at first; otherwise pane 4 has.
type Starter interface{ FirstView() string }

// Paster is a mode that takes text pasted outside any prompt.
type Paster interface{ Paste(text string) }

// Importer is a mode that has uses of its own for some files, such as a suite for its model.
type Importer interface {
	// Uses lists what could be done with a file besides opening it in the mode's place.
	Uses(path string) []Answer
}

// Advisor is a mode with something to say in the status line when no message stands there.
type Advisor interface{ Advice() widget.Text }

// Header is the top of the screen.
type Header struct {
	File  string
	Parts []widget.Text
	// More starts the second line; what does not fit there is left out.
	More []widget.Text
	// Headline is the one figure, such as "9/12", that a projector shows in large digits.
	Headline widget.Span
}

// Headline is a figure for the back of the room, such as "9/12", and what it counts, such as "pairs".
type Headline struct {
	Figure widget.Span
	Noun   string
}

// Figures are a mode's numbers and states by name, for lessons and tests.
type Figures map[string]string

// Pane is one box of the screen. Its views are its tabs.
type Pane []View

// View is what a pane shows. Only Name and Draw are required.
type View struct {
	Name string
	// Title follows the name, as the factor in "Values: Browser".
	Title func() string
	Draw  func(widget.Canvas)
	Keys  []Key
	// Cursor gets the arrow keys and the wheel.
	Cursor widget.Cursor
	// Text gives an item of the cursor as a search sees it.
	Text func(index int) string
	// Seek moves sideways to a search's folded query: to the cell in the item
	// that was found or, where none was, to a column of that name.
	Seek func(query string, inItem bool) bool
	// Observe is called after the mode's, while the view is at the front of its pane.
	Observe func()
	// Light is called last, while the view has the focus. It marks, in the other panes, what is related to its cursor.
	Light func()
	// Why explains what is under the cursor, or returns false to leave that to the mode. See Shell.Why.
	Why func() bool
	// Headline is the figure that the view is about, which a projector shows in place of the header's.
	Headline func() Headline
	// Lines is the height that the view would like; without it, all it can get. Least is the height that it
	// needs to be read, and is served first. Both are asked only when the layout may change: see Shaper.
	Lines, Least func() int
	// Width is the width that a view at the left would like.
	Width func() int
	// Hidden keeps a view out of its pane's tabs until it has something to show, or is focused by name.
	Hidden func() bool
}

// Source names what to open.
type Source struct {
	Paths []string
	// FS holds the files of a sample or a lesson; nil is the disk.
	FS       fs.FS
	Encoding file.Encoding
	// Sheet and Job choose among the sheets of a workbook and the jobs of a workflow.
	Sheet, Job string
}

// Opener makes the mode for a source.
type Opener func(*Shell, Source) (Mode, error)

// Sample is a source that the sample picker offers.
type Sample struct {
	Name, Title string
	Source
}

// Config is what a program adds to the shell.
type Config struct {
	Open    Opener
	Samples []Sample
	// Recovery is the folder for copies of unsaved work; with none, none is kept.
	Recovery string
	// Progress is the file that says how far each lesson has been taken; with none, that is not kept.
	Progress string
	// Encoding is that of the files which the user opens from inside the workbench.
	Encoding file.Encoding
	// Keys gives keys that work in every mode. It is asked each time a mode has opened.
	Keys func(*Shell) []Key
}
