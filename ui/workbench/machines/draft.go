package machines

import (
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/ui/document/machinedoc"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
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
		err := m.doc.Draft(d.edit(text))
		if err == nil && d.follow != nil {
			d.follow(text)
		}
		return err
	}
	if len(m.doc.File().Content) <= liveSize {
		d.Change = show
	}
	d.Accept = func(text string) error {
		err := show(text)
		if err == nil {
			m.doc.Commit(d.step)
		}
		return err
	}
	d.Cancel = m.doc.Cancel
	m.shell.Ask(d.Prompt)
}

// apply makes an edit and says so, or says why it is refused.
func (m *Mode) apply(step string, edit machinedoc.Edit, outcome string) {
	switch err := m.doc.Draft(edit); {
	case err != nil:
		m.shell.Fail(err)
	case m.doc.Commit(step):
		m.shell.Say(outcome)
	default:
		m.shell.Warn("that changes nothing in the file")
	}
}

func (m *Mode) delete(name string, edit machine.Edit) {
	before := len(m.machine().Transitions)
	m.apply("delete "+name, machinedoc.Plain(edit), "Deleted "+name+"; u brings it back.")
	if lost := before - len(m.machine().Transitions); lost > 1 {
		m.shell.Say("Deleted " + name + ", and with it " + model.Plural(lost, "transition") + "; u brings all back.")
	}
}

// mostOptions bounds the completions of one word.
const mostOptions = 50

// complete offers the names that begin like the text between start and the caret.
func complete(text string, start, caret int, names []string) widget.Completion {
	word := strings.TrimLeft(text[start:caret], " ")
	c := widget.Completion{Start: caret - len(word), End: caret}
	key := model.Fold(word)
	for _, name := range names {
		if name != word && name != "" && len(c.Options) < mostOptions && strings.HasPrefix(model.Fold(name), key) {
			c.Options = append(c.Options, name)
		}
	}
	return c
}

// arrowCompleter completes states before the colon, and events after it.
func arrowCompleter(m *machine.Machine) func(string, int) widget.Completion {
	states := m.StateNames()
	return func(text string, caret int) widget.Completion {
		if colon := strings.Index(text[:caret], ":"); colon >= 0 {
			return complete(text, colon+1, caret, m.Events)
		}
		return complete(text, strings.LastIndex(text[:caret], ">")+1, caret, states)
	}
}

// listCompleter completes the last item of a list.
func listCompleter(names ...[]string) func(string, int) widget.Completion {
	all := slices.Concat(names...)
	return func(text string, caret int) widget.Completion {
		return complete(text, strings.LastIndexAny(text[:caret], ",;")+1, caret, all)
	}
}

func highlightArrow(text string) widget.Text {
	ends, words, labelled := strings.Cut(text, ":")
	styled := widget.S(theme.Name, ends)
	if head := strings.Index(ends, "->"); head >= 0 {
		styled = styled.Restyle(len(strings.TrimRight(ends[:head], "-")), head+len("->"), theme.Keyword)
	}
	if labelled {
		styled = styled.Add(theme.Keyword, ":").Add(theme.Literal, words)
	}
	return styled
}

// labelText colours a label: its event, and then its guard and action.
func labelText(label string) widget.Text {
	event, rest := machine.CutEvent(label)
	if event+rest == "" {
		return widget.S(theme.Muted, machine.NoEvent)
	}
	return widget.S(theme.Literal, event).Add(theme.Plain, machine.Join(" ", event, rest)[len(event):])
}

// pathText spells out consecutive transitions, as "Zero –count→ Counting".
func pathText(m *machine.Machine, path ...machine.TransitionID) widget.Text {
	text := widget.S(theme.Name, m.States[m.Transitions[path[0]].From].Name)
	for _, id := range path {
		t := &m.Transitions[id]
		if text = text.Add(theme.Muted, " "); t.Label != "" {
			text = text.Add(theme.Muted, "–").Append(labelText(t.Label))
		}
		text = text.Add(theme.Muted, "→ ").Add(theme.Name, m.States[t.To].Name)
	}
	return text
}

func missingMark() widget.Text { return widget.S(theme.Bad|theme.Bold, theme.GlyphMissing) }
