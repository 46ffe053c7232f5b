package factors

import (
	"fmt"
	"slices"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/workbench"
)

// rowEditor changes the row under the suite's cursor, and adds rows.
type rowEditor struct{ *scene }

func (e rowEditor) Keys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"space", "d", "delete"}, Name: "remove or restore row", Label: e.removeLabel, Footer: true,
			Disabled: e.needRow, Run: e.toggleRemoved,
			Help: "Remove the row and see which pairs are lost. It stays on screen, struck out."},
		{Keys: []string{"enter"}, Name: "edit cell", Label: func() string { return "edit" }, Footer: true, Disabled: e.needRow,
			Run:  e.editCell,
			Help: "Pick another value, or retype the text under the cursor."},
		{Keys: []string{"a"}, Name: "add row", Label: func() string { return "add" }, Footer: true, Disabled: e.needValidModel,
			Run:  e.addBestRow,
			Help: "Add the valid row that covers the most missing pairs. If no pair is missing, it covers missing triples."},
		{Keys: []string{"e"}, Name: "expected result", Label: func() string { return "expected" }, Footer: true,
			Disabled: e.needRow, Run: e.editExpected,
			Help: "Type what should happen. A row that has an expected result is kept."},
		{Keys: []string{"p"}, Name: "pin row", Label: e.pinLabel, Disabled: e.needRow, Run: e.togglePinned,
			Help: "Keep the row when the suite is regenerated. Press again to unpin it."},
		{Keys: []string{"A"}, Name: "add row by hand", Disabled: e.needValidModel, Run: e.addRowByHand,
			Help: "Pick a value for each factor in turn."},
		{Name: "rename row", Disabled: e.needRow, Run: e.editID, Help: "Change the row's ID."},
		{Keys: []string{"m"}, Name: "mark result", Label: e.markLabel, Footer: true, Disabled: e.needMarkableRow, Run: e.markRow,
			Help: "Mark the row as passed. Press again for failed, and again for not run."},
	}
}

func (e rowEditor) targetKeys() (keys []factordoc.RowKey) {
	for _, row := range e.suite.targets() {
		keys = append(keys, row.Key)
	}
	return keys
}

// allTargets reports whether there are rows for a key to act on, and all of them are so.
func (e rowEditor) allTargets(so func(factordoc.Row) bool) bool {
	rows := e.suite.targets()
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(row factordoc.Row) bool { return !so(row) })
}

func isRemoved(row factordoc.Row) bool { return row.Removed }
func isPinned(row factordoc.Row) bool  { return row.Pinned }

func (e rowEditor) removeLabel() string {
	verb, rows := "remove ", "row"
	if e.allTargets(isRemoved) {
		verb = "restore "
	}
	if selected := len(e.suite.targets()); selected > 1 {
		rows = model.Plural(selected, "row")
	}
	return verb + rows
}

func (e rowEditor) pinLabel() string {
	if e.allTargets(isPinned) {
		return "unpin"
	}
	return "pin"
}

func (e rowEditor) toggleRemoved() {
	if row, _ := e.suite.Row(); len(e.suite.chosen) == 0 {
		e.doc.ToggleRemoved(row)
	} else {
		e.doc.SetRemoved(e.removeLabel(), e.targetKeys(), !e.allTargets(isRemoved))
	}
}

func (e rowEditor) togglePinned() { e.doc.SetPinned(e.targetKeys(), !e.allTargets(isPinned)) }

// addBestRow looks to the triples when the suite is complete, rather than repeat a row.
func (e rowEditor) addBestRow() {
	goal, triples := e.doc.Coverage(e.doc.Strength()), e.doc.Coverage(3)
	if goal != nil && goal.Missing == 0 && triples != nil && triples.Audit != nil && triples.Current {
		for triple := range triples.Tuples(engine.Missing, 0) {
			e.addRowFor(slices.Clone(triple))
			return
		}
	}
	e.addRowFor(nil)
}

func (e rowEditor) addRowFor(tuple model.Tuple) {
	row := e.doc.AddRowFor(tuple)
	e.suite.Select(row)
	if id := e.doc.Rows()[row].ID; tuple == nil {
		e.shell.Say("Added " + id + "; enter changes a cell.")
	} else {
		e.shell.Say("Added " + id + ", which has " + e.doc.Model().Brief(tuple) + ".")
	}
}

// onSelectedRow returns a way to change the row now under the cursor. A search
// may move or replace the row while a dialog is open, so it goes by the row's key.
func (e rowEditor) onSelectedRow() func(change func(row int) error) error {
	index, _ := e.suite.Row()
	selected := e.doc.Rows()[index]
	return func(change func(row int) error) error {
		row, ok := e.doc.Find(selected.Key)
		if !ok {
			return fmt.Errorf("the search has replaced %s with a better row; press esc and choose again", selected.ID)
		}
		return change(row)
	}
}

func (e rowEditor) editCell() {
	index, _ := e.suite.Row()
	column := e.suite.Selected()
	if column.Field == factorField && len(e.suite.chosen) > 0 {
		e.editSelectedCells(model.FactorID(column.Index), e.doc.Rows()[index].Values[column.Index])
		return
	}
	switch column.Field {
	case factorField:
		f, change := model.FactorID(column.Index), e.onSelectedRow()
		e.pickValue(e.doc.Rows()[index].ID, f, e.doc.Rows()[index].Values[f], func(v model.ValueID) {
			e.shell.Fail(change(func(row int) error { e.setCell(row, f, v); return nil }))
		})
	case resultField:
		e.askRowText(model.ResultColumn, e.doc.Rows()[index].Result, true, e.doc.SetResult)
	case otherField:
		e.askRowText(e.doc.Columns()[column.Index], e.doc.Other(index, column.Index), true,
			func(row int, text string) { e.doc.SetOther(row, column.Index, text) })
	default:
		e.editExpected()
	}
}

func (e rowEditor) editSelectedCells(f model.FactorID, current model.ValueID) {
	keys := e.targetKeys()
	e.pickValue(model.Plural(len(keys), "row"), f, current, func(v model.ValueID) {
		var places []int
		for _, key := range keys {
			if row, ok := e.doc.Find(key); ok && e.doc.Rows()[row].IsTest() {
				places = append(places, row)
			}
		}
		e.setCells(places, f, v)
	})
}

func (e rowEditor) setCells(rows []int, f model.FactorID, v model.ValueID) {
	before := e.doc.Retests()
	e.doc.SetCells(rows, f, v)
	if more := e.doc.Retests() - before; more > 0 {
		e.shell.Say(model.Plural(more, "row") + " to retest: a result counts only for the values that were run.")
	}
}

// setCell offers to fix in one go a text that is no value, as after a typo or a
// rename in another program. Only the user knows whether results outlast that.
func (e rowEditor) setCell(row int, f model.FactorID, v model.ValueID) {
	set := func(rows ...int) { e.setCells(rows, f, v) }
	alike := e.doc.SameUnknown(row, f)
	tried := v != model.Any && slices.ContainsFunc(alike, func(at int) bool { return e.doc.Rows()[at].Outcome() != model.NotRun })
	if len(alike) < 2 && !tried {
		set(row)
		return
	}
	revision := e.doc.Revision()
	answer := func(key, name string, change func()) workbench.Answer {
		return workbench.Answer{Key: key, Name: name, Run: func() {
			if e.doc.Revision() == revision {
				change()
			} else {
				e.shell.Warn("the suite has just changed; choose the cell again")
			}
		}}
	}
	var answers []workbench.Answer
	if len(alike) > 1 {
		answers = append(answers, answer("a", "change it in all of them", func() { set(alike...) }))
	}
	answers = append(answers, answer("o", "only in "+e.doc.Rows()[row].ID, func() { set(row) }))
	if tried {
		answers = append(answers, answer("k", "rename it to "+e.doc.Model().Label(f, v)+", and keep the results",
			func() { e.doc.RespellCells(alike, f, v) }))
	}
	e.shell.Confirm(fmt.Sprintf("%q, in %s, is not a value of %s.", e.doc.Cell(row, f), model.Plural(len(alike), "row"),
		e.doc.Model().Factors[f].Name), answers...)
}

func (e rowEditor) editExpected() {
	index, _ := e.suite.Row()
	e.askRowText(model.ExpectedColumn, e.doc.Rows()[index].Expected, e.suite.Selected().Field == expectedField, e.doc.SetExpected)
}

func (e rowEditor) askRowText(column, text string, inPlace bool, set func(row int, text string)) {
	index, _ := e.suite.Row()
	change := e.onSelectedRow()
	e.shell.Ask(workbench.Prompt{
		Title: column + " of " + e.doc.Rows()[index].ID, Text: text, InPlace: inPlace,
		Hint:   e.doc.Model().Describe(e.doc.Rows()[index].Values.Tuple()),
		Accept: func(text string) error { return change(func(row int) error { set(row, text); return nil }) },
	})
}

func (e rowEditor) editID() {
	index, _ := e.suite.Row()
	change := e.onSelectedRow()
	e.shell.Ask(workbench.Prompt{Title: "ID", Text: e.doc.Rows()[index].ID, Accept: func(id string) error {
		return change(func(row int) error { return e.doc.SetID(row, id) })
	}})
}

// pickValue offers a factor's values, and a blank.
func (e rowEditor) pickValue(of string, f model.FactorID, current model.ValueID, picked func(model.ValueID)) {
	current, shown := max(current, 0), e.doc.Model()
	pick := func(v model.ValueID) func() {
		return func() {
			if e.doc.Model() == shown {
				picked(v)
			}
		}
	}
	picker := workbench.Picker{Title: shown.Factors[f].Name + " of " + of, Selected: int(current), Narrow: true}
	for v := range model.ValueID(len(shown.Factors[f].Values)) {
		picker.Options = append(picker.Options, workbench.Option{Name: shown.Label(f, v), Run: pick(v)})
	}
	picker.Options = append(picker.Options, workbench.Option{Name: "(any)", Detail: "leave it blank", Run: pick(model.Any)})
	e.shell.Pick(picker)
}

// mostAskedFactors is as many as anyone would pick values for; the engine fills the rest.
const mostAskedFactors = 20

func (e rowEditor) addRowByHand() {
	inputs := engine.Inputs(e.doc.Model())
	var ask func(rest []model.FactorID, chosen model.Tuple)
	ask = func(rest []model.FactorID, chosen model.Tuple) {
		switch {
		case len(rest) > 0:
			of := "the new row"
			picked := slices.DeleteFunc(slices.Clone(chosen), func(c model.Choice) bool { return c.Value < 0 })
			if len(picked) > 0 {
				of += ": " + e.doc.Model().Brief(picked)
			}
			e.pickValue(of, rest[0], 0, func(v model.ValueID) {
				ask(rest[1:],
					append(chosen, model.Choice{Factor: rest[0], Value: v}))
			})
		case len(inputs) > mostAskedFactors:
			e.suite.Select(e.doc.AddRowFor(chosen))
		default:
			e.suite.Select(e.doc.AddRow(chosen.Row(len(e.doc.Model().Factors))))
		}
	}
	ask(inputs[:min(len(inputs), mostAskedFactors)], nil)
}

func (e rowEditor) needMarkableRow() string {
	switch rows := e.suite.targets(); {
	case len(rows) != 1:
		return e.needRow()
	case rows[0].Removed:
		return rows[0].ID + " is removed; space restores it"
	case rows[0].Heading:
		return "this line is a heading, not a test"
	case rows[0].Unreadable():
		return fmt.Sprintf("the result of %s, %q, is neither a pass nor a failure; enter on that cell retypes it", rows[0].ID,
			rows[0].Result)
	}
	return ""
}

// nextMark follows the mark of the first row that the key acts on.
func (e rowEditor) nextMark() model.Outcome {
	after := map[model.Outcome]model.Outcome{model.NotRun: model.Passed, model.Passed: model.Failed}
	for _, row := range e.suite.targets() {
		if row.IsTest() {
			return after[row.Outcome()]
		}
	}
	return model.Passed
}

func (e rowEditor) markLabel() string { return "mark " + e.nextMark().String() }

func (e rowEditor) markRow() {
	mark := e.nextMark()
	e.doc.Mark(e.targetKeys(), mark)
	if mark == model.Failed {
		e.shell.Reveal(suspectsTab)
	}
}
