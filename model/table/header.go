package table

import (
	"slices"
	"strings"

	"pairlab/model"
)

// headerDepth is how far down a header is looked for; titles are far shorter.
const headerDepth = 50

// findHeader picks the record with the most wanted names. Failing any, it is
// the first that is as wide and as full as the rows below it, which a title is not.
func findHeader(records []record, w wanted) (index, matches int) {
	records = records[:min(len(records), headerDepth)]
	for i, r := range records {
		if n := w.matches(r.cells); n > matches {
			index, matches = i, n
		}
	}
	if matches > 0 || len(records) == 0 {
		return index, matches
	}
	var fills []int
	for _, r := range records {
		if n := filled(r.cells); n > 1 {
			fills = append(fills, n)
		}
	}
	if len(fills) == 0 {
		return 0, 0
	}
	slices.Sort(fills)
	usual := fills[len(fills)/2]
	index = slices.IndexFunc(records, func(r record) bool {
		n := filled(r.cells)
		// A blank corner is a header's too, above the rows' own numbers or names.
		return n >= usual || (n > 1 && n == usual-1 && blank(r.cells[0]))
	})
	// Rows that are wider than their header must be reported, not taken for one.
	for index > 0 && filled(records[index-1].cells) > 1 && records[index].follows(records[index-1]) &&
		isRow(records[index].cells, records[index+1:]) {
		index--
	}
	return index, 0
}

// isRow reports whether cells are plainly no header: no other row stands below
// them, or one of them comes back in its column.
func isRow(cells []string, below []record) bool {
	alone := true
	for _, r := range below {
		if slices.Equal(r.cells, cells) {
			continue
		}
		alone = false
		for column, text := range cells {
			if !blank(text) && text == at(r.cells, column) {
				return true
			}
		}
	}
	return alone
}

// tabulate makes a table of a header and the records below it. It leaves out
// empty columns and repeats of the header, and says which columns it kept.
func tabulate(records []record, w wanted) (t model.Table, kept []int, err error) {
	var used []bool
	for _, r := range records {
		for column, text := range r.cells {
			if column == len(used) {
				used = append(used, false)
			}
			used[column] = used[column] || !blank(text)
		}
	}
	for column := range used {
		if used[column] {
			kept = append(kept, column)
		}
	}
	if len(kept)*len(records) > MaxCells {
		return t, nil, tooLarge()
	}
	titles := pick(records[0].cells, kept)
	for _, title := range titles {
		t.Header = append(t.Header, strings.TrimSpace(title))
	}
	keepRepeats := len(kept) == 1 || w.headerIsRow(t.Header)
	for _, r := range records[1:] {
		if cells := pick(r.cells, kept); keepRepeats || !slices.Equal(cells, titles) {
			t.Rows, t.Lines = append(t.Rows, cells), append(t.Lines, r.line)
		}
	}
	return t, kept, nil
}

func pick(cells []string, columns []int) []string {
	if n := len(columns); n == len(cells) && (n == 0 || columns[n-1] == n-1) {
		return cells
	}
	picked := make([]string, len(columns))
	for i, column := range columns {
		if column < len(cells) {
			picked[i] = cells[column]
		}
	}
	return picked
}
