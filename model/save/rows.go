package save

import (
	"fmt"
	"slices"

	"pairlab/model"
	"pairlab/model/table"
)

// lostRows says which rows of the old table are a person's work, and are not in the new one; "" if none is.
func (c *comparison) lostRows(written rowSet) string {
	if c.draft {
		return ""
	}
	inNew, inOld := c.testsOf(c.Table, newSide), c.testsOf(c.old, oldSide)
	var dropped []int
	for i, row := range c.old.Rows {
		if !inNew[c.testOf(row, oldSide)] {
			dropped = append(dropped, i)
		}
	}
	if len(dropped) == 0 {
		return ""
	}
	// A file with few of the written rows left is another output, as from another branch.
	keys := rowKeys(c.old)
	if left := count(keys, func(key string) bool { return written[key] }); left > 0 && 4*left >= 3*len(written) {
		if at := slices.IndexFunc(dropped, func(row int) bool { return !written[keys[row]] }); at >= 0 {
			return fmt.Sprintf("the row on line %d, which was added or changed by hand", c.old.Line(dropped[at]))
		}
		return ""
	}

	// With no record of what was written, the rows themselves must show it.
	if dropped = c.withoutFormerValues(dropped); len(dropped) == 0 {
		return ""
	}
	const suspect = "the row on line %d, which may have been added or changed by hand"
	same := count(c.Table.Rows, func(row []string) bool { return inOld[c.testOf(row, newSide)] })
	if same > 0 && same == len(c.Table.Rows) {
		return fmt.Sprintf(suspect, c.old.Line(dropped[0]))
	}
	// The Examples of a feature are written by hand until the model replaces them.
	if c.Model == nil || c.Strength <= 0 || c.Format == table.Gherkin {
		return ""
	}
	before, now, whole := c.grids()
	if before.width == 0 {
		return ""
	}
	if c.Strength > 1 {
		// A rule that has left the model lets in a few pairs, but it also changes most rows.
		switch missing, all := before.lacks(now); {
		case missing > 0 && 4*same >= 3*len(c.Table.Rows):
			return fmt.Sprintf(suspect, c.old.Line(dropped[0]))
		case 10*missing > all:
			return "rows that may have been chosen by hand"
		}
	}
	// After a search each row covers something alone, unless a sub-model or a kept row asks for more.
	if redundant, known := whole.redundant(c.Strength); !c.Shrunk || !known || len(redundant) > 0 {
		return ""
	}
	redundant, known := before.redundant(c.Strength)
	for _, row := range slices.Backward(dropped) {
		if known && redundant[row] {
			return fmt.Sprintf(suspect, c.old.Line(row))
		}
	}
	return ""
}

// withoutFormerValues leaves out the rows of the old table that hold a value which has left the model.
func (c *comparison) withoutFormerValues(rows []int) []int {
	for f, column := range c.factors {
		if column >= 0 {
			find := c.Model.Finder(model.FactorID(f))
			rows = slices.DeleteFunc(rows, func(row int) bool { return find(c.old.Rows[row][column]) == model.Unknown })
		}
	}
	return rows
}

func (c *comparison) testsOf(t *model.Table, side int) map[string]bool {
	tests := map[string]bool{}
	for _, row := range t.Rows {
		tests[c.testOf(row, side)] = true
	}
	return tests
}

func count[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}
