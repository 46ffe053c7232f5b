package algebra

import (
	"slices"

	"pairlab/model"
)

// tabulate builds rows from a formula for each cell.
func tabulate(height, width int, cell func(row, column int) model.ValueID) []model.Row {
	cells := make(model.Row, height*width)
	rows := make([]model.Row, height)
	for r := range rows {
		rows[r] = cells[r*width : (r+1)*width : (r+1)*width]
		for c := range width {
			rows[r][c] = cell(r, c)
		}
	}
	return rows
}

// pickColumns builds rows whose column c copies column source(c) of the given ones.
func pickColumns(rows []model.Row, width int, source func(column int) int) []model.Row {
	sources := make([]int, width)
	for c := range sources {
		sources[c] = source(c)
	}
	return tabulate(len(rows), width, func(r, c int) model.ValueID { return rows[r][sources[c]] })
}

// constantRows gives one row for each symbol below v.
func constantRows(v, width int) []model.Row {
	return tabulate(v, width, func(r, _ int) model.ValueID { return model.ValueID(r) })
}

// makeConstant renames the symbols of each column so that row i holds only
// first+i, for the leading count rows, which must differ in every column.
func makeConstant(rows []model.Row, count, first int) {
	for i := range count {
		target := model.ValueID(first + i)
		held := slices.Clone(rows[i])
		for _, row := range rows {
			for c, symbol := range row {
				switch {
				case held[c] == model.Any:
				case symbol == held[c]:
					row[c] = target
				case symbol == target:
					row[c] = held[c]
				}
			}
		}
		for c := range rows[i] {
			rows[i][c] = target
		}
	}
}

// frontDisjoint moves rows that differ in every column to the front, and counts them.
func frontDisjoint(rows []model.Row) int {
	count := 0
	for r, row := range rows {
		meets := func(other model.Row) bool {
			for c, symbol := range row {
				if symbol == other[c] {
					return true
				}
			}
			return false
		}
		if row.Complete() && !slices.ContainsFunc(rows[:count], meets) {
			rows[count], rows[r] = rows[r], rows[count]
			count++
		}
	}
	return count
}
