package html

import (
	"slices"
	"strconv"

	"pairlab/engine/tour"
	"pairlab/model/machine"
)

// mostSteps bounds the lines of steps on a page, and mostHeld the sequences of one level that its script knows.
const mostSteps, mostHeld = 10_000, 50_000

// testList is a machine's tests as the page shows them.
type testList struct {
	Tests []testBlock
	// HasValues says that the machine has variables, which get a column.
	HasValues bool
	// Unlisted counts the tests that the page has no room for, or only for a part of.
	Unlisted int
	// played has nil for each invalid test.
	played []*tour.Test
}

type testBlock struct {
	Name, Fault string
	// Initial words the variables before the first step.
	Initial         string
	Steps, OnlyHere int
	Lines           []stepLine
}

// stepLine is one step, or several equal ones in a row.
type stepLine struct {
	Numbers, From, Event, Times, To string
	// Given is what the tester must bring about first, Effects what should then happen, and Values the variables after it.
	Given, Effects, Values string
	Transition             machine.TransitionID
}

func listTests(m *machine.Machine, scripts []tour.Script, goal *tour.Coverage) testList {
	list := testList{HasValues: len(m.Variables()) > 0}
	player, room := tour.NewPlayer(m), mostSteps
	for _, script := range scripts {
		if room == 0 {
			list.Unlisted++
			continue
		}
		block := testBlock{Name: script.Title(), Steps: len(script.Lines)}
		if t, fault := player.Play(script); fault != nil {
			block.Fault, block.Lines, list.played = fault.Message(), linesAsWritten(script), append(list.played, nil)
		} else {
			block.Lines, list.played = foldedLines(m, t), append(list.played, &t)
			block.Steps, block.OnlyHere, block.Initial = len(t.Steps), len(goal.OnlyIn(t)), m.FormatValues(m.Initial(t.Start))
		}
		if len(block.Lines) > room {
			block.Lines, list.Unlisted = block.Lines[:room], list.Unlisted+1
		}
		list.Tests, room = append(list.Tests, block), room-len(block.Lines)
	}
	return list
}

func linesAsWritten(script tour.Script) (lines []stepLine) {
	for i, line := range script.Lines {
		lines = append(lines, stepLine{
			Numbers: strconv.Itoa(i + 1), From: line.From, Event: machine.OneLine(line.Event), To: line.To, Transition: tour.Stays,
		})
	}
	return lines
}

func foldedLines(m *machine.Machine, t tour.Test) (lines []stepLine) {
	for _, s := range tour.FoldCycles(m, t.Fold(m)) {
		line := stepLine{
			Numbers: s.Numbers(), From: m.States[s.From].Display(), To: m.States[s.To].Display(),
			Event: s.What(m), Times: s.Times(), Given: s.Given, Values: s.Values, Transition: s.Transition,
		}
		line.Effects = machine.OneLine(s.Effects(m))
		lines = append(lines, line)
	}
	return lines
}

// tourData lets the page's script work out what goes missing with a test.
type tourData struct {
	// Noun and Names word the items of the level that was asked for, and Asked is its place in Levels.
	Noun   string               `json:"noun"`
	Names  map[tour.Item]string `json:"names"`
	Asked  int                  `json:"asked"`
	Levels []levelData          `json:"levels"`
}

type levelData struct {
	Total int `json:"total"`
	// Gaps counts the items that no test holds.
	Gaps int `json:"gaps"`
	// Holds lists each test's items. It is nil where they are too many.
	Holds [][]tour.Item `json:"holds"`
	// Stranded lists the items that tests must hold, but that are not in Total.
	Stranded []tour.Item `json:"stranded"`
}

// data is nil where the page cannot count again without a test.
func (l testList) data(levels tour.Levels, asked tour.Level) *tourData {
	if l.Unlisted > 0 {
		return nil
	}
	data := &tourData{Noun: asked.Noun(), Names: map[tour.Item]string{}, Asked: int(asked - tour.AllStates)}
	for _, c := range levels {
		data.Levels = append(data.Levels, l.levelData(c))
	}
	if data.Levels[data.Asked].Holds == nil {
		return nil
	}
	for _, item := range slices.Concat(data.Levels[data.Asked].Holds...) {
		data.Names[item] = levels.At(asked).Describe(item)
	}
	return data
}

func (l testList) levelData(c *tour.Coverage) levelData {
	data, count := levelData{Total: c.Total, Gaps: c.Gaps(), Stranded: []tour.Item{}}, 0
	for _, t := range l.played {
		held := []tour.Item{}
		if t != nil {
			c.Visit(*t, func(_ int, item tour.Item) { held = append(held, item) })
		}
		slices.Sort(held)
		held = slices.Compact(held)
		if count += len(held); count > mostHeld {
			return levelData{Total: c.Total}
		}
		data.Holds = append(data.Holds, held)
	}
	for item := range tour.Item(c.Items()) {
		if c.Needs(item) && !c.Counts(item) {
			data.Stranded = append(data.Stranded, item)
		}
	}
	return data
}
