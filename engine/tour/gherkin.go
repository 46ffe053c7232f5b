package tour

import (
	"bytes"
	"cmp"
	"fmt"

	"pairlab/model"
	"pairlab/model/machine"
)

// Gherkin writes valid tests as a feature with one scenario for each. The name serves if the machine has no title.
func Gherkin(m *machine.Machine, name string, scripts []Script, tests []Test) []byte {
	var out bytes.Buffer
	plain := func(text string) string { return model.Printable(machine.OneLine(text)) }
	fmt.Fprintf(&out, "Feature: %s\n", plain(cmp.Or(m.Title, name)))
	for i, t := range tests {
		fmt.Fprintf(&out, "\n  Scenario: %s\n", plain(scripts[i].Title()))
		last := ""
		line := func(keyword, text string) {
			if text == "" {
				return
			}
			if keyword == last {
				keyword = "And"
			} else {
				last = keyword
			}
			fmt.Fprintf(&out, "    %s %s\n", keyword, plain(text))
		}
		values := m.FormatValues(m.Initial(t.Start))
		line("Given", "the state is "+m.States[t.Start].Display())
		line("Given", values)
		for _, s := range FoldCycles(m, t.Fold(m)) {
			line("Given", s.Given)
			line("When", s.Action(m))
			if s.Transition == Stays && s.Cycle == "" {
				line("Then", "the state is still "+m.States[s.To].Display())
				continue
			}
			line("Then", "the state is "+m.States[s.To].Display())
			line("Then", s.Effects(m))
			if s.Values != values {
				values = s.Values
				line("Then", values)
			}
		}
	}
	return out.Bytes()
}
