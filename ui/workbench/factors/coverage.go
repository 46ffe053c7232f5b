package factors

import (
	"context"
	"slices"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/ui/pane"
	"pairlab/ui/workbench"
)

func (m *Mode) pairsView() workbench.View {
	needList := func() string {
		if !m.pairs.HasList() {
			return "no pair is missing or impossible, so there is only the map"
		}
		return ""
	}
	needOpenCell := func() string {
		if !m.pairs.Descended() {
			return "no cell of the heat map is open"
		}
		return ""
	}
	swapLabel := func() string {
		if m.pairs.OnList() {
			return "map"
		}
		return "list"
	}
	return workbench.View{
		Name: pairsView, Draw: m.pairs.Draw, Cursor: &m.pairs, Text: m.pairs.Text, Lines: m.pairs.Lines,
		Keys: slices.Concat(m.tupleKeys("pair"), []workbench.Key{
			{Keys: []string{"enter"}, Name: "open cell", Footer: true, Disabled: workbench.Unless(m.pairs.Cell, "the cursor is on no cell of the heat map"), Run: m.pairs.Descend,
				Help: "In the heat map, go down to the values of the two factors."},
			{Keys: []string{"esc", "backspace"}, Name: "back to heat map", Footer: true, Disabled: needOpenCell, Run: m.pairs.Ascend,
				Help: "Go back up from an opened cell."},
			{Keys: []string{"v"}, Name: "map or list", Label: swapLabel, Footer: true, Disabled: needList, Run: m.pairs.Swap,
				Help: "Take the cursor from the list to the map, or back."},
		}),
	}
}

func (m *Mode) triplesView() workbench.View {
	return workbench.View{Name: triplesView, Draw: m.triples.Draw, Cursor: &m.triples, Text: m.triples.Text, Keys: m.tupleKeys("triple")}
}

func (m *Mode) auditView() workbench.View {
	return workbench.View{
		Name: auditView, Title: m.audit.Title, Draw: m.audit.Draw, Cursor: &m.audit, Text: m.audit.Text,
		Keys: append(m.tupleKeys("tuple"), workbench.Key{Keys: []string{"v"}, Name: "filter", Footer: true, Run: m.audit.NextFilter,
			Help: "List all tuples, or only the missing, the impossible or the covered ones."}),
	}
}

func (m *Mode) balanceView() workbench.View {
	return workbench.View{Name: balanceView, Draw: m.balance.Draw, Cursor: &m.balance, Text: m.balance.Text}
}

// pick is the tuple under the cursor of the focused view.
func (m *Mode) pick() (pane.Pick, bool) {
	switch m.shell.Focused() {
	case pairsView:
		return m.pairs.Pick()
	case triplesView:
		return m.triples.Pick()
	case auditView:
		return m.audit.Pick()
	}
	return pane.Pick{}, false
}

// needTuple is a Key.Disabled for a key that acts on a tuple in one of the given states.
func (m *Mode) needTuple(noun string, states ...engine.State) func() string {
	return func() string {
		pick, ok := m.pick()
		switch {
		case !ok:
			return "the cursor is on no " + noun
		case pick.Model != m.doc.Source().Model:
			return "these figures are of an earlier model; ! lists any errors"
		case !slices.Contains(states, pick.State(pick.Tuple)):
			return "this " + noun + " is " + string(pick.State(pick.Tuple)) + "; w says why"
		}
		return ""
	}
}

func (m *Mode) tupleKeys(noun string) []workbench.Key {
	withPick := func(act func(pane.Pick)) func() {
		return func() {
			pick, _ := m.pick()
			act(pick)
		}
	}
	return []workbench.Key{
		{Keys: []string{"enter", "a"}, Name: "add a row for this " + noun, Label: func() string { return "add a row for it" }, Footer: true,
			Disabled: m.needTuple(noun, engine.Missing), Run: withPick(func(p pane.Pick) { m.addRowFor(p.Tuple) }),
			Help: "Add a valid row that holds the missing " + noun + ", and as much else that is missing as it can."},
		{Keys: []string{"enter"}, Name: "go to this " + noun + "'s row", Label: func() string { return "go to its row" }, Footer: true,
			Disabled: m.needTuple(noun, engine.Covered), Run: withPick(m.goToHolder),
			Help: "Go to the first row that holds the covered " + noun + "."},
		{Keys: []string{"d"}, Name: "forbid this " + noun,
			Disabled: m.needTuple(noun, engine.Missing, engine.Covered), Run: withPick(func(p pane.Pick) { m.addRuleFrom(m.doc.Source().Forbid(p.Tuple)) }),
			Help: "Start a rule that makes the " + noun + " impossible."},
	}
}

func (m *Mode) goToHolder(pick pane.Pick) {
	for _, holder := range pick.Holders(pick.Tuple) {
		if row, ok := m.doc.Find(holder.Key); ok {
			m.suite.Select(row)
			m.suite.SelectFactor(pick.Tuple[0].Factor)
			m.shell.Focus(suiteView)
			return
		}
	}
}

func (m *Mode) releaseOldFigures() {
	if !m.shell.Showing(triplesView) {
		m.triples.Release(m.doc.Coverage(3))
	}
	if !m.shell.Showing(auditView) {
		m.audit.Release(m.doc.Coverage(m.doc.Strength()))
	}
}

// measureBalance keeps the Balance view up to date while it shows.
func (m *Mode) measureBalance() {
	if !m.shell.Showing(balanceView) || m.balanced == m.doc.Revision() {
		return
	}
	m.balanced = m.doc.Revision()
	shown, rows := m.doc.Model(), slices.DeleteFunc(m.doc.Values(), func(row model.Row) bool { return row == nil })
	m.shell.Start("balance", func(context.Context, *workbench.Job) func() {
		balance := engine.BalanceOf(shown, rows)
		return func() { m.balance.Show(shown, balance) }
	})
}
