package machines

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/source"
)

// ErrFaulty refuses an edit while the text has an error.
var ErrFaulty = errors.New("the machine has an error; press ! to see it, or E to edit the text")

// Edit turns what a user typed into a change of a file that has no error.
type Edit func(*source.File) (change, error)

type change struct {
	chart machine.Edit
	// line carries a new name into the steps of the user's tests.
	line func(tour.Line) tour.Line
}

// Plain is an edit that needs no reading of typed text.
func Plain(edit machine.Edit) Edit {
	return func(*source.File) (change, error) { return change{chart: edit}, nil }
}

// each makes one edit for each item of a typed list.
func each(text, separators string, edit func(f *source.File, item string) machine.Edit) Edit {
	return func(f *source.File) (change, error) {
		var edits []machine.Edit
		for _, item := range machine.SplitOutside(text, separators) {
			edits = append(edits, edit(f, item))
		}
		return change{chart: machine.All(edits...)}, nil
	}
}

// AddStates adds the states of a list with commas.
func AddStates(names string) Edit {
	return each(names, ",\n", func(f *source.File, name string) machine.Edit {
		if err := refuseArrow(f, name); err != nil {
			return func(*machine.Chart) error { return err }
		}
		return machine.AddState(f.StateID(name))
	})
}

// AddEvents adds the events of a list with commas.
func AddEvents(names string) Edit {
	return each(names, ",\n", func(_ *source.File, name string) machine.Edit { return machine.AddEvent(machine.OneLine(name)) })
}

// RenameState renames a state in the machine and in the tests.
func RenameState(old, name string) Edit {
	return func(f *source.File) (change, error) {
		id := f.Spell(name)
		// Tables match names in any letter case, so two that differ only in that would merge.
		if other := f.StateID(name); other != old && f.Chart.Node(other) != nil {
			id = other
		}
		rename := func(word string) string {
			if model.Fold(word) == model.Fold(old) {
				return id
			}
			return word
		}
		return change{machine.RenameState(old, id), func(l tour.Line) tour.Line {
			l.From, l.To = rename(l.From), rename(l.To)
			return l
		}}, refuseArrow(f, name)
	}
}

// RenameEvent renames an event in the machine and in the tests.
func RenameEvent(old, name string) Edit {
	name = machine.OneLine(name)
	return func(*source.File) (change, error) {
		return change{machine.RenameEvent(old, name), func(l tour.Line) tour.Line {
			if event, rest := machine.CutEvent(l.Event); event == old {
				l.Event = machine.Join(" ", name, rest)
			}
			return l
		}}, nil
	}
}

// ArrowText is an arrow as AddArrows and ChangeArrow read it.
func ArrowText(a machine.Arrow) string {
	return machine.Join(" : ", a.From+" --> "+a.To, strings.ReplaceAll(a.Label, "\n", `\n`))
}

func parseArrow(f *source.File, text string) (machine.Arrow, error) {
	from, to, label := machine.CutArrow(text)
	if from == "" || to == "" {
		return machine.Arrow{},
			model.Diagnostic{Severity: model.Warning, Problem: "write it as From --> To : event [guard] / action"}
	}
	return machine.Arrow{From: f.StateID(from), To: f.StateID(to), Label: label}, refuseArrow(f, to)
}

// refuseArrow objects to an arrow where a state's name belongs, which would otherwise become a new state.
func refuseArrow(f *source.File, name string) error {
	if (strings.Contains(name, "->") || strings.Contains(name, "→")) && f.Chart.Node(name) == nil {
		return model.Diagnostic{Severity: model.Error,
			Problem: fmt.Sprintf("%q is an arrow; type the name of one state", name)}
	}
	return nil
}

// addArrow draws an arrow, and adds the states that are new.
func addArrow(a machine.Arrow) machine.Edit {
	return func(c *machine.Chart) error {
		from, rest := a.From, machine.AddArrow(a.From, a.To, a.Label)
		if from == machine.Terminal {
			from, rest = a.To, machine.SetStart(a.To)
		}
		if c.Node(from) == nil {
			rest = machine.All(machine.AddState(from), rest)
		}
		return rest(c)
	}
}

// AddArrows adds a transition for each line.
func AddArrows(text string) Edit {
	return func(f *source.File) (change, error) {
		var edits []machine.Edit
		for line := range strings.Lines(text) {
			line = strings.TrimSpace(line)
			if line == "" || strings.HasPrefix(line, "stateDiagram") || strings.HasPrefix(line, "@") {
				continue
			}
			a, err := parseArrow(f, line)
			if err != nil {
				return change{}, err
			}
			edits = append(edits, addArrow(a))
		}
		return change{chart: machine.All(edits...)}, nil
	}
}

// ChangeArrow retypes an arrow.
func ChangeArrow(old machine.Arrow, text string) Edit {
	return func(f *source.File) (change, error) {
		a, err := parseArrow(f, text)
		switch {
		case text == ArrowText(old):
			return change{chart: machine.All()}, nil
		case a.From != old.From:
			return change{chart: machine.All(machine.DeleteArrow(old), addArrow(a))}, err
		}
		return change{machine.ChangeArrow(old, a.To, a.Label), func(l tour.Line) tour.Line {
			if l.From == old.From && l.To == old.To && l.Event == old.Label {
				l.Event = a.Label
			}
			return l
		}}, err
	}
}

// SetCell retypes a cell of the state table: next states, or a verdict.
func SetCell(state, event, text string) Edit {
	return func(f *source.File) (change, error) {
		targets, verdict := machine.ParseCell(text, func(name string) bool { return f.Chart.Node(name) != nil })
		if cell, known := f.Machine.Cell(state, event); known && text == f.Machine.CellText(cell) {
			return change{chart: machine.All()}, nil
		}
		if targets == nil {
			return Decide(verdict, state, event)(f)
		}
		for i, t := range targets {
			if t.State == "" {
				return change{}, errors.New("begin with the next state, as in Full [n > 5] / beep")
			}
			if err := refuseArrow(f, t.State); err != nil {
				return change{}, err
			}
			targets[i].State = f.StateID(t.State)
		}
		return change{chart: machine.SetCell(state, event, targets)}, nil
	}
}

// Decide gives a verdict to cells of one row, in place of any transitions there.
func Decide(verdict machine.Verdict, state string, events ...string) Edit {
	return func(f *source.File) (change, error) {
		var edits []machine.Edit
		for _, event := range events {
			if cell, known := f.Machine.Cell(state, event); known {
				ids := f.Machine.At(cell)
				if i := slices.IndexFunc(ids,
					func(t machine.TransitionID) bool { return f.Machine.Transitions[t].Owner != state }); i >= 0 {
					return change{}, fmt.Errorf("this arrow is drawn from the composite state %s, for all states inside; "+
						"change it in Transitions",
						f.Machine.Transitions[ids[i]].Owner)
				}
			}
			edits = append(edits, machine.Decide(state, event, verdict))
		}
		return change{chart: machine.All(edits...)}, nil
	}
}
