package suite

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"pairlab/model"
)

// Infer takes a model with no rules from a table: each column is a factor, and
// each text in it a value. IDs, results, expected results and notes are left out.
// It suits a suite, and a table that lists each factor's values in a column.
// An error is a model.Diagnostic.
func Infer(t *model.Table) (*model.Model, error) {
	if cell, missing := headerIsTest(t); missing {
		return nil, model.Diagnostic{
			Severity: model.Error, Code: model.CodeAmbiguousTable,
			Problem: fmt.Sprintf("the header seems to be missing: %q is in the first row, and again below it", cell),
			Remedy:  "add a first row that names the factors",
		}
	}
	var candidates []candidate
	for c, title := range t.Header {
		kind := model.KindOfTitle(title)
		if title == "" || kind.AboutTheTest() || holdsResults(t, c, kind) {
			continue
		}
		if found := candidateOf(t, c); len(found.Values) > 0 {
			candidates = append(candidates, found)
		}
	}
	if listsTests(t, candidates) {
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.neverRepeats(t) })
	}
	if len(candidates) > 1 && candidates[0].Name == t.Header[0] && numbersRows(t, candidates) {
		candidates = candidates[1:]
	}
	m, named := &model.Model{}, map[string]bool{}
	for _, c := range candidates {
		key := m.Key(model.Squeezed(c.Name))
		if named[key] {
			return nil, model.Diagnostic{
				Severity: model.Error, Code: model.CodeAmbiguousTable,
				Problem: "two columns are both named " + c.Name, Remedy: "rename or remove one",
			}
		}
		named[key] = true
		m.Factors = append(m.Factors, c.Factor)
	}
	if len(m.Factors) == 0 {
		return nil, model.Diagnostic{
			Severity: model.Error, Code: model.CodeAmbiguousTable,
			Problem: "no column has values that could be a factor's", Remedy: "name the factors in the header, with values below",
		}
	}
	return m, nil
}

// holdsResults tells "Status: pass, fail" from "Status: single, married", and "Build 12: pass, fail" from "Credit
// check: pass, fail".
func holdsResults(t *model.Table, column int, kind model.TitleKind) bool {
	title := t.Header[column]
	if kind != model.StatusTitle {
		return strings.ContainsFunc(title, unicode.IsDigit) && surveyOf(t, column).passesAndFailures()
	}
	cells := surveyOf(t, column)
	return cells.readAsResults() || cells.verdicts+cells.unknown == 0 || strings.Contains(model.Fold(title), "RESULT")
}

// headerIsTest reports whether most titles come back as cells of their own column, and gives one of them.
func headerIsTest(t *model.Table) (example string, is bool) {
	repeated := 0
	for c, title := range t.Header {
		if model.KindOfTitle(title).AboutTheTest() && !slices.Contains(t.Cells(c), title) {
			return "", false
		}
		if title != "" && slices.ContainsFunc(t.Rows, func(row []string) bool { return strings.TrimSpace(row[c]) == title }) {
			if repeated++; example == "" {
				example = title
			}
		}
	}
	return example, 2*repeated > len(t.Header) || repeated > 1 && 2*repeated == len(t.Header)
}

// candidate is a column that may be a factor.
type candidate struct {
	model.Factor
	// filled counts its cells that are not blank.
	filled int
}

func candidateOf(t *model.Table, column int) candidate {
	c := candidate{Factor: model.Factor{Name: t.Header[column]}}
	seenCell, seenKey := map[string]bool{}, map[string]bool{"": true}
	for _, row := range t.Rows {
		if !blank(row[column]) {
			c.filled++
		}
		if seenCell[row[column]] || len(c.Values) == math.MaxInt16 {
			continue
		}
		seenCell[row[column]] = true
		name := model.Squeezed(row[column])
		if key := model.Fold(name); !seenKey[key] {
			seenKey[key] = true
			c.Values = append(c.Values, model.Value{Name: name})
		}
	}
	if wildcard := slices.IndexFunc(c.Values, func(v model.Value) bool { return c.IsWildcard(v.Name) }); wildcard >= 0 {
		c.Values = slices.Delete(c.Values, wildcard, wildcard+1)
	}
	return c
}

func (c candidate) neverRepeats(t *model.Table) bool {
	return len(c.Values) == min(len(t.Rows), math.MaxInt16)
}

// listsTests reports whether a table is plainly a suite: in most columns, each value
// comes back. A column that never repeats there holds titles or steps, and is no factor.
func listsTests(t *model.Table, candidates []candidate) bool {
	// A shorter suite may well hold each value of a factor once.
	const fewestRows = 8
	repeating := 0
	for _, c := range candidates {
		if 2*len(c.Values) <= c.filled {
			repeating++
		}
	}
	return len(t.Rows) >= fewestRows && 2*repeating > len(candidates)
}

// numbersRows reports whether the first column is an ID under another title:
// it never repeats and ends in numbers, beside a column that does repeat.
func numbersRows(t *model.Table, candidates []candidate) bool {
	unnumbered := func(v model.Value) bool { _, _, ok := splitID(v.Name); return !ok }
	if !candidates[0].neverRepeats(t) || slices.ContainsFunc(candidates[0].Values, unnumbered) {
		return false
	}
	return slices.ContainsFunc(candidates[1:], func(c candidate) bool { return len(c.Values) < c.filled })
}
