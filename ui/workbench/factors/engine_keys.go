package factors

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/workbench"
)

// engineKeys ask the engine for another suite.
type engineKeys struct{ *scene }

// droppable lists the rows that D removes, and names their kind.
func (s *scene) droppable() (rows []factordoc.RowKey, kind string) {
	if invalid := s.doc.Invalid(); len(invalid) > 0 {
		return invalid, "invalid row"
	}
	return s.doc.Redundant(), "redundant row"
}

// canRaiseAmongMarked reports whether enough factors are marked to make a wider tuple.
func (s *scene) canRaiseAmongMarked() bool {
	t := s.doc.Strength()
	return t > 0 && t < model.MaxStrength && len(s.marked()) > int(t)
}

func (e engineKeys) Keys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"f"}, Name: "fill gaps", Footer: true, Urgent: true, Disabled: e.needGaps, Run: e.fillGaps,
			Help: "Add the fewest rows that cover what is missing. This also ends a budget."},
		{Keys: []string{"r"}, Name: "regenerate", Disabled: e.needValidModel, Run: e.regenerate,
			Help: "Make the suite live again. Press again for another seed. Pinned rows and rows with results stay."},
		{Keys: []string{"+"}, Name: "raise strength", Label: func() string { return "strength" }, Footer: true,
			Disabled: e.needModel, Run: e.raiseStrength,
			Help: "Go from pairs to triples, and higher: for all factors, or only for those marked with *."},
		{Keys: []string{"-"}, Name: "lower strength", Disabled: e.needModel, Run: func() { e.stepStrength(-1) },
			Help: "Go from triples to pairs, or from pairs to single values."},
		{Keys: []string{"t"}, Name: "choose strength", Disabled: e.needModel, Run: e.pickStrength,
			Help: "Pick a strength from 1 to 6, or max for every valid combination."},
		{Keys: []string{"="}, Name: "orthogonal array", Disabled: e.needValidModel, Run: e.toggleOrthogonal,
			Help: "Switch to a suite in which each pair of two factors appears equally often, or back to the smallest."},
		{Keys: []string{"0"}, Name: "start from nothing", Disabled: e.needValidModel, Run: e.startOver,
			Help: "Regenerate without the kept rows. It asks first."},
		{Keys: []string{"D"}, Name: "remove invalid or redundant rows", Disabled: e.needDroppable, Run: e.drop,
			Help: "Remove the invalid rows; if there are none, remove those that add no coverage."},
		{Name: "clear the suite", Disabled: e.needRow, Run: e.clearRows, Help: "Empty the suite, to build it by hand."},
		{Name: "set the seed", Disabled: e.needValidModel, Run: e.askSeed, Help: "Regenerate with a seed of your choice."},
	}
}

func (e engineKeys) needDroppable() string {
	if rows, _ := e.droppable(); len(rows) == 0 {
		return "no row is invalid or redundant"
	}
	return ""
}

func (e engineKeys) regenerate() {
	e.doc.Regenerate()
	if kept, _ := e.doc.KeptCost(); kept > 0 {
		e.shell.Say("Regenerated with " + model.Plural(kept, "kept row") +
			" (pinned, or with your text or results); 0 starts from nothing.")
	}
}

// askToDrop asks before rows go that are pinned or hold the user's text.
func (e engineKeys) askToDrop(action string, drop func()) {
	kept, _ := e.doc.KeptCost()
	if kept == 0 {
		drop()
		return
	}
	e.shell.Confirm(action+" removes "+model.Plural(kept, "kept row")+", with any results, notes and pins.",
		workbench.Answer{Key: "y", Name: "remove them; u brings them back", Run: drop})
}

func (e engineKeys) startOver() { e.askToDrop("Starting from nothing", e.doc.StartOver) }
func (e engineKeys) clearRows() { e.askToDrop("Clearing the suite", e.doc.ClearRows) }

// fillGaps ends a budget, since that is what leaves the gaps of a live suite.
func (e engineKeys) fillGaps() {
	if e.doc.ByHand() {
		e.doc.FillGaps()
	} else {
		e.setBudget(0)
	}
}

// drop asks before it removes a kept row.
func (e engineKeys) drop() {
	rows, kind := e.droppable()
	var others []factordoc.RowKey
	for _, row := range e.doc.Rows() {
		if !row.Kept() && slices.Contains(rows, row.Key) {
			others = append(others, row.Key)
		}
	}
	remove := func(rows []factordoc.RowKey) func() {
		return func() {
			e.doc.SetRemoved("remove "+kind+"s", rows, true)
			e.shell.Say("Removed " + model.Plural(len(rows), kind) + "; coverage is the same.")
		}
	}
	if len(others) == len(rows) {
		remove(rows)()
		return
	}
	answers := []workbench.Answer{{Key: "y", Name: "remove " + model.Plural(len(rows), kind) + " anyway", Run: remove(rows)}}
	if others != nil {
		answers = append(answers, workbench.Answer{Key: "o", Name: "remove only the " + model.Plural(len(others), "other"),
			Run: remove(others)})
	}
	e.shell.Confirm("This removes "+model.Plural(len(rows)-len(others), "kept row")+", with any results, notes and pins.",
		answers...)
}

func (e engineKeys) raiseStrength() {
	if e.canRaiseAmongMarked() {
		e.raiseAmongMarked()
	} else {
		e.stepStrength(1)
	}
}

// strengths lists those that differ for this model, rising.
func (e engineKeys) strengths() []model.Strength {
	var all []model.Strength
	inputs := model.Strength(len(engine.Inputs(e.doc.Model())))
	for t := range min(inputs, model.MaxStrength) {
		all = append(all, t+1)
	}
	return append(all, model.Exhaustive)
}

// strengthPlace is where the strength in force stands in strengths.
func (e engineKeys) strengthPlace() int {
	last := len(e.strengths()) - 1
	if t := e.doc.Strength(); t != model.Exhaustive {
		return max(min(int(t), last)-1, 0)
	}
	return last
}

func (e engineKeys) stepStrength(step int) {
	all := e.strengths()
	switch place := e.strengthPlace() + step; {
	case place < 0:
		e.shell.Warn("strength 1 (each value once) is the lowest")
	case place >= len(all):
		e.shell.Warn("this is the highest strength: every valid combination")
	default:
		e.setStrength(all[place])
	}
}

func strengthWords(t model.Strength) (name, meaning string) {
	if t == model.Exhaustive {
		return "max", "every valid combination"
	}
	return strconv.Itoa(int(t)), "every " + tupleNoun(t)
}

func (e engineKeys) setStrength(t model.Strength) {
	if err := e.doc.SetStrength(t); err != nil {
		e.shell.Fail(err)
		return
	}
	name, meaning := strengthWords(t)
	if e.doc.ByHand() {
		e.shell.Say(fmt.Sprintf("Strength %s: %s. The suite was edited by hand, so it stays; f adds the rows needed.",
			name, meaning))
	} else {
		e.shell.Say(fmt.Sprintf("Strength %s: %s.", name, meaning))
	}
}

func (e engineKeys) pickStrength() {
	picker := workbench.Picker{Title: "Strength", Selected: e.strengthPlace(), Narrow: true}
	for _, t := range e.strengths() {
		name, meaning := strengthWords(t)
		picker.Options = append(picker.Options, workbench.Option{Name: name, Detail: meaning, Run: func() { e.setStrength(t) }})
	}
	e.shell.Pick(picker)
}

func (e engineKeys) askSeed() {
	e.shell.AskSeed(e.doc.Settings().Seed, "The same model and seed always give the same suite.", e.doc.SetSeed)
}

// toggleOrthogonal first looks for the array, so that where there is none it can say why and offer the nearest.
func (e engineKeys) toggleOrthogonal() {
	problem := e.doc.Problem()
	if e.doc.Settings().Orthogonal || problem == nil {
		e.doc.SetOrthogonal(!e.doc.Settings().Orthogonal)
		return
	}
	e.shell.Start("orthogonal", func(ctx context.Context, _ *workbench.Job) func() {
		array, err := engine.Orthogonal(ctx, problem)
		return func() {
			refusal, refused := errors.AsType[*engine.NoOrthogonalError](err)
			switch {
			case e.doc.Problem() != problem:
			case refused && refusal.Nearest != nil:
				e.offerNearest(refusal)
			case err != nil:
				e.shell.Fail(err)
			default:
				e.doc.SetOrthogonal(true)
				e.shell.Reveal(balanceTab)
				e.shell.Say("Orthogonal array " + array.Name + "; = goes back to the smallest suite.")
			}
		}
	})
}

func (e engineKeys) offerNearest(refusal *engine.NoOrthogonalError) {
	nearest := refusal.Nearest
	e.shell.Confirm("No true orthogonal array fits: "+refusal.Reason, workbench.Answer{
		Key: "y", Name: "take the nearest: " + nearest.Name + ", " + model.Plural(len(nearest.Rows), "row"),
		Run: func() {
			e.doc.Adopt("take the nearest orthogonal array", nearest.Rows)
			e.shell.Reveal(balanceTab)
		},
	})
}
