package machines

import (
	"slices"
	"strings"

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

// nextWords names each step that a state can take.
func nextWords(m *machine.Machine, s machine.StateID) []string {
	var words []string
	for _, t := range m.Leaving(s) {
		if word := machine.OneLine(t.Label); word != "" && len(machine.SplitOutside(word, ",;")) == 1 {
			words = append(words, word)
		} else {
			words = append(words, m.States[t.To].Name)
		}
	}
	return words
}
