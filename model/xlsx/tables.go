package xlsx

import (
	"regexp"
	"strings"
	"sync"

	"github.com/beevik/etree"

	"pairlab/model"
)

// grownArea maps the range of a filter, an Excel table or a print area, which takes in what is added at its edges.
func (e *edit) grownArea(a area) (area, bool) {
	if a.rows.to < e.old.Header {
		return a, true
	}
	grow := func(x *axis, s span) []span {
		if s.covers(x.before) {
			return []span{x.whole(s)}
		}
		return x.pieces(s)
	}
	rows, columns := grow(e.rows, a.rows), grow(e.columns, a.columns)
	if len(rows) == 0 || len(columns) == 0 {
		return a, false
	}
	return area{hull(rows), hull(columns)}, true
}

// moveFilter updates a filter's range, and the column of each of its conditions.
func (e *edit) moveFilter(filter *etree.Element) {
	old, ok := parseArea(filter.SelectAttrValue("ref", ""))
	if !ok || !e.moves() || old.rows.to < e.old.Header {
		return
	}
	grown, ok := e.grownArea(old)
	if !ok {
		remove(filter)
		return
	}
	filter.CreateAttr("ref", grown.String())
	for _, condition := range filter.SelectElements("filterColumn") {
		if column := e.columns.at(old.columns.from + number(condition, "colId")); column > 0 {
			setNumber(condition, "colId", column-grown.columns.from)
		} else {
			remove(condition)
		}
	}
}

// moveExcelTables keeps each Excel table (Insert > Table) and filter on the sheet true to its cells.
func (e *edit) moveExcelTables() {
	tables := e.excelTables(e.part)
	for _, holder := range append(tables, e.sheet) {
		for _, filter := range descendants(holder, "autoFilter") {
			e.moveFilter(filter)
		}
		if e.moves() {
			for _, lastSort := range descendants(holder, "sortState") {
				remove(lastSort)
			}
		}
	}
	for _, table := range tables {
		old, _ := parseArea(table.SelectAttrValue("ref", ""))
		name := table.SelectAttrValue("displayName", "")
		moved, ok := e.rigidArea(old)
		hasHeader := table.SelectAttrValue("headerRowCount", "1") != "0"
		if hasHeader && old.rows.from == e.old.Header || !hasHeader && old.rows.from == e.old.Header+1 {
			if moved, ok = e.grownArea(old); ok {
				e.moveTableColumns(table, old, moved)
			}
			// A table needs a row between its header and its totals.
			ok = ok && moved.rows.to-number(table, "totalsRowCount") > e.old.Header && (len(tables) == 1 || !e.columns.changes())
		}
		if table.CreateAttr("ref", moved.String()); !ok {
			e.refuse("the Excel table %s would be broken up", name)
		}
		for _, column := range table.FindElements("tableColumns/tableColumn") {
			if formula := column.SelectElement("calculatedColumnFormula"); formula != nil {
				first := Cell{old.rows.from + 1, old.columns.from}
				formula.SetText(e.followRule(formula.Text(), first, first.Column,
					Cell{moved.rows.from + 1, e.columns.at(first.Column)}))
			}
		}
	}
}

// moveTableColumns lists an Excel table's columns anew. Excel calls a file corrupt if their names are not the header's.
func (e *edit) moveTableColumns(table *etree.Element, old, moved area) {
	list := table.SelectElement("tableColumns")
	if list == nil {
		return
	}
	tableName := table.SelectAttrValue("displayName", "")
	rename := func(from, to string) {
		e.renamed[[2]string{model.Fold(tableName), model.Fold(from)}] = to
		e.renamed[[2]string{"", model.Fold(from)}] = to
	}
	columns, lastID := map[int]*etree.Element{}, 0
	for i, column := range list.SelectElements("tableColumn") {
		lastID = max(lastID, number(column, "id"))
		if to := e.columns.at(old.columns.from + i); to > 0 {
			columns[to] = column
		} else {
			rename(nameOf(column), "")
		}
	}
	removeChildren(list)
	taken := map[string]bool{}
	for place := moved.columns.from; place <= moved.columns.to; place++ {
		header := Cell{e.old.Header, place}
		name, written := e.texts[header]
		column := columns[place]
		switch {
		case column == nil:
			column, lastID = newElement(list, "tableColumn"), lastID+1
			setNumber(column, "id", lastID)
			name, _ = e.newText(header)
			e.texts[header], written = name, true
		case written:
			rename(nameOf(column), name)
		default:
			name = nameOf(column)
		}
		if written {
			column.CreateAttr("name", strings.ReplaceAll(escape(name), "\n", "_x000a_"))
		}
		if taken[model.Fold(name)] || name == "" {
			e.refuse("each column of the Excel table %s needs a name of its own, and %q is not one", tableName, name)
		}
		taken[model.Fold(name)] = true
		list.AddChild(column)
	}
	setNumber(list, "count", moved.columns.size())
	if e.columns.changes() && table.SelectAttrValue("tableType", "worksheet") != "worksheet" {
		e.refuse("the Excel table %s gets its columns from a query", tableName)
	}
}

var ownRowCell = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"]|"")*"|(` + wordPattern + `)?\[\[#This Row\], ?\[((?:'.|[^\[\]'])*)\]\]`)
})

// withCellNames spells Tests[[#This Row],[Browser]], in a formula at some cell, as B4.
func withCellNames(formula string, at Cell, tables []*etree.Element) string {
	if !strings.Contains(formula, "#This Row") {
		return formula
	}
	return ownRowCell().ReplaceAllStringFunc(formula, func(found string) string {
		parts := ownRowCell().FindStringSubmatch(found)
		for _, table := range tables {
			place, _ := parseArea(table.SelectAttrValue("ref", ""))
			if !strings.EqualFold(parts[1], table.SelectAttrValue("displayName", "")) && (parts[1] != "" || !place.has(at)) {
				continue
			}
			for i, column := range table.FindElements("tableColumns/tableColumn") {
				if parts[2] != "" && strings.EqualFold(nameOf(column), columnUnescaper.Replace(parts[2])) {
					return Cell{at.Row, place.columns.from + i}.String()
				}
			}
		}
		return found
	})
}

func nameOf(column *etree.Element) string { return unescape(column.SelectAttrValue("name", "")) }
