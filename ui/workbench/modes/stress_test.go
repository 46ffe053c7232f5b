package modes

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"

	"pairlab/engine"
	"pairlab/engine/tour"
	factordoc "pairlab/ui/document/factors"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/workbench/factors"
	"pairlab/ui/workbench/machines"
	"pairlab/ui/workbench/relations"
	"pairlab/ui/workbench/screentest"
)

var (
	stressActions = flag.Int("actions", 100, "how many random actions each sample gets")
	stressSeed    = flag.Uint64("seed", 1, "the seed of the random actions")
)

// walkLength keeps the documents small: a long run is many short walks.
const walkLength = 150

func TestRandomUseKeepsTheFiguresTrueAndCanBeUndone(t *testing.T) {
	sealOff(t)
	for i, sample := range Config().Samples {
		t.Run(sample.Name, func(t *testing.T) {
			m := newMonkey(showSample(t, sample), rand.New(rand.NewPCG(*stressSeed, uint64(i))))
			for done := 0; done < *stressActions; done += walkLength {
				m.walk(t, min(walkLength, *stressActions-done))
			}
		})
	}
}

func (m monkey) walk(t *testing.T, actions int) {
	t.Helper()
	mode := m.Shell.Mode()
	if _, needsRun := mode.(*relations.Mode); needsRun {
		m.Press("R", "enter")
	}
	start := mode.Figures()
	for range actions {
		m.Hurried = m.random.IntN(8) > 0
		m.act()
	}
	m.rest()
	switch mode := mode.(type) {
	case *factors.Mode:
		auditSuite(t, m.Screen, mode.Document())
	case *machines.Mode:
		auditTour(t, m.Screen, mode.Document())
	case *relations.Mode:
		m.auditVerdicts(t)
	}
	for _, ok := mode.Undo(); ok; _, ok = mode.Undo() {
	}
	m.rest()
	differs := func(name string) bool { return m.Figure(name) != start[name] }
	figures := strings.Fields("rows factors rules arrows events steps goal relations anchors mutants errors")
	if mode.Unsaved() || slices.ContainsFunc(figures, differs) {
		t.Fatalf("undo leads to %v, not to %v:\n%s", mode.Figures(), start, m.Frame())
	}
}

// auditVerdicts goes back to where the last run is said to hold, and runs again to see that it does.
// Any edit of a command makes that run out of date, so only the sample's own commands are run.
func (m monkey) auditVerdicts(t *testing.T) {
	t.Helper()
	verdicts := func() (figures []string) {
		for _, name := range strings.Fields("state relations.passed anchors.passed failed idle mutants.killed survivors") {
			figures = append(figures, name+"="+m.Figure(name))
		}
		return figures
	}
	for m.Figure("state") == "stale" {
		if _, ok := m.Shell.Mode().Undo(); !ok {
			t.Fatalf("the run is stale with nothing to undo:\n%s", m.Frame())
		}
		m.rest()
	}
	shown := verdicts()
	m.Press("R", "enter")
	m.rest()
	if fresh := verdicts(); !slices.Equal(shown, fresh) {
		t.Fatalf("the verdicts were %v, and are %v in a fresh run:\n%s", shown, fresh, m.Frame())
	}
}

func auditTour(t *testing.T, screen *screentest.Screen, doc *machinedoc.Document) {
	t.Helper()
	shown := doc.Answer().Goal
	if shown == nil || doc.Faulty() {
		return
	}
	tests, _ := tour.PlayAll(doc.Machine(), doc.Scripts())
	audit, err := tour.Audit(doc.Machine(), tests, shown.Level)
	if err != nil {
		t.Fatal(err)
	}
	if got := screen.Figure("goal"); got != audit.Ratio() {
		t.Fatalf("coverage is %s on screen and %s in a fresh audit:\n%s", got, audit.Ratio(), screen.Frame())
	}
}

func auditSuite(t *testing.T, screen *screentest.Screen, doc *factordoc.Document) {
	t.Helper()
	if doc.Problem() == nil {
		return
	}
	problem, err := engine.Compile(context.Background(), doc.Model(), doc.Settings().Strength)
	if err != nil {
		t.Fatal(err)
	}
	audit, err := problem.Audit(context.Background(), doc.Values())
	if err != nil {
		t.Fatal(err)
	}
	want := fmt.Sprint(audit.Covered, audit.Missing, audit.Impossible)
	got := screen.Figure("goal.covered") + " " + screen.Figure("goal.missing") + " " + screen.Figure("goal.impossible")
	if got != want {
		t.Fatalf("covered, missing and impossible are %s on screen and %s in a fresh audit:\n%s", got, want, screen.Frame())
	}
	screen.Shell.SetProjector(false)
	screen.Shell.Focus("Pairs")
	screen.Send(nil)
	screen.Want(humanize.Comma(audit.Covered) + "/" + humanize.Comma(audit.Reachable()))
}
