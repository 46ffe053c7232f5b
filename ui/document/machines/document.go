package machines

import (
	"fmt"
	"path/filepath"
	"strings"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/source"
	"pairlab/ui/document"
	"pairlab/ui/document/disk"
	"pairlab/ui/jobs"
)

// Settings say what the tests must cover.
type Settings struct {
	Level        tour.Level
	MaxLength    int
	CheckIgnored bool
	// Within names the composite state that is taken alone, if any.
	Within string
	// Only lists, with commas, the states, events and arrows to cover; empty for all.
	Only string `json:",omitempty"`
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

// Text implements document.State.
func (s state) Text() string { return s.file.Content }

// Problems implements document.State.
func (s state) Problems() model.Diagnostics { return s.file.Diagnostics }

// Document is an open machine and its tests.
type Document struct {
	*document.Core[state]
	answering jobs.Keyed[Question]
	answer    *Answer
	tests     testsFile

	reviewed *machine.Machine
	review   *machine.Review
}

// New opens a machine's file, which may have errors. An empty one starts a machine in the format that its name suggests.
func New(file disk.Text, sheet string) *Document {
	if strings.TrimSpace(file.Saved.Content) == "" {
		file.Saved.Content = source.Blank(file.Name())
	}
	empty, _ := new(machine.Chart).Flatten()
	start := state{machine: empty, suite: &suite{}}
	d := &Document{answer: &Answer{Question: Question{Machine: empty}}}
	d.Core = document.New(document.Kind[state]{
		Noun:      "machine",
		WithText:  func(from state, text string) state { return from.withFile(from.file.Reread(text)) },
		CheckPath: d.checkPath,
	}, file, start.withFile(source.ReadPart(file.Name(), file.Saved.Content, 0, sheet)))
	d.Attach(testsPart{d})
	return d
}

// checkPath refuses a name that promises another format, since the text is saved as it is.
func (d *Document) checkPath(path string) error {
	if f := d.Source(); !f.Suits(path) {
		return fmt.Errorf("%s is a name for another format; keep the extension of %s, or press x to convert", filepath.Base(path),
			f.Name)
	}
	return nil
}

func (s state) withFile(f *source.File) state {
	s.file = f
	if f.Machine == nil {
		return s
	}
	s.sound = f
	return s.narrowed()
}

// narrowed takes the parts that the settings name, and drops the names that are gone.
func (s state) narrowed() state {
	if s.sound == nil {
		return s
	}
	var err error
	if s.machine, err = s.settings.narrow(s.sound.Machine); err != nil {
		s.settings.Only = ""
		s.machine, err = s.settings.narrow(s.sound.Machine)
	}
	if err != nil {
		s.machine, s.settings.Within = s.sound.Machine, ""
	}
	return s
}

func (s Settings) narrow(m *machine.Machine) (_ *machine.Machine, err error) {
	if s.Within != "" {
		m, err = m.Within(s.Within)
	}
	if names := machine.SplitOutside(s.Only, ","); err == nil && names != nil {
		return m.Only(names...)
	}
	return m, err
}

// Source is the machine's text as it stands, and what was read from it.
func (d *Document) Source() *source.File { return d.Now().file }

// Machine is the last machine that had no error; an empty one if there was none.
func (d *Document) Machine() *machine.Machine { return d.Now().machine }

// Diagnostics lists what is wrong with the text.
func (d *Document) Diagnostics() model.Diagnostics { return d.Source().Diagnostics }

// Review is the review of Machine. What takes following the variables comes with the answer.
func (d *Document) Review() *machine.Review {
	if a := d.answer; a.Machine == d.Machine() && a.review != nil {
		return a.review
	}
	if m := d.Machine(); m != d.reviewed {
		d.reviewed, d.review = m, m.QuickReview()
	}
	return d.review
}

// Settings are those in force.
func (d *Document) Settings() Settings { return d.Now().settings }

// Set changes the settings, unless they ask for more than can be done.
func (d *Document) Set(label string, settings Settings) error {
	next := d.Now()
	if next.settings == settings {
		return nil
	}
	if settings.Within != next.settings.Within || settings.Only != next.settings.Only {
		if next.sound == nil {
			return ErrFaulty
		}
		var err error
		if next.machine, err = settings.narrow(next.sound.Machine); err != nil {
			return err
		}
	}
	if err := tour.CheckSize(next.machine, settings.Level); err != nil && settings.Level > next.settings.Level {
		return err
	}
	next.settings = settings
	d.Do(label, next)
	return nil
}

// SetSource replaces the machine's text as one undo step.
func (d *Document) SetSource(label string, f *source.File) { d.Do(label, d.Base().withFile(f)) }

// Draft shows an edit in place of any earlier draft, until Commit or Cancel.
// After a refusal the last draft that could be made stays.
func (d *Document) Draft(label string, edit Edit) error {
	next := d.Base()
	if next.file.Machine == nil {
		return ErrFaulty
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
	d.ShowDraft(label, next.withFile(f))
	return nil
}
