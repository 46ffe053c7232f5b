package factors

import (
	"slices"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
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

// columnAt says what a column of the table holds.
func columnAt(m *model.Model, position int) suiteColumn {
	if f := position - 1; f >= 0 && f < len(m.Factors) && !m.Factors[f].Helper {
		return suiteColumn{factorField, f} // without a pass over thousands of helpers
	}
	after := position - 1 - listedFactors(m)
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

// title is empty for a column that an edit has taken away.
func (c suiteColumn) title(doc *factordoc.Document) string {
	switch {
	case c.Field == factorField && c.Index < len(doc.Model().Factors):
		return doc.Model().Factors[c.Index].Name
	case c.Field == otherField && c.Index < len(doc.Columns()):
		return doc.Columns()[c.Index]
	}
	return map[columnField]string{
		idField: model.IDColumn, onlyHereField: "Only here", expectedField: model.ExpectedColumn, resultField: model.ResultColumn,
	}[c.Field]
}

// text is a row's cell as it is saved.
func (c suiteColumn) text(doc *factordoc.Document, row int) string {
	switch c.Field {
	case idField:
		return doc.Rows()[row].ID
	case factorField:
		return doc.Cell(row, model.FactorID(c.Index))
	case expectedField:
		return doc.Suite().ExpectedOf(row)
	case resultField:
		return doc.Rows()[row].Result
	case otherField:
		return doc.Other(row, c.Index)
	}
	return ""
}

const (
	// widestColumn is where a long name or text is always cut.
	widestColumn = 28
	// Values are cut to comfortableCut to keep "Only here" and the expected results in view, and to leastCut
	// to keep all the factors in view. If the table scrolls in any case, they are cut to comfortableCut,
	// or less where the pane is wide enough for more than scrolledColumns of that.
	comfortableCut, leastCut, scrolledColumns = 10, 7, 9
	// roomForSticky is the width from which "Only here" stays in view while the factors scroll.
	roomForSticky = 64
)

// suiteColumns fits the suite's columns to its pane. Where there is room, each shows whole under a title of one line.
// Otherwise the table is tight: titles wrap, widths follow the values, and the longest values are shortened.
// The factors' widths depend on the model, not on the rows, so that no column moves as rows come and go.
type suiteColumns struct {
	laidOut []widget.Column
	tight   bool

	fitted  columnRoom
	factors []widget.Column
	// scrolls is set where not all the factors fit.
	scrolls bool
	// wrapped is set where some title takes two lines, and roomy where there is room for the whole of "Only here".
	wrapped, roomy bool
}

// columnRoom is all that the factors' columns depend on.
type columnRoom struct {
	model *model.Model
	// width is what the ID leaves of the pane, and expected is 0 unless some row has an expected result.
	width, gap, expected int
}

// table lays out the columns, and leaves the rows to the caller.
func (l *suiteColumns) table(s *scene, c widget.Canvas) widget.Table {
	m, rows := s.doc.Model(), s.doc.Rows()
	outcomes := s.doc.Suite().HasOutcomes()
	widest := func(column suiteColumn, mark int) (width int) {
		for i := range rows {
			if column.Field == expectedField && !outcomes && rows[i].Expected == "" {
				continue // its text would take a pass over all factors
			}
			if text := column.text(s.doc, i); text != "" {
				width = max(width, mark+widget.Width(text))
			}
		}
		return min(width, widestColumn)
	}
	id, gap := widget.Column{Title: widget.Plain("  ID"), Width: max(widest(suiteColumn{Field: idField}, 2), len("  T10"))}, 1
	if c.Projector {
		gap++
	}
	room := columnRoom{model: m, width: c.W - widget.ListMargin - id.Width, gap: gap}
	if slices.ContainsFunc(rows, func(row factordoc.Row) bool { return row.Expected != "" }) {
		room.expected = widest(suiteColumn{Field: expectedField}, 0)
	}
	l.fit(s, room)

	if !l.tight {
		id.Width++
	}
	only := widget.Column{Title: widget.Plain("Only here "), Width: len("Only here "), Right: true}
	switch {
	case l.wrapped:
		only.Above, only.Title, only.Width = widget.Plain("Only"), widget.Plain("here"), tightOnlyHere
	case l.tight:
		only.Title, only.Width = widget.Plain("Only"), tightOnlyHere
	case !l.roomy:
		only.Title, only.Width = widget.Plain("Only "), snugOnlyHere
	}
	l.laidOut = append(append(append(l.laidOut[:0], id), l.factors...), only)
	sticky := len(l.laidOut) - 1
	for range int(otherField-expectedField) + len(s.doc.Columns()) {
		column, mark := columnAt(m, len(l.laidOut)), 0
		if column.Field == resultField {
			mark = 2
		}
		title := column.title(s.doc)
		width := max(widest(column, mark), min(widget.Width(title), widestColumn))
		if !l.tight && (l.roomy || column.Field != expectedField) {
			width++
		}
		l.laidOut = append(l.laidOut, widget.Column{Title: widget.Plain(title), Width: width})
	}
	table := widget.Table{Columns: l.laidOut, Fixed: 1, Padded: !l.tight, Wrapped: l.wrapped, Ruled: l.tight, Whole: true}
	if l.scrolls && c.W >= roomForSticky {
		table.Sticky, table.StickyCount = sticky, 1
		if l.fitted.expected > 0 && c.W-l.fitted.expected >= roomForSticky-widestColumn/2 {
			table.StickyCount++
		}
	}
	return table
}

const tightOnlyHere, snugOnlyHere = len("here"), len("removed")

// columnNeeds is the widths that show a factor whole.
type columnNeeds struct{ values, title, wrappedTitle int }

// cutTo is the width of a tight column. A title gives way sooner than the values, since it has two lines.
func (n columnNeeds) cutTo(cut int) int {
	return max(min(n.values, cut), min(n.wrappedTitle, cut-2))
}

func needsOf(m *model.Model, f model.FactorID) columnNeeds {
	factor := &m.Factors[f]
	needs := columnNeeds{len("any"), widget.Width(factor.Name), widget.WrappedWidth(factor.Name)}
	for v, value := range factor.Values {
		needs.values = max(needs.values, widget.Width(m.Label(f, model.ValueID(v))))
		for _, alias := range value.Aliases {
			needs.values = max(needs.values, widget.Width(alias))
		}
	}
	return needs
}

func (l *suiteColumns) fit(s *scene, room columnRoom) {
	if room == l.fitted {
		return
	}
	m := room.model
	needs, widths := make([]columnNeeds, listedFactors(m)), make([]int, listedFactors(m))
	for f := range needs {
		needs[f] = needsOf(m, model.FactorID(f))
		// The one cell more is for the mark of a cell that the engine filled.
		widths[f] = min(max(needs[f].values, needs[f].title), widestColumn) + 1
	}
	extras := 0
	if room.expected > 0 {
		extras = room.gap + max(room.expected, len(model.ExpectedColumn))
	}
	left := room.width - totalWidth(widths, room.gap) - extras - room.gap - 1 // the ID is padded too
	l.fitted, l.scrolls, l.wrapped, l.roomy = room, false, false, left > len("Only here ")+1
	if l.tight = left < snugOnlyHere; l.tight {
		extras += room.gap + tightOnlyHere
		if !squeeze(widths, needs, room.gap, room.width-extras, comfortableCut) {
			l.scrolls = !squeeze(widths, needs, room.gap, room.width, leastCut) || room.expected > 0 && room.width >= roomForSticky
		}
	}
	l.factors = make([]widget.Column, len(needs))
	for f := range l.factors {
		if l.scrolls {
			widths[f] = needs[f].cutTo(max(comfortableCut, room.width/scrolledColumns))
		}
		lines := []string{s.names(m).Short(m.Factors[f].Name, widths[f])}
		if l.tight {
			lines = s.names(m).Wrap(m.Factors[f].Name, widths[f])
		}
		l.factors[f] = widget.Column{Title: widget.S(theme.Name, lines[len(lines)-1]), Width: widths[f]}
		if len(lines) > 1 {
			l.factors[f].Above, l.wrapped = widget.S(theme.Name, lines[0]), true
		}
	}
}

func totalWidth(widths []int, gap int) (total int) {
	for _, width := range widths {
		total += gap + width
	}
	return total
}

// squeeze cuts the widest columns as little as makes all fit, and reports whether least was enough.
func squeeze(widths []int, needs []columnNeeds, gap, room, least int) bool {
	for cut := widestColumn; cut >= least; cut-- {
		for f := range widths {
			widths[f] = needs[f].cutTo(cut)
		}
		spare := room - totalWidth(widths, gap)
		if spare < 0 {
			continue
		}
		for f := range widths {
			if spare > 0 && needs[f].cutTo(cut+1) > widths[f] {
				widths[f], spare = widths[f]+1, spare-1
			}
		}
		return true
	}
	return false
}
