package source

import (
	"path/filepath"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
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
	return []View{
		{Name: "mermaid", Title: "Mermaid", Extension: ".mmd", Text: func(m *machine.Machine) string { return uml.Write(m, uml.Mermaid) }},
		{Name: "plantuml", Title: "PlantUML", Extension: ".puml", Text: func(m *machine.Machine) string { return uml.Write(m, uml.PlantUML) }},
		{Name: "dot", Title: "Graphviz DOT", Extension: ".dot", Text: uml.DOT},
		{Name: "table", Title: "state table", Table: func(m *machine.Machine, _ int) (*model.Table, error) { return statetable.Grid(m) }},
		{Name: "list", Title: "transition list", Table: func(m *machine.Machine, _ int) (*model.Table, error) { return statetable.List(m), nil }},
		{Name: "matrix", Title: "relation matrix", Table: statetable.Matrix},
	}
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
	} else if extension := strings.ToLower(filepath.Ext(path)); extension == ".dot" || extension == ".gv" {
		name = "dot"
	}
	view, _ := ViewNamed(name)
	return view
}
