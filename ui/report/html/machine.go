package html

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
)

// MachineSubject is a state machine to report on, with its tests.
type MachineSubject struct {
	// Name and TestsName are the files' names; TestsName is empty for generated tests.
	Name, TestsName string
	Machine         *machine.Machine
	Goal            tour.Goal
	Tests           []tour.Script
}

type machineBody struct {
	Drawings []drawing
	// Around says that the machine is too large for one drawing; Undrawn counts the states that have none.
	Around     bool
	Undrawn    int
	Table      *stateGrid
	Matrices   []matrix
	Review     listing[string]
	Summary    string
	Levels     []levelRow
	Noun       string
	Gaps       int
	Missing    listing[string]
	Argument   []string
	Notes      []string
	Impossible listing[string]
	testList
	Data *tourData
}

type levelRow struct {
	*tour.Coverage
	Asked bool
	Cost  tour.Cost
}

// Machine writes the page for a state machine: its diagram, tables, review, tests and their coverage.
func Machine(ctx context.Context, s MachineSubject) ([]byte, error) {
	m := s.Machine
	valid, faults := tour.PlayAll(m, s.Tests)
	levels, err := tour.Survey(m, valid, s.Goal.Level)
	if err != nil {
		return nil, err
	}
	goal, review := levels.At(s.Goal.Level), m.Review()
	transitions := levels.At(tour.AllTransitions)
	missing := goal.MissingList(mostListed)
	body := machineBody{
		Table: stateGridOf(m, transitions), Matrices: matricesOf(m, s.Goal.Level), Summary: review.Summary(),
		Noun: goal.Level.Noun(), Gaps: goal.Gaps(), Missing: listing[string]{missing, int64(goal.Gaps() - len(missing))},
	}
	body.draw(m, transitions)
	findings, more := review.ByRow(m, mostListed)
	for _, f := range findings[:min(len(findings), mostListed)] {
		body.Review.Lines = append(body.Review.Lines, f.Problem)
	}
	body.Review.Unlisted = int64(more + len(findings) - len(body.Review.Lines))
	body.testList = listTests(m, s.Tests, goal)
	body.Data = body.data(levels, s.Goal.Level)
	impossible := goal.ImpossibleList(mostExplained)
	body.Impossible = listing[string]{impossible, int64(len(goal.Impossible) - len(impossible))}
	least, err := body.addCosts(ctx, s, levels)
	if err != nil {
		return nil, err
	}
	steps, tests, gaps := tour.CountSteps(valid), model.Plural(len(valid), "test"), humanize.Comma(int64(goal.Gaps()))
	whole := page[machineBody]{
		Title: machine.Join(": ", s.Name, m.Title), Body: body,
		Subtitle: machine.Join(" · ", m.Size()+", "+model.Plural(len(m.Events), "event"), variablesOf(m), s.TestsName),
		Figures: []figure{
			{ID: "size", Value: humanize.Comma(int64(steps)), Label: "steps", Note: machine.Join("; ", "in "+tests, least)},
			{ID: "covered", Value: goal.Ratio(), Label: goal.Level.Noun() + "s", Note: gaps + " missing", Tone: toneOf(goal.Gaps() == 0)},
			{Value: humanize.Comma(int64(review.Count())), Label: "to review", Note: review.Summary(), Tone: toneOf(review.Count() == 0)},
		},
	}
	if len(faults) > 0 {
		invalid := figure{Value: fmt.Sprint(len(faults)), Label: "invalid", Note: "invalid tests", Tone: bad}
		whole.Figures = append(whole.Figures, invalid)
	}
	return whole.render("machine.html")
}

func variablesOf(m *machine.Machine) string {
	if len(m.Variables()) == 0 {
		return ""
	}
	return "variables: " + strings.Join(m.Variables(), ", ")
}

// addCosts adds what each level costs, and words the fewest steps at the level asked for.
func (b *machineBody) addCosts(ctx context.Context, s MachineSubject, levels tour.Levels) (least string, err error) {
	err = tour.Costs(ctx, s.Machine, s.Goal, func(c tour.Cost) {
		if i := int(c.Level - tour.AllStates); i < len(levels) {
			b.Levels = append(b.Levels, levelRow{levels[i], c.Level == s.Goal.Level, c})
		}
	})
	t, refusal := tour.Design(ctx, s.Machine, s.Goal)
	if refusal != nil {
		b.Notes = []string{refusal.Error()}
		return "", err
	}
	b.Argument, b.Notes = t.Argument(s.Machine, s.Goal), t.Notes(s.Machine, s.Goal)
	// The page has its own, whole list of what is impossible.
	shortList := levels.At(s.Goal.Level).ImpossibleNote()
	b.Notes = slices.DeleteFunc(b.Notes, func(note string) bool { return slices.Contains(shortList, note) })
	if t.Minimal() && t.Conditional == 0 {
		return "full coverage needs " + model.Plural(t.Bound, "step"), err
	}
	return "full coverage needs at least " + model.Plural(t.Bound, "step"), err
}
