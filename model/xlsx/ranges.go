package xlsx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beevik/etree"
	"github.com/charmbracelet/x/ansi"
)

// moveRanges moves what the sheet attaches to ranges of cells: conditional formats, validations and links.
func (e *edit) moveRanges() {
	holders := descendants(e.sheet, "conditionalFormatting", "dataValidation", "protectedRange", "ignoredError", "sparkline")
	for _, holder := range holders {
		// Newer features keep their ranges in an element, and older ones in an attribute.
		inner := holder.SelectElement("sqref")
		text := holder.SelectAttrValue("sqref", "")
		if inner != nil {
			text = inner.Text()
		}
		old := parseAreas(text)
		moved := e.moveAreas(old, true)
		switch {
		case len(moved) == 0:
			if list := holder.Parent(); holder.Tag == "sparkline" && len(list.ChildElements()) == 1 {
				holder = list.Parent() // its group, which has colours too
			}
			removeFromList(holder)
			continue
		case inner != nil:
			inner.SetText(spellAreas(moved))
		default:
			holder.CreateAttr("sqref", spellAreas(moved))
		}
		from, to := topLeft(old), topLeft(moved)
		kept := from.Column
		for e.columns.at(kept) == 0 {
			kept++
		}
		for _, formula := range ruleFormulas(holder) {
			formula.SetText(e.followRule(formula.Text(), from, kept, to))
		}
	}
	for _, link := range descendants(e.sheet, "hyperlink") {
		moved := e.moveAreas(parseAreas(link.SelectAttrValue("ref", "")), false)
		for _, a := range moved {
			piece := link.Copy()
			piece.CreateAttr("ref", a.String())
			link.Parent().InsertChildAt(link.Index(), piece)
		}
		removeFromList(link)
	}
}

func parseAreas(text string) (areas []area) {
	for field := range strings.FieldsSeq(text) {
		if a, ok := parseArea(field); ok {
			areas = append(areas, a)
		}
	}
	return areas
}

func spellAreas(areas []area) string {
	names := make([]string, len(areas))
	for i, a := range areas {
		names[i] = a.String()
	}
	return strings.Join(names, " ")
}

func topLeft(areas []area) Cell {
	corner := areas[0].corner()
	for _, a := range areas {
		corner = Cell{min(corner.Row, a.rows.from), min(corner.Column, a.columns.from)}
	}
	return corner
}

// moveAreas gives the cells that those of some areas become. With grow, areas that cover
// all the table's rows in a column cover its new rows too.
func (e *edit) moveAreas(areas []area, grow bool) (moved []area) {
	rowsIn := map[span][]span{}
	for _, a := range areas {
		rowsIn[a.columns] = append(rowsIn[a.columns], a.rows)
	}
	for columns, runs := range rowsIn {
		across := e.columns.pieces(columns)
		if grow && columns.covers(e.columns.before) {
			across = []span{e.columns.whole(columns)}
		} else if grow {
			across = e.columns.stretched(columns)
		}
		var down []span
		for _, rows := range joinSpans(runs, nil) {
			if rows.from < e.old.Header && (rows.to < e.old.Header || !slices.Equal(across, []span{columns})) {
				moved = append(moved, area{span{rows.from, min(rows.to, e.old.Header-1)}, columns})
				rows.from = e.old.Header
			}
			if grow && rows.covers(e.rows.before) && rows.to > e.old.Header {
				down = append(down, e.rows.whole(rows))
			} else {
				down = append(down, e.rows.pieces(rows)...)
			}
		}
		for _, rows := range joinSpans(down, nil) {
			for _, columns := range across {
				moved = append(moved, area{rows, columns})
			}
		}
	}
	slices.SortFunc(moved, func(a, b area) int {
		return cmp.Or(a.rows.from-b.rows.from, a.columns.from-b.columns.from, a.columns.to-b.columns.to)
	})
	return moved
}

// moveMergedCells moves each merged cell. One that can no longer show a single text is split, and each part gets its own.
func (e *edit) moveMergedCells() {
	for _, merged := range e.sheet.FindElements("mergeCells/mergeCell") {
		old, ok := parseArea(merged.SelectAttrValue("ref", ""))
		if !ok || old.rows.to < e.old.Header {
			continue
		}
		rows, columns := e.rows.pieces(old.rows), e.columns.stretched(old.columns)
		corner, stays := e.at(old.corner())
		stays = stays && len(rows) == 1 && len(columns) == 1 && corner == Cell{rows[0].from, columns[0].from}
		var parts []Cell
		for _, down := range rows {
			for _, across := range columns {
				down, across := down.within(span{e.old.Header, e.rows.after.to}), across.within(e.columns.after)
				for i := range max(down.size(), 0) * max(across.size(), 0) {
					part := Cell{down.from + i/across.size(), across.from + i%across.size()}
					_, written := e.texts[part]
					parts, stays = append(parts, part), stays && !written
				}
			}
		}
		if stays {
			if moved := (area{rows[0], columns[0]}); moved.rows.size()*moved.columns.size() > 1 {
				merged.CreateAttr("ref", moved.String())
				continue
			}
		}
		removeFromList(merged)
		for _, part := range parts {
			if text, inTable := e.newText(part); inTable && text != "" && part != corner {
				e.texts[part] = text
			}
		}
	}
}

// FittingWidth is the width of a column that shows its header, with a filter's button, and its cells.
func FittingWidth(header string, cells []string) int {
	const margin, button, widest = 2, 3, 50
	longest := ansi.StringWidth(header) + button
	for _, text := range cells {
		if len(text) > longest { // a text is no wider than its bytes
			longest = max(longest, ansi.StringWidth(text))
		}
	}
	return min(longest, widest) + margin
}

// moveColumnWidths moves each column's width, style and hidden state, and fits the new columns.
func (e *edit) moveColumnWidths() {
	if !e.columns.changes() {
		return
	}
	list := e.sheet.SelectElement("cols")
	if list == nil {
		list = newElement(e.sheet, "cols")
		e.sheet.InsertChildAt(e.sheet.SelectElement("sheetData").Index(), list)
	}
	var columns []*etree.Element
	add := func(column *etree.Element, s span) {
		setNumber(column, "min", s.from)
		setNumber(column, "max", s.to)
		columns = append(columns, column)
	}
	for _, column := range list.SelectElements("col") {
		for _, s := range e.columns.pieces(span{number(column, "min"), number(column, "max")}) {
			add(column.Copy(), s)
		}
	}
	for i, place := range e.columns.places {
		if e.columns.added[place] {
			column := newElement(list, "col")
			add(column, span{place, place})
			setNumber(column, "width", FittingWidth(e.table.Header[i], e.table.Cells(i)))
			column.CreateAttr("customWidth", "1")
		}
	}
	slices.SortFunc(columns, func(a, b *etree.Element) int { return number(a, "min") - number(b, "min") })
	removeChildren(list)
	for _, column := range columns {
		list.AddChild(column)
	}
	if len(columns) == 0 {
		remove(list)
	}
}
