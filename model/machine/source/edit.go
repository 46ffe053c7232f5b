package source

import (
	"errors"
	"fmt"
	"slices"

	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/uml"
)

// Blank is the text of a machine that has no state yet, in the format that a name suggests.
func Blank(name string) string {
	if isDOT(name) {
		return "digraph {\n}\n"
	}
	dialect, _ := dialectOf(name)
	if dialect != uml.PlantUML {
		dialect = uml.Mermaid
	}
	return uml.Write(&machine.Machine{}, dialect)
}

// StateID turns a typed name into the ID of a state: one that exists, in any
// letter case, or else one that this file's format can hold.
func (f *File) StateID(name string) string {
	name = machine.OneLine(name)
	if name == machine.Terminal || f.Chart == nil || f.Chart.Node(name) != nil {
		return name
	}
	id := f.Spell(name)
	if i := slices.IndexFunc(f.Chart.Nodes, func(n machine.Node) bool { return model.Fold(n.ID) == model.Fold(id) }); i >= 0 {
		return f.Chart.Nodes[i].ID
	}
	return id
}

// Spell gives a new state's name as this file's format can hold it.
func (f *File) Spell(name string) string {
	name = machine.OneLine(name)
	if f.diagram != nil {
		return f.diagram.Dialect.Identifier(name)
	} else if f.sketch != nil {
		return f.sketch.ID(name)
	}
	return name
}

// HowToDecide tells what to write in this file to answer for an undecided cell of its machine, or of a part of it.
func (f *File) HowToDecide(m *machine.Machine, cell machine.Cell) string {
	if f.table != nil {
		return "give the next state, or - for ignored, or N/A for cannot happen"
	}
	line := func(verdict machine.Verdict) string {
		d := machine.Decision{State: m.States[cell.State].Name, Event: m.Events[cell.Event], Verdict: verdict}
		if f.sketch != nil {
			return f.sketch.Decision(d)
		}
		return f.diagram.Dialect.Decision(d)
	}
	return fmt.Sprintf(`draw the transition, or add the line "%s" or "%s"`, line(machine.Ignored), line(machine.Never))
}

// Edit gives the file with an edit made, and only the edited lines changed. It
// refuses an edit after which the file could not be read, or would say something else.
func (f *File) Edit(edit machine.Edit) (*File, error) {
	if f.Chart == nil {
		return nil, f.Diagnostics.Err()
	}
	chart := f.Chart.Clone()
	if err := edit(chart); err != nil {
		return nil, err
	}
	content, err := f.rewrite(chart)
	if err != nil {
		return nil, err
	}
	edited := f.Reread(content)
	if faults := edited.Errors(); faults != nil {
		return nil, errors.New(faults[0].Message())
	}
	if meant, _ := chart.Flatten(); meant == nil || !slices.Equal(meant.Facts(), edited.Machine.Facts()) {
		if f.sketch != nil {
			return nil, errors.New("in DOT and flowcharts, pairlab only adds lines; make this change in the text")
		}
		return nil, errors.New("this text has a special meaning in the file; use other words or signs, " +
			"or press E to edit the file")
	}
	return edited, nil
}

func (f *File) rewrite(chart *machine.Chart) (string, error) {
	if f.diagram != nil {
		return f.diagram.Rewrite(chart), nil
	} else if f.sketch != nil {
		return f.sketch.Extend(chart), nil
	}
	data, err := f.sheet.Rewrite(f.table.Rewrite(chart))
	return string(data), err
}
