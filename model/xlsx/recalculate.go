package xlsx

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// forgetResults makes a spreadsheet calculate the formulas again when it opens the workbook.
// Excel needs only the flag, but LibreOffice trusts each result that is saved, so those that
// may have changed are taken out.
func (e *edit) forgetResults() {
	e.findDependentSheets()
	tables := e.excelTables(e.part)
	for _, sheet := range e.sheets {
		if !e.dependent[sheet.name] {
			continue
		}
		for at, cell := range eachCell(e.root(sheet.path)) {
			formula := child(cell, "f")
			if formula != nil && (sheet != e.part || !e.keepsResult(at, withCellNames(formula.Text(), at, tables))) {
				remove(child(cell, "v"))
				remove(child(cell, "is"))
				cell.RemoveAttr("t")
			}
		}
	}
	for _, cache := range e.pivotCaches() {
		cache.CreateAttr("refreshOnLoad", "1")
	}
	e.drop(e.main, "calcChain") // the order of calculation, which lists cells by their old places
	book := e.root(e.main)
	settings := book.SelectElement("calcPr")
	if settings == nil {
		// The schema fixes the order of the workbook's elements.
		place := 0
		for _, before := range book.ChildElements() {
			if slices.Contains([]string{"sheets", "functionGroups", "externalReferences", "definedNames"}, before.Tag) {
				place = before.Index() + 1
			}
		}
		settings = newElement(book, "calcPr")
		book.InsertChildAt(place, settings)
	}
	settings.CreateAttr("fullCalcOnLoad", "1")
}

var formulaText = regexp.MustCompile(`<(?:\w+:)?(?:f|formula[12]?)(?: [^>]*)?>[^<]+| location="[^"]*"`)

// findDependentSheets goes by the names that each sheet's formulas mention, which errs on the safe side.
func (e *edit) findDependentSheets() {
	e.dependent = map[string]bool{e.part.name: true}
	formulas := map[string]string{}
	for _, sheet := range e.sheets {
		if sheet != e.part {
			text := bytes.Join(formulaText.FindAll(e.bytes(sheet.path), -1), nil)
			formulas[sheet.name] = strings.ToLower(html.UnescapeString(string(text)))
		}
	}
	namesOf := func(sheet sheetPart) []string {
		return append(e.tableNames(sheet), sheet.name+"!", strings.ReplaceAll(sheet.name, "'", "''")+"'!")
	}
	e.names = append(namesOf(e.part), "INDIRECT(")
	for _, defined := range e.root(e.main).FindElements("definedNames/definedName") {
		e.names = append(e.names, defined.SelectAttrValue("name", ""))
	}
	for i := 0; i < len(e.names); i++ {
		for _, sheet := range e.sheets {
			if !e.dependent[sheet.name] && strings.Contains(formulas[sheet.name], strings.ToLower(e.names[i])) {
				e.dependent[sheet.name], e.names = true, append(e.names, namesOf(sheet)...)
			}
		}
	}
}

// keepsResult reports whether a formula on the table's sheet uses only cells of its own row that
// do not change, and sheets that do not depend on the table.
func (e *edit) keepsResult(at Cell, formula string) bool {
	if calls(formula, "ROW", "COLUMN", "OFFSET") || strings.Contains(formula, "[") || e.usesName(formula) {
		return false
	}
	keeps := true
	rewriter{reference: func(r reference) reference {
		if r.sheet != "" {
			return r
		}
		keeps = keeps && r.rows == span{at.Row, at.Row} && r.fixedRows == [2]bool{} && e.columns.rigid(r.columns)
		for column := r.columns.from; keeps && column <= r.columns.to; column++ {
			used := Cell{at.Row, column}
			keeps = !e.changes(used) && child(e.cells[used], "f") == nil
		}
		return r
	}}.rewrite(formula)
	return keeps
}

// usesName reports whether a formula mentions anything that may depend on the table.
func (e *edit) usesName(formula string) bool {
	formula = strings.ToLower(formula)
	return slices.ContainsFunc(e.names, func(name string) bool { return strings.Contains(formula, strings.ToLower(name)) })
}

func (a *archive) tableNames(sheet sheetPart) (names []string) {
	for _, table := range a.excelTables(sheet) {
		names = append(names, table.SelectAttrValue("displayName", ""))
	}
	return names
}

func (a *archive) excelTables(sheet sheetPart) (tables []*etree.Element) {
	for _, part := range a.related(sheet.path, "table") {
		tables = append(tables, a.root(part))
	}
	return tables
}
