package xlsx

import (
	"regexp"
	"strings"
	"sync"
)

// The parts of a formula's text. A tokenizer such as excelize's drops spaces and quotes, and
// these formulas must come back as they were typed.
const (
	wordPattern     = `[\pL\pM\pN_.\\$]+`
	bracketsPattern = `\[(?:'.|[^\[\]']|\[(?:'.|[^\[\]'])*\])*\]`
	sheetPattern    = `'(?:[^']|'')+'|(?:\[\d+\])?` + wordPattern + `(?::` + wordPattern + `)?`
)

var (
	// Patterns with wordPattern are slow to compile, so that waits until a workbook needs them.
	formulaPart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)"(?:[^"]|"")*"|#REF!` +
			`|(?:(` + sheetPattern + `)!)?(` + wordPattern + `(?::\$?[A-Za-z]{0,3}\$?\d*\b)?)(\(|` + bracketsPattern + `)?` +
			`|(` + bracketsPattern + `)`)
	})
	columnInBrackets = regexp.MustCompile(`(?s)\[@?((?:'.|[^\[\]'#@])(?:'.|[^\[\]'])*)\]`)
	columnEscaper    = strings.NewReplacer("'", "''", "[", "'[", "]", "']", "#", "'#", "@", "'@")
	columnUnescaper  = strings.NewReplacer("''", "'", "'", "")
)

// rewriter changes what a formula refers to. Either function may be nil.
type rewriter struct {
	reference func(reference) reference
	// column renames a column of an Excel table. The table's name is empty if the formula gives none.
	column func(table, column string) string
}

func (w rewriter) rewrite(formula string) string {
	var out strings.Builder
	done := 0
	for _, found := range formulaPart().FindAllStringSubmatchIndex(formula, -1) {
		group := func(n int) string { return formula[max(found[2*n], 0):max(found[2*n+1], 0)] }
		replace := func(n int, text string) {
			out.WriteString(formula[done:found[2*n]])
			out.WriteString(text)
			done = found[2*n+1]
		}
		sheet, word, tail := group(1), group(2), group(3)
		switch {
		case group(4) != "":
			replace(4, w.renameColumns("", group(4)))
		case strings.HasPrefix(tail, "[") && !strings.Contains(sheet, "["):
			replace(3, w.renameColumns(word, tail))
		case w.reference != nil && word != "":
			// In A1:INDEX(...) and A1:Name only the first half is a reference.
			first, _, isRange := strings.Cut(word, ":")
			r, ok := parseReference(word)
			if !ok || tail != "" {
				r, ok = parseReference(first)
				ok, found[5] = ok && isRange, found[4]+len(first)
			}
			if quoted, is := strings.CutPrefix(sheet, "'"); is {
				sheet = strings.ReplaceAll(strings.TrimSuffix(quoted, "'"), "''", "'")
			}
			if r.sheet = sheet; ok {
				if changed := w.reference(r); changed != r {
					replace(2, changed.String())
				}
			}
		}
	}
	return out.String() + formula[done:]
}

func (w rewriter) renameColumns(table, brackets string) string {
	if w.column == nil {
		return brackets
	}
	return columnInBrackets.ReplaceAllStringFunc(brackets, func(found string) string {
		spelt := columnInBrackets.FindStringSubmatch(found)[1]
		old := columnUnescaper.Replace(spelt)
		name := w.column(table, old)
		if name == old {
			return found
		}
		if name = "[" + columnEscaper.Replace(name) + "]"; strings.HasPrefix(found, "[@") {
			return "[@" + name + "]"
		}
		return name
	})
}

// copied gives the formula that copying one from a cell to another makes.
func copied(formula string, from, to Cell) string {
	return rewriter{reference: func(r reference) reference {
		r.rows = r.rows.shifted(to.Row-from.Row, r.fixedRows)
		r.columns = r.columns.shifted(to.Column-from.Column, r.fixedColumns)
		return r
	}}.rewrite(formula)
}

var functionCall = regexp.MustCompile(`"(?:[^"]|"")*"|[\w.]+\(`)

// calls reports whether a formula uses any of some functions.
func calls(formula string, functions ...string) bool {
	for _, call := range functionCall.FindAllString(formula, -1) {
		for _, name := range functions {
			if strings.EqualFold(call, name+"(") {
				return true
			}
		}
	}
	return false
}
