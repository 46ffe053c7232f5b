package source_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/machinetest"
	"pairlab/model/machine/source"
	"pairlab/model/modeltest"
	"pairlab/model/table"
)

func facts(m *machine.Machine) string { return strings.Join(m.Facts(), "; ") }

func mermaid(lines ...string) string { return "stateDiagram-v2\n" + strings.Join(lines, "\n") + "\n" }
func plant(lines ...string) string   { return "@startuml\n" + strings.Join(lines, "\n") + "\n@enduml\n" }

// quoted makes a Markdown quotation of whole lines.
func quoted(text string) string {
	return "> " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n> ") + "\n"
}

func TestReading(t *testing.T) {
	const door = "Closed>Open:push; Open × push -; Open>Closed:pull; start Closed"
	for _, c := range []struct{ name, text, want string }{
		{"plain.mmd", mermaid("[*] --> Closed", "Closed-->Open:push", "Open --> Closed : pull;", "Open --> Closed : pull",
			"%% ignore Open : push"), door},
		{"plain.puml", plant("[*] -> Closed", "Closed -down-> Open : push", "Closed <-- Open : pull", "' ignore Open : push"),
			door},
		{"page.md", "# Door\n```mermaid\ngraph TD\nA-->B\n```\n~~~mermaid\n" + mermaid("[*] --> Closed", "Closed --> Open : push",
			"Open --> Closed : pull", "%% ignore Open : push") + "~~~\n", door},
		{"quoted.md", quoted("```mermaid\n" + mermaid("[*] --> Closed", "", "Closed --> Open : push", "Open --> Closed : pull",
			"%% ignore Open : push") + "```\n"), door},
		{"together.puml", plant("[*] -> Door", "together {", "state Door {", "together { state Open }", "[*] -> Closed", "}", "}",
			"Closed -> Open : push", "Open -> Closed : pull", "' ignore Open : push"), door},
		{"grid.csv", "State,push,pull\nClosed,Open,?\nOpen,-,closed\n", door},
		{"numbered.csv", "#,push,State,pull\n1,Open,Closed,\n2,-,Open,Closed\n", door},
		{"turned.tsv", "Event\tClosed\tOpen\npush\tOpen\t-\npull\t\tClosed\n", door},
		{"list.csv", "Door states\n\nCurrent State;Trigger;Next State\nClosed;push;Open\nOpen;pull;Closed\n;push;-\n", door},
		{"grid.md", "| State | push | pull |\n|---|---|---|\n| Open | - | Closed |\n| Closed (initial) | Open | |\n", door},
		{"list.json", `[{"from":"Closed","event":"push","to":"Open"},{"from":"Open","event":"pull","to":"Closed"},{"from":"Open","event":"push","to":"-"}]`, door},
		{"marked.csv", "State,Event,Next\nOpen,pull,Closed (initial)\nClosed,push,Open\nOpen,push,-\n", door},
		{"japanese.csv", "現在の状態,イベント,次の状態\nClosed,push,Open\nOpen,pull,Closed\nOpen,push,－\n", door},
		{"short.csv", "State,go\nS1: Idle,S2\nBusy (S2),s1 / log\nS3 Off,NA\n",
			"Busy (S2)>S1: Idle:go / log; S1: Idle>Busy (S2):go; S3 Off × go N/A; start S1: Idle; state S3 Off"},
		{"cells.md", "| State | `go` |\n|---|---|\n| **A** | B<br>[ok]<br>/ log |\n| **B** | [x] → A / log<br>[y] B |\n| " +
			"**C** | A (beep) |\n",
			"A>B:go [ok] / log; B>A:go [x] / log; B>B:go [y]; C>A:go / beep; start A"},
		{"any.csv", "source,trigger,dest\n*,reset,A\nA,go,B\nB,go,C (final)\nB,reset,B\n",
			"A>A:reset; A>B:go; B>B:reset; B>C:go; C>A:reset; final C; start A"},
		{"any.tsv", "State\tgo\treset\n(any)\t-\tA\nA\tB\t\nB\t\t\n", "A>A:reset; A>B:go; B × go -; B>A:reset; start A"},
		{"looks.puml", plant("skinparam state", "{", "Shadowing false", "}", "state Closed $door", "[*] --> Closed",
			"Closed -[hidden]right-> Open", "Closed --> Open : pu\\", "sh",
			"Open --> Closed : pull", "remove @unlinked", "' ignore Open : push"), door},
		{"implied.puml", plant("[*] --> Door", "state Door {", "state Open", "Closed --> Open : push", "Open --> Closed : pull",
			"}", "' ignore Open : push"), door},
		{"frame.puml", plant("rotate", "page 2x2", "frame Hall {", "[*] --> Closed", "note left of Closed #line:red;text:blue",
			"Closed --> X", "end note", "}",
			"Closed --> Open : <size:9>**push**</size>", "Open --> Closed : pull\\l", "note on link #red: text",
			"' ignore Open : push"), door},
		{"line.mmd", "stateDiagram-v2; [*] --> Closed; Closed --> Open : push; Open : wide; Open --> Closed : pull;\n%% " +
			"ignore Open : push\n", door},
		{"actions.mmd", mermaid("[*] --> A", "A --> A : go / a = 1; b := 2; c--"), "A>A:go / a = 1; b := 2; c--; start A"},
		{"guards.csv", "from,event,guard,action,to\nA,go,x > 1,beep,B\n", "A>B:go [x > 1] / beep; start A"},
		{"ends.mmd", mermaid("[*] --> A : on", "A --> B", "B --> [*]", "A --> [*] : quit"), "A>B:; A>[*]:quit; final B; start A"},
		{"looks.mmd", mermaid("direction LR", "classDef hot fill:#f00", `state "Long name" as A`, "[*] --> A:::hot",
			"note left of A", "X --> Y", "end note", "A --> A : a#59;b %% why"), "A>A:a;b; start A"},
		{"choice.mmd", mermaid("state c <<choice>>", "[*] --> A", "A --> c : pay / log", "c --> B : [ok]",
			"c --> A : else / beep"), "A>A:pay [else] / log, beep; A>B:pay [ok] / log; start A"},
		{"nested.mmd", mermaid("[*] --> On", "state On {", "[*] --> A", "A --> B : go", "B --> A : off", "}", "On --> Off : off",
			"%% never On : jump"),
			"A × jump N/A; A>B:go; A>Off:off; B × jump N/A; B>A:off; start A"},
		{"done.puml", plant("[*] --> Job", "state Job {", "[*] --> A", "A --> B : go", "B --> [*]", "}", "Job --> Done"),
			"A>B:go; B>Done:; start A"},
	} {
		for _, text := range []string{c.text, strings.ReplaceAll(c.text, "\n", "\r\n")} {
			if got := facts(machinetest.Read(t, c.name, text)); got != c.want {
				t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
			}
			if !source.Recognize(c.name, func() string { return text }) && c.name != "guards.csv" {
				t.Errorf("%s is not taken for a machine", c.name)
			}
		}
	}
}

func TestRefusalsNameTheLineAndTheConstruct(t *testing.T) {
	many := func(count int, line string) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, line+"\n", i)
		}
		return text.String()
	}
	for _, c := range []struct {
		text string
		line int
		want string
	}{
		{mermaid("[*] --> A", "state f <<fork>>"), 3, "is a fork"},
		{plant("state j <<join>>"), 2, "is a join"},
		{mermaid("state A {", "[*] --> B", "--", "[*] --> C", "}"), 4, "concurrent regions"},
		{plant("state A {", "[*] --> B", "||", "}"), 4, "concurrent regions"},
		{plant("[*] --> A", "A --> B[H] : resume"), 3, "history"},
		{plant("[*] --> A", "A --> [H*]"), 3, "history"},
		{plant("[*] --> P", "state P {", "A --> B", "C --> D", "}"), 3, "comes first"},
		{mermaid("state A {", "[*] --> B"), 2, "never closed"},
		{mermaid("[*] --> A", "note left of A", "A --> B"), 3, "never closed"},
		{plant("[*] --> A", "together {", "state B"), 3, "never closed"},
		{mermaid("A --> B --> C"), 2, "more than one arrow"},
		{mermaid("A -->|go| B"), 2, "flowchart"},
		{mermaid("state c <<choice>>", "[*] --> c", "c --> c"), 4, "loop of choices"},
		{mermaid("[*] --> A", "A --> B : caf\xe9"), 3, "--encoding"},
		{"pie\nA --> B\n", 0, "no state diagram"},
		{mermaid(many(machine.MaxNesting+1, "state S%d {")), machine.MaxNesting + 2, "nested more than 64"},
		{mermaid(many(machine.MaxStates+2, "S%d")), machine.MaxStates + 3, "more than 50,000 states"},
		{mermaid("A --> B : " + strings.Repeat("x", 10_000)), 2, "longer than"},
		{strings.Repeat(" ", source.MaxSize+1), 0, "32 MB"},
	} {
		f := source.Read("m.mmd", c.text, 0)
		if f.Machine != nil || f.Diagnostics[0].Span.Line != c.line || !strings.Contains(f.Diagnostics[0].Error(), c.want) {
			t.Errorf("%.60q: want %q on line %d, got %v", c.text, c.want, c.line, f.Diagnostics)
		}
	}
}

func TestAListUnderUnknownTitlesIsReadAndAMatrixIsNot(t *testing.T) {
	if got := facts(machinetest.Read(t, "m.csv",
		"Zustand,Ereignis,Folgezustand\nA,x,B\nB,y,A\n")); got != "A>B:x; B>A:y; start A" {
		t.Errorf("got %s", got)
	}
	if f := source.Read("m.csv", "State,A,B\nA,,x\nB,y,x\n", 0); f.Machine != nil ||
		!strings.Contains(f.Diagnostics.Error(), "such a matrix") {
		t.Errorf("got %v", f.Diagnostics)
	}
}

func TestASecondRowOfAStateLeavesTheDescriptionsAlone(t *testing.T) {
	m := machinetest.Read(t, "m.csv", "State,Notes,go,stop\nA,first,B,\nB,second,A,\nB,,,B\nA,more,,A\n")
	if a, b := m.States[0].Description, m.States[1].Description; a != "first" || b != "second" {
		t.Errorf("A is %q and B is %q", a, b)
	}
}

func TestWhatMayNotBeMeantGetsAWarning(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"m.mmd", mermaid("[*] --> P", "state P {", "[*] --> Idle", "}", "state Q {", "[*] --> Idle", "}"),
			"7: Idle is in both P and Q"},
		{"m.puml", plant("[*] --> P", "state P {", "state Q {", "[*] --> A", "}", "[*] --> A", "}"), ""},
		{"m.puml", plant("[*] --> P", "state P {", "A --> B", "}"), "3: composite state P has no inner start, so it starts in A"},
		{"m.mmd", mermaid("A", "state P {", "A", "}"), "so tests start in P"},
		{"m.mmd", mermaid("[*] --> 待機", "待機 --> 実行：開始"), "3: a full-width colon"},
		{"m.mmd", mermaid("[*] --> A", "A --> B : go", "%% ignore B : Go"), "did you mean go?"},
		{"m.mmd", mermaid("[*] --> A", "A --> B : go", "%% ignore B : go, stop"), "a decision of its own"},
		{"m.mmd", mermaid("[*] --> A", "A --> B : go", "%% ignore B : stop"), ""},
		{"m.csv", "from,event,to\nA,go,B\n", ""},
	} {
		f, got := source.Read(c.name, c.text, 0), ""
		for _, d := range f.Diagnostics {
			got += fmt.Sprintf("%d: %s", d.Span.Line, d.Message())
		}
		if f.Machine == nil || !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%q: want %q, got %q", c.text, c.want, got)
		}
	}
}

func TestEachWildFile(t *testing.T) {
	// Each has its size and a transition that a misreading would lose, or else its refusal.
	want := map[string][2]string{
		"audit.puml":          {"13:7: composite state VALIDATED does not say which"},
		"bootloader.md":       {"3:24: fork_state is a fork"},
		"food-delivery.mmd":   {"10 states, 14 transitions", `InTransit>InTransit:перешкоду усунуто / updateStatus("InTransit")`},
		"loan.puml":           {"4 states, 5 transitions", "ACTIVE>COMPLETED:captureCollateral"},
		"mission.md":          {"4 states, 5 transitions", "SCH>END:mission cancelled"},
		"one-time-pad.mmd":    {"7 states, 7 transitions", "q0>q1:-v or --version argument"},
		"order.md":            {"7 states, 8 transitions", "start READY"},
		"planning-poker.puml": {"5 states, 11 transitions", "state4>[*]:テーブルを抜ける"},
		"printer.puml":        {"3 states, 6 transitions", "IDLE>IDLE:startPrint() 用紙なし"},
		"program-flow.md":     {"6 states, 10 transitions", "Executing>Error:error"},
		"racecar.mmd":         {"4 states, 5 transitions", "Stop>Ready:"},
		"robot-arm.mmd":       {"31 states, 141 transitions", "L_RETREAT>L_GO_CAMERA_BACK:ev_pick_done"},
	}
	folder := modeltest.Shared(t, "machines/wild")
	for name, w := range want {
		f := source.Read(name, machinetest.Text(t, filepath.Join(folder, name)), 0)
		if f.Machine == nil && !strings.Contains(f.Diagnostics.Error(), w[0]) {
			t.Errorf("%s: %v", name, f.Diagnostics)
		} else if m := f.Machine; m != nil && (m.Size() != w[0] || !slices.Contains(strings.Split(facts(m), "; "), w[1])) {
			t.Errorf("%s has %s: %s", name, m.Size(), facts(m))
		}
	}
}

// written gives a machine in each form that can be read again, by file name.
func written(t testing.TB, m *machine.Machine) map[string]string {
	texts := map[string]string{}
	for _, view := range source.Views() {
		if view.Text != nil {
			texts["m"+view.Extension] = view.Text(m)
		}
		for _, format := range []table.Format{table.TSV, table.CSV, table.Markdown, table.JSON} {
			if view.Name != "table" && view.Name != "list" {
				continue
			}
			content, err := view.Table(m, 0)
			if err != nil && m.HasMemory() {
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			data, err := table.Write(content, format)
			if err != nil {
				t.Fatal(err)
			}
			texts[view.Name+format.Extension()] = string(data)
		}
	}
	return texts
}

func TestEachFormReadsBackTheSame(t *testing.T) {
	machines := []*machine.Machine{
		machinetest.Sample(t, "counter.mmd"), machinetest.Sample(t, "tcp.mmd"), machinetest.Sample(t, "player.puml"),
		machinetest.Read(t, "odd.puml", plant("[*] --> A", `A --> B : say "a; b" [x|y] / 50%% off: now`, "A --> B",
			"A --> A : I/O error", "B --> A : GET /a/b / log", "B --> [*] : =quit", "B --> [*]", "state Lone")),
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		machines = append(machines,
			machinetest.Read(t, "random.mmd", machinetest.Random(random, 1+random.IntN(6), 1+random.IntN(12))))
	}
	for _, m := range machines {
		for name, text := range written(t, m) {
			if diff := cmp.Diff(facts(m), facts(machinetest.Read(t, name, text))); diff != "" {
				t.Errorf("%s:\n%s\n%s", name, text, diff)
			}
		}
	}
}

func TestALongTableIsToldByItsHead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, text := range written(t, machinetest.Read(t, "large.mmd", machinetest.Random(random, 150, 300))) {
		if !source.Recognize(name, func() string { return text }) {
			t.Errorf("%s is not taken for a machine", name)
		}
	}
	for _, first := range []string{"v%[2]d", "row %[1]d", "%[1]d"} {
		var suite strings.Builder
		suite.WriteString("ID,F1,F2\n")
		for row := range 10_000 {
			fmt.Fprintf(&suite, first+",%[2]d,v%[3]d\n", row, random.IntN(5), random.IntN(5))
		}
		if source.Recognize("suite.csv", suite.String) {
			t.Errorf("a suite that begins %.40q is taken for a machine", suite.String())
		}
	}
}

func TestTheReview(t *testing.T) {
	m := machinetest.Read(t, "m.mmd",
		mermaid("[*] --> A", "A --> B : go", "A --> C : go [x]", "C --> [*]", "D --> A : go", "%% never B : go"))
	var got []string
	for _, f := range m.Review().Findings() {
		got = append(got, fmt.Sprint(f.Span.Line, " ", f.Code, " ", m.States[f.Cell.State].Name))
	}
	if diff := cmp.Diff([]string{"6 unreachable D", "3 dead-end B", "4 ambiguous A", "4 undecided C"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheCountersMatrixPowers(t *testing.T) {
	m, view := machinetest.Read(t, "counter.mmd", machinetest.PlainCounter), source.Views()[5]
	for switches, want := range []string{
		"[[Zero  count ] [Counting reset count [1 to 97] count [98]] [Full count, reset  ]]",
		"[[Zero 1 1 1] [Counting 3 2 1] [Full 0 2 0]]",
		"[[Zero 3 2 1] [Counting 4 5 2] [Full 2 2 2]]",
	} {
		if got, err := view.Table(m, switches); err != nil || fmt.Sprint(got.Rows) != want {
			t.Errorf("power %d is %v: %v", switches+1, got.Rows, err)
		}
	}
}

func TestACompositeStateAlone(t *testing.T) {
	part, err := machinetest.Sample(t, "player.puml").Within("on")
	if err != nil || part.Size() != "4 states, 8 transitions" || !strings.Contains(facts(part), "final Off; start Stopped") ||
		part.Review().Count() > 0 {
		t.Errorf("got %s, %v", facts(part), err)
	}
}

// fuzz sees that any text gives a machine or an error, and that a machine can be reviewed, written and edited.
func fuzz(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed, uint64(1))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		source.Recognize(name, func() string { return text })
		file := source.Read(name, text, 0)
		if (file.Machine == nil) != slices.ContainsFunc(file.Diagnostics,
			func(d model.Diagnostic) bool { return d.Severity == model.Error }) {
			t.Fatalf("the machine is %v, with %v", file.Machine, file.Diagnostics)
		}
		if file.Machine == nil {
			return
		}
		file.Machine.Review()
		for _, c := range file.Machine.Composites {
			_, _ = file.Machine.Within(c.Name)
		}
		for name, text := range written(t, file.Machine) {
			source.Read(name, text, 0)
		}
		editAtRandom(t, file, rand.New(rand.NewPCG(seed, 1)), 3)
	})
}

func FuzzMermaid(f *testing.F) {
	fuzz(f, "m.md", machinetest.SampleText(f, "counter.mmd"), nested, quoted(nested))
}

func FuzzPlantUML(f *testing.F) {
	fuzz(f, "m.puml", machinetest.SampleText(f, "player.puml"), plant("skinparam state {", "}", "/' x '/", "state S <<start>>",
		"S -[#red]-> A.B", "together {", "state A { state B }", "}", "note as N", "end note"))
}

func FuzzStateTable(f *testing.F) {
	fuzz(f, "m.csv", "State,a,b [x]\n→ A,B [g] / x; A,-\n* B,N/A,[*]\n", "from,event,guard,to\nA,go,x,B\n,stop,,-\nB,,,[*]\n")
}
