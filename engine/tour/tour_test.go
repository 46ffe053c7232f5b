package tour_test

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"pairlab/engine/tour"
	"pairlab/model/machine"
	"pairlab/model/machine/machinetest"
	"pairlab/model/modeltest"
)

func design(t testing.TB, m *machine.Machine, goal tour.Goal) *tour.Tour {
	t.Helper()
	designed, err := tour.Design(context.Background(), m, goal)
	if err != nil {
		t.Fatal(err)
	}
	return designed
}

// audit sends tests through their words, as a file would, and counts what they cover.
func audit(t *testing.T, m *machine.Machine, tests []tour.Test, level tour.Level) *tour.Coverage {
	t.Helper()
	scripts, err := tour.ReadScripts(m, tour.ScriptTable(tour.Scripts(m, tests)))
	played, faults := tour.PlayAll(m, scripts)
	if err != nil || faults != nil || !reflect.DeepEqual(played, tests) {
		t.Fatalf("the tests do not come back from their table: %v %v", err, faults)
	}
	c, err := tour.Audit(m, played, level)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestTheReferenceFigures(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(machinetest.Text(t, modeltest.Shared(t, "machines/expected.tsv"))), "\n")
	for _, line := range lines[1:] {
		var name string
		var level tour.Level
		var sequences, minimum, stranded int
		if _, err := fmt.Sscan(line, &name, &level, &sequences, &minimum, &stranded); err != nil {
			t.Fatal(err)
		}
		m := machinetest.Shared(t, name)
		got := design(t, m, tour.Goal{Level: level})
		if got.Sequences != sequences || got.Steps-got.StrandedSteps != minimum || len(got.Stranded) != stranded ||
			!got.Minimal() {
			t.Errorf("%s: got %d sequences, %d stranded in %d steps, and %s", line, got.Sequences, len(got.Stranded),
				got.StrandedSteps, got.Size())
		}
		if gaps := audit(t, m, got.Tests, level).Gaps() + audit(t, m, got.Tests, tour.AllTransitions).Gaps(); gaps > 0 {
			t.Errorf("%s: %d gaps", line, gaps)
		}
	}
}

func TestTheCounterAtEachLevel(t *testing.T) {
	var got []string
	err := tour.Costs(context.Background(), machinetest.Read(t, "counter.mmd", machinetest.PlainCounter), tour.Goal{},
		func(c tour.Cost) {
			got = append(got, fmt.Sprint(c.Level.Title(), " ", c.Count, " ", c.Steps, " ", c.Note()))
		})
	if want := "states 3 2 minimum|transitions 6 9 minimum|1-switch 11 13 minimum|2-switch 23 35 minimum"; err != nil ||
		strings.Join(got, "|") != want {
		t.Errorf("got %q, %v", got, err)
	}
}

// eachSmallMachine checks random machines that brute force can manage.
func eachSmallMachine(t *testing.T, count, mostItems int, check func(*rand.Rand, *oracle) error) {
	random := rand.New(rand.NewPCG(7, 7))
	for count > 0 {
		text := machinetest.Random(random, 1+random.IntN(7), random.IntN(10))
		o := newOracle(machinetest.Read(t, "random.mmd", text), tour.Level(random.IntN(4)-1))
		if len(o.bits) > mostItems {
			continue
		}
		if err := check(random, o); err != nil {
			t.Fatalf("%s: %v\n%s", o.level.Title(), err, text)
		}
		count--
	}
}

func TestToursMatchBruteForce(t *testing.T) {
	eachSmallMachine(t, 1000, 10, func(_ *rand.Rand, o *oracle) error {
		got := design(t, o.m, tour.Goal{Level: o.level})
		start, _ := o.covered(nil)
		steps, tests := o.best(start, 0)
		if covered, valid := o.covered(got.Tests); !valid || covered != o.all() || got.Sequences != o.sequences ||
			got.Steps != steps || len(got.Tests) != tests || !got.Minimal() {
			return fmt.Errorf("got %s covering %b of %b; brute force takes %d steps in %d tests", got.Size(), covered, o.all(),
				steps, tests)
		}
		return nil
	})
}

func randomTest(random *rand.Rand, m *machine.Machine) tour.Test {
	test := tour.Test{Start: m.Starts[0]}
	for range 1 + random.IntN(6) {
		if first, end := m.Out(test.From(len(test.Steps))); first < end {
			id := first + machine.TransitionID(random.IntN(int(end-first)))
			test.Steps = append(test.Steps, tour.Step{Transition: id, Event: m.Transitions[id].Event, To: m.Transitions[id].To})
		}
	}
	return test
}

func TestAuditsAndFilledGapsMatchBruteForce(t *testing.T) {
	eachSmallMachine(t, 1000, 11, func(random *rand.Rand, o *oracle) error {
		kept := []tour.Test{randomTest(random, o.m), randomTest(random, o.m)}
		covered, _ := o.covered(kept)
		c, err := tour.Audit(o.m, kept, o.level)
		if err != nil {
			return err
		}
		if c.Gaps() != bits.OnesCount32(o.all()&^covered) {
			return fmt.Errorf("the audit finds %d gaps in %b of %b", c.Gaps(), covered, o.all())
		}
		if without, _ := o.covered(kept[1:]); len(c.OnlyIn(kept[0])) != bits.OnesCount32(covered&^without) {
			return fmt.Errorf("%v are said to be only in the first test, and %b are", c.OnlyIn(kept[0]), covered&^without)
		}
		got := design(t, o.m, tour.Goal{Level: o.level, Keep: kept})
		steps, _ := o.best(covered, 0)
		if all, valid := o.covered(append(kept, got.Tests...)); !valid || all != o.all() || got.Steps != steps {
			return fmt.Errorf("after %v, got %s; brute force takes %d steps", kept, got.Size(), steps)
		}
		return nil
	})
}

func TestCappedToursMatchBruteForce(t *testing.T) {
	eachSmallMachine(t, 400, 9, func(random *rand.Rand, o *oracle) error {
		limit := 1 + random.IntN(6)
		start, _ := o.covered(nil)
		steps, _ := o.best(start, limit)
		got, err := tour.Design(context.Background(), o.m, tour.Goal{Level: o.level, MaxLength: limit})
		if short, refused := errors.AsType[tour.TooShort](err); refused && steps < 0 {
			enough, _ := o.best(start, short.Needs)
			if less, _ := o.best(start, short.Needs-1); enough < 0 || less >= 0 {
				return fmt.Errorf("%d is not the least cap", short.Needs)
			}
			return nil
		} else if err != nil {
			return err
		}
		for _, test := range got.Tests {
			if len(test.Steps) > limit {
				return fmt.Errorf("a test has %d steps under a cap of %d", len(test.Steps), limit)
			}
		}
		if covered, valid := o.covered(got.Tests); !valid || covered != o.all() || got.Bound > steps || got.Steps != steps {
			return fmt.Errorf("under a cap of %d, got %s; brute force takes %d steps", limit, got.Size(), steps)
		}
		return nil
	})
}

func TestEachIgnoredEventIsCheckedOnce(t *testing.T) {
	m := machinetest.Sample(t, "player.puml")
	for _, limit := range []int{0, 4, 6} {
		got := design(t, m, tour.Goal{CheckIgnored: true, MaxLength: limit})
		checked := map[machine.Cell]int{}
		for _, test := range got.Tests {
			for i, step := range test.Steps {
				if step.Transition == tour.Stays && step.To == test.From(i) && (limit == 0 || i < limit) {
					checked[machine.Cell{State: step.To, Event: step.Event}]++
				}
			}
		}
		for _, cell := range m.Decided(machine.Ignored) {
			if checked[cell] != 1 {
				t.Errorf("cap %d: %s is checked %d times", limit, m.DescribeCell(cell), checked[cell])
			}
		}
		if got.Checks != 7 || audit(t, m, got.Tests, tour.AllTransitions).Gaps() > 0 {
			t.Errorf("cap %d: %d checks in %s", limit, got.Checks, got.Size())
		}
	}
}

func TestTooManySequencesAreRefusedWithTheirNumber(t *testing.T) {
	text := "stateDiagram-v2\n[*] --> A\n"
	for i := range 10 {
		text += fmt.Sprintf("A --> A : e%d\n", i)
	}
	_, err := tour.Design(context.Background(), machinetest.Read(t, "loops.mmd", text), tour.Goal{Level: 20})
	if err == nil || !strings.Contains(err.Error(), "1,000,000,000,000,000,000,000 20-switch sequences") {
		t.Errorf("got %v", err)
	}
}

func TestACancelledDesignStops(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := tour.Design(ctx, machinetest.Sample(t, "tcp.mmd"), tour.Goal{Level: 2}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkRandom200 reads, tours and words the reference machine. The targets are 50 ms at 1-switch and 1 s at 2-switch.
func BenchmarkRandom200(b *testing.B) {
	text := machinetest.Text(b, modeltest.Shared(b, "machines/random200.mmd"))
	for level := tour.AllStates; level <= 3; level++ {
		b.Run(level.Title(), func(b *testing.B) {
			for b.Loop() {
				m := machinetest.Read(b, "random200.mmd", text)
				tour.ScriptTable(tour.Scripts(m, design(b, m, tour.Goal{Level: level}).Tests))
			}
		})
	}
}
