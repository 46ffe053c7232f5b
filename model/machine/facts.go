package machine

import "slices"

// Facts lists all that the machine says, a line each, in an order and a
// spelling that no format changes. Machines with the same facts behave alike.
func (m *Machine) Facts() []string {
	var all []string
	for _, s := range m.Starts {
		all = append(all, Join(" / ", "start "+m.States[s].Name, m.Presets(s)))
	}
	for s, state := range m.States {
		if state.Final && state.Name != Terminal {
			all = append(all, "final "+state.Name)
		} else if !state.Reachable && len(m.Leaving(StateID(s))) == 0 {
			all = append(all, "state "+state.Name)
		}
	}
	for _, t := range m.Transitions {
		all = append(all, m.States[t.From].Name+">"+m.States[t.To].Name+":"+ParseLabel(t.Label).String())
	}
	for cell, verdict := range m.verdicts {
		all = append(all, m.DescribeCell(cell)+" "+string(verdict))
	}
	slices.Sort(all)
	return slices.Compact(all)
}
