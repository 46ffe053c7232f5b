package relations

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"

	"pairlab/engine/run/metamorphic"
	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/relation"
	"pairlab/ui/document"
	"pairlab/ui/jobs"
)

// state is all that undo restores.
type state struct {
	source *relation.File
	seed   uint64
}

func (s state) Text() string                { return s.source.Text }
func (s state) Problems() model.Diagnostics { return s.source.Diagnostics }

// Document is an open .rel file.
type Document struct {
	*document.Core[state]
	encoding file.Encoding
	// sample holds the tables and models of a file that is not on the disk.
	sample fs.FS

	cases jobs.Value[casesKey, cases]
	// readings counts the calls of ReadAgain.
	readings int

	report *metamorphic.Report
	board  *Board
}

// casesKey is what the cases depend on.
type casesKey struct {
	state
	folder   string
	readings int
}

type cases struct {
	plan   *metamorphic.Plan
	faults model.Diagnostics
}

// Open opens a file from fsys, or else from the disk, where it need not be yet.
func Open(fsys fs.FS, path string, encoding file.Encoding) (d *Document, isNew bool, err error) {
	text, isNew, err := document.ReadText(fsys, path, encoding)
	if err != nil {
		return nil, false, err
	}
	kind := document.Kind[state]{Noun: "relations", WithText: func(from state, text string) state {
		return state{relation.Parse(text), from.seed}
	}}
	d = &Document{Core: document.New(kind, text, state{source: relation.Parse(text.Saved.Content)}), encoding: encoding}
	if fsys != nil {
		d.sample = besideSample{fsys, path}
	}
	return d, isNew, nil
}

// Source is the file's text as it stands, with any errors.
func (d *Document) Source() *relation.File { return d.Now().source }

// Path is the file's, or its name while it has none.
func (d *Document) Path() string { return cmp.Or(d.File().Path, d.Name()) }

// Seed draws the tables, suites and orders of rows.
func (d *Document) Seed() uint64 { return d.Now().seed }

// SetSeed changes Seed, as one undo step.
func (d *Document) SetSeed(seed uint64) { d.Do("set the seed", state{d.Source(), seed}) }

func (d *Document) change(verb string, s *relation.Statement, next *relation.File) {
	d.Do(verb+" "+NameOf(s), state{next, d.Seed()})
}

// NameOf names a statement in a message, as "the case small".
func NameOf(s *relation.Statement) string {
	return strings.TrimSpace("the " + cmp.Or(strings.ToLower(string(s.Kind)), "statement") + " " + s.Name)
}

// Add adds a statement where its kind belongs, and returns it.
func (d *Document) Add(text string) (*relation.Statement, error) {
	before := d.Source()
	after, err := before.Add(text)
	if err != nil {
		return nil, err
	}
	at := 0
	for at < len(before.Statements) && before.Statements[at].Span.Start == after.Statements[at].Span.Start &&
		before.Statements[at].Text == after.Statements[at].Text {
		at++
	}
	added := after.Statements[min(at, len(after.Statements)-1)]
	d.change("add", added, after)
	return added, nil
}

// Replace retypes a statement.
func (d *Document) Replace(s *relation.Statement, text string) error {
	after, err := d.Source().Replace(s, text)
	if err == nil {
		d.change("edit", s, after)
	}
	return err
}

// Switch switches a statement off, or on again.
func (d *Document) Switch(s *relation.Statement) {
	verb := "turn off"
	if s.Off {
		verb = "turn on"
	}
	d.change(verb, s, d.Source().Switch(s))
}

// Delete deletes a statement.
func (d *Document) Delete(s *relation.Statement) { d.change("delete", s, d.Source().Delete(s)) }

func (d *Document) casesKey() casesKey { return casesKey{d.Now(), d.place().Folder, d.readings} }

// Plan has the cases read, which may mean generating a suite, and reports whether that is done.
func (d *Document) Plan(s *jobs.Scheduler) (ready bool) {
	key, place := d.casesKey(), d.place()
	_, ready = d.cases.Get(s, key, func(ctx context.Context) cases {
		plan, err := metamorphic.Load(ctx, key.source, place, key.seed)
		faults, _ := errors.AsType[model.Diagnostics](err)
		return cases{plan, faults}
	})
	return ready
}

// ReadAgain has the next Plan read the cases again, since their files may have changed.
func (d *Document) ReadAgain() { d.readings++ }

func (d *Document) current() cases {
	if key, read, _ := d.cases.Last(); key.state == d.Now() {
		return read
	}
	return cases{faults: d.Source().Diagnostics}
}

// Cases is what a run would do; nil while the cases are being read, and if the file has errors.
func (d *Document) Cases() *metamorphic.Plan { return d.current().plan }

// Errors lists those of the text and of its cases.
func (d *Document) Errors() model.Diagnostics { return d.current().faults }

// Problems lists the errors or, if there is none, the warnings.
func (d *Document) Problems() model.Diagnostics {
	switch {
	case d.Cases() == nil:
		return d.Errors()
	case d.report != nil && d.report.File == d.Source():
		return d.report.Warnings
	}
	return d.Cases().Warnings
}

// Names lists the inputs and the outputs that are known.
func (d *Document) Names() (inputs, outputs []string) {
	if _, read, _ := d.cases.Last(); read.plan != nil {
		inputs = read.plan.Names()
	}
	return inputs, d.Source().Fields()
}

// Family finds the cases that a statement gives.
func (d *Document) Family(s *relation.Statement) (metamorphic.Family, bool) {
	if plan := d.Cases(); plan != nil {
		for _, family := range plan.Families {
			if family.Statement == s {
				return family, true
			}
		}
	}
	return metamorphic.Family{}, false
}
