package factors

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/pane"
	"pairlab/ui/workbench"
)

// engineKeys ask the engine for another suite.
func (m *Mode) engineKeys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"f"}, Name: "fill gaps", Footer: true, Urgent: true, Disabled: m.needGaps, Run: m.doc.FillGaps,
			Help: "Add the fewest rows that cover what a held suite misses."},
		{Keys: []string{"r"}, Name: "regenerate", Disabled: m.needSoundModel, Run: m.regenerate,
			Help: "Give the suite back to the engine; once more, try another seed. Pinned rows and rows with results stay."},
		{Keys: []string{"+"}, Name: "raise strength", Label: func() string { return "strength" }, Footer: true, Disabled: m.needModel, Run: m.raiseStrength,
			Help: "Go from pairs to triples and on, for all factors or among the marked ones."},
		{Keys: []string{"-"}, Name: "lower strength", Disabled: m.needModel, Run: func() { m.stepStrength(-1) },
			Help: "Go from triples to pairs, or from pairs to single values."},
		{Keys: []string{"t"}, Name: "choose strength", Disabled: m.needModel, Run: m.pickStrength,
			Help: "Pick a strength from 1 to 6, or max for every valid combination."},
		{Keys: []string{"="}, Name: "orthogonal array", Disabled: m.needSoundModel, Run: m.toggleOrthogonal,
			Help: "Switch to a suite in which each pair of two factors appears equally often, or back to the smallest."},
		{Keys: []string{"0"}, Name: "start from nothing", Disabled: m.needSoundModel, Run: m.startOver,
			Help: "Regenerate without the pinned rows and the rows with results."},
		{Keys: []string{"D"}, Name: "drop invalid or redundant rows", Disabled: m.needDroppable, Run: m.drop,
			Help: "Remove the invalid rows; if there are none, those that can all go without a tuple being lost."},
		{Name: "clear the suite", Disabled: m.needRow, Run: m.doc.ClearRows, Help: "Empty the suite, to build it by hand."},
		{Name: "set the seed", Disabled: m.needSoundModel, Run: m.askSeed, Help: "Regenerate with a seed of your choice."},
	}
}

func (m *Mode) needGaps() string {
	if why := m.needSoundModel(); why != "" {
		return why
	}
	goal := m.doc.Coverage(m.doc.Strength())
	if !m.doc.Held() || goal != nil && goal.Current && goal.Missing == 0 && len(goal.Partial) == 0 {
		return "there are no gaps to fill"
	}
	return ""
}

// droppable lists the rows that D removes, and names their kind.
func (m *Mode) droppable() (rows []factordoc.RowKey, kind string) {
	if invalid := m.doc.Invalid(); len(invalid) > 0 {
		return invalid, "invalid row"
	}
	return m.doc.Redundant(), "redundant row"
}

func (m *Mode) needDroppable() string {
	if rows, _ := m.droppable(); len(rows) == 0 {
		return "no row is invalid or redundant"
	}
	return ""
}

func (m *Mode) regenerate() {
	m.doc.Regenerate()
	if kept, _ := m.doc.KeptCost(); kept > 0 {
		m.shell.Say("Regenerated around " + model.Plural(kept, "kept row") + ", pinned or with results; 0 starts from nothing.")
	}
}

func (m *Mode) startOver() {
	kept, _ := m.doc.KeptCost()
	m.doc.StartOver()
	if kept > 0 {
		m.shell.Say("Started from nothing; u brings back " + model.Plural(kept, "kept row") + ".")
	}
}

func (m *Mode) drop() {
	rows, kind := m.droppable()
	before, _ := m.doc.KeptCost()
	m.doc.Remove("drop "+kind+"s", rows)
	if kept, _ := m.doc.KeptCost(); kept < before {
		m.shell.Warn(fmt.Sprintf("removed %s, %d of them pinned or with results; space restores one, u all", model.Plural(len(rows), kind), before-kept))
	} else {
		m.shell.Say("Removed " + model.Plural(len(rows), kind) + "; coverage is the same.")
	}
}

func (m *Mode) raiseStrength() {
	if m.canRaiseAmongMarked() {
		m.raiseAmongMarked()
	} else {
		m.stepStrength(1)
	}
}

// strengths lists those that differ for this model, rising.
func (m *Mode) strengths() []model.Strength {
	var all []model.Strength
	inputs := model.Strength(len(engine.Inputs(m.doc.Model())))
	for t := range min(inputs, model.MaxStrength) {
		all = append(all, t+1)
	}
	return append(all, model.Exhaustive)
}

// strengthPlace is where the strength in force stands in strengths.
func (m *Mode) strengthPlace() int {
	last := len(m.strengths()) - 1
	if t := m.doc.Strength(); t != model.Exhaustive {
		return max(min(int(t), last)-1, 0)
	}
	return last
}

func (m *Mode) stepStrength(step int) {
	all := m.strengths()
	switch place := m.strengthPlace() + step; {
	case place < 0:
		m.shell.Warn("strength 1, each value once, is the lowest")
	case place >= len(all):
		m.shell.Warn("every valid combination is asked for already")
	default:
		m.setStrength(all[place])
	}
}

func strengthWords(t model.Strength) (name, meaning string) {
	if t == model.Exhaustive {
		return "max", "every valid combination"
	}
	return strconv.Itoa(int(t)), "every " + pane.Noun(t)
}

func (m *Mode) setStrength(t model.Strength) {
	before := model.Plural(m.doc.Size(), "row")
	if err := m.doc.SetStrength(t); err != nil {
		m.shell.Fail(err)
		return
	}
	name, meaning := strengthWords(t)
	if m.doc.Held() {
		m.shell.Say(fmt.Sprintf("Strength %s: %s. The suite is held; f adds the rows that this takes.", name, meaning))
	} else {
		m.shell.Say(fmt.Sprintf("Strength %s: %s. Before, the suite had %s.", name, meaning, before))
	}
}

func (m *Mode) pickStrength() {
	picker := workbench.Picker{Title: "Strength", Selected: m.strengthPlace(), Narrow: true}
	for _, t := range m.strengths() {
		name, meaning := strengthWords(t)
		picker.Options = append(picker.Options, workbench.Option{Name: name, Detail: meaning, Run: func() { m.setStrength(t) }})
	}
	m.shell.Pick(picker)
}

func (m *Mode) askSeed() {
	m.shell.AskSeed(m.doc.Settings().Seed, "The same model and seed always give the same suite.", m.doc.SetSeed)
}

// toggleOrthogonal first looks for the array, so that where there is none it can say why and offer the nearest.
func (m *Mode) toggleOrthogonal() {
	problem := m.doc.Problem()
	if m.doc.Settings().Orthogonal || problem == nil {
		m.doc.SetOrthogonal(!m.doc.Settings().Orthogonal)
		return
	}
	m.shell.Start("orthogonal", func(ctx context.Context, _ *workbench.Job) func() {
		array, err := engine.Orthogonal(ctx, problem)
		return func() {
			refusal, refused := errors.AsType[*engine.NoOrthogonalError](err)
			switch {
			case m.doc.Problem() != problem:
			case refused && refusal.Nearest != nil:
				m.offerNearest(refusal)
			case err != nil:
				m.shell.Fail(err)
			default:
				m.doc.SetOrthogonal(true)
				m.shell.Reveal(balanceView)
				m.shell.Say("Orthogonal array " + array.Name + "; = goes back to the smallest suite.")
			}
		}
	})
}

func (m *Mode) offerNearest(refusal *engine.NoOrthogonalError) {
	nearest := refusal.Nearest
	m.shell.Confirm("No true orthogonal array fits: "+refusal.Reason, workbench.Answer{
		Key: "y", Name: "take the nearest: " + nearest.Name + ", " + model.Plural(len(nearest.Rows), "row"),
		Run: func() {
			m.doc.Adopt("take the nearest orthogonal array", nearest.Rows)
			m.shell.Reveal(balanceView)
		},
	})
}
