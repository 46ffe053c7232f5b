package pane

import (
	"slices"
	"strings"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Field says what a column of the suite holds.
type Field int

// The fields, in the order of their columns.
const (
	IDField Field = iota
	FactorField
	OnlyHereField
	ExpectedField
	ResultField
	// OtherField is a column that the suite's file brought along.
	OtherField
)

// Column is a column of the suite. Index is the factor, or the place among the other columns.
type Column struct {
	Field Field
	Index int
}

// Suite is the grid of rows.
type Suite struct {
	widget.Grid
	*Scene
	// factorColumns is kept for one model, which may have thousands.
	factorColumns []widget.Column
	measured      *model.Model
	columns       []widget.Column
}

// widestColumn is where a long name or text is cut.
const widestColumn = 28

// roomForSticky is the width from which "Only here" stays in view while the factors scroll.
const roomForSticky = 70

// Row is the index of the row under the cursor.
func (p *Suite) Row() (int, bool) {
	p.SetLen(len(p.Doc.Rows()))
	return p.Index(), p.Len() > 0
}

// Selected is the column under the cursor.
func (p *Suite) Selected() Column { return p.columnAt(p.Column()) }

// SelectFactor brings a factor's column into view.
func (p *Suite) SelectFactor(f model.FactorID) { p.SelectColumn(1 + int(f)) }

func (p *Suite) columnAt(position int) Column {
	after := position - 1 - len(p.Doc.Model().Factors)
	switch {
	case position == 0:
		return Column{Field: IDField}
	case after < 0:
		return Column{FactorField, position - 1}
	case OnlyHereField+Field(after) < OtherField:
		return Column{Field: OnlyHereField + Field(after)}
	}
	return Column{OtherField, after - int(OtherField-OnlyHereField)}
}

// Lines is the height of the header and the rows.
func (p *Suite) Lines() int { return max(len(p.Doc.Rows())+1, 4) }

// Text is a row's cells, for a search.
func (p *Suite) Text(index int) string {
	row := p.Doc.Rows()[index]
	cells := []string{row.ID, row.Expected, row.Result}
	for i := range p.Doc.Columns() {
		cells = append(cells, p.Doc.Other(index, i))
	}
	for f := range row.Values {
		cells = append(cells, p.Doc.Cell(index, model.FactorID(f)))
	}
	return strings.Join(cells, " ")
}

// Seek takes the cursor to the column whose cell in this row, or else whose title, best matches a search.
func (p *Suite) Seek(query string, inRow bool) bool {
	best, bestWidth, columns := 0, 0, p.layOut()
	for position := 1; position < len(columns); position++ {
		text := columns[position].Title
		if row, ok := p.Row(); ok && inRow && p.columnAt(position).Field != OnlyHereField {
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
func (p *Suite) Draw(c widget.Canvas) {
	rows, spot := p.Doc.Rows(), p.spot(p.Doc.Model())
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
func (p *Suite) keepInView(c widget.Canvas, table *widget.Table) {
	only := 1 + len(p.Doc.Model().Factors)
	last := only
	if slices.ContainsFunc(p.Doc.Rows(), func(r factordoc.Row) bool { return r.Expected != "" }) {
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

func (p *Suite) whyEmpty() widget.Text {
	switch doc := p.Doc; {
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

func (p *Suite) layOut() []widget.Column {
	p.measureFactors()
	rows := p.Doc.Rows()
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
	for i, title := range p.Doc.Columns() {
		p.columns = append(p.columns, column(title, func(r int) int { return widget.Width(p.Doc.Other(r, i)) }))
	}
	return p.columns
}

func (p *Suite) measureFactors() {
	m := p.Doc.Model()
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

func (p *Suite) cell(index, position int) widget.Text {
	row := &p.Doc.Rows()[index]
	var text widget.Text
	switch column := p.columnAt(position); column.Field {
	case IDField:
		return p.mark(index).Add(theme.Plain, " ").Append(p.dim(index, widget.S(theme.Bold, row.ID))).Append(p.displacedPin(index))
	case OnlyHereField:
		text = p.onlyHere(index)
		if text.Width() < p.columns[position].Width {
			text = text.Add(theme.Plain, " ")
		}
		return text
	case FactorField:
		text = p.value(index, model.FactorID(column.Index))
	case ExpectedField:
		text = widget.Plain(row.Expected)
	case ResultField:
		text = resultText(row.Result)
	case OtherField:
		text = widget.Plain(p.Doc.Other(index, column.Index))
	}
	return p.dim(index, text)
}

func (p *Suite) dim(index int, text widget.Text) widget.Text {
	switch {
	case p.Doc.Rows()[index].Removed:
		return text.With(theme.Muted | theme.Strike)
	case p.Doc.Stale(), p.Played > 0 && index >= p.Played:
		return text.With(theme.Muted)
	}
	return text
}

// mark is the one glyph before the ID: the gravest thing to know about the row.
func (p *Suite) mark(index int) widget.Text {
	switch row := &p.Doc.Rows()[index]; {
	case row.Removed:
		return widget.S(theme.Bad|theme.Bold, theme.GlyphMissing)
	case p.Doc.Flaw(index) != "":
		return widget.S(theme.Warn|theme.Bold, theme.GlyphWarning)
	case row.Pinned && row.Outcome() == model.NotRun && !row.AwaitsRetest():
		return widget.S(theme.Accent, theme.GlyphPinned)
	default:
		return outcomeMark(row.Result)
	}
}

// displacedPin follows the ID of a pinned row whose mark says something graver.
func (p *Suite) displacedPin(index int) widget.Text {
	if !p.Doc.Rows()[index].Pinned || p.mark(index).String() == theme.GlyphPinned {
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

func (p *Suite) value(index int, f model.FactorID) widget.Text {
	m, row := p.Doc.Model(), &p.Doc.Rows()[index]
	v, spelt := row.Values[f], p.Doc.Cell(index, f)
	switch {
	case v == model.Unknown:
		return widget.S(theme.Bad|theme.Underline, theme.GlyphUnknown+spelt)
	case v == model.Any && m.Factors[f].Result:
		return widget.S(theme.Muted, theme.GlyphUnknown)
	case v == model.Any:
		return widget.S(theme.Muted, "any")
	}
	text := widget.S(valueText(m, f, v)[0].Style, spelt)
	if tuple := p.spot(m).Tuple; slices.Contains(tuple, model.Choice{Factor: f, Value: v}) && row.Values.Holds(tuple) {
		text = text.With(theme.Warn | theme.Bold)
	}
	if row.Filled(f) {
		text = text.Add(theme.Accent|theme.Bold, "+")
	}
	return text
}

func (p *Suite) onlyHere(index int) widget.Text {
	row, coverage := &p.Doc.Rows()[index], p.Doc.Coverage(p.Doc.Strength())
	switch {
	case row.Removed:
		return widget.S(theme.Bad, "removed")
	case p.Doc.Flaw(index) != "":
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
	if slices.Contains(p.Doc.Redundant(), row.Key) {
		return widget.S(theme.Warn, "can go")
	}
	return widget.S(theme.Muted, "none")
}

// ShowsExpected reports whether the last frame had the whole column of expected results.
func (p *Suite) ShowsExpected() bool {
	return p.Shows(1 + len(p.Doc.Model().Factors) + int(ExpectedField-OnlyHereField))
}
