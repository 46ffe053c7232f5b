package factors

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// suiteView is the table of rows.
type suiteView struct {
	*scene
	runner *runner
	// grid has the cursor, among the rows in the order in which they show.
	grid    widget.Grid
	order   rowOrder
	columns suiteColumns
	// chosen has the rows of a selection.
	chosen map[factordoc.RowKey]bool
}

func (p *suiteView) Tab() workbench.View {
	return workbench.View{
		Name: suiteTab, Title: p.title, Draw: p.Draw, Cursor: &p.grid, Text: p.Text, Seek: p.Seek, Least: p.Least,
		Keys: slices.Concat(rowEditor{p.scene}.Keys(), p.viewingKeys(), []workbench.Key{p.runner.outputKey(p.Row)}),
	}
}

// title says which rows show and in what order, or else what could be saved, or why the rows are not to be trusted.
func (p *suiteView) title() string {
	var parts []string
	if p.arrange(); p.order.narrowed {
		parts = append(parts, count(p.order.len())+" with "+p.filter.String())
	}
	if p.order.sort.on() {
		parts = append(parts, p.order.sort.String())
	}
	return cmp.Or(strings.Join(parts, ", "), p.remark())
}

func (p *suiteView) remark() string {
	if p.doc.OutOfDate() && len(p.doc.Rows()) > 0 {
		return "out of date until the error is fixed"
	}
	_, extra := p.doc.KeptCost()
	if rows, kind := p.droppable(); len(rows) > 0 && (extra == 0 || len(p.doc.Redundant()) > 0) {
		return model.Plural(len(rows), kind) + " (D removes)"
	}
	if extra > 0 {
		return model.Plural(extra, "more row") + " than a fresh suite"
	}
	settled := p.standing() == workbench.Live && !p.doc.Searching() && !p.doc.Settings().Orthogonal && p.budget() == 0
	if best := p.doc.Best(); settled && best > 0 && best < p.doc.Size() {
		return model.Plural(best, "row") + " are enough (r regenerates)"
	}
	return ""
}

// Row is the place in the document of the row under the cursor.
func (p *suiteView) Row() (int, bool) {
	if p.arrange(); p.order.len() == 0 {
		return 0, false
	}
	return p.order.at(p.grid.Index()), true
}

// Select takes the cursor to a row of the document, which then shows even if the filter would hide it.
func (p *suiteView) Select(row int) {
	p.arrange()
	p.grid.Select(p.order.include(row))
	p.grid.SetLen(p.order.len())
}

// Selected is the column under the cursor.
func (p *suiteView) Selected() suiteColumn {
	m := p.doc.Model()
	return columnAt(m, 1+p.grid.Scrolled(listedFactors(m)+int(otherField-onlyHereField)+len(p.doc.Columns())))
}

// SelectFactor brings a factor's column into view.
func (p *suiteView) SelectFactor(f model.FactorID) { p.grid.SelectScrolled(int(f)) }

// Least is the height of the header and a few rows.
func (p *suiteView) Least() int { return 5 }

// Text is a row's cells, for a search.
func (p *suiteView) Text(shown int) string {
	index := p.order.at(shown)
	row := p.doc.Rows()[index]
	cells := []string{row.ID, row.Expected, row.Result}
	for i := range p.doc.Columns() {
		cells = append(cells, p.doc.Other(index, i))
	}
	for f := range row.Values {
		cells = append(cells, p.doc.Cell(index, model.FactorID(f)))
	}
	return strings.Join(cells, " ")
}

// Seek takes the cursor to the column whose cell in this row, or else whose title, best matches a search.
func (p *suiteView) Seek(query string, inRow bool) bool {
	best, bestWidth := 0, 0
	for position := 1; position < len(p.columns.laidOut); position++ {
		column := columnAt(p.doc.Model(), position)
		text := column.title(p.doc)
		if row, ok := p.Row(); ok && inRow {
			text = column.text(p.doc, row)
		}
		if strings.Contains(model.Fold(text), query) && (best == 0 || len(text) < bestWidth) {
			best, bestWidth = position, len(text)
		}
	}
	if best > 0 {
		p.grid.SelectColumn(best)
	}
	return best > 0
}

// Draw draws the pane.
func (p *suiteView) Draw(c widget.Canvas) {
	rows := p.doc.Rows()
	if p.arrange(); p.order.len() == 0 {
		c.Inset(1).Paragraph(0, p.whyEmpty())
		return
	}
	table := p.columns.table(p.scene, c)
	table.Rows = p.order.len()
	table.Cell = func(shown, position int) widget.Text { return p.cell(p.order.at(shown), position) }
	table.Lit = func(shown int) bool { return p.lightsRow(p.order.at(shown)) }
	table.Chosen = func(shown int) bool { return p.chosen[rows[p.order.at(shown)].Key] }
	p.grid.Draw(c, table)
}

func (p *suiteView) whyEmpty() widget.Text {
	switch doc := p.doc; {
	case len(doc.Rows()) > 0:
		return widget.S(theme.Muted, "No row has "+p.filter.String()+". ").Append(widget.KeyHint("esc", "shows all rows."))
	case doc.Failure() != nil:
		return widget.S(theme.Bad, theme.GlyphMissing+" "+doc.Failure().Error())
	case len(doc.Source().Model.Factors) == 0:
		return widget.S(theme.Muted, "The suite appears here as you type factors: press 1, then a.")
	case doc.OutOfDate():
		return widget.S(theme.Muted, "The suite appears once the model has no errors; ! lists them.")
	case doc.ByHand():
		return widget.S(theme.Muted, "No rows yet. Press a to add one, or f to add all that are needed.")
	}
	return widget.S(theme.Muted, "Generating"+theme.GlyphBusy)
}

func (p *suiteView) cell(index, position int) widget.Text {
	row := &p.doc.Rows()[index]
	var text widget.Text
	switch column := columnAt(p.doc.Model(), position); column.Field {
	case idField:
		id := widget.S(theme.Bold, row.ID)
		if p.edits.added(row) {
			id = id.With(p.edits.look)
		}
		return p.mark(index).Append(p.displacedPin(index)).Append(p.dim(index, id))
	case onlyHereField:
		text = p.onlyHere(index)
		if !p.columns.tight && text.Width() < p.columns.laidOut[position].Width {
			text = text.Add(theme.Plain, " ")
		}
		return text
	case factorField:
		text = p.cellValue(index, model.FactorID(column.Index), p.columns.laidOut[position].Width)
	case expectedField:
		if text = widget.Plain(row.Expected); row.Expected == "" {
			text = widget.S(theme.Muted, p.doc.Suite().ExpectedOf(index))
		}
	case resultField:
		text = resultText(row)
	case otherField:
		text = widget.Plain(p.doc.Other(index, column.Index))
	}
	return p.dim(index, text)
}

func (p *suiteView) dim(index int, text widget.Text) widget.Text {
	switch {
	case p.doc.Rows()[index].Removed:
		return text.With(theme.Muted | theme.Strike)
	case p.spot.Failing[p.doc.Rows()[index].Key]:
		return text.With(theme.Bad | theme.Bold)
	case p.doc.OutOfDate(), p.played > 0 && index >= p.played:
		return text.With(theme.Muted)
	}
	return text
}

// mark is the one glyph before the ID: the gravest thing to know about the row.
func (p *suiteView) mark(index int) widget.Text {
	switch row := &p.doc.Rows()[index]; {
	case row.Removed:
		return widget.S(theme.Bad|theme.Bold, theme.GlyphMissing)
	case p.doc.Flaw(index) != "":
		return widget.S(theme.Warn|theme.Bold, theme.GlyphWarning)
	case p.spot.Failing[row.Key]:
		return widget.S(theme.Bold|theme.Heat3, theme.GlyphMissing)
	case p.spot.Failing != nil:
		return widget.S(theme.Good, theme.GlyphPassed)
	case row.Pinned && row.Outcome() == model.NotRun && !row.AwaitsRetest():
		return widget.S(theme.Accent, theme.GlyphPinned)
	default:
		return outcomeMark(row)
	}
}

// displacedPin fills the space before the ID of a pinned row whose mark says something graver.
func (p *suiteView) displacedPin(index int) widget.Text {
	if !p.doc.Rows()[index].Pinned || p.mark(index).String() == theme.GlyphPinned {
		return widget.Plain(" ")
	}
	return widget.S(theme.Accent, theme.GlyphPinned)
}

func outcomeMark(row *factordoc.Row) widget.Text {
	if row.AwaitsRetest() {
		return widget.S(theme.Warn, theme.GlyphRetest)
	}
	switch row.Outcome() {
	case model.Passed:
		return widget.S(theme.Good, theme.GlyphPassed)
	case model.Failed:
		return widget.S(theme.Bad|theme.Bold, theme.GlyphMissing)
	case model.Flaky:
		return widget.S(theme.Warn, theme.GlyphUnknown)
	}
	return widget.Plain(" ")
}

func resultText(row *factordoc.Row) widget.Text {
	if row.Result == "" {
		return nil
	}
	mark := outcomeMark(row)
	return mark.Add(mark[0].Style, " "+row.Result)
}

// cellValue is a row's value of a factor, shortened to a width.
func (s *scene) cellValue(index int, f model.FactorID, width int) widget.Text {
	m, row := s.doc.Model(), &s.doc.Rows()[index]
	v, spelt := row.Values[f], s.doc.Cell(index, f)
	switch {
	case v == model.Unknown:
		return widget.S(theme.Bad|theme.Underline, theme.GlyphUnknown+spelt)
	case row.Heading:
		return widget.Plain("")
	case v == model.Any && m.Factors[f].Result:
		return widget.S(theme.Muted, theme.GlyphUnknown)
	case v == model.Any:
		return widget.S(theme.Muted, "any")
	}
	var filled widget.Text
	if row.Filled(f) {
		filled = widget.S(theme.Accent|theme.Bold, "+")
	}
	if widget.Width(spelt) > width && !slices.Contains(m.Factors[f].Values[v].Aliases, spelt) {
		spelt = m.Label(f, v) // a file may spell it another way
	}
	text := widget.S(valueText(m, f, v)[0].Style, s.names(m).Short(spelt, width))
	if slices.Contains(s.spotOn(m).Tuple, model.Choice{Factor: f, Value: v}) && s.lightsRow(index) {
		text = text.With(theme.Warn | theme.Bold)
	}
	if s.edits.changed(m, row, f) {
		text = text.With(s.edits.look)
	}
	if text.Width() == width && filled != nil {
		return text.With(theme.Accent | theme.Underline)
	}
	return text.Append(filled)
}

func (p *suiteView) onlyHere(index int) widget.Text {
	row, coverage := &p.doc.Rows()[index], p.doc.Coverage(p.doc.Strength())
	word := func(style theme.Style, long, short string) widget.Text {
		if p.columns.tight {
			return widget.S(style, short)
		}
		return widget.S(style, long)
	}
	switch {
	case row.Removed:
		return word(theme.Bad, "removed", theme.GlyphMissing)
	case p.doc.Flaw(index) != "":
		return word(theme.Warn, "invalid", theme.GlyphWarning)
	case !counted(coverage), row.Heading:
		return nil
	}
	if only := coverage.OnlyHere(row.Key); only > 0 {
		return widget.S(theme.Accent, count(only))
	}
	if _, audited := coverage.Index(row.Key); !audited {
		return widget.S(theme.Muted, theme.GlyphBusy)
	}
	if slices.Contains(p.doc.Redundant(), row.Key) {
		return word(theme.Warn, "can go", "0")
	}
	return word(theme.Muted, "none", "0")
}

// ShowsExpected reports whether the last frame had the whole column of expected results.
func (p *suiteView) ShowsExpected() bool {
	return p.grid.Shows(1 + listedFactors(p.doc.Model()) + int(expectedField-onlyHereField))
}

// Light lights the row and any rules that it breaks. The Factors pane follows the column.
func (p *suiteView) Light(spot *spotlight) {
	index, ok := p.Row()
	if !ok {
		return
	}
	row := p.doc.Rows()[index]
	spot.Model, spot.Row = p.doc.Model(), &row
	if column := p.Selected(); column.Field == factorField && spot.Model == p.doc.Source().Model {
		p.factors.Select(column.Index)
	}
	if goal := p.doc.Coverage(p.doc.Strength()); goal != nil && goal.Current {
		fault, _ := goal.Fault(index)
		spot.Rules = slices.DeleteFunc(slices.Clone(fault.Rules), func(r model.RuleID) bool { return r < 0 })
	}
}

// Why implements explainer.
func (p *suiteView) Why() (question, bool) {
	row, ok := p.Row()
	if goal := p.doc.Coverage(p.doc.Strength()); ok && goal != nil && goal.Current {
		return p.whyRow(goal, row), true
	}
	return question{}, false
}

func (p *suiteView) whyRow(goal *factordoc.Coverage, index int) question {
	row, noun := p.doc.Rows()[index], tupleNoun(requiredStrength(p.doc))
	if flaw := p.doc.Flaw(index); flaw != "" {
		return stated("Why "+row.ID+" is invalid",
			widget.Plain(sentence(flaw)+"\n\nIt covers nothing until it is fixed. It stays until you remove it."))
	}
	size := widget.Plain("\n\n").Append(widget.KeyHint("W", "says why the suite needs so many rows."))
	return question{"Why " + row.ID, func(context.Context) (answer, error) {
		lost, total := take(goal.Only(index)), goal.OnlyHere(row.Key)
		if row.Removed {
			lost, total = take(goal.Gaps(row.Values)), 0
			for range goal.Gaps(row.Values) {
				total++
			}
		}
		if total == 0 {
			return answer{text: widget.Plain("Nothing is lost without it: other rows cover each of its " + noun + "s.").
				Append(size)}, nil
		}
		text := widget.Plain("Without " + row.ID + " the suite loses " + model.Plural(total, noun) + ":")
		return answer{text: text.Append(listTuples(goal.Model, lost, total)).Append(size)}, nil
	}}
}

// Advice implements workbench.Advisor.
func (p *suiteView) Advice() widget.Text {
	index, ok := p.Row()
	goal := p.doc.Coverage(p.doc.Strength())
	if !ok || goal == nil {
		return nil
	}
	row := p.doc.Rows()[index]
	name := widget.S(theme.Bold, row.ID)
	switch column, only := p.Selected(), goal.OnlyHere(row.Key); {
	case len(p.chosen) > 0:
		return widget.Join("  ", widget.S(theme.Bold, model.Plural(len(p.targets()), "row")+" selected"),
			widget.KeyHint("space", rowEditor{p.scene}.removeLabel()),
			widget.KeyHint("p", "pin"), widget.KeyHint("m", "mark"), widget.KeyHint("enter", "set value"),
			widget.KeyHint("esc", "unselect"))
	case row.Removed:
		return name.Add(theme.Plain, " is removed, and will not be saved; ").Append(widget.KeyHint("space", "restores it"))
	case p.doc.Flaw(index) != "":
		return widget.S(theme.Warn, theme.GlyphWarning+" "+row.ID+" is invalid: "+p.doc.Flaw(index))
	case row.Heading:
		return widget.S(theme.Muted, "This line is a heading, not a test; ").Append(widget.KeyHint("v", "shows its text"))
	case row.AwaitsRetest():
		return name.Add(theme.Plain, " has changed since it was run: "+row.Result)
	case column.Field == factorField && row.Filled(model.FactorID(column.Index)):
		return name.Add(theme.Plain, ": the engine filled in the cells marked +")
	case row.Expected != "" && (column.Field == expectedField || !p.ShowsExpected()):
		return name.Add(theme.Plain, " expects: "+row.Expected)
	case !goal.Current:
		return nil
	case only == 0:
		return name.Add(theme.Plain, " is not needed: the other rows cover everything that it covers")
	default:
		return name.Add(theme.Plain, " alone covers "+model.Plural(only, tupleNoun(requiredStrength(p.doc)))+"; ").
			Append(widget.KeyHint("space", "removes it and shows what is lost"))
	}
}
