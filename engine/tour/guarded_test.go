package tour_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pairlab/engine/tour"
	"pairlab/model/machine"
	"pairlab/model/machine/machinetest"
	"pairlab/model/modeltest"
	"pairlab/model/table"
)

// memory is the variables of a random machine. The oracle knows its guards and actions as Go code, and parses nothing.
type memory struct {
	n, k int
	on   bool
}

type guard struct {
	text  string
	holds func(memory) bool
}

type action struct {
	text string
	do   func(*memory)
}

var (
	guards = []guard{
		{"", func(memory) bool { return true }},
		{"", func(memory) bool { return true }},
		{"n < 2", func(v memory) bool { return v.n < 2 }},
		{"n == 3", func(v memory) bool { return v.n == 3 }},
		{"n > 0", func(v memory) bool { return v.n > 0 }},
		{"n >= 2 and not on", func(v memory) bool { return v.n >= 2 && !v.on }},
		{"on || k != 0", func(v memory) bool { return v.on || v.k != 0 }},
		{"on and card is valid", func(v memory) bool { return v.on }},
		{"0 <= n < 3", func(v memory) bool { return 0 <= v.n && v.n < 3 }},
		{"n % 2 == 1", func(v memory) bool { return v.n%2 == 1 }},
		{"n + k = 2", func(v memory) bool { return v.n+v.k == 2 }},
	}
	actions = []action{
		{"", func(*memory) {}},
		{"n++", func(v *memory) { v.n++ }},
		{"beep; n = n + 1", func(v *memory) { v.n++ }},
		{"n += 2", func(v *memory) { v.n += 2 }},
		{"n -= 4", func(v *memory) { v.n -= 4 }},
		{"n--", func(v *memory) { v.n-- }},
		{"n := 0, on = false", func(v *memory) { v.n, v.on = 0, false }},
		{"on = not on", func(v *memory) { v.on = !v.on }},
		{"k = 1 - k", func(v *memory) { v.k = 1 - v.k }},
		{"k = (k + 1) % 3", func(v *memory) { v.k = (v.k + 1) % 3 }},
	}
)

type guardedArrow struct {
	from, to int
	guard
	action
}

// guardedOracle runs a random machine by brute force. An item is a state, or a few events in a row.
type guardedOracle struct {
	arrows []guardedArrow
	level  tour.Level
	bits   map[string]uint32
}

type standing struct {
	state int
	memory
	// recent has a letter for each of the last arrows.
	recent string
}

func (o *guardedOracle) step(from standing, arrow int) (to standing, allowed bool) {
	a := o.arrows[arrow]
	to = standing{a.to, from.memory, from.recent + string(rune('a'+arrow))}
	to.recent = to.recent[max(len(to.recent)-int(o.level)-1, 0):]
	a.do(&to.memory)
	return to, a.from == from.state && a.holds(from.memory)
}

func (o *guardedOracle) gain(at standing) uint32 {
	if o.level == tour.AllStates {
		return o.bits[fmt.Sprint(at.state)]
	}
	return o.bits[at.recent] | o.bits["stranded "+at.recent[max(len(at.recent)-1, 0):]]
}

// explore lists what can be reached while n stays far from the numbers in the guards.
func (o *guardedOracle) explore() (sequences int) {
	items, taken, seen := map[string]bool{}, map[string]bool{}, map[standing]bool{{}: true}
	for queue := []standing{{}}; len(queue) > 0; queue = queue[1:] {
		if at := queue[0]; o.level == tour.AllStates {
			items[fmt.Sprint(at.state)] = true
		} else if len(at.recent) == int(o.level)+1 {
			items[at.recent] = true
		} else if at.recent != "" {
			taken[at.recent[len(at.recent)-1:]] = true
		}
		for arrow := range o.arrows {
			if to, allowed := o.step(queue[0], arrow); allowed && !seen[to] && to.n*to.n < 1600 {
				seen[to], queue = true, append(queue, to)
			}
		}
	}
	all := slices.Collect(maps.Keys(items))
	for letter := range taken {
		if !strings.Contains(strings.Join(all, ""), letter) {
			items["stranded "+letter] = true
		}
	}
	o.bits = map[string]uint32{}
	for item := range items {
		o.bits[item] = 1 << len(o.bits)
	}
	return len(all)
}

// fewest is the least number of steps that cover all items; -1 if the cap allows none.
func (o *guardedOracle) fewest(maxLength int) int {
	type position struct {
		standing
		covered uint32
		length  int
	}
	start := position{covered: o.gain(standing{})}
	seen := map[position]bool{start: true}
	for steps, front := 0, []position{start}; len(front) > 0; steps++ {
		var next []position
		for _, p := range front {
			if p.covered == 1<<len(o.bits)-1 {
				return steps
			}
			for _, from := range []position{p, {covered: p.covered}} {
				for arrow := 0; arrow < len(o.arrows) && (maxLength == 0 || from.length < maxLength); arrow++ {
					if at, allowed := o.step(from.standing, arrow); allowed {
						if to := (position{at, from.covered | o.gain(at), min(from.length+1, maxLength)}); !seen[to] {
							seen[to], next = true, append(next, to)
						}
					}
				}
			}
		}
		front = next
	}
	return -1
}

// run follows a tour, and checks its guards, its values and what it covers.
func (o *guardedOracle) run(m *machine.Machine, tests []tour.Test) error {
	covered := o.gain(standing{})
	for _, script := range tour.Scripts(m, tests) {
		var at standing
		for _, line := range script.Lines {
			var allowed bool
			at, allowed = o.step(at, int(line.Event[0]-'a'))
			if !allowed || line.Values != fmt.Sprintf("n = %d, k = %d, on = %v", at.n, at.k, at.on) {
				return fmt.Errorf("%v cannot be run: at %v, the oracle has %v", script, line, at)
			}
			covered |= o.gain(at)
		}
	}
	if covered != 1<<len(o.bits)-1 {
		return fmt.Errorf("the tests cover %b of %v", covered, o.bits)
	}
	return nil
}

func TestToursWithVariablesMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var tried, proved, withImpossible int
	for tried < 600 {
		o := &guardedOracle{level: tour.Level(random.IntN(4) - 1)}
		text, states := "stateDiagram-v2\n[*] --> S0 : / n = 0, k = 0, on = false\n", 1+random.IntN(4)
		for i := range 2 + random.IntN(5) {
			a := guardedArrow{random.IntN(min(i+1, states)), random.IntN(states), guards[random.IntN(len(guards))],
				actions[random.IntN(len(actions))]}
			o.arrows = append(o.arrows, a)
			text += fmt.Sprintf("S%d --> S%d : %s\n", a.from, a.to,
				machine.Label{Event: string(rune('a' + i)), Guard: a.guard.text, Action: a.action.text})
		}
		sequences, maxLength := o.explore(), max(random.IntN(20)-12, 0)
		if len(o.bits) > 9 {
			continue
		}
		tried++
		m, fewest := machinetest.Read(t, "random.mmd", text), o.fewest(maxLength)
		got, err := tour.Design(context.Background(), m, tour.Goal{Level: o.level, MaxLength: maxLength})
		if _, short := errors.AsType[tour.TooShort](err); short && fewest < 0 {
			proved++
			continue
		}
		if err == nil {
			err = o.run(m, got.Tests)
		}
		if err == nil && (got.Sequences != sequences || got.Bound > fewest || got.Steps != fewest) {
			err = fmt.Errorf("got %d items and %s; brute force has %d in %d steps", got.Sequences, got.Size(), sequences, fewest)
		}
		if err != nil {
			t.Fatalf("%s, cap %d: %v\n%s", o.level.Title(), maxLength, err, text)
		}
		c := audit(t, m, got.Tests, o.level)
		if c.Gaps() > 0 || slices.ContainsFunc(c.Impossible, func(item tour.Item) bool { return c.WhyImpossible(item) == "" }) {
			t.Fatalf("%s: %d gaps, and impossible: %q\n%s", o.level.Title(), c.Gaps(), c.ImpossibleList(9), text)
		}
		withImpossible += min(len(c.Impossible), 1)
		if got.Minimal() {
			proved++
		}
	}
	if proved < tried*99/100 || withImpossible < tried/4 {
		t.Errorf("of %d tours, %d are proved the minimum and %d have something impossible", tried, proved, withImpossible)
	}
}

func counterTo(t testing.TB, limit int) *machine.Machine {
	text := strings.NewReplacer("98", fmt.Sprint(limit-2), "99",
		fmt.Sprint(limit-1)).Replace(machinetest.SampleText(t, "counter.mmd"))
	return machinetest.Read(t, "counter.mmd", text)
}

func TestTheCounterIsCountedUp(t *testing.T) {
	for limit, want := range map[int]string{100: "202 steps in 1 test (the minimum)", 10_000: "20,002 steps in 1 test (the minimum)"} {
		if got := design(t, counterTo(t, limit), tour.Goal{}); got.Size() != want {
			t.Errorf("up to %d: %s", limit, got.Size())
		}
	}
	_, err := tour.Design(context.Background(), counterTo(t, 1_000_000_000), tour.Goal{})
	if err == nil || !strings.Contains(err.Error(), "the variable n takes too many values") {
		t.Errorf("got %v", err)
	}
	if got := design(t, machinetest.Shared(t, "counter-counted.mmd"), tour.Goal{}); got.Steps != 202 {
		t.Error(got.Size())
	}
}

// story gives the folded steps of a tour, and what it leaves out.
func story(t *testing.T, m *machine.Machine, goal tour.Goal) string {
	got := design(t, m, goal)
	audit(t, m, got.Tests, goal.Level)
	var parts []string
	for _, row := range tour.FoldedTable(m, tour.Scripts(m, got.Tests), got.Tests).Rows {
		parts = append(parts, machine.Join(" ", row[3:]...))
	}
	return strings.Join(append(parts, got.Notes(m, goal)...), "|")
}

func TestWhatTheGuardsMean(t *testing.T) {
	const conditions = "|conditions: on 2 transitions, the tester must make the [guard] true"
	for _, c := range []struct{ name, lines, want string }{
		{"a choice sees the action before it",
			"[*] --> A; state c <<choice>>; A --> c : try / n++; c --> A : [n < 3]; c --> B : else",
			"try A n = 1|try A n = 2|try B n = 3"},
		{"a junction does not", "[*] --> A; state c <<junction>>; A --> c : try / n++; c --> A : [n < 1]; c --> B : [else]",
			"try A n = 1|try B n = 2"},
		{"entry and exit actions",
			"[*] --> A; A : entry / n++; B : exit / n = 7; A --> A : again; A --> B : go [n > 4]; B --> C : on",
			"again ×4 A n = 5|go B n = 5|on C n = 7"},
		{"an inner start", "[*] --> A; A --> P : in; state P {; [*] --> B : / n = 2; B --> C : go [n == 2]; }",
			"in B n = 2|go C n = 2"},
		{"an inner guard outranks the composite", "[*] --> P; state P {; [*] --> A; A --> A : go [n < 3] / n++; }; P --> B : go",
			"go ×3 A n = 3|go B n = 3"},
		{"conditions", "[*] --> A; A --> A : pin [n < 1 and PIN is wrong] / n++; A --> B : pin [else]",
			"pin A PIN is wrong n = 1|pin B n = 1" + conditions},
		{"no bound", "[*] --> A : n = 5; A --> A : push / n++; A --> B : pop [n > 8] / n--", "push ×4 A n = 9|pop B n = 8"},
		{"impossible", "[*] --> A; A --> A : go [n < 2] / n++; A --> B : win [n == 5]; B --> A : back", "go A n = 1|" +
			"impossible, and so not counted: 2 transitions|  A –win [n == 5]→ B: its guard is never true in A, where n is " +
			"0 to 2|" +
			"  B –back→ A: no test can reach B"},
		{"coins", "[*] --> A; A --> A : five / n += 5; A --> A : buy [n >= 10] / n -= 10; A --> B : odd [n == 7]",
			"five A n = 5|five A n = 10|buy A n = 0|" +
				"impossible, and so not counted: 1 transition|" +
				"  A –odd [n == 7]→ B: its guard is never true in A, where n is 0 or more, but never has a value that the " +
				"guard allows"},
		{"a value from outside", "[*] --> A; A --> A : read / x = input(); A --> B : go [x > 3]",
			"read A|go B x > 3|conditions: on 1 transition, the tester must make the [guard] true"},
		{"words", `[*] --> A; A --> B : run / mode = FAST; A --> B : walk / mode = "very slow"; ` +
			`B --> A : stop [mode != FAST]; B --> C : fall [FAST == mode]; B --> D : fly [mode == "high"]`,
			`walk B mode = "very slow"|stop A mode = "very slow"|run B mode = FAST|fall C mode = FAST|` +
				"impossible, and so not counted: 1 transition|" +
				`  B –fly [mode == "high"]→ D: its guard is never true in B, where mode is FAST or "very slow"`},
		{"words before a choice", "[*] --> A; state c <<choice>>; A --> A : wait [side != LEFT]; A --> c : l / side = LEFT; " +
			"B --> c : r / side = RIGHT; c --> B : [side == LEFT]; c --> C : else",
			"wait A side = not set|l B side = LEFT|r C side = RIGHT|impossible, and so not counted: 2 transitions|" +
				"  A –l [else] / side = LEFT→ C: its guard is never true|" +
				"  B –r [side == LEFT] / side = RIGHT→ B: its guard is never true"},
		{"words that no guard tests", "[*] --> A; A --> B : on / lamp = ON; B --> A : off / lamp = OFF", "on B|off A"},
		{"a word from outside", "[*] --> A; A --> B : a / user = me; B --> C : b / user = you; C --> D : c [user == owner]",
			"a B|b C|c D user == owner|conditions: on 1 transition, the tester must make the [guard] true"},
		{"a timer runs by itself", "[*] --> A; A : entry / timer_ms = 0; A --> B : wake [timer_ms > 50]",
			"wake B timer_ms > 50|conditions: on 1 transition, the tester must make the [guard] true"},
		{"a timer that is counted", "[*] --> A : / timer = 0; A --> A : tick / timer++; A --> B : wake [timer > 2]",
			"tick ×3 A timer = 3|wake B timer = 3"},
		{"an internal transition", "[*] --> A; A : entry / n = 1; A : up / n++; B : in km/h = 0; A --> B : go [n == 4]",
			"up ×3 A n = 4|go B n = 4"},
		{"one of a composite state", "[*] --> P; state P {; [*] --> A; A --> B : on [n == 1]; B --> C : off [n == 2]; }; " +
			"P : up [n < 2] / n++", "up A n = 1|on B n = 1|up B n = 2|off C n = 2|impossible, and so not counted: 1 transition|" +
			"  C –up [n < 2] / n++→ C: its guard is never true in C, where n is 2"},
		{"a cycle", "[*] --> A; A --> B : press / n++; B --> A : lift [n < 50]; B --> C : lift [n >= 50]",
			"press B n = 1|lift A n = 1|(press, lift) ×48 A n = 49|press B n = 50|lift C n = 50"},
		{"a shared display name", `state "Wait" as A; state "Wait" as B; [*] --> A; A --> B : go`, "go Wait (B)"},
		{"a step that only dead arrows break",
			"[*] --> A; A --> A : up / n += 2; A --> A : down [n > 0] / n -= 2; A --> B : [n == 3] / n--",
			"up A n = 2|down A n = 0|impossible, and so not counted: 1 transition|" +
				"  A –[n == 3] / n--→ B: its guard is never true in A, where n is 0 or more, but never has a value that " +
				"the guard allows"},
		{"display names", `state "Long name" as B; [*] --> A; A --> B : go`, "go Long name"},
	} {
		m := machinetest.Read(t, "m.puml", "@startuml\n"+strings.ReplaceAll(c.lines, "; ", "\n")+"\n@enduml\n")
		if got := story(t, m, tour.Goal{}); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestHistoryLeadsBackToTheStateThatWasLeft(t *testing.T) {
	const chart = "@startuml\n[*] --> Play\nstate Play {\n[*] --> Song\nSong --> Ad : gap\nstate Ad {\n[*] --> Intro\n" +
		"Intro --> Offer : next\n}\n}\n" +
		"Play --> Paused : pause\nPaused --> Play[H] : resume\n@enduml\n"
	for history, offerLeadsTo := range map[string]string{"[H]": "Intro", "[H*]": "Offer"} {
		m := machinetest.Read(t, "m.puml", strings.Replace(chart, "[H]", history, 1))
		resumed := map[string]string{}
		for _, s := range tour.Scripts(m, design(t, m, tour.Goal{Level: 1}).Tests) {
			for i, l := range s.Lines {
				if l.Event == "resume" {
					resumed[s.Lines[i-1].From+" "+l.To] = l.Values
				}
			}
		}
		if want := map[string]string{"Song Song": "", "Intro Intro": "", "Offer " + offerLeadsTo: ""}; !maps.Equal(resumed,
			want) {
			t.Errorf("%s resumes %v", history, resumed)
		}
	}
}

func TestHandWrittenTestsMeetTheSameGuards(t *testing.T) {
	m := machinetest.Sample(t, "counter.mmd")
	for csv, want := range map[string]string{
		"events\n\"count, count, reset\"\n": "Zero Counting Counting Zero",
		"events,expected\ncount x99,Full\n": "Zero " + strings.Repeat("Counting ", 98) + "Full",
		"event,to\ncount,Counting\ncount,Full\n": "3:1: test 1, step 2: Counting –count [n == 98] / n = 99→ Full " +
			"cannot be taken, since n is 1",
		"events\n\"count ×98, count [n < 98]\"\n": "2:1: test 1, step 99: Counting –count [n < 98] / n++→ Counting " +
			"cannot be taken, since n is 98",
		"events\ncount ×99999999999999999999999\n":   "2:1: test 1, step 1: the machine has no event",
		"from,event,to\nZero,count ×3,Counting\n":    "Zero Counting Counting Counting",
		"path\nZero > Counting > Full > Zero\n":      "2:1: test 1, step 2: Counting –count [n == 98]",
		"event,to,values\ncount,Counting,whatever\n": "Zero Counting",
	} {
		if got := replay(m, csv); !strings.HasPrefix(got, want) {
			t.Errorf("%s\ngot  %s\nwant %s", csv, got, want)
		}
	}
	got := design(t, m, tour.Goal{Level: 1})
	folded, err := table.Write(tour.FoldedTable(m, tour.Scripts(m, got.Tests), got.Tests), table.CSV)
	whole, _ := table.Write(tour.ScriptTable(tour.Scripts(m, got.Tests)), table.CSV)
	if err != nil || replay(m, string(folded)) != replay(m, string(whole)) {
		t.Errorf("the folded table reads back as %s: %v", replay(m, string(folded)), err)
	}
}

func TestOnlyChosenPartsAreCovered(t *testing.T) {
	for _, c := range []struct {
		file, name  string
		level       tour.Level
		items, want int
	}{
		{"counter.mmd", "reset", 0, 2, 102}, {"counter.mmd", "Zero --> Counting", 1, 5, 203},
		{"counter.mmd", "full", tour.AllStates, 1, 99},
		{"player.puml", "Paused", 0, 4, 9}, {"player.puml", "Playing -> Stopped : stop", 0, 1, 3},
	} {
		m, err := machinetest.Sample(t, c.file).Only(c.name)
		if err != nil {
			t.Fatal(err)
		}
		if got := design(t, m, tour.Goal{Level: c.level}); got.Sequences != c.items || got.Steps != c.want ||
			audit(t, m, got.Tests, c.level).Gaps() > 0 {
			t.Errorf("only %s: %d items in %s", c.name, got.Sequences, got.Size())
		}
	}
	if _, err := machinetest.Sample(t, "counter.mmd").Only("rest"); err == nil ||
		!strings.Contains(err.Error(), "did you mean reset?") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkCounter(b *testing.B) {
	for _, limit := range []int{100, 10_000, 100_000} {
		for level := range tour.Level(3) {
			b.Run(fmt.Sprint(limit, "/", level.Title()), func(b *testing.B) {
				for b.Loop() {
					got := design(b, counterTo(b, limit), tour.Goal{Level: level})
					b.ReportMetric(float64(got.Steps), "steps")
					b.ReportMetric(float64(got.Bound), "bound")
				}
			})
		}
	}
}

// BenchmarkRandom200WithVariables gives each tenth arrow of the reference machine a guard, and as many an action.
func BenchmarkRandom200WithVariables(b *testing.B) {
	lines := strings.Split(machinetest.Text(b, modeltest.Shared(b, "machines/random200.mmd")), "\n")
	for i, line := range lines {
		if strings.Contains(line, " : ") {
			lines[i] += map[int]string{0: " [n > 2]", 3: " [n < 5] / n++", 6: " / n = 0"}[i%10]
		}
	}
	for level := range tour.Level(2) {
		b.Run(level.Title(), func(b *testing.B) {
			for b.Loop() {
				got := design(b, machinetest.Read(b, "m.mmd", strings.Join(lines, "\n")), tour.Goal{Level: level})
				b.ReportMetric(float64(got.Steps), "steps")
				b.ReportMetric(float64(got.Bound), "bound")
			}
		})
	}
}
