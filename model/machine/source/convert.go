package source

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/sketch"
	"pairlab/model/machine/statetable"
	"pairlab/model/machine/uml"
)

// View is a way to write a flat machine: as text, or as a table in any suite format.
type View struct {
	// Name is for the command line, and Title for people.
	Name, Title string
	// Extension and Text are set for a diagram, and Table for the others.
	Extension string
	Text      func(*machine.Machine) string
	Table     func(m *machine.Machine, switches int) (*model.Table, error)
}

// Views lists the ways to write a machine.
func Views() []View {
	diagram := func(d uml.Dialect) func(*machine.Machine) string {
		return func(m *machine.Machine) string { return uml.Write(m.Spelled(), d) }
	}
	return []View{
		{Name: "mermaid", Title: "Mermaid", Extension: ".mmd", Text: diagram(uml.Mermaid)},
		{Name: "plantuml", Title: "PlantUML", Extension: ".puml", Text: diagram(uml.PlantUML)},
		{Name: "dot", Title: "Graphviz DOT", Extension: ".dot",
			Text: func(m *machine.Machine) string { return sketch.WriteDOT(m.Spelled()) }},
		{Name: "table", Title: "state table", Table: grid},
		{Name: "list", Title: "transition list", Table: list},
		{Name: "matrix", Title: "relation matrix", Table: statetable.Matrix},
	}
}

func list(m *machine.Machine, _ int) (*model.Table, error) { return statetable.List(m.Spelled()), nil }

func grid(m *machine.Machine, _ int) (*model.Table, error) {
	for _, s := range m.Starts {
		if presets := m.Presets(s); presets != "" {
			return nil, fmt.Errorf("a state table has no place for the initial values (%s); write the list of transitions "+
				"instead", presets)
		}
	}
	return statetable.Grid(m.Spelled())
}

// ViewNamed finds a view by its name, in any letter case.
func ViewNamed(name string) (View, bool) {
	views := Views()
	i := slices.IndexFunc(views, func(v View) bool { return strings.EqualFold(v.Name, name) })
	return views[max(i, 0)], i >= 0
}

// ViewFor picks a view by a file's extension: a diagram's own, or else the state table.
func ViewFor(path string) View {
	name := "table"
	if dialect, isDiagram := dialectOf(path); isDiagram {
		name = string(dialect)
	} else if isDOT(path) {
		name = "dot"
	}
	view, _ := ViewNamed(name)
	return view
}
