package model

import (
	"hash/fnv"
	"slices"
	"strings"
)

// Origin names one row or column of a table as it was read. It stays with that row or column
// when it is moved, renamed or edited, so that a writer can move with it what else the file
// holds there, such as a comment or a formula. Zero marks one that is new.
type Origin uint64

// MarkOrigins gives each row and column of a table that was just read its origin.
// The same contents always get the same origins, and other contents get others.
func (t *Table) MarkOrigins() {
	hash := fnv.New64a()
	for _, cells := range t.Grid() {
		_, _ = hash.Write([]byte(strings.Join(cells, "\x00") + "\n")) // a hash cannot fail
	}
	next := Origin(hash.Sum64() >> 1)
	series := func(n int) []Origin {
		origins := make([]Origin, n)
		for i := range origins {
			next++
			origins[i] = next
		}
		return origins
	}
	t.ColumnOrigins, t.RowOrigins = series(len(t.Header)), series(len(t.Rows))
}

// RowOrigin is the origin of a row, or zero.
func (t *Table) RowOrigin(row int) Origin { return originAt(t.RowOrigins, row) }

// ColumnOrigin is the origin of a column, or zero.
func (t *Table) ColumnOrigin(column int) Origin { return originAt(t.ColumnOrigins, column) }

func originAt(origins []Origin, i int) Origin {
	if i < 0 || i >= len(origins) {
		return 0
	}
	return origins[i]
}

// Trace gives, for each row and column of t, its index in a table that was read, or -1 if it is new.
// Origins decide. Without one, a column is known by its name or else its cells, and a row by its ID
// or else its cells. No index is given twice.
func (t *Table) Trace(read *Table) (rows, columns []int) {
	c := newMatching(len(t.Header), len(read.Header))
	matchBy(c, t.ColumnOrigin, read.ColumnOrigin)
	matchBy(c, func(i int) string { return t.Header[i] }, func(i int) string { return read.Header[i] })
	matchBy(c, func(i int) string { return Fold(t.Header[i]) }, func(i int) string { return Fold(read.Header[i]) })

	r := newMatching(len(t.Rows), len(read.Rows))
	matchBy(r, t.RowOrigin, read.RowOrigin)
	var now, before []int // the columns that both tables have
	for column, old := range c.old {
		if old >= 0 {
			now, before = append(now, column), append(before, old)
		}
	}
	if id := slices.IndexFunc(now, func(column int) bool { return KindOfTitle(t.Header[column]) == IDTitle }); id >= 0 {
		matchBy(r, t.joined(now[id:id+1]), read.joined(before[id:id+1]))
	}
	matchBy(r, t.joined(now), read.joined(before))
	if t.RowOrigins == nil && len(t.Rows) == len(read.Rows) && r.inPlace() {
		// The rows were edited where they stand.
		place := func(i int) int { return i + 1 }
		matchBy(r, place, place)
	}

	var rowsNow, rowsBefore []int
	for row, old := range r.old {
		if old >= 0 {
			rowsNow, rowsBefore = append(rowsNow, row), append(rowsBefore, old)
		}
	}
	if t.ColumnOrigins == nil {
		matchBy(c, t.stacked(rowsNow), read.stacked(rowsBefore))
	}
	return r.old, c.old
}

// joined gives a key for a row's cells in some columns; it is empty if they all are.
func (t *Table) joined(columns []int) func(row int) string {
	return func(row int) string { return keyOf(columns, func(column int) string { return t.Rows[row][column] }) }
}

// stacked gives a key for a column's cells in some rows; it is empty if they all are.
func (t *Table) stacked(rows []int) func(column int) string {
	return func(column int) string { return keyOf(rows, func(row int) string { return t.Rows[row][column] }) }
}

func keyOf(places []int, cell func(place int) string) string {
	var key strings.Builder
	for _, place := range places {
		key.WriteString(cell(place))
		key.WriteByte(0)
	}
	return strings.TrimRight(key.String(), "\x00")
}

// matching pairs the items of a new list with those of an old one.
type matching struct {
	old   []int // for each new item, its old index or -1
	taken []bool
}

func newMatching(now, before int) matching {
	return matching{old: slices.Repeat([]int{-1}, now), taken: make([]bool, before)}
}

// inPlace reports whether each item that is matched has kept its index.
func (m matching) inPlace() bool {
	for i, old := range m.old {
		if old >= 0 && old != i {
			return false
		}
	}
	return true
}

// matchBy pairs the unmatched items that have the same key, in order. The zero key matches nothing.
func matchBy[K comparable](m matching, now, before func(int) K) {
	if !slices.Contains(m.old, -1) || !slices.Contains(m.taken, false) {
		return
	}
	free := map[K][]int{}
	for old, taken := range m.taken {
		if !taken {
			key := before(old)
			free[key] = append(free[key], old)
		}
	}
	var none K
	delete(free, none)
	for i, old := range m.old {
		if old >= 0 {
			continue
		}
		if key := now(i); len(free[key]) > 0 {
			m.old[i], free[key] = free[key][0], free[key][1:]
			m.taken[m.old[i]] = true
		}
	}
}
