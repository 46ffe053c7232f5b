package factors

import (
	"errors"
	"fmt"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/ui/pane"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Advice implements workbench.Advisor: what is wrong, or else the thing under the cursor in words.
func (m *Mode) Advice() widget.Text {
	if err := m.doc.Failure(); err != nil {
		return widget.S(theme.Bad, theme.GlyphMissing+" "+err.Error())
	}
	if d, ok := m.problemHere(); ok {
		return pane.Problem(d)
	}
	if pick, ok := m.pick(); ok {
		return tupleAdvice(pick)
	}
	if cell, ok := m.pairs.Cell(); ok && m.shell.Focused() == pairsView {
		pairs := m.doc.Coverage(2)
		tally := pairs.Among(cell...)
		return widget.S(theme.Name, pairs.Model.Factors[cell[0]].Name+" × "+pairs.Model.Factors[cell[1]].Name).
			Add(theme.Plain, fmt.Sprintf(": %d covered, %d missing, %d impossible", tally.Covered, tally.Missing, tally.Impossible))
	}
	switch m.shell.Focused() {
	case factorsView:
		return m.factorAdvice()
	case suiteView:
		return m.rowAdvice()
	case constraintsView:
		if r, ok := m.constraints.Rule(); ok {
			line := m.doc.Source().Model.Rules[r].Span.Line
			return widget.S(theme.Muted, fmt.Sprintf("line %d: ", line)).Append(pane.HighlightRule(m.constraints.Text(int(r))))
		}
	case valuesView:
		return m.valueAdvice()
	case overviewView:
		return m.blockAdvice()
	case balanceView:
		return widget.KeyHint("=", "switches between the smallest suite and an orthogonal array, which is even")
	case textsView:
		return widget.Plain(m.texts.template + "  ").Append(widget.KeyHint("x", "exports the texts"))
	}
	return nil
}

// tellRefusal replaces the message of the key that asked for too much.
func (m *Mode) tellRefusal() {
	err := m.doc.Failure()
	if err != nil && !errors.Is(err, m.refused) {
		m.shell.Fail(err)
	}
	m.refused = err
}

func tupleAdvice(pick pane.Pick) widget.Text {
	text := widget.S(theme.Bold, pick.Model.Describe(pick.Tuple))
	switch state := pick.State(pick.Tuple); state {
	case engine.Covered:
		return text.Add(theme.Plain, " is in "+pick.HolderIDs())
	case engine.Missing:
		return text.Add(theme.Bad, " is in no row")
	default:
		return text.Add(theme.Plain, " is "+string(state)+"; ").Append(widget.KeyHint("w", "says why"))
	}
}

func (m *Mode) factorAdvice() widget.Text {
	marked := m.marked()
	f, onFactor := m.factors.Factor()
	switch {
	case m.canRaiseAmongMarked():
		return widget.KeyHint("+", "raises the strength among "+m.namesOf(marked)+" alone")
	case len(marked) > 0 && m.doc.Strength() > 0:
		return widget.S(theme.Muted, fmt.Sprintf("Mark %d more, and + raises the strength among them alone.", int(m.doc.Strength())+1-len(marked)))
	case onFactor && m.doc.Source().Model.Factors[f].Result:
		return widget.S(theme.Name, m.factorName(f)).Add(theme.Plain, " is an expected result: the rules derive it, and ? means that none does")
	case onFactor:
		return widget.Join("   ", pane.HighlightFactor(m.doc.Source().FactorLine(f)), widget.KeyHint("c", "applies only when"), widget.KeyHint("*", "risky"), widget.KeyHint("b", "costly"))
	}
	return nil
}

func (m *Mode) valueAdvice() widget.Text {
	choice, ok := m.values.Choice()
	if !ok {
		return nil
	}
	source := m.doc.Source()
	value := source.Model.Factors[choice.Factor].Values[choice.Value]
	var facts []string
	if value.Negative {
		facts = append(facts, "an invalid input, of which no row holds two")
	}
	if len(value.Aliases) > 0 {
		facts = append(facts, "rows also call it "+strings.Join(value.Aliases, ", "))
	}
	if value.Weight > 1 {
		facts = append(facts, fmt.Sprintf("weight %d favours it in free cells", value.Weight))
	}
	if rules := m.scene.Spot.Rules; len(rules) > 0 {
		facts = append(facts, "named in "+model.Plural(len(rules), "rule"))
	}
	facts = append(facts, theme.GlyphLit+" marks its rows")
	return widget.S(theme.Bold, source.Model.Describe(model.Tuple{choice})).Add(theme.Plain, ": "+strings.Join(facts, "; "))
}

func (m *Mode) rowAdvice() widget.Text {
	index, ok := m.suite.Row()
	goal := m.doc.Coverage(m.doc.Strength())
	if !ok || goal == nil {
		return nil
	}
	row := m.doc.Rows()[index]
	name := widget.S(theme.Bold, row.ID)
	switch column, only := m.suite.Selected(), goal.OnlyHere(row.Key); {
	case row.Removed:
		return name.Add(theme.Plain, " is removed, and will not be saved; ").Append(widget.KeyHint("space", "restores it"))
	case m.doc.Flaw(index) != "":
		return widget.S(theme.Warn, theme.GlyphWarning+" "+row.ID+" counts for nothing: "+m.doc.Flaw(index))
	case row.AwaitsRetest():
		return name.Add(theme.Plain, " has changed since it was run: "+row.Result)
	case column.Field == pane.FactorField && row.Filled(model.FactorID(column.Index)):
		return name.Add(theme.Plain, ": the engine filled in the cells marked +")
	case row.Expected != "" && (column.Field == pane.ExpectedField || !m.suite.ShowsExpected()):
		return name.Add(theme.Plain, " expects: "+row.Expected)
	case !goal.Current:
		return nil
	case only == 0:
		return name.Add(theme.Plain, " is spare: other rows cover all that it does")
	default:
		return name.Add(theme.Plain, " alone covers "+model.Plural(only, pane.Noun(pane.RequiredStrength(m.doc)))+"; ").
			Append(widget.KeyHint("space", "removes it and shows what is lost"))
	}
}
