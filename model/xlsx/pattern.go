package xlsx

import (
	"slices"

	"github.com/beevik/etree"
)

// pattern is what the cells of a column have in common, which a new cell there should have too.
type pattern struct {
	style, headerStyle int
	// formula is one that is filled down most of the column, as it is at formulaAt.
	formula   *etree.Element
	formulaAt Cell
	// typed holds, by the text that they show, the cells that are numbers, dates or truth values.
	typed map[string]typedValue
	// plainNumbers marks the number formats in which the column shows numbers as they are.
	plainNumbers map[int]bool
}

type typedValue struct {
	kind, value string
	format      int
}

func (p pattern) newCell(like *etree.Element) *etree.Element {
	cell := newElement(like, "c")
	if p.style > 0 {
		setNumber(cell, "s", p.style)
	}
	return cell
}

// columnPatterns gives the pattern of each column, by its new place. A new column looks like the one on its left.
func (e *edit) columnPatterns() map[int]pattern {
	patterns := map[int]pattern{}
	left := 0
	for i, from := range e.columnFrom {
		if from >= 0 {
			patterns[e.columns.places[i]], left = e.patternOf(from), from
			continue
		}
		p := e.patternOf(left)
		style := p.style
		if e.numberFormat(style) != textFormat {
			style = e.styleWithout(style, "numFmtId")
		}
		patterns[e.columns.places[i]] = pattern{style: style, headerStyle: p.headerStyle}
	}
	return patterns
}

func (e *edit) patternOf(index int) pattern {
	column, lines := e.old.Columns[index], e.old.Table.Lines
	p := pattern{typed: map[string]typedValue{}, plainNumbers: map[int]bool{}}
	p.headerStyle = styleOf(e.cells[Cell{e.old.Header, column}])
	styles, fills, formulas := map[int]int{}, map[int]bool{}, map[string][]Cell{}
	for row, line := range lines {
		at := Cell{line, column}
		cell := e.cells[at]
		style := styleOf(cell)
		if styles[style]++; styles[style] > styles[p.style] {
			p.style = style
		}
		fills[number(e.style(style), "fillId")] = true
		if formula := child(cell, "f"); formula != nil {
			if len(e.rows.added) > 0 {
				// Formulas that were filled down are the same when they are copied to one place.
				same := copied(formula.Text(), at, Cell{lastRow / 2, column})
				formulas[same] = append(formulas[same], at)
			}
		} else if value := child(cell, "v"); value != nil {
			if kind := cell.SelectAttrValue("t", "n"); kind == "n" || kind == "b" || kind == "d" {
				text, format := e.old.Table.Rows[row][index], e.numberFormat(style)
				p.typed[text] = typedValue{kind, value.Text(), format}
				p.plainNumbers[format] = p.plainNumbers[format] || text == value.Text()
			}
		}
	}
	for _, cells := range formulas {
		if 2*len(cells) > len(lines) {
			p.formula, p.formulaAt = e.formulaToFill(cells[len(cells)-1])
		}
	}
	if len(fills) > 1 && len(e.rows.added)+len(e.columns.added) > 0 {
		// A colour that only some rows have says something about those rows.
		p.style = e.styleWithout(p.style, "fillId")
	}
	if len(e.rows.added)+len(e.columns.added) > 0 && e.hasMarkingFont(p.style, styles) {
		p.style = e.styleWithout(p.style, "fontId")
	}
	return p
}

// hasMarkingFont reports whether a style's font has a colour or an emphasis that one of the others lacks.
func (e *edit) hasMarkingFont(style int, others map[int]int) bool {
	looks := e.looks()
	font := func(id int) []string {
		if id < 0 || id >= len(looks) {
			return nil
		}
		return looks[id].font
	}
	for other := range others {
		if slices.ContainsFunc(font(style), func(look string) bool { return !slices.Contains(font(other), look) }) {
			return true
		}
	}
	return false
}

// formulaToFill gives a cell's formula as it would be in the table's last row after the edit.
func (e *edit) formulaToFill(from Cell) (*etree.Element, Cell) {
	formula := child(e.cells[from], "f").Copy()
	to := Cell{e.rows.after.to, e.columns.at(from.Column)}
	formula.SetText(e.followRule(formula.Text(), from, from.Column, to))
	return formula, to
}

// textFormat is the built-in number format that leaves a cell as it was typed.
const textFormat = 49

func styleOf(cell *etree.Element) int {
	if cell == nil {
		return 0
	}
	return number(cell, "s")
}

// style gives the record of a cell style, or an empty one.
func (e *edit) style(id int) *etree.Element {
	if e.styles == nil {
		e.styles = []*etree.Element{}
		for _, part := range e.related(e.main, "styles") {
			e.styles = e.root(part).FindElements("cellXfs/xf")
		}
	}
	if id < 0 || id >= len(e.styles) {
		return etree.NewElement("xf")
	}
	return e.styles[id]
}

func (e *edit) numberFormat(style int) int { return number(e.style(style), "numFmtId") }

// styleWithout finds or adds the style that is like another, but has the default fill, font or number format.
func (e *edit) styleWithout(id int, attribute string) int {
	like := e.style(id)
	if number(like, attribute) == 0 {
		return id
	}
	plain := like.Copy()
	setNumber(plain, attribute, 0)
	spell := func(style *etree.Element) string {
		text, _ := etree.NewDocumentWithRoot(style.Copy()).WriteToString() // writing to memory cannot fail
		return text
	}
	wanted := spell(plain)
	for i, style := range e.styles {
		if spell(style) == wanted {
			return i
		}
	}
	like.Parent().AddChild(plain)
	e.styles = append(e.styles, plain)
	setNumber(like.Parent(), "count", len(e.styles))
	return len(e.styles) - 1
}
