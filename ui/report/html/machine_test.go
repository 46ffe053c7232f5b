package html_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"pairlab/engine/tour"
	"pairlab/model/machine"
	"pairlab/model/machine/machinetest"
	"pairlab/ui/report/html"
)

// machineSubject designs the machine's tests, of at most some steps each if that is not 0.
func machineSubject(t *testing.T, m *machine.Machine, level tour.Level, maxLength int) html.MachineSubject {
	goal := tour.Goal{Level: level, MaxLength: maxLength}
	return html.MachineSubject{
		Name:    "m.mmd",
		Machine: m,
		Goal:    goal,
		Tests:   tour.Scripts(m, must(tour.Design(t.Context(), m, goal)).Tests),
	}
}

func openMachine(t *testing.T, subject html.MachineSubject) tab {
	t.Helper()
	return open(t, must(html.Machine(t.Context(), subject)))
}

const counter = `stateDiagram-v2
[*] --> Zero : / n = 0
Zero --> Counting : count / n = 1
Counting --> Counting : count [n < 98] / n = n + 1
Counting --> Full : count [n == 98] / n = 99
Counting --> Zero : undo [n == 0]
Full --> Zero : reset [key is turned] / n = 0
`

func TestAStepAndItsArrowAloneAreLitAndInViewTogether(t *testing.T) {
	b := openMachine(t, machineSubject(t, machinetest.Sample(t, "tcp.mmd"), tour.AllTransitions, 0))
	const lit = `const step = document.activeElement, arrows = $$(".arrow.lit");
		return [arrows.length, arrows[0].dataset.t === step.dataset.step, inView(step.cells[2]), inView(arrows[0].querySelector("rect")), step.sectionRowIndex]`
	for _, width := range []int64{1200, 360} {
		b.show("screen", width, 700)
		b.click(`$(".test tbody").rows[1].cells[2]`)
		b.expect(lit, "1", "true", "true", "true", "1")
		for step := 2; step < 10; step++ {
			b.press(kb.ArrowDown)
			b.expect(lit, "1", "true", "true", "true", fmt.Sprint(step))
		}
	}
	b.run(`$(".test input").focus()`)
	b.press(kb.Tab)
	b.expect(lit, "1", "true", "true", "true", "0")
}

func TestEachLevelOfCoverageFollowsTheTestsThatAreLeft(t *testing.T) {
	deadEnd := machinetest.Read(t, "m.mmd", "stateDiagram-v2\n[*] --> A\nA --> B : go\nB --> C : on\nC --> B : back\nA --> End : quit\n")
	for _, subject := range []html.MachineSubject{
		machineSubject(t, machinetest.Sample(t, "tcp.mmd"), tour.AllTransitions, 8),
		machineSubject(t, deadEnd, 1, 4),
		machineSubject(t, machinetest.Read(t, "m.mmd", counter), tour.AllTransitions, 0),
	} {
		tests, _ := tour.PlayAll(subject.Machine, subject.Tests)
		b := openMachine(t, subject)
		for i := range tests {
			levels := must(tour.Survey(subject.Machine, tests[i+1:], subject.Goal.Level))
			asked := levels.At(subject.Goal.Level)
			want := []string{fmt.Sprint(tour.CountSteps(tests[i+1:])), asked.Ratio(), fmt.Sprint(asked.Gaps(), " missing")}
			for _, c := range levels {
				want = append(want, c.Ratio(), c.Percent())
			}
			b.expect(fmt.Sprintf(`$$(".test input")[%d].click(); 
				return [text("#size b, #covered b, #covered small, #levels td.number"), text("#lost li")]`, i),
				append(want, asked.MissingList(100)...)...)
		}
	}
}

func TestRepeatsAreFoldedAndVariablesShown(t *testing.T) {
	b := openMachine(t, machineSubject(t, machinetest.Read(t, "m.mmd", counter), tour.AllTransitions, 0))
	b.expect(`return text(".test tbody tr:nth-child(2) td")`, "2-98", "Counting", "count ×97", "Counting", "n = 98")
	b.expect(`return [text("#size b, .test small"), text("caption")[0].endsWith("at the start n = 0"), $$("#impossible li").length]`,
		"100", "Given: key is turned", "true", "1")
	b.click(`$(".test input")`)
	b.expect(`return text("#size b, #size small")`, "0", "in 0 tests; full coverage needs at least 100 steps")
}

func TestAMachineFitsAPhoneAndPaper(t *testing.T) {
	text := "stateDiagram-v2\n[*] --> S0\n"
	for i := range 14 {
		text += fmt.Sprintf("S%d --> S%d : a_long_event_name_%d\n", i, (i+1)%14, i)
	}
	subject := machineSubject(t, machinetest.Read(t, "m.mmd", text), tour.AllTransitions, 0)
	subject.Tests = append(subject.Tests, tour.Script{Name: "wrong", Lines: []tour.Line{{Event: strings.Repeat("unknown", 30)}}})
	openMachine(t, subject).checkLayouts()
}
