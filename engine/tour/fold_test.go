package tour_test

import (
	"strings"
	"testing"

	"pairlab/engine/tour"
	"pairlab/model/machine/machinetest"
	"pairlab/model/table"
)

func TestAFoldedCycleReadsBackAsItsSteps(t *testing.T) {
	m := machinetest.Read(t, "m.mmd", "stateDiagram-v2\n[*] --> A\nA --> A : coin [c < 3] / c++\n"+
		"A --> B : buy [c == 3 and in stock] / c = 0, n++\nA --> C : buy [c == 3 and sold out] / c = 0\n"+
		"C --> A : take\nB --> A : take\nB --> D : prize [n == 9]\n")
	got := design(t, m, tour.Goal{})
	folded, err := table.Write(tour.FoldedTable(m, tour.Scripts(m, got.Tests), got.Tests), table.CSV)
	whole, _ := table.Write(tour.ScriptTable(tour.Scripts(m, got.Tests)), table.CSV)
	if err != nil || !strings.Contains(string(folded), "(coin ×3, buy, take) ×") ||
		replay(m, string(folded)) != replay(m, string(whole)) {
		t.Errorf("%s reads back as %s: %v", folded, replay(m, string(folded)), err)
	}
	if got := replay(m, "events\n\"(coin x3, buy [c == 3 and in stock], take) x2\"\n"); got != "A A A A B A A A A B A" {
		t.Errorf("a typed cycle gives %s", got)
	}
}

func TestNoCycleRunsAcrossABreak(t *testing.T) {
	m := machinetest.Read(t, "m.mmd", "stateDiagram-v2\n[*] --> A\nA --> B : on / n++\nB --> A : off\nB --> C : end [n == 20]\n")
	var got []string
	for _, s := range tour.FoldCycles(m, design(t, m, tour.Goal{}).Tests[0].Fold(m), 2) {
		got = append(got, s.Numbers()+" "+s.Action(m))
	}
	if want := "1 on|2 off|3 on|4 off|5-38 (on, off) ×17|39 on|40 end"; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}
