package relation

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
)

// Blame says why a condition that was judged false is so, and which fields of the output took part.
func (c *Condition) Blame(facts Facts) (why string, fields []string) {
	j := judge{Condition: c, Facts: facts}
	var broken []string
	for _, part := range parts(c.root) {
		if j.holds(part) {
			continue
		}
		broken = append(broken, c.spell(part))
		part.Walk(func(n *expr.Node) bool {
			switch {
			case is(n, same):
				fields = append(fields, j.differing(n)...)
			case comparesRuns(n):
				fields = append(fields, j.moved(n)...)
			case is(n, oldField), is(n, newField):
				fields = append(fields, n.Args[0].Text)
			}
			return true
		})
	}
	seen := map[string]bool{}
	fields = slices.DeleteFunc(fields, func(name string) bool {
		was := seen[model.Fold(name)]
		seen[model.Fold(name)] = true
		return was
	})
	return facts.account(fields) + "expected " + strings.Join(broken, " AND "), fields
}

// account words what became of the first few fields.
func (f Facts) account(fields []string) string {
	const most = 3
	word := func(output Value, name string) string {
		if v, ok := output.Field(name); ok {
			return brief(v)
		}
		return "absent"
	}
	var said []string
	for _, name := range fields[:min(len(fields), most)] {
		switch before, after := word(f.Old, name), word(f.New, name); {
		case f.New.kind == nullValue:
			said = append(said, name+" is "+before)
		case before != after:
			said = append(said, name+" went from "+before+" to "+after)
		case f.alike(name):
			said = append(said, name+" stayed "+before)
		default:
			said = append(said, name+" changed")
		}
	}
	if len(fields) > most {
		said = append(said, fmt.Sprintf("and %d more", len(fields)-most))
	}
	if said == nil {
		return ""
	}
	return strings.Join(said, ", ") + "; "
}

func (f Facts) alike(name string) bool {
	before, _ := f.Old.Field(name)
	after, _ := f.New.Field(name)
	return f.Tolerance.Equal(before, after)
}
