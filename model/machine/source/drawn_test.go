package source_test

import (
	"path/filepath"
	"strings"
	"testing"

	"pairlab/model/machine"
	"pairlab/model/machine/machinetest"
	"pairlab/model/machine/source"
)

func fault(t *testing.T, name string) *machine.Machine {
	return machinetest.Read(t, name, machinetest.Text(t, filepath.Join("testdata", "faults", name)))
}

func TestFilesThatWereOnceMisread(t *testing.T) {
	for name, want := range map[string]string{
		"slash.puml":       "Hello>Hello:1/9; Hello>Ready:1/2; Ready>Hello:1/9; start Hello",
		"semicolon.mmd":    "A>B:go; B>A:back; start A",
		"hash-id.mmd":      "C#>D:up; C>C#:up; start C",
		"markup.puml":      "Open>Shut:close firmly; Shut>Open:open; start Open",
		"note-colour.puml": "start A",
		"door.dot":         "open>shut:push; shut>open:pull; start shut",
		"flow.mmd":         "draft>review:send; review>done:accept; review>draft:reject; start draft",
		"history.puml": "Ad>Paused:pause; Idle>Song:start; Paused>Ad:resume; Paused>Song:resume; Song>Ad:gap; " +
			"Song>Paused:pause; start Idle",
		"guard-once.mmd": "Cart>Cart:coupon [used == 0] / used = 1; Cart>Paid:pay [used == 1]; Cart>Review:pay [used == " +
			"0]; Review>Cart:back; start Cart",
	} {
		m := fault(t, name)
		if got, review := facts(m), m.Review(); got != want || len(review.Ambiguous)+len(review.Impossible) > 0 {
			t.Errorf("%s: %s\ngot  %s\nwant %s", name, review.Summary(), got, want)
		}
	}
}

func TestWordsOfADialectAreWrittenSoThatTheyAreDrawn(t *testing.T) {
	odd := machinetest.Read(t, "m.csv", "from,event,to\naccTitle,<b>x</b>,stateDiagram\nstateDiagram,a**b**,Hide\n")
	for _, c := range []struct {
		m          *machine.Machine
		view, want string
	}{
		{fault(t, "state-remove.csv"), "plantuml",
			"state \"Remove\" as Remove_\n[*] --> A\nA --> Remove_ : go\nRemove_ --> A : back"},
		{fault(t, "labels.csv"), "mermaid", "A --> B : go [x#60;y]\n    B --> A : set direction#32;LR"},
		{odd, "mermaid", "accTitle_ --> stateDiagram_ : #60;b>x#60;/b>"},
		{odd, "plantuml", "Hide_ : a<U+002A><U+002A>b<U+002A><U+002A>"},
	} {
		view, _ := source.ViewNamed(c.view)
		text := view.Text(c.m)
		if !strings.Contains(text, c.want) {
			t.Errorf("no %q in:\n%s", c.want, text)
		}
		for i, back := range machinetest.Read(t, "m"+view.Extension, text).Transitions {
			if want := c.m.Transitions[i].Label; back.Label != want {
				t.Errorf("%s reads back as %s", want, back.Label)
			}
		}
	}
}

const (
	dotDoor = `/* A door. */ strict digraph "the door" {
  rankdir=LR; node [shape=doublecircle]; Gone; node [shape=circle]
  __start0 [label="" shape=none]; __start0 -> Shut [label="/ n = 1"]
  subgraph cluster_a { label="Frame"; Shut; Öffen [label=<<b>Wide</b> open>] }
  edge [label=push]; Shut:e -> Öffen -> Gone
  {Shut Öffen} -> Shut [label="slam\nhard"]; Gone -> Shut [style=invis]
  // ignore Gone : push
}
`
	flowDoor = "---\ntitle: Door\n---\ngraph TD;\n  s([Start]) -->|/ n = 1| Shut\n  subgraph f [Frame]\n  direction LR\n  " +
		"Shut[\"Shut (tight)\"]:::cold\n  end\n" +
		"  Shut -- push --> Öffen{Wide <b>open</b>} ==>|\"push\"| Gone(((Gone))); Gone ~~~ Shut\n" +
		"  Shut & Öffen -. slam<br>hard .-> Shut\n  classDef cold fill:#00f,color:#fff;\n  %% ignore Gone : push\n"
)

func TestGraphsAreReadAsPeopleDrawThem(t *testing.T) {
	const door = "Gone × push -; Shut>Shut:slam hard; Shut>Öffen:push; final Gone; start Shut / n = 1; Öffen>Gone:push; " +
		"Öffen>Shut:slam hard"
	for name, text := range map[string]string{
		"m.gv": dotDoor, "m.txt": dotDoor, "dot.md": "# Door\n```dot\n" + dotDoor + "```\n",
		"m.mmd": flowDoor, "flow.md": "# Door\n```mermaid\n" + flowDoor + "```\n",
	} {
		for _, text := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
			f := source.Read(name, text, 0)
			if f.Machine == nil || len(f.Diagnostics) > 0 || !source.Recognize(name, func() string { return text }) {
				t.Fatalf("%s is not read or not recognized: %v", name, f.Diagnostics)
			}
			if got := facts(f.Machine); got != door || f.Machine.States[1].Display() != "Wide open" {
				t.Errorf("%s has %v:\ngot  %s\nwant %s", name, f.Machine.States[1], got, door)
			}
			edited, err := f.Edit(machine.All(machine.Decide("Gone", "slam hard", machine.Never),
				machine.AddArrow("Gone", "New", "go [n > 0]"),
				machine.SetFinal("New", true), machine.AddArrow("Shut", machine.Terminal, "burn")))
			if err != nil || edited.Machine.Size() != "5 states, 6 transitions" {
				t.Errorf("%s: %v", name, err)
			}
			if _, err := f.Edit(machine.RenameState("Shut", "Closed")); err == nil {
				t.Errorf("%s claims to have renamed a state", name)
			}
		}
	}
}

func TestTheFieldOfARecordNamesTheEvent(t *testing.T) {
	m := machinetest.Read(t, "m.dot", `digraph { start -> Run:n; Run:a -> Stop; Run:b -> Stop; Run:top -> Run; Stop -> Run:a
		Run [shape=record label="{<top>Run | <a>lock\nlost | {<b> new version}}"] }`)
	if got, want := facts(m), "Run>Run:; Run>Stop:lock lost; Run>Stop:new version; Stop>Run:; start Run"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAColumnOfRemarksIsNoEvent(t *testing.T) {
	if got := facts(machinetest.Read(t, "m.csv", "State,go,Remarks\nA,B,checked\nB,A,new\n")); got != "A>B:go; B>A:go; start A" {
		t.Error(got)
	}
}

func TestAVariableInOtherCapitalsIsPointedOut(t *testing.T) {
	f := source.Read("m.mmd", mermaid("[*] --> A", "A --> A : up / Count++", "A --> B : go [count > 3]"), 0)
	if got := f.Diagnostics.Error(); !strings.Contains(got, "did you mean Count, not count?") {
		t.Error(got)
	}
}

func TestAStartThatTheVariablesForbidIsPointedOut(t *testing.T) {
	f := source.Read("m.mmd", mermaid("[*] --> A : [n > 0]", "[*] --> B : [n == 0]", "A --> B : sell / n--"), 0)
	if got := f.Diagnostics.Error(); len(f.Diagnostics) != 1 || !strings.Contains(got, "no test starts in A") {
		t.Error(got)
	}
}

func TestWithNoVariablesAStateTextIsNoTransition(t *testing.T) {
	m := machinetest.Read(t, "m.puml", plant("[*] --> A", "A : set(v) / speed = v", "A --> B : go"))
	if got := facts(m); got != "A>B:go; start A" {
		t.Error(got)
	}
}

func TestAnInternalTransitionCanBeEdited(t *testing.T) {
	f := source.Read("m.puml", plant("[*] --> A", "A : up / n++", "A --> B : go [n > 1]"), 0)
	for want, edit := range map[string]machine.Edit{
		"\nC : up / n++\n":       machine.RenameState("A", "C"),
		"\nA : more / n++\n":     machine.RenameEvent("up", "more"),
		"\nA --> B : up / n++\n": func(c *machine.Chart) error { c.Arrows[1].To = "B"; return nil },
		"\nA --> A : up\n":       func(c *machine.Chart) error { c.Arrows[1].Label = "up"; return nil },
	} {
		if edited, err := f.Edit(edit); err != nil || !strings.Contains(edited.Content, want) {
			t.Errorf("no %q: %v", want, err)
		}
	}
}

func TestFaultsInGraphsNameTheirLine(t *testing.T) {
	for _, c := range [][3]string{
		{"m.dot", "digraph {\n a -> b\n b -> [\n}", "m.dot:3:7: DOT does not allow"},
		{"m.dot", "graph { a -- b }", "no direction"},
		{"m.puml", plant("start", ":pay;", "stop"), "m.puml:2:1: this is an activity diagram"},
		{"m.dot", "hello", "m.dot:1:1: DOT does not allow"},
		{"m.dot", "digraph {" + strings.Repeat("{", 20_000), "10,000 subgraphs"},
		{"m.mmd", "flowchart LR\n a --> b\n b --> c[open\n", "m.mmd:3:2: this line is not part of a flowchart"},
		{"m.mmd", "flowchart LR\n subgraph x\n a --> b\n", "never closed"},
	} {
		if f := source.Read(c[0], c[1], 0); f.Machine != nil || !strings.Contains(f.Diagnostics.Error(), c[2]) {
			t.Errorf("%.40q: got %v", c[1], f.Diagnostics)
		}
	}
}

func TestAFlatCopyKeepsWhatTheVariablesDo(t *testing.T) {
	m := machinetest.Read(t, "m.puml", plant("[*] --> A", "A : entry / n++, beep", "state c <<choice>>", "A --> c : try / n += 2",
		"c --> A : [n < 4]", "c --> B : else"))
	view, _ := source.ViewNamed("mermaid")
	const want = "A>A:try [(n + 2) < 4] / n += 2, n++, beep; A>B:try [not ((n + 2) < 4)] / n += 2; start A / n = n + 1"
	if flat := machinetest.Read(t, "m.mmd", view.Text(m)); facts(flat) != want || flat.States[0].Description != "" {
		t.Errorf("got %s", view.Text(m))
	}
}

func TestTheReviewFollowsTheVariables(t *testing.T) {
	f := source.Read("m.mmd", mermaid("[*] --> A", "A --> A : go [n < 5] / n++", "A --> B : go [n > 3]", "B --> A : go [n < 0]",
		"B --> B : go [n > LIMIT]"), 0)
	got := f.Diagnostics.Error()
	for _, finding := range f.Machine.Review().Findings() {
		got += "\n" + finding.Error()
	}
	for _, want := range []string{"6:1: warning: [n > LIMIT] cannot be worked out", "give LIMIT a value",
		"can be taken when n is 4", "never true in B, where n is 4 to 5"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %s", want, got)
		}
	}
}

func FuzzDOT(f *testing.F) { fuzz(f, "m.dot", dotDoor) }
func FuzzFlowchart(f *testing.F) {
	fuzz(f, "m.mmd", flowDoor, "flowchart\nA@{ shape: start } e1@--> B <--> C --- D\nsubgraph P\nX-->Y\nend\nD --> P")
}

func FuzzLabels(f *testing.F) {
	f.Add("go [0 < n < 3 and not (ok or card is valid)] / n += 2; ok = n % 2 == 0", "[else] / --n")
	f.Fuzz(func(t *testing.T, first, second string) {
		file := source.Read("m.puml", plant("[*] --> P", "state c <<choice>>", "state P {", "[*] --> A", "A --> A : "+first, "}",
			"P --> c : "+second, "c --> P[H] : "+first, "c --> B : else"), 0)
		if m := file.Machine; m != nil && !strings.ContainsAny(first+second, "456789") {
			m.Review()
			for id := range m.Transitions {
				m.Given(machine.TransitionID(id), m.Initial(m.Starts[0]))
			}
		}
	})
}
