package export

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"pairlab/model/table"
)

// typer writes the cells of one column as JSON.
type typer func(cell string) string

// typerOf gives a column one type: number or boolean if each valid value is one, and otherwise text.
// It goes by the model's values where it can, so that the type does not depend on the rows.
func (s Suite) typerOf(column int, valid []string) typer {
	valid = slices.DeleteFunc(slices.Clone(valid), func(text string) bool { return text == "" })
	all := func(is func(string) bool) bool {
		return !slices.ContainsFunc(valid, func(text string) bool { return !is(text) })
	}
	numbers, booleans := all(isNumber), all(isBoolean)
	return func(cell string) string {
		switch literal, known := s.Matrix.JSON(s.Table.Header[column], cell); {
		case known:
			return literal
		case numbers && isNumber(cell):
			return cell
		case booleans && isBoolean(cell):
			return strings.ToLower(cell)
		}
		return table.QuoteJSON(cell)
	}
}

func isBoolean(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

// isNumber holds only where a program would print the number back as it is written: not for 3.10, 007 or 1e3.
func isNumber(text string) bool {
	n, err := strconv.ParseFloat(text, 64)
	const exact = 1 << 53
	return err == nil && math.Abs(n) <= exact && text != "-0" && strconv.FormatFloat(n, 'f', -1, 64) == text
}

func isObjectOrList(text string) bool {
	return strings.IndexAny(text, "[{") == 0 && json.Valid([]byte(text))
}

// typers has a typer for each column.
func (s Suite) typers() []typer {
	typers := make([]typer, len(s.Table.Header))
	if s.Model != nil {
		for f, column := range s.Model.Columns(s.Table.Header) {
			var valid []string
			for _, v := range s.Model.Factors[f].Values {
				if !v.Negative {
					valid = append(append(valid, v.Name), v.Aliases...)
				}
			}
			if column >= 0 {
				typers[column] = s.typerOf(column, valid)
			}
		}
	}
	for column := range typers {
		if typers[column] == nil {
			typers[column] = s.typerOf(column, s.Table.Cells(column))
		}
	}
	return typers
}

// object joins keys, which are plain text, and values, which are JSON. It leaves out a key whose value is empty.
func object(keys, values []string, space string) string {
	var members []string
	for i, value := range values {
		if value != "" {
			members = append(members, table.QuoteJSON(keys[i])+":"+space+value)
		}
	}
	return "{" + strings.Join(members, ","+space) + "}"
}
