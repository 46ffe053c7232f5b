package uml

import (
	"fmt"
	"strconv"
	"strings"

	"pairlab/model/machine"
)

// Write gives a flat machine as a diagram, with its decisions as comments.
func Write(m *machine.Machine, d Dialect) string {
	c, ids := m.Chart(), identifiers(m)
	var body []string
	for _, state := range m.States {
		id := ids[state.Name]
		if id != state.Name {
			body = append(body, fmt.Sprintf(`state "%s" as %s`, strings.ReplaceAll(d.encode(state.Name), `"`, "'"), id))
		} else if !state.Reachable {
			body = append(body, d.declaration(id))
		}
		if state.Description != "" && id != machine.Terminal {
			body = append(body, id+" : "+d.encode(state.Description))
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
		head += "title " + d.encode(title) + "\n"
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
func identifiers(m *machine.Machine) map[string]string {
	ids := map[string]string{machine.Terminal: machine.Terminal}
	taken := map[string]bool{}
	for _, state := range m.States {
		taken[state.Name] = true
	}
	for s, state := range m.States {
		if state.Name == machine.Terminal {
			continue
		}
		id := Identifier(state.Name)
		for id != state.Name && taken[id] {
			id += "_" + strconv.Itoa(s)
		}
		ids[state.Name], taken[id] = id, true
	}
	return ids
}

// DOT gives a flat machine as a Graphviz graph.
func DOT(m *machine.Machine) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	quote := func(parts ...string) string {
		for i := range parts {
			parts[i] = escape.Replace(machine.OneLine(parts[i]))
		}
		return `"` + machine.Join(`\n`, parts...) + `"`
	}
	var out strings.Builder
	out.WriteString("digraph {\n")
	if m.Title != "" {
		fmt.Fprintf(&out, "    label=%s\n", quote(m.Title))
	}
	out.WriteString("    node [shape=box, style=rounded]\n    start [shape=point, width=0.2]\n")
	for s, state := range m.States {
		border := ""
		if state.Final {
			border = ", peripheries=2"
		}
		fmt.Fprintf(&out, "    s%d [label=%s%s]\n", s, quote(state.Name, state.Description), border)
	}
	for _, s := range m.Starts {
		fmt.Fprintf(&out, "    start -> s%d\n", s)
	}
	for _, t := range m.Transitions {
		fmt.Fprintf(&out, "    s%d -> s%d [label=%s]\n", t.From, t.To, quote(t.Label))
	}
	return out.String() + "}\n"
}
