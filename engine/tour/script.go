package tour

import (
	"strconv"

	"pairlab/model"
	"pairlab/model/machine"
)

// Script is a test in words, as a file holds it. Unlike a Test, it outlasts an edit of the machine.
type Script struct {
	Name  string
	Lines []Line
}

// Title heads the test: its name, or "Test 3" if that is only a number.
func (s Script) Title() string {
	if _, err := strconv.Atoi(s.Name); err == nil {
		return "Test " + s.Name
	}
	return s.Name
}

// Line is a step in words. What is empty is left unsaid.
type Line struct {
	From, Event, To string
	// Row is its line in a file; 0 if it has none.
	Row int
}

// Script puts a test into words.
func (t Test) Script(m *machine.Machine, name string) Script {
	s := Script{name, make([]Line, len(t.Steps))}
	for i, step := range t.Steps {
		s.Lines[i] = Line{From: m.States[t.From(i)].Name, Event: step.Label(m), To: m.States[step.To].Name}
	}
	return s
}

// ScriptTable lists scripts step by step.
func ScriptTable(scripts []Script) *model.Table {
	t := &model.Table{Header: []string{"test", "step", "from", "event", "to"}}
	for _, s := range scripts {
		for i, l := range s.Lines {
			t.Rows = append(t.Rows, []string{s.Name, strconv.Itoa(i + 1), l.From, l.Event, l.To})
		}
	}
	return t
}

// Scripts puts tests into words. Their names are the lowest numbers that the others do not have.
func Scripts(m *machine.Machine, tests []Test, others ...Script) []Script {
	taken, number := map[string]bool{}, 0
	for _, s := range others {
		taken[s.Name] = true
	}
	scripts := make([]Script, len(tests))
	for i, t := range tests {
		number++
		for taken[strconv.Itoa(number)] {
			number++
		}
		scripts[i] = t.Script(m, strconv.Itoa(number))
	}
	return scripts
}
