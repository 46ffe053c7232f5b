package html

import (
	"context"
	"fmt"
	"slices"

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
	Around   bool
	Undrawn  int
	Table    *stateGrid
	Matrices []matrix
	Review   listing[string]
	Summary  string
	Levels   []levelRow
	Noun     string
	Missing  listing[string]
	Argument []string
	Notes    []string
	Tests    []testBlock
	// Unlisted counts the steps that the page has no room for.
	Unlisted int
	Data     *tourData
}

type levelRow struct {
	*tour.Coverage
	Asked bool
	Cost  tour.Cost
}

type testBlock struct {
	Name, Fault string
	OnlyHere    int
	Steps       []stepRow
}

type stepRow struct {
	tour.Line
	Number     int
	Transition machine.TransitionID
}

// tourData lets the page's script work out what goes missing with a test.
type tourData struct {
	Noun  string   `json:"noun"`
	Total int      `json:"total"`
	Items []string `json:"items"`
	// Holds lists each test's items.
	Holds [][]tour.Item `json:"holds"`
}

// mostSteps bounds the steps on a page, and the sequences that its script knows.
const mostSteps = 10_000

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
		Noun: goal.Level.Noun(), Missing: listing[string]{missing, int64(goal.Gaps() - len(missing))},
	}
	body.draw(m, transitions)
	findings, more := review.ByRow(m, mostListed)
	for _, f := range findings[:min(len(findings), mostListed)] {
		body.Review.Lines = append(body.Review.Lines, f.Problem)
	}
	body.Review.Unlisted = int64(more + len(findings) - len(body.Review.Lines))
	body.listTests(m, s.Tests, goal)
	least, err := body.price(ctx, s, levels)
	if err != nil {
		return nil, err
	}
	steps := tour.CountSteps(valid)
	whole := page[machineBody]{
		Title: machine.Join(": ", s.Name, m.Title), Body: body,
		Subtitle: machine.Join(" · ", m.Size()+", "+model.Plural(len(m.Events), "event"), s.TestsName),
		Figures: []figure{
			{ID: "size", Value: fmt.Sprint(steps), Label: "steps", Note: machine.Join("; ", "in "+model.Plural(len(valid), "test"), least)},
			{ID: "covered", Value: goal.Ratio(), Label: goal.Level.Noun() + "s", Note: fmt.Sprint(goal.Gaps(), " missing"), Tone: toneOf(goal.Gaps() == 0)},
			{Value: fmt.Sprint(review.Count()), Label: "to review", Note: review.Summary(), Tone: toneOf(review.Count() == 0)},
		},
	}
	if len(faults) > 0 {
		whole.Figures = append(whole.Figures, figure{Value: fmt.Sprint(len(faults)), Label: "invalid", Note: "tests that count for nothing", Tone: bad})
	}
	return whole.render("machine.html")
}

// price adds what each level costs, and words the fewest steps at the level asked for.
func (b *machineBody) price(ctx context.Context, s MachineSubject, levels tour.Levels) (least string, err error) {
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
	if t.Minimal() {
		return fmt.Sprint("the minimum is ", t.Bound), err
	}
	return fmt.Sprint("at least ", t.Bound, " are needed"), err
}

func (b *machineBody) listTests(m *machine.Machine, scripts []tour.Script, goal *tour.Coverage) {
	player, room := tour.NewPlayer(m), mostSteps
	data := &tourData{Noun: goal.Level.Noun(), Total: goal.Total, Items: []string{}, Holds: [][]tour.Item{}}
	for _, script := range scripts {
		shown := min(len(script.Lines), room)
		room, b.Unlisted = room-shown, b.Unlisted+len(script.Lines)-shown
		if shown == 0 {
			continue
		}
		block, holds := testBlock{Name: script.Title()}, []tour.Item{}
		t, fault := player.Play(script)
		if fault != nil {
			block.Fault = fault.Message()
		} else {
			script, block.OnlyHere = t.Script(m, script.Name), len(goal.OnlyIn(t))
			goal.Visit(t, func(_ int, item tour.Item) { holds = append(holds, item) })
		}
		for i, line := range script.Lines[:shown] {
			line.Event = machine.OneLine(line.Event)
			block.Steps = append(block.Steps, stepRow{line, i + 1, tour.Stays})
			if fault == nil {
				block.Steps[i].Transition = t.Steps[i].Transition
			}
		}
		slices.Sort(holds)
		b.Tests, data.Holds = append(b.Tests, block), append(data.Holds, slices.Compact(holds))
	}
	if b.Unlisted > 0 || goal.Items() > mostSteps {
		return
	}
	for item := range tour.Item(goal.Items()) {
		data.Items = append(data.Items, goal.Describe(item))
	}
	b.Data = data
}
