package html_test

import (
	"strings"
	"testing"

	"pairlab/engine"
	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/load"
	"pairlab/model/machine/machinetest"
	"pairlab/model/suite"
	"pairlab/ui/report/html"
)

func TestAWorkflowsReasonsLeadToItsRules(t *testing.T) {
	const workflow = `on: push
jobs:
  test:
    strategy:
      matrix:
        os: [ubuntu, windows]
        db: [pg, mysql]
        exclude:
          - {os: windows, db: mysql}
`
	loaded := must(must(load.Open("ci.yml", []byte(workflow), load.Options{})).Model())
	b := open(t, must(html.Suite(t.Context(), html.Subject{
		Source:  loaded.Source,
		Problem: must(engine.Compile(t.Context(), loaded.Model, 2)),
		Suite:   suite.Of(loaded.Model, []model.Row{{0, 0}}),
	})))
	b.click(`$("#impossible a")`)
	b.expect(`return [text("#impossible a, :target"), $$("#model [data-line]").map((line) => line.dataset.line)]`,
		"9", `IF [os] = "windows" THEN [db] <> "mysql";`, "9")
}

func TestEachReasonIsGivenOnceWithItsRule(t *testing.T) {
	const rule = `IF [A] = "a" THEN [B] = "x";`
	b := openSuite(t, "A: a, b, ~c\nB: x, y, ~z\n"+rule, model.Row{2, 0})
	b.expect(`return text("#impossible b, #impossible li p")`,
		"Excluded by the rule on line 3:", rule, "a + y", "a + ~z", "A row has at most one negative value.", "~c + ~z")
	b.expect(`return [text(".negative"), $(".sideways").hidden]`, "~c", "true")
}

func TestReasonsPastTheFirstOpen(t *testing.T) {
	b := openSuite(t, plainModel(2, 34)+"[Factor number 1] <= [Factor number 2];\n", model.Row{0, 0})
	b.click(`$("#impossible summary")`)
	b.expect(`return $$("#impossible b").filter((name) => name.checkVisibility()).length`, "561")
}

func TestNoTwoFiguresHaveOneName(t *testing.T) {
	b := openSuite(t, browsers+"$Result: ok, no\n")
	b.expect(`return text(".figure span")`, "rows", "pairs", "input pairs", "triples")
}

func TestAWideSuiteKeepsItsCountsInViewAndItsFiguresWhole(t *testing.T) {
	b := openSuite(t, plainModel(22, 3))
	b.expect(`return [inView(line(0).querySelector(".count")), $(".sideways").hidden]`, "true", "false")
	b.show("screen", 360, 640)
	b.expect(`return $$(".figure b, .legend > span").filter((e) => e.offsetHeight > 2 * parseFloat(getComputedStyle(e).fontSize))
		.map((e) => e.textContent)`)
}

func TestAPhoneShowsAllColumnsOfAMachinesSteps(t *testing.T) {
	name := strings.Repeat("WAITING_", 3)
	m := machinetest.Read(t, "m.mmd", "stateDiagram-v2\n[*] --> A\nA --> "+name+" : go\n"+name+" --> A : back\n")
	b := openMachine(t, machineSubject(t, m, tour.AllTransitions, 0))
	b.show("screen", 360, 640)
	b.expect(`return $(".test").getBoundingClientRect().right <= innerWidth`, "true")
}
