package factors

import (
	"slices"
	"strconv"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// heatMap has a cell for each two factors, which sums up their pairs.
type heatMap struct {
	widget.Grid
	table widget.Table
	// order has the factors along both axes.
	order []model.FactorID
	// numbered heads the columns with the factors' numbers, where their names are too long and too alike.
	numbered bool
	// The table was laid out for this audit and width.
	coverage *factordoc.Coverage
	width    int
}

const (
	// heatCell is the least width of a cell: a mark and two digits.
	heatCell = 3
	// mostInModelOrder is as many factors as a screen can show. Of more, those with the most gaps come first.
	mostInModelOrder = 24
)

func (h *heatMap) fit(c widget.Canvas, coverage *factordoc.Coverage, inputs []model.FactorID) (width, height int) {
	if h.coverage != coverage || h.width != c.W {
		h.coverage, h.width, h.order = coverage, c.W, slices.Clone(inputs)
		if len(inputs) > mostInModelOrder {
			slices.SortStableFunc(h.order, func(f, g model.FactorID) int {
				return coverage.MissingWith(g, model.Any) - coverage.MissingWith(f, model.Any)
			})
		}
		h.layOut()
	}
	return h.table.Width(c.Projector), len(inputs) + 1 + mapLegend
}

func (h *heatMap) name(place int) string { return h.coverage.Model.Factors[h.order[place]].Name }

func (h *heatMap) number(place int) string { return strconv.Itoa(int(h.order[place]) + 1) }

func (h *heatMap) layOut() {
	const shortName = 4
	longest, digits := 0, len(strconv.Itoa(len(h.coverage.Model.Factors)))
	for i := range h.order {
		longest = max(longest, widget.Width(h.name(i)))
	}
	label := min(longest, h.width/3)
	cell := min(longest, max((h.width-label-3)/len(h.order)-1, shortName))
	if cell == shortName && label+3+(shortName+1)*len(h.order) > h.width && h.tellApart(heatCell) {
		cell = heatCell
	}
	h.numbered = cell < longest && !h.tellApart(cell)
	if h.numbered {
		cell, label = digits, min(longest+digits+1, h.width/3)
	}
	columns := []widget.Column{{Width: label}}
	for i := range h.order {
		title := h.name(i)
		if h.numbered {
			title = h.number(i)
		}
		columns = append(columns, widget.Column{Title: widget.S(theme.Name, title), Width: max(min(cell, widget.Width(title)), heatCell), Centre: true})
	}
	clipTitles(columns[1:])
	h.table = widget.Table{Columns: columns, Fixed: 1, Rows: len(h.order), Dense: true}
}

// tellApart reports whether the names differ within their first few cells.
func (h *heatMap) tellApart(width int) bool {
	seen := map[string]bool{}
	for i := range h.order {
		head, _ := widget.Plain(h.name(i)).Head(width)
		if seen[head.String()] {
			return false
		}
		seen[head.String()] = true
	}
	return true
}

// cellAt gives a cell's two factors, in the model's order.
func (h *heatMap) cellAt(row, column int) ([]model.FactorID, bool) {
	if row == column || column < 0 || max(row, column) >= len(h.order) {
		return nil, false
	}
	f, g := h.order[row], h.order[column]
	return []model.FactorID{min(f, g), max(f, g)}, true
}

// skipDiagonal takes the cursor past the cell where a factor meets itself.
func (h *heatMap) skipDiagonal(motion widget.Motion) {
	for _, next := range []widget.Motion{motion, widget.Right, widget.Left} {
		if h.Index() == h.Column()-1 {
			h.Move(next)
		}
	}
}

func (h *heatMap) draw(c widget.Canvas, spot *spotlight) {
	h.table.Cell = func(row, column int) widget.Text {
		switch cell, ok := h.cellAt(row, column-1); {
		case column == 0 && h.numbered:
			number := h.number(row) + " "
			return widget.S(theme.Muted, number).Add(theme.Name, widget.FitMiddle(h.name(row), h.table.Columns[0].Width-len(number)))
		case column == 0:
			return widget.S(theme.Name, h.name(row))
		case ok:
			return heatMark(h.coverage, cell[0], cell[1], spot)
		}
		return nil
	}
	h.table.Lit = func(row int) bool { return !c.Focused && slices.Contains(spot.Factors, h.order[row]) }
	if !c.Focused {
		h.follow(spot)
	}
	h.skipDiagonal(widget.Right)
	h.Draw(c, h.table)
}

// follow scrolls to what the cursor in another pane is about.
func (h *heatMap) follow(spot *spotlight) {
	factors := spot.Factors
	if spot.Row == nil && len(spot.Pairs) > 0 && len(spot.Pairs[0]) == 2 {
		factors = []model.FactorID{spot.Pairs[0][0].Factor, spot.Pairs[0][1].Factor}
	}
	if len(factors) == 0 {
		if spot.Row != nil && spot.Row.Removed {
			h.Grid = widget.Grid{}
		}
		return
	}
	h.Select(slices.Index(h.order, factors[0]))
	h.SelectColumn(1 + slices.Index(h.order, factors[min(1, len(factors)-1)]))
}

func heatMark(coverage *factordoc.Coverage, f, g model.FactorID, spot *spotlight) widget.Text {
	tally := coverage.Among(f, g)
	switch {
	case tally.Missing > 0:
		return missingMark(tally.Missing, tally.Covered+tally.Missing)
	case spot.Excluded[factorPair(f, g)]:
		return widget.S(theme.Warn|theme.Lit, theme.GlyphLit+theme.GlyphImpossible+" ")
	case spot.Row != nil && rowAloneHolds(coverage, spot.Row, f, g):
		return widget.S(theme.Accent|theme.Lit, theme.GlyphOnly)
	case tally.Covered == 0:
		return stateMark(engine.Impossible)
	}
	return coveredMark(tally.Impossible)
}

func coveredMark(impossible int64) widget.Text {
	if impossible > 0 {
		return widget.Plain(" ").Append(stateMark(engine.Covered)).Append(stateMark(engine.Impossible))
	}
	return stateMark(engine.Covered)
}

func rowAloneHolds(coverage *factordoc.Coverage, row *factordoc.Row, f, g model.FactorID) bool {
	pair := model.Tuple{{Factor: f, Value: row.Values[f]}, {Factor: g, Value: row.Values[g]}}
	return pair[0].Value >= 0 && pair[1].Value >= 0 && tuplePick{coverage, pair}.onlyIn(row)
}

// missingMark is hotter as a greater share of a whole is missing.
func missingMark(missing, whole int64) widget.Text {
	heat, text := theme.Heat1, strconv.FormatInt(missing, 10)
	switch {
	case 2*missing >= whole:
		heat = theme.Heat3
	case 5*missing >= whole:
		heat = theme.Heat2
	}
	if len(text) >= heatCell {
		text = "++"
	}
	return widget.S(theme.Bold|heat, theme.GlyphMissing+text)
}

func heatLegend() []widget.Text {
	return []widget.Text{
		legendEntry(stateMark(engine.Covered), "covered"),
		legendEntry(widget.S(theme.Bad|theme.Bold, theme.GlyphMissing+"n"), "missing"),
		legendEntry(stateMark(engine.Covered).Append(stateMark(engine.Impossible)), "some impossible"),
	}
}
