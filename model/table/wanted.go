package table

import (
	"slices"
	"strings"

	"pairlab/model"
)

// wanted is what the caller expects of a table.
type wanted struct {
	titles map[string]bool
	// sheet is the name of a workbook's sheet, if one was asked for.
	sheet string
	// model is nil unless the table is its suite.
	model *model.Model
	// blankRows says that a row of blanks is a test, since each factor has an empty value.
	blankRows bool
}

func newWanted(o Options) wanted {
	w := wanted{titles: map[string]bool{}, sheet: o.Sheet, model: o.Model}
	names := o.Columns
	if o.Model != nil {
		names = slices.Concat(names, o.Model.FactorNames())
		w.blankRows = !slices.ContainsFunc(o.Model.Factors,
			func(f model.Factor) bool { return !slices.Contains(f.ValueNames(), "") })
	}
	for _, name := range names {
		w.titles[titleKey(name)] = true
	}
	return w
}

func titleKey(title string) string { return model.Fold(model.Unspaced(title)) }

// matches counts the wanted titles among cells.
func (w wanted) matches(cells []string) int {
	found := map[string]bool{}
	for _, text := range cells {
		if key := titleKey(text); key != "" && w.titles[key] {
			found[key] = true
		}
	}
	return len(found)
}

// keeps reports whether a line of a file may be a row, rather than mere space.
func (w wanted) keeps(cells []string) bool { return w.blankRows || width(cells) > 0 }

// valueTest says whether a text is a value of the factor in a column.
type valueTest func(column int, text string) bool

// values makes the test for the columns under a header. With no model, it never holds.
func (w wanted) values(header []string) valueTest {
	finders := map[int]func(string) model.ValueID{}
	if w.model != nil {
		for f, column := range w.model.Columns(header) {
			finders[column] = w.model.Finder(model.FactorID(f))
		}
	}
	return func(column int, text string) bool { return finders[column] != nil && finders[column](text) >= 0 }
}

// count is how many of a row's cells hold a value.
func (isValue valueTest) count(cells []string) (n int) {
	for column, text := range cells {
		if isValue(column, text) {
			n++
		}
	}
	return n
}

var totalLabels = []string{"TOTAL", "TOTALS", "GRAND TOTAL", "SUM"}

func (isValue valueTest) isTotal(cells []string) bool {
	first := slices.IndexFunc(cells, func(text string) bool { return !blank(text) })
	return first >= 0 && slices.Contains(totalLabels, model.Fold(strings.Trim(cells[first], " :"))) &&
		!isValue(first, cells[first])
}

// headerIsRow reports whether a row that repeats the header is a test, as it
// is when the factors are Bold: Bold, plain and Italic: Italic, upright.
func (w wanted) headerIsRow(header []string) bool {
	return w.model != nil && w.values(header).count(header) == len(w.model.Factors)
}

// withoutFooter cuts off the totals and remarks under a suite: the last records,
// if an empty line sets them apart, they are mostly blank, and they hold no value.
// A row that is labelled as a total needs no empty line.
func (w wanted) withoutFooter(records []record) (body, footer []record) {
	end := len(records)
	if w.model == nil {
		return records, nil
	}
	header := records[0].cells
	isValue := w.values(header)
	for i := len(records) - 1; i > 1; i-- {
		r, above := records[i], records[i-1]
		switch values := isValue.count(r.cells); {
		case isValue.isTotal(r.cells) && 2*values < len(w.model.Factors):
			end = i
		case values > 0 || 2*filled(r.cells) > filled(header):
			return records[:end], records[end:]
		case !r.follows(above):
			end = i
		}
	}
	return records[:end], records[end:]
}
