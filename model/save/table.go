package save

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"pairlab/model"
	"pairlab/model/export"
	"pairlab/model/load"
	"pairlab/model/table"
)

// lostFromTable says what of the user's a file would lose if a table replaced it; "" if nothing.
func lostFromTable(old *load.File, o Output, h history, written rowSet) (what string, isSuite bool) {
	sheet, err := readLike(old, o)
	if err != nil {
		if o.Data != nil && firstLostLine(old.Text.Content, string(o.Data)) == "" {
			return "", false
		}
		if fault, named := errors.AsType[model.Diagnostic](err); named && o.Format == table.Gherkin {
			return "what it holds now (" + fault.Problem + ")", false
		}
		return contentOf(old), false
	}
	c := newComparison(&sheet.Table, o, h)
	isSuite = o.Model != nil && slices.Max(append(c.factors, -1)) >= 0
	// Results and notes come last, and matter most.
	for column := range slices.Backward(sheet.Header) {
		if what := c.lostFromColumn(column); what != "" {
			return what, isSuite
		}
	}
	// A feature keeps all but its table.
	if around := sheet.Around(); sheet.Format != table.Gherkin || o.Format != table.Gherkin {
		if line := firstLostLine(around, string(o.Data)); line != "" {
			return "the text " + quote(line), isSuite
		}
	}
	if more := sheet.HoldsMore(); more != "" {
		return more, isSuite
	}
	return c.lostRows(written), isSuite
}

func readLike(old *load.File, o Output) (*table.Sheet, error) {
	if o.Format == export.GitHubInclude {
		matrix, err := export.IncludeAsJSON(old.Text.Content)
		if err != nil {
			return nil, err
		}
		return table.Read(".json", matrix, table.Options{})
	}
	return old.Table(table.Options{Model: o.Model, Columns: o.Table.Header})
}

// comparison sets the table that is in a file beside the one that is to replace it.
type comparison struct {
	Output
	old     *model.Table
	history history
	// factors gives each factor's column in the old table, or -1.
	factors []int
	// shared pairs the old and the new columns that set a test up.
	shared [][2]int
}

func newComparison(old *model.Table, o Output, h history) *comparison {
	o.Table = o.Written(o.Format)
	c := &comparison{Output: o, old: old, history: h}
	if o.Model != nil {
		c.factors = o.Model.Columns(old.Header)
		for f, column := range o.Model.Columns(o.Table.Header) {
			if column >= 0 && c.factors[f] >= 0 && !o.Model.Factors[f].Result {
				c.shared = append(c.shared, [2]int{c.factors[f], column})
			}
		}
		return c
	}
	for column, title := range old.Header {
		if now := o.Table.Column(title); now >= 0 && model.KindOfTitle(title) == model.PlainTitle {
			c.shared = append(c.shared, [2]int{column, now})
		}
	}
	return c
}

const oldSide, newSide = 0, 1

// testOf joins the cells that set a test up, in a row of the old or the new table.
func (c *comparison) testOf(row []string, side int) string {
	var parts []string
	for _, pair := range c.shared {
		parts = append(parts, strings.TrimSpace(row[pair[side]]))
	}
	return strings.Join(parts, "\x00")
}

func (c *comparison) lostFromColumn(column int) string {
	title, cells := c.old.Header[column], c.old.Cells(column)
	if f := slices.Index(c.factors, column); f >= 0 {
		return c.remarkAmongValues(model.FactorID(f), cells)
	}
	if slices.ContainsFunc(c.shared, func(pair [2]int) bool { return pair[0] == column }) || c.wasFactor(column) {
		return ""
	}
	if c.Matrix != nil && slices.Contains(c.Matrix.ExtraKeys(), title) && c.history != changed {
		return ""
	}
	written, stays := c.writtenByCommand(title), c.staysOnItsTest(column)
	for row, cell := range cells {
		if cell = strings.TrimSpace(cell); cell != "" && !written(cell) && !stays(row) {
			return "the text in its column " + cmp.Or(title, strconv.Itoa(column+1))
		}
	}
	return ""
}

// remarkAmongValues finds a heading or a remark in a factor's column. A value that
// has left the model was paired with others, so it stands in several rows.
func (c *comparison) remarkAmongValues(f model.FactorID, cells []string) string {
	find, counts := c.Model.Finder(f), countsOf(cells)
	var now map[string]int
	if column := c.Model.Columns(c.Table.Header)[f]; column >= 0 {
		now = countsOf(c.Table.Cells(column))
	}
	// The Examples of a feature are written by hand until the model replaces them.
	for _, cell := range cells {
		if _, err := strconv.ParseFloat(cell, 64); err == nil && c.Model.Factors[f].Result {
			continue // an outcome that only one row had
		}
		if counts[cell] == 1 && now[cell] == 0 && find(cell) == model.Unknown && c.Format != table.Gherkin {
			return "the text " + quote(cell)
		}
	}
	return ""
}

func countsOf(cells []string) map[string]int {
	counts := map[string]int{}
	for _, cell := range cells {
		counts[cell]++
	}
	return counts
}

// wasFactor recognises the column of a factor that has been renamed: the new table has the same cells under the new name.
// The column of a factor that has left the model looks just like one that a person filled, so it is not replaced.
func (c *comparison) wasFactor(column int) bool {
	title, cells := c.old.Header[column], c.old.Cells(column)
	if c.Model == nil || c.Table.Column(title) >= 0 || model.KindOfTitle(title) != model.PlainTitle {
		return false
	}
	for f, now := range c.Model.Columns(c.Table.Header) {
		if now >= 0 && c.factors[f] < 0 && c.holdsValuesOf(model.FactorID(f), countsOf(cells)) &&
			(c.draft || slices.Equal(cells, c.Table.Cells(now))) {
			return true
		}
	}
	return false
}

func (c *comparison) holdsValuesOf(f model.FactorID, counts map[string]int) bool {
	find := c.Model.Finder(f)
	for cell := range counts {
		if find(cell) == model.Unknown {
			return false
		}
	}
	return true
}

// writtenByCommand tells the cells that the command itself puts in a column which is no factor's.
func (c *comparison) writtenByCommand(title string) func(cell string) bool {
	addsColumns := c.Model != nil && (c.Format == table.XLSX || c.Format == export.Cases)
	switch kind := model.KindOfTitle(title); {
	case kind == model.IDTitle && (addsColumns || c.Table.Column(title) >= 0):
		return func(cell string) bool {
			_, err := strconv.ParseUint(strings.TrimPrefix(cell, "T"), 10, 32)
			return err == nil
		}
	case kind == model.ExpectedTitle && addsColumns:
		return c.isOutcome
	case c.Results && (kind == model.ResultTitle || kind == model.StatusTitle):
		return func(cell string) bool {
			outcome, _ := model.ParseOutcome(cell)
			return cell == outcome.Cell(nil)
		}
	}
	return func(string) bool { return false }
}

// isOutcome reports whether a cell only names values of the model's outcomes.
func (c *comparison) isOutcome(cell string) bool {
	named := func(name string) bool {
		return slices.ContainsFunc(c.Model.Factors, func(f model.Factor) bool {
			return f.Result && slices.Contains(f.ValueNames(), name)
		})
	}
	return named(cell) || !slices.ContainsFunc(strings.Split(cell, ", "), func(name string) bool { return !named(name) })
}

// staysOnItsTest tells the rows whose cell in a column is in the new table too, on the same test.
func (c *comparison) staysOnItsTest(column int) func(row int) bool {
	now := c.Table.Column(c.old.Header[column])
	if now < 0 {
		return func(int) bool { return false }
	}
	key := func(row []string, side, column int) string {
		return c.testOf(row, side) + "\x00" + strings.TrimSpace(row[column])
	}
	present := map[string]bool{}
	for _, row := range c.Table.Rows {
		present[key(row, newSide, now)] = true
	}
	return func(row int) bool { return present[key(c.old.Rows[row], oldSide, column)] }
}
