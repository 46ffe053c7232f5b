package xlsx

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/beevik/etree"
)

// eachCell visits a sheet's cells in order. It numbers the rows and cells that the file left unnumbered.
func eachCell(sheet *etree.Element) iter.Seq2[Cell, *etree.Element] {
	return func(yield func(Cell, *etree.Element) bool) {
		var at Cell
		for _, row := range sheet.FindElements("sheetData/row") {
			at = Cell{Row: cmp.Or(number(row, "r"), at.Row+1)}
			if row.SelectAttr("r") == nil {
				setNumber(row, "r", at.Row)
			}
			for _, cell := range row.SelectElements("c") {
				if named, ok := parseArea(cell.SelectAttrValue("r", "")); ok {
					at = named.corner()
				} else {
					at.Column++
					cell.CreateAttr("r", at.String())
				}
				if !yield(at, cell) {
					return
				}
			}
		}
	}
}

func indexCells(sheet *etree.Element) map[Cell]*etree.Element { return maps.Collect(eachCell(sheet)) }

// child finds a cell's formula (f), value (v) or own text (is). The cell may be nil.
func child(cell *etree.Element, tag string) *etree.Element {
	if cell == nil {
		return nil
	}
	return cell.SelectElement(tag)
}

func isEmpty(cell *etree.Element) bool { return cell == nil || len(cell.ChildElements()) == 0 }

// moveCells puts each row and cell at its new place, makes the new ones, and writes the texts that changed.
func (e *edit) moveCells(patterns map[int]pattern) {
	data := e.sheet.SelectElement("sheetData")
	rows, cells := map[int]*etree.Element{}, map[Cell]*etree.Element{}
	for from, cell := range eachCell(e.sheet) {
		if to, kept := e.at(from); kept {
			cells[to] = cell
		} else if !isEmpty(cell) && from.Row > e.rows.before.to {
			e.refuse("%s, below the table, would be lost with the column %s", from, e.title(from.Column))
		}
	}
	height := e.commonHeight()
	for _, row := range data.SelectElements("row") {
		for _, cell := range slices.Backward(row.SelectElements("c")) {
			row.RemoveChildAt(cell.Index())
		}
		if to := e.rows.at(number(row, "r")); to > 0 {
			rows[to] = row
		}
	}
	e.addCells(cells, patterns)
	for at, text := range e.texts {
		if cells[at] == nil {
			cells[at] = patterns[at.Column].newCell(data)
		}
		e.setText(cells[at], text, patterns[at.Column], at.Row == e.old.Header)
	}
	inOrder := slices.SortedFunc(maps.Keys(cells), func(a, b Cell) int { return cmp.Or(a.Row-b.Row, a.Column-b.Column) })
	for _, at := range inOrder {
		if rows[at.Row] == nil {
			if rows[at.Row] = newElement(data, "row"); height != "" && e.rows.added[at.Row] {
				rows[at.Row].CreateAttr("ht", height)
				rows[at.Row].CreateAttr("customHeight", "1")
			}
		}
		cells[at].CreateAttr("r", at.String())
		rows[at.Row].AddChild(cells[at])
	}
	removeChildren(data)
	for _, at := range slices.Sorted(maps.Keys(rows)) {
		setNumber(rows[at], "r", at)
		rows[at].RemoveAttr("spans") // a hint of the row's width
		data.AddChild(rows[at])
	}
	if size := e.sheet.SelectElement("dimension"); size != nil && len(inOrder) > 0 {
		right := slices.MaxFunc(inOrder, func(a, b Cell) int { return a.Column - b.Column })
		size.CreateAttr("ref", area{span{1, inOrder[len(inOrder)-1].Row}, span{1, right.Column}}.String())
	}
}

// commonHeight is the height that the user has set for all of the table's rows, if there is one.
func (e *edit) commonHeight() (height string) {
	for _, row := range e.sheet.FindElements("sheetData/row") {
		if !e.isTableRow(number(row, "r")) {
			continue
		}
		own := row.SelectAttrValue("ht", "")
		if custom, _ := strconv.ParseBool(row.SelectAttrValue("customHeight", "")); !custom || (height != "" && own != height) {
			return ""
		}
		height = own
	}
	return height
}

// addCells makes the cells of new rows and columns, with the look and the formula of their column.
func (e *edit) addCells(cells map[Cell]*etree.Element, patterns map[int]pattern) {
	for _, row := range e.newRows() {
		for _, column := range e.columns.places {
			at, p := Cell{row, column}, patterns[column]
			if !e.rows.added[row] && !e.columns.added[column] {
				continue
			}
			if row == e.old.Header {
				p.style = p.headerStyle
			}
			cells[at] = p.newCell(e.sheet)
			if _, written := e.texts[at]; p.formula != nil && !written {
				formula := p.formula.Copy()
				formula.SetText(copied(formula.Text(), p.formulaAt, at))
				if formula.SelectAttr("ref") != nil {
					formula.CreateAttr("ref", at.String())
				}
				cells[at].AddChild(formula)
			}
		}
	}
}

// setText gives a cell a new text. It becomes a number or a date where the column holds those.
func (e *edit) setText(cell *etree.Element, text string, p pattern, isHeader bool) {
	removeChildren(cell)
	for _, attribute := range []string{"t", "vm", "cm"} {
		cell.RemoveAttr(attribute)
	}
	format := e.numberFormat(number(cell, "s"))
	same, seen := p.typed[text]
	switch {
	case text == "":
	case !isHeader && seen && same.format == format:
		cell.CreateAttr("t", same.kind)
		addElement(cell, "v").SetText(same.value)
	case !isHeader && p.plainNumbers[format] && isPlainNumber(text):
		addElement(cell, "v").SetText(text)
	default:
		cell.CreateAttr("t", "inlineStr")
		own := addElement(addElement(cell, "is"), "t")
		own.CreateAttr("xml:space", "preserve")
		own.SetText(escape(text))
	}
}

// isPlainNumber reports whether a spreadsheet shows a number just as the text spells it, unlike 007 or 3.10.
func isPlainNumber(text string) bool {
	const longestShown = 11
	n, err := strconv.ParseFloat(text, 64)
	return err == nil && len(text) <= longestShown && n-n == 0 && text != "-0" && strconv.FormatFloat(n, 'f', -1, 64) == text
}
