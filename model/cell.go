package model

import (
	"strconv"
	"strings"
)

// undecided is how a suite shows a result that the rules leave open.
const undecided = "?"

// Find reads one cell of a suite: a value, Any for a blank, or Unknown.
func (m *Model) Find(factor FactorID, text string) ValueID {
	return m.cellReader(factor).read(text)
}

// cellReader knows each spelling of one factor's values.
type cellReader struct {
	model  *Model
	factor *Factor
	// exact also remembers each cell seen, since a suite repeats them.
	exact  map[string]ValueID
	folded map[string]ValueID
	// numbers holds Unknown where two values are one number, as 3.1 and 3.10 are.
	numbers map[float64]ValueID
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
				mark = r.model.mark(value)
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
// letter case, dropped quotes, and another spelling of a number.
func (r *cellReader) readRespelt(text string) ValueID {
	if id, ok := r.exact[text]; ok {
		return id
	}
	if text == "" || (r.factor.Result && text == undecided) {
		return Any
	}
	if r.folded == nil {
		r.indexRespellings()
	}
	for _, spelling := range []string{text, `"` + text + `"`} {
		if id, ok := r.folded[r.key(spelling)]; ok {
			return id
		}
	}
	return r.readNumber(text)
}

func (r *cellReader) key(name string) string {
	return r.model.Key(strings.Join(strings.Fields(name), " "))
}

func (r *cellReader) indexRespellings() {
	r.folded, r.numbers = map[string]ValueID{}, map[float64]ValueID{}
	r.spell(r.folded, r.key)
	for id := range r.factor.Values {
		number, err := strconv.ParseFloat(r.factor.Values[id].Name, 64)
		if err != nil {
			continue
		}
		if _, taken := r.numbers[number]; taken {
			r.numbers[number] = Unknown
		} else {
			r.numbers[number] = ValueID(id)
		}
	}
}

// readNumber takes a comma as a decimal point, or as a thousands mark where it
// can be one, and answers only if the readings name a single value.
func (r *cellReader) readNumber(text string) ValueID {
	readings := []string{strings.Replace(text, ",", ".", 1)}
	whole, _, _ := strings.Cut(text, ".")
	if comma := strings.LastIndex(whole, ","); comma > 0 && len(whole)-comma == len(",000") {
		readings = append(readings, strings.ReplaceAll(text, ",", ""))
	}
	found := Unknown
	for _, reading := range readings {
		number, err := strconv.ParseFloat(reading, 64)
		id, ok := r.numbers[number]
		switch {
		case err != nil || !ok:
		case found != Unknown && found != id:
			return Unknown
		default:
			found = id
		}
	}
	return found
}

// Table writes rows as text under a header of factor names. A value with
// aliases takes them in turn.
func (m *Model) Table(rows []Row) *Table {
	t := &Table{Header: m.FactorNames(), Rows: make([][]string, len(rows))}
	turns := map[Choice]int{}
	for i, row := range rows {
		t.Rows[i] = make([]string, len(row))
		for f, v := range row {
			t.Rows[i][f] = m.cell(Choice{FactorID(f), v}, turns)
		}
	}
	return t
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
			return m.mark(value) + value.Aliases[turn-1]
		}
	}
	return m.Label(c.Factor, c.Value)
}
