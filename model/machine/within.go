package machine

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine/logic"
)

// Within cuts out one composite state as a machine of its own. It starts at the
// inner start, and has the arrows drawn inside the composite state or from it.
// The states that those lead to outside are final.
func (m *Machine) Within(name string) (*Machine, error) {
	composite, err := m.composite(name)
	if err != nil {
		return nil, err
	}
	inside := func(s StateID) bool { return slices.Contains(m.States[s].Within, composite.Name) }
	d := draft{Machine: Machine{Title: composite.Name}}
	ids := map[StateID]StateID{}
	keep := func(s StateID) StateID {
		if _, kept := ids[s]; !kept {
			state := m.States[s]
			if !inside(s) {
				state.Final, state.Terminal, state.Outside = true, true, true
			}
			ids[s] = StateID(len(d.States))
			d.States = append(d.States, state)
		}
		return ids[s]
	}
	for s := range m.States {
		if inside(StateID(s)) {
			keep(StateID(s))
		}
	}
	var sideDoors []StateID
	for _, t := range m.Transitions {
		around := m.States[t.From].Within
		switch level := slices.Index(around, composite.Name); {
		case level >= 0 && !slices.Contains(around[level+1:], t.Owner):
			t.From, t.To = keep(t.From), keep(t.To)
			d.Transitions = append(d.Transitions, t)
		case inside(t.To):
			sideDoors = append(sideDoors, keep(t.To))
		}
	}
	for _, s := range composite.Entries {
		d.Starts = append(d.Starts, keep(s))
	}
	d.admit(sideDoors)
	if len(d.Starts) == 0 {
		return nil, fmt.Errorf("composite state %s has no inner start; add a line \"[*] --> STATE\" inside it", composite.Name)
	}
	if err := m.setUp(&d, ids); err != nil {
		return nil, err
	}
	part, renumbered := d.finish()
	if m.program != nil {
		part.compile(m.program.Variables, m.program.shown)
	}
	for cell, verdict := range m.verdicts {
		if event, known := part.Event(m.Events[cell.Event]); known && inside(cell.State) {
			part.verdicts[Cell{renumbered[ids[cell.State]], event}] = verdict
		}
	}
	return part, nil
}

// setUp gives each start of a part the values with which the shortest test of the whole machine gets there.
func (m *Machine) setUp(part *draft, ids map[StateID]StateID) error {
	if m.program == nil {
		return nil
	}
	situations, err := m.Situations()
	if err != nil {
		return err
	}
	approach := situations.Approaches()
	for s, id := range ids {
		if !slices.Contains(part.Starts, id) {
			continue
		}
		start, path, _ := approach(s)
		values := m.Initial(start)
		for _, t := range path {
			values, _ = m.Take(t, values)
		}
		var setup []string
		for variable, name := range m.program.Names {
			if values[variable] != logic.No {
				setup = append(setup, name+" = "+m.program.Format(variable, values[variable]))
			}
		}
		part.States[id].Setup = strings.Join(setup, ", ")
	}
	return nil
}

// admit makes starts of those states that cannot be reached in any other way.
func (d *draft) admit(doors []StateID) {
	d.finish()
	for _, s := range doors {
		if !d.States[s].Reachable {
			d.Starts = append(d.Starts, s)
			d.finish()
		}
	}
}

func (m *Machine) composite(name string) (Composite, error) {
	var names []string
	for _, c := range m.Composites {
		if c.Name == name {
			return c, nil
		}
		names = append(names, c.Name)
	}
	if i := slices.IndexFunc(names, func(n string) bool { return model.Fold(n) == model.Fold(name) }); i >= 0 {
		return m.Composites[i], nil
	}
	if len(names) == 0 {
		return Composite{}, fmt.Errorf("%s is not a composite state; this machine has none", name)
	}
	return Composite{}, fmt.Errorf("%s is not a composite state; choose from %s", name, strings.Join(names, ", "))
}
