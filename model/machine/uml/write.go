package uml

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"pairlab/model/machine"
)

// Write gives a flat machine as a diagram, with its decisions as comments.
func Write(m *machine.Machine, d Dialect) string {
	c, ids := m.Chart(), d.identifiers(m)
	var body []string
	for _, state := range m.States {
		id := ids[state.Name]
		if title := cmp.Or(state.Title, state.Name); id != title {
			body = append(body, fmt.Sprintf(`state "%s" as %s`, strings.ReplaceAll(d.Encode(title), `"`, "'"), id))
		} else if !state.Reachable {
			body = append(body, d.declaration(id))
		}
		if state.Description != "" && id != machine.Terminal {
			body = append(body, id+" : "+d.Encode(state.Description))
		}
	}
	for _, a := range c.Arrows {
		body = append(body, d.arrow(ids[a.From], ids[a.To], a.Label))
	}
	for i := range c.Decisions {
		c.Decisions[i].State = ids[c.Decisions[i].State]
	}
	for _, k := range d.remarks(c) {
		body = append(body, k.text)
	}
	return d.frame(m.Title, body)
}

func (d Dialect) frame(title string, body []string) string {
	head, indent, foot := "stateDiagram-v2\n", "    ", ""
	if d == PlantUML {
		head, indent, foot = "@startuml\n", "", "@enduml\n"
	}
	switch {
	case title == "":
	case d == PlantUML:
		head += "title " + d.Encode(title) + "\n"
	default:
		head = "---\ntitle: " + strconv.Quote(title) + "\n---\n" + head
	}
	var out strings.Builder
	out.WriteString(head)
	for _, statement := range body {
		out.WriteString(indent + statement + "\n")
	}
	return out.String() + foot
}

// identifiers gives each state a distinct ID: its name, wherever that is one.
func (d Dialect) identifiers(m *machine.Machine) map[string]string {
	ids := map[string]string{machine.Terminal: machine.Terminal}
	taken := map[string]bool{}
	for _, state := range m.States {
		taken[state.Name] = true
	}
	for s, state := range m.States {
		if state.Name == machine.Terminal {
			continue
		}
		id := d.Identifier(state.Name)
		for id != state.Name && taken[id] {
			id += "_" + strconv.Itoa(s)
		}
		ids[state.Name], taken[id] = id, true
	}
	return ids
}
