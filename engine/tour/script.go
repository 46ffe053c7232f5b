package tour

import (
	"slices"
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
	// Values words the variables after the step. It is written, and never read.
	Values string `json:",omitempty"`
	// Row is its line in a file; 0 if it has none.
	Row int
}

// Script puts a test into words.
func (t Test) Script(m *machine.Machine, name string) Script {
	s := Script{name, make([]Line, len(t.Steps))}
	for i, step := range t.Steps {
		s.Lines[i] = Line{From: m.States[t.From(i)].Name, Event: step.Label(m), To: m.States[step.To].Name}
	}
	if len(m.Variables()) > 0 {
		for i, values := range t.Values(m)[1:] {
			s.Lines[i].Values = m.FormatValues(values)
		}
	}
	return s
}

const valuesColumn = "values"

// ScriptTable lists scripts step by step, with a last column for the variables if there are any.
func ScriptTable(scripts []Script) *model.Table {
	t := &model.Table{Header: []string{"test", "step", "from", "event", "to"}}
	if slices.ContainsFunc(scripts, func(s Script) bool { return len(s.Lines) > 0 && s.Lines[0].Values != "" }) {
		t.Header = append(t.Header, valuesColumn)
	}
	for _, s := range scripts {
		for i, l := range s.Lines {
			t.Rows = append(t.Rows, []string{s.Name, strconv.Itoa(i + 1), l.From, l.Event, l.To, l.Values}[:len(t.Header)])
		}
	}
	return t
}

// IsScriptHeader reports whether a table has the columns of ScriptTable, and no others.
func IsScriptHeader(header []string) bool {
	plain := ScriptTable(nil).Header
	return slices.Equal(header, plain) || slices.Equal(header, append(plain, valuesColumn))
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
