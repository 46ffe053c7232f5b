package factors

import (
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/ui/document"
	"pairlab/ui/workbench"
)

// draft is a prompt whose every keystroke edits the model, so that the suite follows the typing.
type draft struct {
	workbench.Prompt
	edit func(text string) document.Edit
	// check finds the faults in the text itself, with offsets that the prompt can underline.
	// Without it, the prompt shows the first error that the edit brings into the model.
	check func(text string) model.Diagnostics
	// follow takes the cursor to what is being typed.
	follow func()
	// emptyEdits says that no text is an edit too, and not a change of mind.
	emptyEdits bool
}

func (m *Mode) ask(d draft) {
	before := m.doc.Source().Diagnostics
	withdrawn := func(text string) bool { return strings.TrimSpace(text) == "" && !d.emptyEdits }
	show := func(text string) error {
		if withdrawn(text) {
			m.doc.Cancel()
			return nil
		}
		err := m.doc.Draft(d.edit(text))
		if err == nil && d.follow != nil {
			d.follow()
		}
		return err
	}
	d.Change = func(text string) error {
		refusal := show(text)
		switch {
		case withdrawn(text):
			return nil
		case d.check != nil:
			if faults := d.check(text); len(faults) > 0 {
				return faults
			}
		case refusal == nil:
			return newError(before, m.doc.Source().Diagnostics)
		}
		return refusal
	}
	d.Accept = func(text string) error {
		if err := show(text); err != nil {
			return err
		}
		m.doc.Commit()
		return nil
	}
	d.Cancel = m.doc.Cancel
	m.shell.Ask(d.Prompt)
}

// newError is the first error that was not there before, without its place in the file.
func newError(before, after model.Diagnostics) error {
	for _, d := range after {
		same := func(old model.Diagnostic) bool { return old.Problem == d.Problem }
		if d.Severity != model.Warning && !slices.ContainsFunc(before, same) {
			return model.Diagnostic{Problem: d.Problem, Remedy: d.Remedy}
		}
	}
	return nil
}

// apply makes an edit, or says why it is refused.
func (m *Mode) apply(edit document.Edit) bool {
	err := m.doc.Apply(edit)
	m.shell.Fail(err)
	return err == nil
}

// delete deletes at once what no rule names, and otherwise first says which rules it touches.
func (m *Mode) delete(name string, rules []model.RuleID, edit document.Edit) {
	run := func() {
		if m.apply(edit) {
			m.shell.Say("Deleted " + name + "; u brings it back.")
		}
	}
	if len(rules) == 0 {
		run()
		return
	}
	const listed = 5
	text := "Deleting " + name + " touches " + model.Plural(len(rules), "rule") + ":\n\n"
	for _, r := range rules[:min(len(rules), listed)] {
		text += m.constraints.Text(int(r)) + "\n"
	}
	if len(rules) > listed {
		text += "and " + model.Plural(len(rules)-listed, "other") + "\n"
	}
	m.shell.Confirm(text+"\nA rule that cannot do without it is switched off, and kept.",
		workbench.Answer{Key: "d", Name: "delete it", Run: run})
}

// moveKeys are J and K for a list whose items can change places.
func moveKeys(noun string, disabled func() string, move func(step int)) []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"K", "shift+up"}, Name: "move " + noun + " up", Help: "Swap it with the one above.", Disabled: disabled, Run: func() { move(-1) }},
		{Keys: []string{"J", "shift+down"}, Name: "move " + noun + " down", Help: "Swap it with the one below.", Disabled: disabled, Run: func() { move(1) }},
	}
}

// unless is a Key.Disabled for a key that needs something under the cursor.
func unless[T any](selected func() (T, bool), reason string) func() string {
	return func() string {
		if _, ok := selected(); !ok {
			return reason
		}
		return ""
	}
}
