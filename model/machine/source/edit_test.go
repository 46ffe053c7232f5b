package source_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pairlab/model/machine"
	"pairlab/model/machine/machinetest"
	"pairlab/model/machine/source"
)

const nested = "# Lamp\n\n```mermaid\n" + `stateDiagram-v2
  %% As drawn by the team
  [*]-->Off
  Off   --> On:::lit : push   %% the big button
  state On {
    [*] --> Dim
    Dim --> Bright : turn [right]
  }
  note left of Off : dark
  On --> Off : push
  %% ignore Off : turn
` + "```\n\nOff --> prose\n"

func TestAnEditChangesOnlyItsOwnLines(t *testing.T) {
	const (
		grid = "Door;;\n\nstate;push;pull\nClosed;open;\nOpen;–;Closed\n"
		list = "From,On,To,Owner\nClosed,push,Open,Ann\nOpen,pull,Closed,Bo\n"
	)
	arrow := machine.Arrow{From: "Dim", To: "Bright", Label: "turn [right]"}
	for i, c := range []struct {
		name, text string
		edit       machine.Edit
		// changes holds pairs of an old stretch and the new one.
		changes []string
	}{
		{"m.md", nested, machine.AddArrow("Bright", "Dim", "turn"), []string{"turn\n```", "turn\n  Bright --> Dim : turn\n```"}},
		{"m.md", nested, machine.ChangeArrow(arrow, "Bright", "twist: hard"), []string{"turn [right]", "twist#58; hard"}},
		{"m.md", nested, machine.DeleteArrow(arrow), []string{"    Dim --> Bright : turn [right]\n", "    Bright\n"}},
		{"m.md", nested, machine.RenameState("Off", "Dark"), []string{">Off", ">Dark", "Off  ", "Dark  ", "Off :", "Dark :"}},
		{"m.md", nested, machine.RenameEvent("turn", "twist"), []string{": turn", ": twist"}},
		{"m.md", nested, machine.Decide("Off", "turn", machine.Never), []string{"ignore", "never"}},
		{"m.md", nested, machine.SetCell("Off", "turn", []machine.Target{{State: "Off"}}),
			[]string{"%% ignore Off : turn", "Off --> Off : turn"}},
		{"m.md", nested, machine.SetStart("On"), []string{"[*]-->Off", "[*]-->On"}},
		{"m.md", quoted(nested), machine.AddArrow("Bright", "Dim", "turn"),
			[]string{"turn\n> ```", "turn\n>   Bright --> Dim : turn\n> ```"}},
		{"m.md", quoted(nested), machine.DeleteArrow(arrow), []string{"Dim --> Bright : turn [right]", "Bright"}},
		{"m.md", quoted("```mermaid\nstateDiagram-v2\n```\n"), machine.AddState("A"), []string{"v2\n", "v2\n>     [*] --> A\n"}},
		{"m.puml", plant("[*] -> A", "A -[#red]-> B : go"), machine.Decide("B", "go", machine.Ignored),
			[]string{"@enduml", "' ignore B : go\n@enduml"}},
		{"m.csv", grid, machine.Decide("Closed", "pull", machine.Never), []string{"open;\n", "open;N/A\n"}},
		{"m.csv", grid, machine.RenameEvent("pull", "tug"), []string{"pull", "tug"}},
		{"m.csv", list, machine.SetCell("Open", "pull", []machine.Target{{State: "Open"}}), []string{"pull,Closed", "pull,Open"}},
		{"m.csv", list, machine.AddArrow("Open", "Open", "push"), []string{"Bo\n", "Bo\nOpen,push,Open,\n"}},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			edited, err := source.Read(c.name, strings.ReplaceAll(c.text, "\n", newline), 0).Edit(c.edit)
			if err != nil {
				t.Fatalf("case %d: %v", i, err)
			}
			want := strings.ReplaceAll(strings.NewReplacer(c.changes...).Replace(c.text), "\n", newline)
			if diff := cmp.Diff(want, edited.Content); diff != "" {
				t.Errorf("case %d:\n%s", i, diff)
			}
		}
	}
}

func randomEdit(f *source.File, random *rand.Rand) (machine.Edit, string) {
	m := f.Machine
	fresh := fmt.Sprint("N", random.IntN(4))
	state, other, event, arrow := fresh, fresh, "new"+fresh, machine.Arrow{}
	if len(m.States) > 0 {
		state = m.States[random.IntN(len(m.States))].Name
		if random.IntN(4) > 0 {
			other = m.States[random.IntN(len(m.States))].Name
		}
	}
	if len(m.Events) > 0 && random.IntN(4) > 0 {
		event = m.Events[random.IntN(len(m.Events))]
	}
	if len(m.Transitions) > 0 {
		arrow = f.Chart.Arrows[m.Transitions[random.IntN(len(m.Transitions))].Arrow]
	}
	rest := []string{"", "", "[a: b]", "/ x; y"}[random.IntN(4)]
	label := machine.Join(" ", event, rest)
	edits := []machine.Edit{
		machine.AddState(fresh), machine.RenameState(state, fresh), machine.DeleteState(state), machine.SetStart(state),
		machine.SetFinal(state, true), machine.SetFinal(state, false), machine.AddArrow(state, other, label),
		machine.AddArrow(other, state, label),
		machine.ChangeArrow(arrow, other, label), machine.DeleteArrow(arrow), machine.AddEvent(event),
		machine.RenameEvent(event, "new"+fresh),
		machine.DeleteEvent(event), machine.Decide(state, event, machine.Ignored), machine.Decide(state, event, machine.Never),
		machine.Decide(state, event, machine.Undecided),
		machine.SetCell(state, event, []machine.Target{{State: other, Rest: rest}}),
	}
	i := random.IntN(len(edits))
	return edits[i],
		fmt.Sprintf("edit %d (state %s, other %s, fresh %s, label %q, arrow %v)", i, state, other, fresh, label, arrow)
}

// editAtRandom sees that each edited text says what the edited chart does, and counts the edits that its format refuses.
func editAtRandom(t *testing.T, f *source.File, random *rand.Rand, count int) (refused int) {
	t.Helper()
	for range count {
		edit, words := randomEdit(f, random)
		chart := f.Chart.Clone()
		if edit(chart) != nil {
			continue
		}
		want, _ := chart.Flatten()
		edited, err := f.Edit(edit)
		switch {
		case want == nil && err == nil:
			t.Fatalf("%s gives a chart with an error, but the text has none:\n%s", words, edited.Content)
		case err == nil && facts(edited.Machine) != facts(want):
			t.Fatalf("%s on\n%s\ngives\n%s\n%s", words, f.Content, edited.Content, cmp.Diff(facts(want), facts(edited.Machine)))
		case err == nil:
			f = edited
		case want != nil && len(want.States) > 0:
			t.Logf("%s on\n%s\nis refused: %v", words, f.Content, err)
			refused++
		}
	}
	return refused
}

func TestRandomEditsSayTheSameInEachFormat(t *testing.T) {
	texts := written(t, machinetest.Read(t, "counter.mmd", machinetest.PlainCounter))
	delete(texts, "m.dot") // It can only be added to.
	texts["nested.md"], texts["player.puml"] = nested, machinetest.SampleText(t, "player.puml")
	texts["turned.csv"] = "Event,Closed,Open\npush,Open,-\npull,,Closed\n"
	texts["numbered.csv"] = "#,push,State,pull\n1,Open,Closed,\n2,-,Open,Closed\n"
	texts["marked.csv"] = "from,event,to\nB,y,Done (final)\nA (initial),x,B\n,y,A\nB,z,A (initial)\n"
	texts["any.csv"] = "from,event,to\n[*],,A\n*,reset,A\nA,go,B\nB,go,C\n"
	texts["short.csv"] = "State,go,stop\nS1 Idle,S2,-\nS2 Busy,,S1\n"
	texts["hidden.puml"] = plant("[*] --> A", "A -[hidden]-> C", "A --> B : g\\", "o", "B --> C : stop")
	texts["quoted.md"] = quoted(nested)
	texts["together.puml"] = plant("together {", "state A", "state B", "}", "[*] --> A", "A --> B : go")
	texts["bare.mmd"] = mermaid("A --> B : go", "B --> C", "C --> A : go")
	for name, text := range texts {
		t.Run(name, func(t *testing.T) {
			const walks, steps = 25, 8
			refused := 0
			for seed := range uint64(walks) {
				refused += editAtRandom(t, source.Read(name, text, 0), rand.New(rand.NewPCG(seed, 1)), steps)
			}
			if refused > 0 {
				t.Errorf("%d edits are refused", refused)
			}
		})
	}
}
