package machines

import (
	"slices"
	"strings"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/ui/widget"
)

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

// nextWords names each step that can follow a test.
func nextWords(m *machine.Machine, test tour.Test) []string {
	var words []string
	values := test.Values(m)[len(test.Steps)]
	for id, end := m.Out(test.From(len(test.Steps))); id < end; id++ {
		t := &m.Transitions[id]
		if _, allowed := m.Take(id, values); !allowed {
			continue
		}
		word := machine.Label{Event: m.Events[t.Event]}
		if m.Given(id, values) != "" {
			word.Guard = machine.ParseLabel(t.Label).Guard
		}
		if len(machine.SplitOutside(word.String(), ",;")) == 1 {
			words = append(words, word.String())
		} else {
			words = append(words, m.States[t.To].Name)
		}
	}
	return words
}
