package machines

import (
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/workbench"
)

// draft is a prompt whose every keystroke edits the machine, so that the tests follow the typing.
type draft struct {
	workbench.Prompt
	// step names the edit for undo.
	step string
	edit func(text string) machinedoc.Edit
	// follow takes the cursor to what is being typed.
	follow func(text string)
	// emptyEdits says that no text is an edit too, and not a change of mind.
	emptyEdits bool
}

// liveSize is the largest file that is read again at each keystroke; a larger one waits for Enter.
const liveSize = 128 << 10

func (m *Mode) draft(d draft) {
	show := func(text string) error {
		if strings.TrimSpace(text) == "" && !d.emptyEdits {
			m.doc.Cancel()
			return nil
		}
		err := m.doc.Draft(d.step, d.edit(text))
		if err == nil && d.follow != nil {
			d.follow(text)
		}
		return err
	}
	if len(m.doc.Source().Content) <= liveSize {
		d.Change = show
	}
	d.Accept = func(text string) error {
		err := show(text)
		if err == nil {
			m.doc.Commit()
		}
		return err
	}
	d.Cancel = m.doc.Cancel
	m.shell.Ask(d.Prompt)
}

// apply makes an edit and says so, or says why it is refused.
func (m *Mode) apply(step string, edit machinedoc.Edit, outcome string) {
	switch err := m.doc.Draft(step, edit); {
	case err != nil:
		m.shell.Fail(err)
	case m.doc.Drafting():
		m.doc.Commit()
		m.shell.Say(outcome)
	default:
		m.shell.Warn("that changes nothing in the file")
	}
}

func (m *Mode) delete(name string, edit machine.Edit) {
	before := len(m.machine().Transitions)
	m.apply("delete "+name, machinedoc.Plain(edit), "Deleted "+name+". Press u to undo.")
	if lost := before - len(m.machine().Transitions); lost > 1 {
		m.shell.Say("Deleted " + name + ", and with it " + model.Plural(lost, "transition") + ". Press u to undo.")
	}
}
