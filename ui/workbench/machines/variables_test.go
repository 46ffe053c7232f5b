package machines_test

import (
	"os"
	"strings"
	"testing"

	"pairlab/model/machine/machinetest"
	"pairlab/ui/workbench/screentest"
)

func TestRepeatsAreFoldedAndShowTheirValues(t *testing.T) {
	s := open(t, 120, 36, "counter.mmd", machinetest.SampleText(t, "counter.mmd"))
	s.Want("1 test, 202 steps (minimum 202)", "4-100 Counting count ×97 → Counting n = 98")
	s.Press("W")
	s.Want("6 transitions, once each 6", "[n<98]→ Counting 193")
	s.Press("esc", "end", "up", "up", "space")
	s.Want("1 test, 103 steps", "transitions 5/6")
	s.Press("a")
	enter(s, "count x99, reset")
	s.Want("2 tests, 203 steps", "transitions 6/6")
	s.Press("s", "enter")
	if saved := machinetest.Text(t, "counter-tests.tsv"); !strings.HasSuffix(saved,
		"2\t100\tFull\treset / n = 0\tZero\tn = 0\n") {
		t.Errorf("the file ends in %q", saved[len(saved)-60:])
	}
}

func TestValuesStayWholeInANarrowPane(t *testing.T) {
	const text = "stateDiagram-v2\n[*] --> Idle : / credit = 0, stock = 3\nIdle --> Idle : coin10 / credit += 10\n" +
		"Idle --> Vend : select [credit >= 100] / stock--\n"
	open(t, 80, 24, "vend.mmd", text).Want("1-10 coin10 ×10 → Idle credit = 100, stock = 3")
}

func TestTheCounterIsDrawnWholeOnASmallScreen(t *testing.T) {
	open(t, 80, 24, "counter.mmd", machinetest.SampleText(t, "counter.mmd")).Want("•►│ Zero │", "count [n<98]", "count [n=98]",
		"│ Full │")
}

func TestAnImpossibleTransitionSaysWhy(t *testing.T) {
	s := open(t, 120, 36, "atm.mmd", "stateDiagram-v2\nstate \"Asking for the PIN\" as Ask\n[*] --> Ask\n"+
		"Ask --> Ask : pin [n < 2 and it is wrong] / n++\nAsk --> Kept : pin [n > 2]\n")
	s.Want("transitions 1/1, 1 impossible", "Given: it is wrong", "→ Asking for the PIN", "Ask × pin is impossible")
	s.Press("2", "down", "w")
	s.Want("Why it is impossible", "where n is 0 to 2")
	s.Press("esc", "e")
	enter(s, "Ask --> Kept : pin [n == 2]")
	s.Want("transitions 2/2", "3 steps")
}

func TestOneAnswerSettlesTheRestAndADeadEndCanBeMarkedFinal(t *testing.T) {
	s := open(t, 80, 24, "m.dot", "digraph {\n start -> A\n A -> B [label=x]\n B -> C [label=y]\n B -> A [label=z]\n}\n")
	s.Press("3")
	s.Want("7 questions", "mark it final")
	s.Press("$", "_")
	s.Want("6 open cells in the machine the event is ignored", "2 open cells in A the event cannot happen")
	s.Press("enter", "s")
	s.Want("Every cell is")
	if saved := machinetest.Read(t, "m.dot", machinetest.Text(t, "m.dot")); saved.Review().Count() > 0 {
		t.Errorf("the file leaves %s", saved.Review().Summary())
	}
	s.Press("u")
	s.Want("6 questions")
}

func TestTestsAreOpenedFromInside(t *testing.T) {
	s := open(t, 120, 36, "counter.mmd", machinetest.SampleText(t, "counter.mmd"))
	if err := os.WriteFile("ours.csv", []byte("name,events\nwrap,count ×100\nhasty,\"count, count [n == 98]\"\n"),
		0o644); err != nil {
		t.Fatal(err)
	}
	command(s, "open tests")
	s.Type("ours.csv")
	s.Press("enter")
	s.Want("edited by hand", "Opened ours.csv", "transitions 4/6, 1 invalid test", "2-98 Counting count ×97")
	s.Press("end")
	s.Want("cannot be taken, since n is 1")
	s.Press("u")
	s.Want("live", "202 steps")
	command(s, "cover only")
	enter(s, "Counting --> Zero")
	s.Want("only Counting --> Zero", "transitions 1/1", "2 steps")
}

func command(s *screentest.Screen, name string) {
	s.Press(":")
	s.Type(name)
	s.Press("enter")
}
