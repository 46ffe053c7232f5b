package pane

import (
	"slices"
	"strconv"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/ui/document"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// heatMap has a cell for each two factors, which sums up their pairs.
type heatMap struct {
	widget.Grid
	table widget.Table
	// numbered heads the columns with the factors' numbers, where their names are too long.
	numbered bool
	// The table was laid out for this model and width.
	model *model.Model
	width int
}

// heatCell is the least width of a cell: a mark and two digits.
const heatCell = 3

func (h *heatMap) fit(c widget.Canvas, m *model.Model, inputs []model.FactorID) (width, height int) {
	if h.model != m || h.width != c.W {
		h.model, h.width = m, c.W
		h.layOut(inputs)
	}
	return h.table.Width(c.Projector), len(inputs) + 1 + mapLegend
}

func (h *heatMap) layOut(inputs []model.FactorID) {
	const shortName = 4
	longest, digits := 0, len(strconv.Itoa(len(inputs)))
	for _, f := range inputs {
		longest = max(longest, widget.Width(h.model.Factors[f].Name))
	}
	label := min(longest, h.width/3)
	cell := min(longest, max((h.width-label-3)/len(inputs)-1, shortName))
	if h.numbered = cell < longest && cell <= shortName; h.numbered {
		cell, label = digits, min(longest+digits+1, h.width/3)
	}
	columns := []widget.Column{{Width: label}}
	for i, f := range inputs {
		title := h.model.Factors[f].Name
		if h.numbered {
			title = strconv.Itoa(i + 1)
		}
		columns = append(columns, widget.Column{Title: widget.S(theme.Name, title), Width: max(min(cell, widget.Width(title)), heatCell), Centre: true})
	}
	h.table = widget.Table{Columns: columns, Fixed: 1, Rows: len(inputs), Dense: true}
}

func (h *heatMap) cell(inputs []model.FactorID) ([]model.FactorID, bool) {
	row, column := h.Index(), h.Column()-1
	if row == column || column < 0 || max(row, column) >= len(inputs) {
		return nil, false
	}
	return []model.FactorID{inputs[min(row, column)], inputs[max(row, column)]}, true
}

// skipDiagonal takes the cursor past the cell where a factor meets itself.
func (h *heatMap) skipDiagonal(motion widget.Motion) {
	for _, next := range []widget.Motion{motion, widget.Right, widget.Left} {
		if h.Index() == h.Column()-1 {
			h.Move(next)
		}
	}
}

func (h *heatMap) draw(c widget.Canvas, coverage *document.Coverage, inputs []model.FactorID, spot *Spotlight) {
	h.table.Cell = func(row, column int) widget.Text {
		switch {
		case column == 0 && h.numbered:
			return widget.S(theme.Muted, strconv.Itoa(row+1)+" ").Add(theme.Name, h.model.Factors[inputs[row]].Name)
		case column == 0:
			return widget.S(theme.Name, h.model.Factors[inputs[row]].Name)
		case row == column-1:
			return nil
		}
		return heatMark(coverage, inputs[min(row, column-1)], inputs[max(row, column-1)], spot)
	}
	if spot.Excluded != nil && len(spot.Pairs) > 0 && len(spot.Pairs[0]) == 2 {
		h.Select(slices.Index(inputs, spot.Pairs[0][0].Factor))
		h.SelectColumn(1 + slices.Index(inputs, spot.Pairs[0][1].Factor))
	}
	h.skipDiagonal(widget.Right)
	h.Draw(c, h.table)
}

func heatMark(coverage *document.Coverage, f, g model.FactorID, spot *Spotlight) widget.Text {
	tally := coverage.Among(f, g)
	switch {
	case tally.Missing > 0:
		missing := strconv.FormatInt(tally.Missing, 10)
		if len(missing) >= heatCell {
			missing = "++"
		}
		return widget.S(theme.Bold|heatOf(tally), theme.GlyphMissing+missing)
	case spot.Excluded[factorPair(f, g)]:
		return widget.S(theme.Warn|theme.Lit, theme.GlyphLit+theme.GlyphImpossible+" ")
	case spot.Row != nil && rowAloneHolds(coverage, spot.Row, f, g):
		return widget.S(theme.Accent|theme.Lit, theme.GlyphOnly)
	case tally.Covered == 0:
		return stateMark(engine.Impossible)
	case tally.Impossible > 0:
		return widget.Plain(" ").Append(stateMark(engine.Covered)).Append(stateMark(engine.Impossible))
	}
	return stateMark(engine.Covered)
}

func rowAloneHolds(coverage *document.Coverage, row *document.Row, f, g model.FactorID) bool {
	pair := model.Tuple{{Factor: f, Value: row.Values[f]}, {Factor: g, Value: row.Values[g]}}
	return pair[0].Value >= 0 && pair[1].Value >= 0 && Pick{coverage, pair}.onlyIn(row)
}

// heatOf is hotter as a greater share of the pairs is missing.
func heatOf(tally engine.Tally) theme.Style {
	switch reachable := tally.Covered + tally.Missing; {
	case 2*tally.Missing >= reachable:
		return theme.Heat3
	case 5*tally.Missing >= reachable:
		return theme.Heat2
	}
	return theme.Heat1
}

var heatLegend = [3]string{"all covered", "missing, how many", "some impossible"}
