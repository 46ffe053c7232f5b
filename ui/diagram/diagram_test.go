package diagram

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"pairlab/model/machine"
	"pairlab/model/machine/machinetest"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

func drawn(l *Layout, look func(machine.TransitionID) Look) string {
	var frame widget.Frame
	l.Draw(frame.Reset(l.Size.X, l.Size.Y), image.Point{},
		Scene{State: func(machine.StateID) Look { return Plain }, Transition: look})
	var lines []string
	for line := range strings.Lines(ansi.Strip(frame.Render(theme.New(theme.Look{})))) {
		lines = append(lines, strings.TrimRight(line, " \n"))
	}
	return strings.Join(lines, "\n")
}

func TestTheCounterFitsASmallPaneAndEachLookHasItsOwnLines(t *testing.T) {
	m := machinetest.Read(t, "counter.mmd", machinetest.PlainCounter)
	l := Fitting(Whole(m), 55, 8)
	if l == nil {
		t.Fatal("no layout fits")
	}
	looks := []Look{Lit, Missing, Plain, Current, Plain, Plain}
	got := drawn(l, func(id machine.TransitionID) Look { return looks[id] })
	for _, want := range []string{"•►│ Zero │", "━━count►", "◄✗reset╌", "─count [1 to 97]╮", "━▸count [98]━━━━►", "─reset─"} {
		if !strings.Contains(got, want) {
			t.Errorf("the diagram lacks %q:\n%s", want, got)
		}
	}
}

// checkLayout sees that each arrow joins its own states by straight lines, and that nothing hides a box or a label.
func checkLayout(t *testing.T, m *machine.Machine, l *Layout) {
	t.Helper()
	picture := drawn(l, func(machine.TransitionID) Look { return Plain })
	touches := func(at image.Point, s machine.StateID) bool {
		for _, b := range l.Boxes {
			if b.State == s && at.In(b.Area.Inset(-1)) || b.State == s && b.Bare && at.Y == b.Area.Min.Y {
				return true
			}
		}
		return false
	}
	for _, a := range l.Arrows {
		transition := m.Transitions[a.Transition]
		if !touches(a.Path[0], transition.From) || !touches(a.Path[len(a.Path)-1], transition.To) {
			t.Fatalf("the arrow for %s misses its states:\n%s", m.Describe(a.Transition), picture)
		}
		for i, at := range a.Path[1:] {
			if (at.X == a.Path[i].X) == (at.Y == a.Path[i].Y) || !at.In(image.Rectangle{Max: l.Size}) {
				t.Fatalf("the arrow for %s has the path %v", m.Describe(a.Transition), a.Path)
			}
		}
		for i, text := range a.Label {
			line := []rune(strings.Split(picture, "\n")[a.LabelAt.Y+i])
			if !strings.HasPrefix(string(line[min(a.LabelAt.X, len(line)):]), strings.TrimSpace(text)) {
				t.Fatalf("the label of %s is hidden:\n%s", m.Describe(a.Transition), picture)
			}
		}
	}
	for _, b := range l.Boxes {
		if !strings.Contains(picture, b.Lines[0]) {
			t.Fatalf("%s is hidden:\n%s", b.Lines[0], picture)
		}
	}
}

func TestEachLayoutShowsEachStateAndArrow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		m := machinetest.Read(t, "random.mmd", machinetest.Random(random, 1+random.IntN(7), random.IntN(14)))
		for _, l := range Whole(m) {
			if len(l.Arrows) != len(m.Transitions) || len(l.Boxes) != len(m.States) {
				t.Fatalf("%s are drawn as %d boxes and %d arrows", m.Size(), len(l.Boxes), len(l.Arrows))
			}
			checkLayout(t, m, l)
		}
		for s := range m.States {
			checkLayout(t, m, Around(m, machine.StateID(s), 20+random.IntN(60)))
		}
	}
}

func TestALargeMachineIsDrawnOnlyAroundAState(t *testing.T) {
	m := machinetest.Read(t, "large.mmd", machinetest.Random(rand.New(rand.NewPCG(1, 1)), 200, 1000))
	if Whole(m) != nil {
		t.Error("a whole diagram of 200 states is offered")
	}
	if l := Around(m, 3, 55); l.Size.X > 55 || len(l.Arrows) < len(m.Leaving(3)) {
		t.Errorf("the surroundings are %v with %d arrows", l.Size, len(l.Arrows))
	}
}
