package model

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// undecided is how a suite shows a result that the rules leave open.
const undecided = "?"

// IsWildcard reports whether a cell is the * with which ACTS says that any value will do.
// Among values that are themselves signs, such as + and /, it is one more sign.
func (f *Factor) IsWildcard(cell string) bool {
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return cell == "*" && !slices.ContainsFunc(f.Values, func(v Value) bool {
		return v.Name != "" && v.Name != cell && !strings.ContainsFunc(v.Name, isWord)
	})
}

// Find reads one cell of a suite: a value, Any for a blank, or Unknown.
func (m *Model) Find(factor FactorID, text string) ValueID {
	return m.cellReader(factor).read(text)
}

// Finder is Find for many cells of one factor.
func (m *Model) Finder(factor FactorID) func(text string) ValueID { return m.cellReader(factor).read }

// cellReader knows each spelling of one factor's values.
type cellReader struct {
	model  *Model
	factor *Factor
	// exact also remembers each cell seen, since a suite repeats them.
	exact    map[string]ValueID
	folded   map[string]ValueID
	meanings []meanings
}

func (m *Model) cellReader(factor FactorID) *cellReader {
	r := &cellReader{model: m, factor: &m.Factors[factor], exact: map[string]ValueID{}}
	r.spell(r.exact, func(name string) string { return name })
	return r
}

// spell indexes each name of each value. A name as a suite prints it wins over
// a negative's bare name, and an earlier value over a later one.
func (r *cellReader) spell(index map[string]ValueID, key func(string) string) {
	for _, marked := range []bool{false, true} {
		for id := len(r.factor.Values) - 1; id >= 0; id-- {
			value, mark := &r.factor.Values[id], ""
			if marked {
				mark = r.model.Mark(value)
			}
			index[key(mark+value.Name)] = ValueID(id)
			for _, alias := range value.Aliases {
				index[key(mark+alias)] = ValueID(id)
			}
		}
	}
}

func (r *cellReader) read(text string) ValueID {
	id, seen := r.exact[text]
	if !seen {
		id = r.readRespelt(strings.TrimSpace(text))
		r.exact[text] = id
	}
	return id
}

// readRespelt undoes what people and spreadsheets do to a value: padding,
// letter case and width, dropped or added quotes, and another spelling of a number or date.
func (r *cellReader) readRespelt(text string) ValueID {
	if id, ok := r.exact[text]; ok {
		return id
	}
	if text == "" || (r.factor.Result && text == undecided) || r.factor.IsWildcard(text) {
		return Any
	}
	if r.folded == nil {
		r.folded, r.meanings = map[string]ValueID{}, indexMeanings(r.factor)
		r.spell(r.folded, r.model.looseKey)
	}
	for _, spelling := range []string{text, `"` + text + `"`, "'" + text, unprotected(text), width.Fold.String(text)} {
		if id, ok := r.folded[r.model.looseKey(spelling)]; ok {
			return id
		}
	}
	if values := r.candidates(text); len(values) == 1 {
		return values[0]
	}
	return Unknown
}

// unprotected undoes the two ways to make a spreadsheet keep text: '007 and ="007".
func unprotected(text string) string {
	if inner, ok := strings.CutPrefix(text, `="`); ok {
		return strings.TrimSuffix(inner, `"`)
	}
	return strings.TrimPrefix(text, "'")
}

// candidates lists the values that a cell, which names none, may be a respelling of.
func (r *cellReader) candidates(text string) (values []ValueID) {
	for i := range r.meanings {
		values = append(values, r.meanings[i].find(text)...)
	}
	return values
}

// Table writes rows as text under a header of factor names. Helpers are left out.
func (m *Model) Table(rows []Row) *Table {
	t := &Table{Header: m.withoutHelpers(m.FactorNames()), Rows: m.Cells(rows)}
	for i, cells := range t.Rows {
		t.Rows[i] = m.withoutHelpers(cells)
	}
	return t
}

// ShownFactors counts the factors that are not helpers.
func (m *Model) ShownFactors() int { return len(m.withoutHelpers(m.FactorNames())) }

func (m *Model) withoutHelpers(cells []string) []string {
	shown := cells[:0]
	for f, cell := range cells {
		if !m.Factors[f].Helper {
			shown = append(shown, cell)
		}
	}
	return shown
}

// Cells gives each row's text for each factor. A value with aliases takes them in turn, and a helper is blank.
func (m *Model) Cells(rows []Row) [][]string {
	cells, turns := make([][]string, len(rows)), map[Choice]int{}
	for i, row := range rows {
		cells[i] = make([]string, len(row))
		for f, v := range row {
			if !m.Factors[f].Helper {
				cells[i][f] = m.cell(Choice{FactorID(f), v}, turns)
			}
		}
	}
	return cells
}

func (m *Model) cell(c Choice, turns map[Choice]int) string {
	factor := &m.Factors[c.Factor]
	if c.Value == Any && factor.Result {
		return undecided
	}
	if c.Value >= 0 && len(factor.Values[c.Value].Aliases) > 0 {
		value := &factor.Values[c.Value]
		turn := turns[c] % (len(value.Aliases) + 1)
		turns[c]++
		if turn > 0 {
			return m.Mark(value) + value.Aliases[turn-1]
		}
	}
	return m.Label(c.Factor, c.Value)
}
