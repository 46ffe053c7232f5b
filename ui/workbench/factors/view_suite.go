package factors

import (
	"context"
	"slices"
	"strings"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// columnField says what a column of the suite holds.
type columnField int

// The fields, in the order of their columns.
const (
	idField columnField = iota
	factorField
	onlyHereField
	expectedField
	resultField
	// otherField is a column that the suite's file brought along.
	otherField
)

// suiteColumn is a column of the suite. Index is the factor, or the place among the other columns.
type suiteColumn struct {
	Field columnField
	Index int
}

// suiteView is the grid of rows.
type suiteView struct {
	widget.Grid
	*scene
	runner    *runner
	onlyPairs jobs.Value[rowOf, []model.Tuple]
	// factorColumns is kept for one model, which may have thousands.
	factorColumns []widget.Column
	measured      *model.Model
	columns       []widget.Column
}

// rowOf is a row of an audit.
type rowOf struct {
	coverage *factordoc.Coverage
	row      int
}

func (p *suiteView) Tab() workbench.View {
	return workbench.View{
		Name: suiteTab, Title: p.suiteTitle, Draw: p.Draw, Cursor: p, Text: p.Text, Seek: p.Seek, Lines: p.Lines, Keys: append(rowEditor{p.scene}.Keys(), p.runner.outputKey(p.Row)),
	}
}

// suiteTitle says what could be saved, or why the rows are not to be trusted.
func (p *suiteView) suiteTitle() string {
	if p.doc.Stale() && len(p.doc.Rows()) > 0 {
		return "stale until the error is mended"
	}
	_, extra := p.doc.KeptCost()
	if rows, kind := p.droppable(); len(rows) > 0 && (extra == 0 || len(p.doc.Redundant()) > 0) {
		return model.Plural(len(rows), kind) + " (D drops)"
	}
	if extra > 0 {
		return "kept rows cost " + model.Plural(extra, "extra row") + " (key 0)"
	}
	if best := p.doc.Best(); p.standing() == workbench.Live && !p.doc.Searching() && !p.doc.Settings().Orthogonal && best > 0 && best < p.doc.Size() {
		return model.Plural(best, "row") + " would do (r starts afresh)"
	}
	return ""
}

// widestColumn is where a long name or text is cut.
const widestColumn = 28

// roomForSticky is the width from which "Only here" stays in view while the factors scroll.
const roomForSticky = 70

// Row is the index of the row under the cursor.
func (p *suiteView) Row() (int, bool) {
	p.SetLen(len(p.doc.Rows()))
	return p.Index(), p.Len() > 0
}

// Selected is the column under the cursor.
func (p *suiteView) Selected() suiteColumn { return p.columnAt(p.Column()) }

// SelectFactor brings a factor's column into view.
func (p *suiteView) SelectFactor(f model.FactorID) { p.SelectColumn(1 + int(f)) }

func (p *suiteView) columnAt(position int) suiteColumn {
	after := position - 1 - len(p.doc.Model().Factors)
	switch {
	case position == 0:
		return suiteColumn{Field: idField}
	case after < 0:
		return suiteColumn{factorField, position - 1}
	case onlyHereField+columnField(after) < otherField:
		return suiteColumn{Field: onlyHereField + columnField(after)}
	}
	return suiteColumn{otherField, after - int(otherField-onlyHereField)}
}

// Lines is the height of the header and the rows.
func (p *suiteView) Lines() int { return max(len(p.doc.Rows())+1, 4) }

// Text is a row's cells, for a search.
func (p *suiteView) Text(index int) string {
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
	best, bestWidth, columns := 0, 0, p.layOut()
	for position := 1; position < len(columns); position++ {
		text := columns[position].Title
		if row, ok := p.Row(); ok && inRow && p.columnAt(position).Field != onlyHereField {
			text = p.cell(row, position)
		}
		if strings.Contains(model.Fold(text.String()), query) && (best == 0 || text.Width() < bestWidth) {
			best, bestWidth = position, text.Width()
		}
	}
	if best > 0 {
		p.SelectColumn(best)
	}
	return best > 0
}

// Draw draws the pane.
func (p *suiteView) Draw(c widget.Canvas) {
	rows, spot := p.doc.Rows(), p.spotOn(p.doc.Model())
	if len(rows) == 0 {
		p.SetLen(0)
		c.Inset(1).Paragraph(0, p.whyEmpty())
		return
	}
	table := widget.Table{
		Columns: p.layOut(), Fixed: 1, Rows: len(rows), Cell: p.cell, Padded: true,
		Lit: func(row int) bool { return len(spot.Tuple) > 0 && rows[row].Values.Holds(spot.Tuple) },
	}
	p.keepInView(c, &table)
	p.Grid.Draw(c, table)
}

// keepInView makes the most of the width for "Only here" and any expected results:
// they wait at the edge of a wide pane, and move closer in a narrow one.
func (p *suiteView) keepInView(c widget.Canvas, table *widget.Table) {
	only := 1 + len(p.doc.Model().Factors)
	last := only
	if slices.ContainsFunc(p.doc.Rows(), func(r factordoc.Row) bool { return r.Expected != "" }) {
		last++
	}
	if (widget.Table{Columns: table.Columns[:last+1], Padded: true}).Width(c.Projector) <= c.W {
		return
	}
	if c.W < roomForSticky || last > only {
		table.Columns[only].Title, table.Columns[only].Width = widget.Plain("Only "), len("removed")
		table.Columns[only+1].Width--
	}
	if c.W >= roomForSticky {
		table.Sticky, table.StickyCount = only, 1
	}
	if last > only && c.W-table.Columns[last].Width >= roomForSticky-widestColumn/2 {
		table.StickyCount *= 2
	}
}

func (p *suiteView) whyEmpty() widget.Text {
	switch doc := p.doc; {
	case doc.Failure() != nil:
		return widget.S(theme.Bad, theme.GlyphMissing+" "+doc.Failure().Error())
	case len(doc.Source().Model.Factors) == 0:
		return widget.S(theme.Muted, "The suite appears here as you type factors: press 1, then a.")
	case doc.Stale():
		return widget.S(theme.Muted, "The suite appears once the model has no errors; ! lists them.")
	case doc.Held():
		return widget.S(theme.Muted, "No rows yet. Here, a adds one; f lets the engine add them all.")
	}
	return widget.S(theme.Muted, "Generating"+theme.GlyphBusy)
}

func (p *suiteView) layOut() []widget.Column {
	p.measureFactors()
	rows := p.doc.Rows()
	column := func(title string, width func(row int) int) widget.Column {
		widest := widget.Width(title)
		for i := range rows {
			widest = max(widest, width(i))
		}
		return widget.Column{Title: widget.Plain(title), Width: min(widest, widestColumn) + 1}
	}
	p.columns = append(p.columns[:0], column("  ID", func(r int) int { return 2 + widget.Width(rows[r].ID) }))
	p.columns = append(append(p.columns, p.factorColumns...),
		widget.Column{Title: widget.Plain("Only here "), Width: len("Only here "), Right: true},
		column(model.ExpectedColumn, func(r int) int { return widget.Width(rows[r].Expected) }),
		column(model.ResultColumn, func(r int) int { return 2 + widget.Width(rows[r].Result) }))
	for i, title := range p.doc.Columns() {
		p.columns = append(p.columns, column(title, func(r int) int { return widget.Width(p.doc.Other(r, i)) }))
	}
	return p.columns
}

func (p *suiteView) measureFactors() {
	m := p.doc.Model()
	if m == p.measured {
		return
	}
	p.measured, p.factorColumns = m, make([]widget.Column, len(m.Factors))
	for f, factor := range m.Factors {
		// No column is narrower than the "any" of a blank cell.
		width := max(widget.Width(factor.Name), len("any")-1)
		for v, value := range factor.Values {
			width = max(width, widget.Width(m.Label(model.FactorID(f), model.ValueID(v))))
			for _, alias := range value.Aliases {
				width = max(width, widget.Width(alias))
			}
		}
		// The one cell more is for the mark of a cell that the engine filled.
		p.factorColumns[f] = widget.Column{Title: widget.S(theme.Name, factor.Name), Width: min(width, widestColumn) + 1}
	}
}

func (p *suiteView) cell(index, position int) widget.Text {
	row := &p.doc.Rows()[index]
	var text widget.Text
	switch column := p.columnAt(position); column.Field {
	case idField:
		return p.mark(index).Add(theme.Plain, " ").Append(p.dim(index, widget.S(theme.Bold, row.ID))).Append(p.displacedPin(index))
	case onlyHereField:
		text = p.onlyHere(index)
		if text.Width() < p.columns[position].Width {
			text = text.Add(theme.Plain, " ")
		}
		return text
	case factorField:
		text = p.value(index, model.FactorID(column.Index))
	case expectedField:
		text = widget.Plain(row.Expected)
	case resultField:
		text = resultText(row.Result)
	case otherField:
		text = widget.Plain(p.doc.Other(index, column.Index))
	}
	return p.dim(index, text)
}

func (p *suiteView) dim(index int, text widget.Text) widget.Text {
	switch {
	case p.doc.Rows()[index].Removed:
		return text.With(theme.Muted | theme.Strike)
	case p.doc.Stale(), p.played > 0 && index >= p.played:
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
	case row.Pinned && row.Outcome() == model.NotRun && !row.AwaitsRetest():
		return widget.S(theme.Accent, theme.GlyphPinned)
	default:
		return outcomeMark(row.Result)
	}
}

// displacedPin follows the ID of a pinned row whose mark says something graver.
func (p *suiteView) displacedPin(index int) widget.Text {
	if !p.doc.Rows()[index].Pinned || p.mark(index).String() == theme.GlyphPinned {
		return nil
	}
	return widget.S(theme.Accent, theme.GlyphPinned)
}

func outcomeMark(result string) widget.Text {
	if _, setAside := model.BeforeRetest(result); setAside {
		return widget.S(theme.Warn, theme.GlyphRetest)
	}
	switch outcome, _ := model.ParseOutcome(result); outcome {
	case model.Passed:
		return widget.S(theme.Good, theme.GlyphPassed)
	case model.Failed:
		return widget.S(theme.Bad|theme.Bold, theme.GlyphMissing)
	case model.Flaky:
		return widget.S(theme.Warn, theme.GlyphUnknown)
	}
	return widget.Plain(" ")
}

func resultText(result string) widget.Text {
	if result == "" {
		return nil
	}
	mark := outcomeMark(result)
	return mark.Add(mark[0].Style, " "+result)
}

func (p *suiteView) value(index int, f model.FactorID) widget.Text {
	m, row := p.doc.Model(), &p.doc.Rows()[index]
	v, spelt := row.Values[f], p.doc.Cell(index, f)
	switch {
	case v == model.Unknown:
		return widget.S(theme.Bad|theme.Underline, theme.GlyphUnknown+spelt)
	case v == model.Any && m.Factors[f].Result:
		return widget.S(theme.Muted, theme.GlyphUnknown)
	case v == model.Any:
		return widget.S(theme.Muted, "any")
	}
	text := widget.S(valueText(m, f, v)[0].Style, spelt)
	if tuple := p.spotOn(m).Tuple; slices.Contains(tuple, model.Choice{Factor: f, Value: v}) && row.Values.Holds(tuple) {
		text = text.With(theme.Warn | theme.Bold)
	}
	if row.Filled(f) {
		text = text.Add(theme.Accent|theme.Bold, "+")
	}
	return text
}

func (p *suiteView) onlyHere(index int) widget.Text {
	row, coverage := &p.doc.Rows()[index], p.doc.Coverage(p.doc.Strength())
	switch {
	case row.Removed:
		return widget.S(theme.Bad, "removed")
	case p.doc.Flaw(index) != "":
		return widget.S(theme.Warn, "invalid")
	case !counted(coverage):
		return nil
	}
	if only := coverage.OnlyHere(row.Key); only > 0 {
		return widget.S(theme.Accent, count(only))
	}
	if _, audited := coverage.Index(row.Key); !audited {
		return widget.S(theme.Muted, theme.GlyphBusy)
	}
	if slices.Contains(p.doc.Redundant(), row.Key) {
		return widget.S(theme.Warn, "can go")
	}
	return widget.S(theme.Muted, "none")
}

// ShowsExpected reports whether the last frame had the whole column of expected results.
func (p *suiteView) ShowsExpected() bool {
	return p.Shows(1 + len(p.doc.Model().Factors) + int(expectedField-onlyHereField))
}

// Light lights the pairs that only this row holds, and any rules that it breaks.
func (p *suiteView) Light(spot *spotlight) {
	index, ok := p.Row()
	if !ok {
		return
	}
	row, pairs := p.doc.Rows()[index], p.doc.Coverage(2)
	spot.Model, spot.Row = p.doc.Model(), &row
	if goal := p.doc.Coverage(p.doc.Strength()); goal != nil && goal.Current {
		fault, _ := goal.Fault(index)
		spot.Rules = slices.DeleteFunc(slices.Clone(fault.Rules), func(r model.RuleID) bool { return r < 0 })
	}
	if pairs == nil || pairs.Audit == nil || !pairs.Current || pairs.OnlyHere(row.Key) == 0 {
		return
	}
	spot.Heading = "Only " + row.ID + " covers " + model.Plural(pairs.OnlyHere(row.Key), pairNoun(p.doc))
	if only, current := p.onlyPairs.Get(p.shell.Scheduler, rowOf{pairs, index}, func(context.Context) []model.Tuple {
		return take(pairs.Only(index))
	}); current {
		spot.Pairs = only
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
		return stated("Why "+row.ID+" is invalid", widget.Plain(sentence(flaw)+"\n\nIt counts for nothing until it is mended, and is never dropped unasked."))
	}
	size := widget.S(theme.Bold|theme.Underline, "\n\n"+p.sizeTitle()).Add(theme.Plain, "\n").Append(p.sizeArgument())
	return question{"Why " + row.ID, func(context.Context) (answer, error) {
		lost, total := take(goal.Only(index)), goal.OnlyHere(row.Key)
		if row.Removed {
			lost, total = take(goal.Gaps(row.Values)), 0
			for range goal.Gaps(row.Values) {
				total++
			}
		}
		if total == 0 {
			return answer{text: widget.Plain("Nothing is lost without it: other rows cover each of its " + noun + "s.").Append(size)}, nil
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
	case row.Removed:
		return name.Add(theme.Plain, " is removed, and will not be saved; ").Append(widget.KeyHint("space", "restores it"))
	case p.doc.Flaw(index) != "":
		return widget.S(theme.Warn, theme.GlyphWarning+" "+row.ID+" counts for nothing: "+p.doc.Flaw(index))
	case row.AwaitsRetest():
		return name.Add(theme.Plain, " has changed since it was run: "+row.Result)
	case column.Field == factorField && row.Filled(model.FactorID(column.Index)):
		return name.Add(theme.Plain, ": the engine filled in the cells marked +")
	case row.Expected != "" && (column.Field == expectedField || !p.ShowsExpected()):
		return name.Add(theme.Plain, " expects: "+row.Expected)
	case !goal.Current:
		return nil
	case only == 0:
		return name.Add(theme.Plain, " is spare: other rows cover all that it does")
	default:
		return name.Add(theme.Plain, " alone covers "+model.Plural(only, tupleNoun(requiredStrength(p.doc)))+"; ").
			Append(widget.KeyHint("space", "removes it and shows what is lost"))
	}
}
