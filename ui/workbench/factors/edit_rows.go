package factors

import (
	"fmt"
	"slices"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/ui/pane"
	"pairlab/ui/workbench"
)

func (m *Mode) suiteView() workbench.View {
	return workbench.View{
		Name: suiteView, Title: m.suiteTitle, Draw: m.suite.Draw, Cursor: &m.suite, Text: m.suite.Text, Seek: m.suite.Seek, Lines: m.suite.Lines, Keys: m.suiteKeys(),
	}
}

// suiteTitle says what could be saved, or why the rows are not to be trusted.
func (m *Mode) suiteTitle() string {
	if m.doc.Stale() && len(m.doc.Rows()) > 0 {
		return "stale until the error is mended"
	}
	_, extra := m.doc.KeptCost()
	if rows, kind := m.droppable(); len(rows) > 0 && (extra == 0 || len(m.doc.Redundant()) > 0) {
		return model.Plural(len(rows), kind) + " (D drops)"
	}
	if extra > 0 {
		return "kept rows cost " + model.Plural(extra, "extra row") + " (key 0)"
	}
	if best := m.doc.Best(); m.standing() == workbench.Live && !m.doc.Searching() && !m.doc.Settings().Orthogonal && best > 0 && best < m.doc.Size() {
		return model.Plural(best, "row") + " would do (r starts afresh)"
	}
	return ""
}

func (m *Mode) needRow() string { return workbench.Unless(m.suite.Row, "the suite has no row yet")() }

// needSoundModel guards what asks the engine about rows, which it knows only under a sound model.
func (m *Mode) needSoundModel() string {
	if m.doc.Stale() {
		return "the model has an error; ! lists it"
	}
	return m.needModel()
}

func (m *Mode) rowKeys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"space", "d", "delete"}, Name: "remove or restore row", Label: m.removeLabel, Footer: true, Disabled: m.needRow, Run: m.toggleRemoved,
			Help: "See which pairs go with the row. It stays on screen, struck out, and is not saved."},
		{Keys: []string{"enter"}, Name: "edit cell", Label: func() string { return "edit" }, Footer: true, Disabled: m.needRow, Run: m.editCell,
			Help: "Pick another value, or retype the text under the cursor."},
		{Keys: []string{"a"}, Name: "add row", Label: func() string { return "add" }, Footer: true, Disabled: m.needSoundModel, Run: m.addBestRow,
			Help: "Add the valid row that covers the most of what is missing; if nothing is, a missing triple."},
		{Keys: []string{"e"}, Name: "expected result", Label: func() string { return "expected" }, Footer: true, Disabled: m.needRow, Run: m.editExpected,
			Help: "Type what should happen. A row that has an expected result is kept."},
		{Keys: []string{"p"}, Name: "pin row", Label: m.pinLabel, Footer: true, Disabled: m.needRow, Run: m.togglePinned,
			Help: "Keep the row through every regeneration, or let it go."},
		{Keys: []string{"A"}, Name: "add row by hand", Disabled: m.needSoundModel, Run: m.addRowByHand,
			Help: "Pick a value for each factor in turn."},
		{Keys: []string{"I"}, Name: "rename row", Disabled: m.needRow, Run: m.editID, Help: "Change the row's ID."},
	}
}

func (m *Mode) removeLabel() string {
	if row, ok := m.suite.Row(); ok && m.doc.Rows()[row].Removed {
		return "restore row"
	}
	return "remove row"
}

func (m *Mode) pinLabel() string {
	if row, ok := m.suite.Row(); ok && m.doc.Rows()[row].Pinned {
		return "unpin"
	}
	return "pin"
}

func (m *Mode) toggleRemoved() {
	row, _ := m.suite.Row()
	m.doc.ToggleRemoved(row)
}

func (m *Mode) togglePinned() {
	row, _ := m.suite.Row()
	m.doc.TogglePinned(row)
}

// addBestRow looks to the triples when the suite is complete, rather than repeat a row.
func (m *Mode) addBestRow() {
	goal, triples := m.doc.Coverage(m.doc.Strength()), m.doc.Coverage(3)
	if goal != nil && goal.Missing == 0 && triples != nil && triples.Audit != nil && triples.Current {
		for triple := range triples.Tuples(engine.Missing, 0) {
			m.addRowFor(slices.Clone(triple))
			return
		}
	}
	m.addRowFor(nil)
}

func (m *Mode) addRowFor(tuple model.Tuple) {
	row := m.doc.AddRowFor(tuple)
	m.suite.Select(row)
	if id := m.doc.Rows()[row].ID; tuple == nil {
		m.shell.Say("Added " + id + "; enter changes a cell.")
	} else {
		m.shell.Say("Added " + id + ", which holds " + m.doc.Model().Brief(tuple) + ".")
	}
}

// onSelectedRow returns a way to change the row now under the cursor. A search
// may move or replace the row while a dialog is open, so it goes by the row's key.
func (m *Mode) onSelectedRow() func(change func(row int) error) error {
	index, _ := m.suite.Row()
	selected := m.doc.Rows()[index]
	return func(change func(row int) error) error {
		row, ok := m.doc.Find(selected.Key)
		if !ok {
			return fmt.Errorf("the search has replaced %s with a better row; press esc and choose again", selected.ID)
		}
		return change(row)
	}
}

func (m *Mode) editCell() {
	index, _ := m.suite.Row()
	switch column := m.suite.Selected(); column.Field {
	case pane.FactorField:
		f, change := model.FactorID(column.Index), m.onSelectedRow()
		m.pickValue(m.doc.Rows()[index].ID, f, m.doc.Rows()[index].Values[f], func(v model.ValueID) {
			m.shell.Fail(change(func(row int) error { m.setCell(row, f, v); return nil }))
		})
	case pane.ResultField:
		m.askRowText(model.ResultColumn, m.doc.Rows()[index].Result, true, m.doc.SetResult)
	case pane.OtherField:
		m.askRowText(m.doc.Columns()[column.Index], m.doc.Other(index, column.Index), true, func(row int, text string) { m.doc.SetOther(row, column.Index, text) })
	default:
		m.editExpected()
	}
}

// setCell offers to mend in one go a text that is no value, as after a typo or a
// rename in another program. Only the user knows whether results outlast that.
func (m *Mode) setCell(row int, f model.FactorID, v model.ValueID) {
	set := func(rows ...int) {
		before := m.doc.Retests()
		m.doc.SetCells(rows, f, v)
		if more := m.doc.Retests() - before; more > 0 {
			m.shell.Say(model.Plural(more, "row") + " to retest: a result holds only for the values that were run.")
		}
	}
	alike := m.doc.SameUnknown(row, f)
	tried := v != model.Any && slices.ContainsFunc(alike, func(at int) bool { return m.doc.Rows()[at].Outcome() != model.NotRun })
	if len(alike) < 2 && !tried {
		set(row)
		return
	}
	revision := m.doc.Revision()
	answer := func(key, name string, change func()) workbench.Answer {
		return workbench.Answer{Key: key, Name: name, Run: func() {
			if m.doc.Revision() == revision {
				change()
			} else {
				m.shell.Warn("the suite has changed meanwhile; choose the cell again")
			}
		}}
	}
	var answers []workbench.Answer
	if len(alike) > 1 {
		answers = append(answers, answer("a", "change it in all of them", func() { set(alike...) }))
	}
	answers = append(answers, answer("o", "only in "+m.doc.Rows()[row].ID, func() { set(row) }))
	if tried {
		answers = append(answers, answer("k", "it has always meant "+m.doc.Model().Label(f, v)+": respell it, and keep the results",
			func() { m.doc.RespellCells(alike, f, v) }))
	}
	m.shell.Confirm(fmt.Sprintf("%q, in %s, is no value of %s.", m.doc.Cell(row, f), model.Plural(len(alike), "row"), m.doc.Model().Factors[f].Name), answers...)
}

func (m *Mode) editExpected() {
	index, _ := m.suite.Row()
	m.askRowText(model.ExpectedColumn, m.doc.Rows()[index].Expected, m.suite.Selected().Field == pane.ExpectedField, m.doc.SetExpected)
}

func (m *Mode) askRowText(column, text string, inPlace bool, set func(row int, text string)) {
	index, _ := m.suite.Row()
	change := m.onSelectedRow()
	m.shell.Ask(workbench.Prompt{
		Title: column + " of " + m.doc.Rows()[index].ID, Text: text, InPlace: inPlace, Hint: m.doc.Model().Describe(m.doc.Rows()[index].Values.Tuple()),
		Accept: func(text string) error { return change(func(row int) error { set(row, text); return nil }) },
	})
}

func (m *Mode) editID() {
	index, _ := m.suite.Row()
	change := m.onSelectedRow()
	m.shell.Ask(workbench.Prompt{Title: "ID", Text: m.doc.Rows()[index].ID, Accept: func(id string) error {
		return change(func(row int) error { return m.doc.SetID(row, id) })
	}})
}

// pickValue offers a factor's values, and a blank.
func (m *Mode) pickValue(of string, f model.FactorID, current model.ValueID, picked func(model.ValueID)) {
	current, shown := max(current, 0), m.doc.Model()
	pick := func(v model.ValueID) func() {
		return func() {
			if m.doc.Model() == shown {
				picked(v)
			}
		}
	}
	picker := workbench.Picker{Title: shown.Factors[f].Name + " of " + of, Selected: int(current), Narrow: true}
	for v := range model.ValueID(len(shown.Factors[f].Values)) {
		picker.Options = append(picker.Options, workbench.Option{Name: shown.Label(f, v), Run: pick(v)})
	}
	picker.Options = append(picker.Options, workbench.Option{Name: "(any)", Detail: "leave it blank", Run: pick(model.Any)})
	m.shell.Pick(picker)
}

// mostAskedFactors is as many as anyone would pick values for; the engine fills the rest.
const mostAskedFactors = 20

func (m *Mode) addRowByHand() {
	inputs := engine.Inputs(m.doc.Model())
	var ask func(rest []model.FactorID, chosen model.Tuple)
	ask = func(rest []model.FactorID, chosen model.Tuple) {
		switch {
		case len(rest) > 0:
			of := "the new row"
			if picked := slices.DeleteFunc(slices.Clone(chosen), func(c model.Choice) bool { return c.Value < 0 }); len(picked) > 0 {
				of += ": " + m.doc.Model().Brief(picked)
			}
			m.pickValue(of, rest[0], 0, func(v model.ValueID) { ask(rest[1:], append(chosen, model.Choice{Factor: rest[0], Value: v})) })
		case len(inputs) > mostAskedFactors:
			m.suite.Select(m.doc.AddRowFor(chosen))
		default:
			m.suite.Select(m.doc.AddRow(chosen.Row(len(m.doc.Model().Factors))))
		}
	}
	ask(inputs[:min(len(inputs), mostAskedFactors)], nil)
}
