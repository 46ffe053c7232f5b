package factors

import (
	"context"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/pict"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// draft is a prompt whose every keystroke edits the model, so that the suite follows the typing. Half-typed text is no error:
// text with an error leaves the last good model and suite on screen, and only Enter puts it into the model.
type draft struct {
	workbench.Prompt
	edit func(text string) factordoc.Edit
	// check finds the faults in the text itself, with offsets that the prompt can underline.
	// Without it, the prompt shows the first error that the edit brings into the model.
	check func(text string) pict.Typed
	// follow takes the cursor to what is being typed.
	follow func()
	// emptyEdits says that no text is an edit too, and not a change of mind.
	emptyEdits bool
	// ranges offers the boundary values of a range such as 17..99.
	ranges bool

	// good is the last edit that brought no error.
	good *factordoc.Edit
}

const (
	draftJob = "draft"
	// longText is the size of model from which reading it again would hold up a keystroke's frame.
	longText = 50_000
)

func (d draft) withdrawn(text string) bool { return strings.TrimSpace(text) == "" && !d.emptyEdits }

func (s *scene) ask(d draft) {
	before := s.doc.Source()
	s.hideErrors = !s.doc.OutOfDate()
	quick := func(text string) bool { return len(before.Text) < longText || d.withdrawn(text) }
	d.Change = func(text string) error {
		if quick(text) {
			return s.tryDraft(&d, text, d.edit(text), before.Diagnostics)
		}
		prepare := s.doc.Prepare(d.edit(text))
		s.shell.Start(draftJob, func(context.Context, *workbench.Job) func() {
			edit := prepare()
			return func() { s.shell.Remark(s.tryDraft(&d, text, edit, before.Diagnostics)) }
		})
		return nil
	}
	accept := func(text string, edit factordoc.Edit) error {
		err := s.showDraft(d, text, edit)
		if err == nil {
			s.doc.Commit()
		}
		return err
	}
	finish := func(text string) error {
		if quick(text) {
			return accept(text, d.edit(text))
		}
		s.shell.Cancel(draftJob)
		s.prepared(d.edit(text), func(edit factordoc.Edit) {
			if err := accept(text, edit); err != nil {
				d.Text = text
				s.shell.Ask(d.Prompt)
				s.shell.Remark(err)
			}
		})
		return nil
	}
	d.Accept = finish
	if d.ranges {
		s.offerBoundaries(&d.Prompt, before)
	}
	d.Cancel = func() {
		s.shell.Cancel(draftJob)
		s.doc.Cancel()
	}
	s.shell.Ask(d.Prompt)
}

// offerBoundaries lets tab turn a range into the values on and beside its edges.
// Enter asks before it keeps a range as one value.
func (s *scene) offerBoundaries(prompt *workbench.Prompt, source *pict.Source) {
	accept := prompt.Accept
	prompt.Complete = func(text string, _ int) widget.Completion {
		if edges, isRange := source.Boundaries(text); isRange {
			return widget.Completion{End: len(text), Options: []string{edges}}
		}
		return widget.Completion{}
	}
	prompt.Accept = func(text string) error {
		edges, isRange := source.Boundaries(text)
		if !isRange {
			return accept(text)
		}
		prompt.Cancel()
		s.shell.Confirm("Bugs are common at the edges of a range. Test the values on and next to each edge?\n\n"+edges+
			"\n\nThose marked ~ are outside the range, so they are negative values.",
			workbench.Answer{Key: "enter", Name: "use these values", Run: func() { s.shell.Fail(accept(edges)) }},
			workbench.Answer{Key: "k", Name: "keep the range as one value", Run: func() { s.shell.Fail(accept(text)) }})
		return nil
	}
}

// showDraft puts what has been typed into the model, or says why that is refused.
func (s *scene) showDraft(d draft, text string, edit factordoc.Edit) error {
	s.shell.Cancel(draftJob)
	if d.withdrawn(text) {
		s.doc.Cancel()
		return nil
	}
	err := s.doc.Draft(edit)
	if err == nil && d.follow != nil {
		d.follow()
	}
	return err
}

// tryDraft shows a keystroke if it brings no error, and otherwise says what is wrong, unless the text is only unfinished.
func (s *scene) tryDraft(d *draft, text string, edit factordoc.Edit, before model.Diagnostics) error {
	var warnings error
	if d.check != nil && strings.TrimSpace(text) != "" {
		typed := d.check(text)
		switch faulty := typed.Faults.Err() != nil; {
		case faulty && typed.Unfinished:
			return nil
		case faulty:
			return typed.Faults
		case len(typed.Faults) > 0:
			warnings = typed.Faults
		}
	}
	fault := s.showDraft(*d, text, edit)
	if fault == nil {
		fault = newProblem(before, s.doc.Source().Diagnostics, model.Error)
	}
	switch {
	case d.withdrawn(text):
		d.good = nil
		return nil
	case fault == nil:
		if d.good = &edit; warnings == nil && d.check == nil {
			return newProblem(before, s.doc.Source().Diagnostics, model.Warning)
		}
		return warnings
	case d.good == nil || s.doc.Draft(*d.good) != nil:
		s.doc.Cancel()
	}
	if d.check == nil && !endsAWord(text) {
		return nil
	}
	return fault
}

// undoFaultyKeystroke takes back a keystroke whose error only the engine could find, such as a contradiction,
// and says why in the prompt.
func (s *scene) undoFaultyKeystroke() {
	if s.hideErrors && s.doc.Drafting() && s.doc.OutOfDate() {
		fault := newProblem(nil, s.doc.Diagnostics(), model.Error)
		s.doc.Cancel()
		s.shell.Remark(fault)
	}
}

// endsAWord reports whether the user has finished a value. The spaces in a name, or after its colon, finish none.
func endsAWord(text string) bool { return strings.HasSuffix(strings.TrimRight(text, " "), ",") }

// newProblem is the first error, or the first warning, that was not there before, without its place in the file.
func newProblem(before, after model.Diagnostics, severity model.Severity) error {
	for _, d := range after {
		same := func(old model.Diagnostic) bool { return old.Problem == d.Problem }
		if isWarning(d) == (severity == model.Warning) && !slices.ContainsFunc(before, same) {
			return model.Diagnostic{Severity: d.Severity, Problem: d.Problem, Remedy: d.Remedy}
		}
	}
	return nil
}

// prepared hands on an edit that is quick to make: a long text is first read in the background.
func (s *scene) prepared(edit factordoc.Edit, use func(factordoc.Edit)) {
	if len(s.doc.Source().Text) < longText {
		use(edit)
		return
	}
	prepare, source := s.doc.Prepare(edit), s.doc.Source()
	s.shell.Hold(func() func() {
		ready := prepare()
		return func() {
			if s.doc.Source() == source {
				use(ready)
			} else {
				s.shell.Warn("the model file has just changed on disk; make that edit again")
			}
		}
	})
}

// change makes an edit and goes on with each of then, or says why it is refused.
func (s *scene) change(edit factordoc.Edit, then ...func()) {
	s.prepared(edit, func(ready factordoc.Edit) {
		if s.apply(ready) {
			for _, next := range then {
				next()
			}
		}
	})
}

// apply is change without the wait.
func (s *scene) apply(edit factordoc.Edit) bool {
	err := s.doc.Apply(edit)
	s.shell.Fail(err)
	return err == nil
}

// delete deletes at once what no rule names, and otherwise first says which rules it touches.
func (s *scene) delete(name string, rules []model.RuleID, edit factordoc.Edit) {
	run := func() { s.change(edit, func() { s.shell.Say("Deleted " + name + "; u brings it back.") }) }
	if len(rules) == 0 {
		run()
		return
	}
	const listed = 5
	text := "Deleting " + name + " changes " + model.Plural(len(rules), "rule") + ":\n\n"
	for _, r := range rules[:min(len(rules), listed)] {
		text += s.ruleText(r) + "\n"
	}
	if len(rules) > listed {
		text += "and " + model.Plural(len(rules)-listed, "other") + "\n"
	}
	s.shell.Confirm(text+"\nA rule that cannot work without it is turned off, not deleted.",
		workbench.Answer{Key: "d", Name: "delete it", Run: run})
}

// moveKeys are J and K for a list whose items can change places.
func moveKeys(noun string, disabled func() string, move func(step int)) []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"K", "shift+up"}, Name: "move " + noun + " up", Help: "Swap it with the one above.",
			Disabled: disabled, Run: func() { move(-1) }},
		{Keys: []string{"J", "shift+down"}, Name: "move " + noun + " down", Help: "Swap it with the one below.",
			Disabled: disabled, Run: func() { move(1) }},
	}
}
