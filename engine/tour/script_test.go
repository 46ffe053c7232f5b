package tour_test

import (
	"strings"
	"testing"

	"pairlab/engine/tour"
	"pairlab/model/machine"
	"pairlab/model/machine/machinetest"
	"pairlab/model/table"
)

// replay reads tests from CSV, and gives each as its states, or else as its fault.
func replay(m *machine.Machine, csv string) string {
	sheet, err := table.Read("tests.csv", []byte(csv), table.Options{Columns: tour.ScriptTitles()})
	if err != nil {
		return err.Error()
	}
	scripts, err := tour.ReadScripts(m, &sheet.Table)
	if err != nil {
		return err.Error()
	}
	var out []string
	tests, faults := tour.PlayAll(m, scripts)
	for _, t := range tests {
		var states []string
		for i := range len(t.Steps) + 1 {
			states = append(states, m.States[t.From(i)].Name)
		}
		out = append(out, strings.Join(states, " "))
	}
	for _, fault := range faults {
		out = append(out, fault.Error())
	}
	return strings.Join(out, "|")
}

func TestTestsAreReadAsPeopleWriteThem(t *testing.T) {
	m := machinetest.Read(t, "counter.mmd", machinetest.PlainCounter)
	const wrap = "Zero Counting Full Zero"
	for csv, want := range map[string]string{
		"test,step,from,event,to\n1,1,Zero,count,Counting\n1,2,Counting,count [98],Full\n1,3,Full,reset,Zero\n": wrap,
		"Test Case,Event,Expected State\nA,Count,counting\n,count,FULL\n,reset,zero\nB,count,Counting\n": wrap +
			"|Zero Counting",
		"name,events\nwrap,\"count, count[98], count\"\n": wrap,
		"events\ncount -> count [98] → reset\n":           wrap,
		"name,events\nTotal,\nx,count\n":                  "Zero Counting",
		"path\nZero > Counting > Zero\n": "Zero " +
			"Counting Zero",
		"event,to\ncount,shows 1 to 98\n": "Zero Counting",
		"name,events\nx,\"count, count\"\n": "2:1: " +
			"test x, step 2: this could be Counting –count [1 to 97]→ Counting or Counting –count [98]→ Full; give the " +
			"whole label, or the next state",
		"name,events\nx,cuont\n": "2:1: " +
			"test x, step 1: the machine has no event cuont; did you mean count?",
		"name,events\nx,reset\n": "2:1: " +
			"test x, step 1: Zero × reset is undecided; draw the transition, or say that the event is ignored",
		"from,event,to\nFull,count,Zero\n": "2:1: " +
			"test 1, step 1: it starts in Full, but the initial state is Zero; add the steps that lead there",
		"event,to\ncount,Full\n": "2:1: " +
			"test 1, step 1: count leads from Zero to Counting, not to Full",
		"Browser,Locale\nChrome,en\n": "these " +
			"are not tests of a machine; give them the columns test, step, from, event and to, or one column of events",
	} {
		if got := replay(m, csv); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", csv, got, want)
		}
	}
}

func TestATypedTestMayMixEventsAndStates(t *testing.T) {
	m := machinetest.Read(t, "counter.mmd", machinetest.PlainCounter)
	test, fault := tour.NewPlayer(m).Play(tour.ParseScript(m, "1", "count, full, reset"))
	if fault != nil || len(test.Steps) != 3 || test.Steps[1].Label(m) != "count [98]" {
		t.Errorf("got %v, %v", test, fault)
	}
}

func FuzzScripts(f *testing.F) {
	m := machinetest.Sample(f, "player.puml")
	f.Add("test,step,from,event,to\n1,1,Off,power,Stopped\n1,2,Stopped,stop,Stopped\n")
	f.Add("name,events,expected\na,power [charged] -> play; pause,Paused\n")
	f.Add("path\nOff → Stopped => Playing\n")
	f.Fuzz(func(t *testing.T, csv string) {
		sheet, err := table.Read("tests.csv", []byte(csv), table.Options{Columns: tour.ScriptTitles()})
		if err != nil {
			return
		}
		scripts, _ := tour.ReadScripts(m, &sheet.Table)
		tests, _ := tour.PlayAll(m, append(scripts, tour.ParseScript(m, "typed", csv)))
		for _, test := range tests {
			for i, step := range test.Steps {
				if step.Transition != tour.Stays && m.Transitions[step.Transition].From != test.From(i) {
					t.Fatalf("step %d of %v does not follow the one before", i, test)
				}
			}
		}
	})
}
