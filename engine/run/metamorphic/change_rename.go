package metamorphic

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"pairlab/model/expr"
	"pairlab/model/relation"
)

// rename puts all that it names under one mapping, so that a name which stands
// in two columns, or in a column and a setting, stays one name.
func rename(in Input, names []relation.Word) (pair Pair, err error) {
	var columns, settings []int
	fresh := map[string]string{}
	for _, name := range names {
		if at := in.setting(name.Text); at >= 0 {
			settings, fresh[in.Settings[at].Value] = append(settings, at), ""
		}
		if at := in.column(name.Text); at >= 0 {
			columns = append(columns, at)
			for _, cell := range in.Table.Cells(at) {
				fresh[cell] = ""
			}
		}
	}
	delete(fresh, "") // a blank names nothing, and stays blank
	old := slices.Sorted(maps.Keys(fresh))
	pair = Pair{New: in, Names: map[string]string{}, Change: "fresh names for " + joinWords(names)}
	for i, name := range freshNames(in, old) {
		fresh[old[i]], pair.Names[name] = name, old[i]
	}
	for _, at := range settings {
		pair.New = pair.New.with(in.Settings[at].Name, fresh[in.Settings[at].Value])
	}
	if columns == nil {
		return pair, nil
	}
	rows := make([][]string, in.Rows())
	for i, row := range in.Table.Rows {
		rows[i] = slices.Clone(row)
		for _, at := range columns {
			rows[i][at] = fresh[row[at]]
		}
	}
	pair.New, err = pair.New.withRows(rows, in.Origins)
	return pair, err
}

func joinWords(words []relation.Word) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	return strings.Join(texts, ", ")
}

// freshNames gives names that the input does not hold, in the order of the sorted
// old ones. A whole number gets digits in front, which keeps it a number and keeps
// its order both as a number and as text; they make it too large to be a count.
func freshNames(in Input, old []string) []string {
	taken := map[string]bool{}
	for _, cells := range append([][]string{in.settingValues()}, in.cells()...) {
		for _, cell := range cells {
			taken[cell] = true
		}
	}
	names, width := make([]string, len(old)), len(strconv.Itoa(len(old)))
	for letters, digits := "new", 7319; ; letters, digits = letters+"x", digits+1 {
		for i, name := range old {
			if names[i] = fmt.Sprintf("%s%0*d", letters, width, i+1); name != "" && strings.Trim(name, "0123456789") == "" {
				names[i] = strconv.Itoa(digits) + name
			}
		}
		// A longer text may hold a name as a word, which would be mapped back too.
		if !bytes.Contains(in.Data, []byte(letters+strings.Repeat("0", width-1)+"1")) &&
			!slices.ContainsFunc(names, func(name string) bool { return taken[name] }) {
			return names
		}
	}
}

func (in Input) cells() [][]string {
	if in.Table == nil {
		return nil
	}
	return in.Table.Rows
}

// leftBehind points at a mention that a renaming did not reach, in which case
// the relation may be at fault rather than the program.
func (p Pair) leftBehind() string {
	renamed := map[string]bool{}
	for _, old := range p.Names {
		// A small number in another column is seldom the same thing.
		_, isNumber := expr.ParseNumber(old)
		renamed[old] = !isNumber
	}
	for _, s := range p.New.Settings {
		if _, ok := renamed[s.Value]; ok {
			return fmt.Sprintf("%s is still %s. If that name should change too, the relation is wrong: add WITH %s.", s.Name,
				s.Value, expr.Bracket(s.Name))
		}
	}
	for _, row := range p.New.cells() {
		if at := slices.IndexFunc(row, func(cell string) bool { return renamed[cell] }); at >= 0 {
			column := p.New.Table.Header[at]
			return fmt.Sprintf("%s still holds %s. If that name should change too, the relation is wrong: rename %s too.",
				column, row[at], expr.Bracket(column))
		}
	}
	return ""
}
