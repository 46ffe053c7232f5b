package machines

import (
	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/source"
	"pairlab/ui/document/history"
)

// Settings say what the tests must cover.
type Settings struct {
	Level        tour.Level
	MaxLength    int
	CheckIgnored bool
	// Within names the composite state that is taken alone, if any.
	Within string
}

// Goal puts the settings as the engine takes them.
func (s Settings) Goal() tour.Goal {
	return tour.Goal{Level: s.Level, MaxLength: s.MaxLength, CheckIgnored: s.CheckIgnored}
}

// state is all that undo restores. Nothing in it is changed once it is made.
type state struct {
	// file is the text as it stands, and sound the last version without an error, if there was one.
	file, sound *source.File
	// machine is the sound one, or the part of it that the settings name.
	machine  *machine.Machine
	settings Settings
	suite    *suite
}

// Document is an open machine and its tests.
type Document struct {
	history  *history.History[state]
	revision int
	answer   *Answer
	tests    testsFile

	reviewed *machine.Machine
	review   *machine.Review
}

// New opens a machine's file, which may have errors.
func New(f *source.File) *Document {
	empty, _ := new(machine.Chart).Flatten()
	start := state{machine: empty, suite: &suite{}}
	return &Document{history: history.New(start.withFile(f)), answer: &Answer{Question: Question{Machine: empty}}}
}

func (s state) withFile(f *source.File) state {
	s.file = f
	if f.Machine == nil {
		return s
	}
	s.sound = f
	return s.narrowed()
}

// narrowed takes the composite state that the settings name, or the whole machine if that is gone.
func (s state) narrowed() state {
	if s.sound == nil {
		return s
	}
	s.machine = s.sound.Machine
	if s.settings.Within == "" {
		return s
	}
	if part, err := s.machine.Within(s.settings.Within); err == nil {
		s.machine = part
	} else {
		s.settings.Within = ""
	}
	return s
}

func (d *Document) now() state { return d.history.Now() }

func (d *Document) do(label string, next state) {
	d.history.Do(label, next)
	d.revision++
}

// File is the machine's text as it stands.
func (d *Document) File() *source.File { return d.now().file }

// Machine is the last machine that had no error; an empty one if there was none.
func (d *Document) Machine() *machine.Machine { return d.now().machine }

// Stale reports whether the text has an error, so that Machine is an older one.
func (d *Document) Stale() bool { return d.File().Machine == nil }

// Diagnostics lists what is wrong with the text.
func (d *Document) Diagnostics() model.Diagnostics { return d.File().Diagnostics }

// Review is the review of Machine.
func (d *Document) Review() *machine.Review {
	if m := d.Machine(); m != d.reviewed {
		d.reviewed, d.review = m, m.Review()
	}
	return d.review
}

// Settings are those in force.
func (d *Document) Settings() Settings { return d.now().settings }

// Revision changes whenever the document does.
func (d *Document) Revision() int { return d.revision }

// Set changes the settings, unless they ask for more than can be done.
func (d *Document) Set(label string, settings Settings) error {
	next := d.now()
	if next.settings == settings {
		return nil
	}
	if within := settings.Within; within != next.settings.Within {
		if next.sound == nil {
			return ErrStale
		}
		if _, err := next.sound.Machine.Within(within); err != nil && within != "" {
			return err
		}
		next.settings.Within = within
		next = next.narrowed()
	}
	if err := tour.CheckSize(next.machine, settings.Level); err != nil && settings.Level > next.settings.Level {
		return err
	}
	next.settings = settings
	d.do(label, next)
	return nil
}

// SetFile replaces the machine's text as one undo step.
func (d *Document) SetFile(label string, f *source.File) { d.do(label, d.history.Base().withFile(f)) }

// Undo takes back the last change, and names it.
func (d *Document) Undo() (what string, ok bool) {
	d.revision++
	return d.history.Undo()
}

// Redo makes the last undone change again, and names it.
func (d *Document) Redo() (what string, ok bool) {
	d.revision++
	return d.history.Redo()
}

// Draft shows an edit in place of any earlier draft, until Commit or Cancel.
// After a refusal the last draft that could be made stays.
func (d *Document) Draft(edit Edit) error {
	next := d.history.Base()
	if next.file.Machine == nil {
		return ErrStale
	}
	change, err := edit(next.file)
	if err != nil {
		return err
	}
	f, err := next.file.Edit(change.chart)
	if err != nil {
		return err
	}
	if f.Content == next.file.Content {
		d.Cancel()
		return nil
	}
	if change.line != nil {
		next.suite = next.suite.reworded(change.line)
	}
	d.history.Draft(next.withFile(f))
	d.revision++
	return nil
}

// Commit makes the draft one undo step, and reports whether there was one.
func (d *Document) Commit(label string) bool {
	drafted := d.history.Drafting()
	d.history.Commit(label)
	return drafted
}

// Cancel drops the draft.
func (d *Document) Cancel() {
	d.history.Cancel()
	d.revision++
}
