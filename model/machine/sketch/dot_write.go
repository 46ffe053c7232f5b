package sketch

import (
	"cmp"
	"fmt"
	"strings"

	"pairlab/model/machine"
	"pairlab/model/machine/uml"
)

type dotLanguage struct{}

// The dots that stand for the start and the end.
const (
	dotStart = `"[*] start"`
	dotEnd   = `"[*] end"`
)

// quote makes a DOT string with a line for each part.
func quote(parts ...string) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	for i := range parts {
		parts[i] = escape.Replace(machine.OneLine(parts[i]))
	}
	return `"` + machine.Join(`\n`, parts...) + `"`
}

func (dotLanguage) id(name string) string     { return name }
func (dotLanguage) node(id string) string     { return quote(id) }
func (dotLanguage) remark(text string) string { return "// " + text }

func (dotLanguage) arrow(a machine.Arrow) string {
	if a.IsEnd() {
		return quote(a.From) + " [peripheries=2]"
	}
	dot, from, to := "", quote(a.From), quote(a.To)
	if a.From == machine.Terminal {
		dot, from = dotStart+" [shape=point, width=0.2]; ", dotStart
	} else if a.To == machine.Terminal {
		dot, to = dotEnd+" [shape=point, width=0.2, peripheries=2]; ", dotEnd
	}
	if a.Label == "" {
		return dot + from + " -> " + to
	}
	return fmt.Sprintf("%s%s -> %s [label=%s]", dot, from, to, quote(a.Label))
}

// WriteDOT gives a flat machine as a Graphviz graph, with its decisions as comments.
func WriteDOT(m *machine.Machine) string {
	c, language := m.Chart(), dotLanguage{}
	lines := []string{"digraph {"}
	if m.Title != "" {
		lines = append(lines, "label="+quote(m.Title))
	}
	lines = append(lines, "node [shape=box, style=rounded]")
	for _, s := range m.States {
		if s.Name != machine.Terminal {
			lines = append(lines, fmt.Sprintf("%s [label=%s]", quote(s.Name), quote(cmp.Or(s.Title, s.Name), s.Description)))
		}
	}
	for _, a := range c.Arrows {
		lines = append(lines, language.arrow(a))
	}
	for _, e := range c.Events {
		lines = append(lines, language.remark("event : "+e.Name))
	}
	for _, d := range c.Decisions {
		lines = append(lines, language.remark(uml.Remark(d)))
	}
	return strings.Join(lines, "\n    ") + "\n}\n"
}
