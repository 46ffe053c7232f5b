package table

import (
	"slices"

	"github.com/tidwall/gjson"

	"pairlab/model"
)

// ForProgram writes a program's inputs that come from no file. No cell is guarded against
// formulas. In JSON a column is of numbers, or of true and false, if all the values that it can take are.
func ForProgram(f Format, values map[string][]string) Variant {
	bare := map[string]bool{}
	for column, texts := range values {
		bare[column] = !slices.ContainsFunc(texts, func(text string) bool { return !isLiteral(text) })
	}
	return func(t *model.Table, _ []int) ([]byte, error) {
		switch style := formats[f].usual.(type) {
		case delimited:
			if f == TSV {
				return Plain(t), nil
			}
			style.spellings = asTheyAre(t, func(c cell) bool { return guard(c.text) != c.text })
			return style.write(t)
		case jsonRows:
			style.spellings = asTheyAre(t, func(c cell) bool { return bare[c.column] && isLiteral(c.text) })
			return style.write(t)
		}
		return Write(t, f)
	}
}

func isLiteral(text string) bool {
	return text == "true" || text == "false" || gjson.Valid(text) && gjson.Parse(text).Type == gjson.Number
}

// asTheyAre gives the chosen cells and titles their own text for a spelling.
func asTheyAre(t *model.Table, chosen func(cell) bool) map[cell]string {
	spellings := map[cell]string{}
	for _, row := range t.Grid() {
		for i, text := range row {
			if c := (cell{t.Header[i], text}); chosen(c) {
				spellings[c] = text
			}
		}
	}
	return spellings
}
