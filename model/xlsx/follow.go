package xlsx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"pairlab/model"
)

// unshareFormulas gives each cell its own formula, where the file keeps one for a group of cells.
func unshareFormulas(sheet *etree.Element) {
	type source struct {
		text string
		at   Cell
	}
	sources, sharing := map[string]source{}, map[Cell]*etree.Element{}
	for at, cell := range eachCell(sheet) {
		if formula := child(cell, "f"); formula != nil && formula.SelectAttrValue("t", "") == "shared" {
			if sharing[at] = formula; formula.Text() != "" {
				sources[formula.SelectAttrValue("si", "")] = source{formula.Text(), at}
			}
		}
	}
	for at, formula := range sharing {
		if from := sources[formula.SelectAttrValue("si", "")]; formula.Text() == "" {
			formula.SetText(copied(from.text, from.at, at))
		}
		for _, attribute := range []string{"t", "si", "ref"} {
			formula.RemoveAttr(attribute)
		}
	}
}

// filledBy gives the cells that a cell's formula fills: several for an array formula.
func filledBy(formula *etree.Element, at Cell) area {
	if filled, ok := parseArea(formula.SelectAttrValue("ref", "")); ok && formula.SelectAttrValue("t", "") != "shared" {
		return filled
	}
	return area{span{at.Row, at.Row}, span{at.Column, at.Column}}
}

// protectFormulas refuses an edit that would write over a formula, or change what one means.
func (e *edit) protectFormulas() {
	for at, cell := range eachCell(e.sheet) {
		formula := child(cell, "f")
		if formula == nil {
			continue
		}
		filled := filledBy(formula, at)
		for row := filled.rows.from; row <= min(filled.rows.to, e.rows.before.to); row++ {
			for column := filled.columns.from; column <= min(filled.columns.to, e.columns.before.to); column++ {
				if e.changes(Cell{row, column}) {
					e.refusal = cmp.Or(e.refusal, overwrites(at, e.title(column)))
				}
			}
		}
		to, kept := e.at(at)
		moved, rigid := e.rigidArea(filled)
		switch {
		case filled.rows.size()*filled.columns.size() > 1 && !rigid:
			e.refuse("the array formula in %s would be split", filled)
		case formula.SelectAttrValue("t", "") == "dataTable" && e.moves():
			e.refuse("the what-if table in %s cannot follow the cells that move", filled)
		case kept && to.Row != at.Row && model.KindOfTitle(e.title(at.Column)) == model.IDTitle &&
			calls(formula.Text(), "ROW", "ROWS"):
			e.refuse("the ID in %s comes from its row number, and would move to another test", at)
		case kept && formula.SelectAttr("ref") != nil:
			formula.CreateAttr("ref", moved.String())
		}
	}
}

// rigidArea gives the new place of an area, and whether it keeps its shape.
func (e *edit) rigidArea(a area) (area, bool) {
	from, kept := e.at(a.corner())
	to, _ := e.at(Cell{a.rows.to, a.columns.to})
	moved := area{span{from.Row, to.Row}, span{from.Column, to.Column}}
	sameWidth := a.rows.to < e.old.Header || (e.columns.rigid(a.columns) && e.columns.at(a.columns.from) == from.Column)
	return moved, kept && e.rows.rigid(a.rows) && sameWidth
}

// user is something that holds a formula.
type user struct {
	// name says what it is in a message. Without one, a reference that is lost becomes #REF!.
	name string
	// sheet is the one that a reference with no sheet name is on.
	sheet string
	// row is the row of the table that the formula is in, or 0.
	row int
}

// follow makes a formula refer to the same cells after the edit.
func (e *edit) follow(formula string, u user) string {
	return rewriter{
		column: func(table, column string) string { return e.followColumn(table, column, u) },
		reference: func(r reference) reference {
			if !e.isOnSheet(r, u.sheet) {
				return r
			}
			moved, problem := e.followReference(r, u)
			if problem == "" && !e.columns.rigid(r.columns) && r.rows.to >= e.old.Header && calls(formula, "VLOOKUP") {
				problem = "counts columns that would move"
			}
			if problem != "" && u.name != "" {
				e.refuse("%s %s", u.name, problem)
			}
			return moved
		},
	}.rewrite(formula)
}

func (e *edit) isOnSheet(r reference, home string) bool {
	return strings.EqualFold(r.sheet, e.part.name) || (r.sheet == "" && home == e.part.name)
}

func (e *edit) followColumn(table, column string, u user) string {
	if table == "" && u.sheet != e.part.name {
		return column
	}
	name, changed := e.renamed[[2]string{model.Fold(table), model.Fold(column)}]
	if changed && name == "" && u.name != "" {
		e.refuse("%s uses the column %s, which would be removed", u.name, column)
	}
	if name == "" {
		return column
	}
	return name
}

// followReference gives the new place of a reference, or says what stands in the way.
func (e *edit) followReference(r reference, u user) (moved reference, problem string) {
	rows, columns := e.followRows(r, u), []span{r.columns}
	if r.rows.to >= e.old.Header && !r.allColumns {
		columns = e.columns.stretched(r.columns)
	}
	switch moved = r; {
	case len(rows) == 0:
		return reference{}, fmt.Sprintf("uses row %d, which would be removed", r.rows.from)
	case len(columns) == 0:
		return reference{}, fmt.Sprintf("uses the column %s, which would be removed", e.title(r.columns.from))
	case len(rows) > 1 || len(columns) > 1:
		problem = fmt.Sprintf("uses %s, whose cells would no longer stand together", r.area)
	}
	moved.area = area{hull(rows), hull(columns)}
	return moved, problem
}

func hull(sorted []span) span { return span{sorted[0].from, sorted[len(sorted)-1].to} }

func (e *edit) followRows(r reference, u user) []span {
	body := e.rows.before
	ownFrom, ownTo := r.rows.from == u.row && !r.fixedRows[0], r.rows.to == u.row && !r.fixedRows[1]
	switch {
	case ownFrom && ownTo:
	case ownTo && r.fixedRows[0] && r.rows.from <= body.from: // a running total, from the top down to this row
		return []span{{r.rows.from, e.rows.at(u.row)}}
	case r.isRange && r.rows.covers(body) && body.size() > 0:
		return []span{e.rows.whole(r.rows)}
	}
	return e.rows.stretched(r.rows)
}

// followRule is follow for a formula that is written for one cell and holds for many, as that of a
// conditional format does. It was written for from, is now written for to, and holds in the old column kept.
func (e *edit) followRule(formula string, from Cell, kept int, to Cell) string {
	u := user{sheet: e.part.name}
	return rewriter{
		column: func(table, column string) string { return e.followColumn(table, column, u) },
		reference: func(r reference) reference {
			if !e.isOnSheet(r, u.sheet) {
				r.rows = r.rows.shifted(to.Row-from.Row, r.fixedRows)
				r.columns = r.columns.shifted(to.Column-from.Column, r.fixedColumns)
				return r
			}
			r.columns = r.columns.shifted(kept-from.Column, r.fixedColumns)
			rows := r.rows.shifted(to.Row-from.Row, r.fixedRows)
			relative := r.fixedRows != [2]bool{true, true}
			if relative { // only its columns follow
				r.rows = span{e.old.Header, e.old.Header}
			}
			if r, _ = e.followReference(r, u); relative && r != (reference{}) {
				r.rows = rows
			}
			r.columns = r.columns.shifted(to.Column-e.columns.at(kept), r.fixedColumns)
			return r
		},
	}.rewrite(formula)
}

// followFormulas updates each formula of the workbook that refers to the table's sheet.
func (e *edit) followFormulas() {
	if !e.moves() && len(e.renamed) == 0 {
		return
	}
	update := func(formulas []*etree.Element, u user) {
		for _, formula := range formulas {
			formula.SetText(e.follow(formula.Text(), u))
		}
	}
	for _, sheet := range e.sheets {
		for _, table := range e.related(sheet.path, "table") {
			update(descendants(e.root(table), "totalsRowFormula"), user{sheet: sheet.name})
		}
		for _, drawing := range e.related(sheet.path, "drawing") {
			for _, chart := range e.related(drawing, "chart", "chartEx") {
				update(descendants(e.root(chart), "f"), user{name: "a chart on the sheet " + sheet.name})
			}
		}
		if !e.dependent[sheet.name] {
			continue
		}
		root := e.root(sheet.path)
		unshareFormulas(root)
		for at, cell := range eachCell(root) {
			formula := child(cell, "f")
			if formula == nil {
				continue
			}
			u := user{name: fmt.Sprintf("the formula in %s!%s", sheet.name, at), sheet: sheet.name}
			if _, kept := e.at(at); sheet == e.part && !kept {
				continue
			} else if sheet == e.part && e.isTableRow(at.Row) {
				u.row = at.Row
			}
			update([]*etree.Element{formula}, u)
		}
		if sheet != e.part {
			update(ruleFormulas(root), user{sheet: sheet.name})
		}
		for _, link := range descendants(root, "hyperlink") {
			if place := link.SelectAttr("location"); place != nil && link.SelectAttr("id") == nil {
				place.Value = e.follow(place.Value, user{sheet: sheet.name})
			}
		}
	}
	e.followNames()
	e.followPivotTables()
}

// ruleFormulas lists those of conditional formats, validations and sparklines.
func ruleFormulas(e *etree.Element) (formulas []*etree.Element) {
	for _, found := range descendants(e, "f", "formula", "formula1", "formula2") {
		if inner := found.SelectElement("f"); inner != nil {
			found = inner
		}
		formulas = append(formulas, found)
	}
	return formulas
}

func (e *edit) followNames() {
	for _, defined := range e.root(e.main).FindElements("definedNames/definedName") {
		name := defined.SelectAttrValue("name", "")
		if !strings.HasPrefix(name, "_xlnm.") {
			defined.SetText(e.follow(defined.Text(), user{name: "the name " + name}))
			continue
		}
		// The print area and the filter's range take in new columns too.
		defined.SetText(rewriter{reference: func(r reference) reference {
			if e.isOnSheet(r, "") && !r.allColumns {
				if grown, ok := e.grownArea(r.area); ok {
					r.area = grown
				}
			}
			return r
		}}.rewrite(defined.Text()))
	}
}

func (e *edit) followPivotTables() {
	for _, cache := range e.pivotCaches() {
		source := cache.FindElement("cacheSource/worksheetSource")
		if old, ok := parseArea(source.SelectAttrValue("ref", "")); ok {
			if grown, ok := e.grownArea(old); ok {
				source.CreateAttr("ref", grown.String())
			}
		}
	}
	for _, part := range e.related(e.part.path, "pivotTable") {
		if place := e.root(part).SelectElement("location"); place != nil {
			old, _ := parseArea(place.SelectAttrValue("ref", ""))
			moved, rigid := e.rigidArea(old)
			if place.CreateAttr("ref", moved.String()); !rigid {
				e.refuse("the pivot table in %s would be split", old)
			}
		}
	}
}

// pivotCaches lists the pivot tables' copies of data from the table's sheet.
func (e *edit) pivotCaches() (caches []*etree.Element) {
	for _, part := range e.related(e.main, "pivotCacheDefinition") {
		if source := e.root(part).FindElement("cacheSource/worksheetSource"); source != nil {
			named := slices.Contains(e.tableNames(e.part), source.SelectAttrValue("name", ""))
			if named || strings.EqualFold(source.SelectAttrValue("sheet", ""), e.part.name) {
				caches = append(caches, e.root(part))
			}
		}
	}
	return caches
}
