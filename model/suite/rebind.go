package suite

import (
	"slices"

	"pairlab/model"
)

// This file carries a suite from one model to the next. The text of the cells
// is what lasts: a rename rewrites it, and then it is read again by name. So a
// cell whose value was deleted keeps its text, and is a value again if that
// value comes back.

// titleIndex finds the column that a factor could take: by its name, or else by that
// name without spaces. A factor's column wins over another of its name, and else the first.
type titleIndex struct {
	model           *model.Model
	exact, unspaced map[string]int
}

func (s *Suite) indexTitles(m *model.Model) titleIndex {
	index := titleIndex{m, map[string]int{}, map[string]int{}}
	for _, r := range []role{otherRole, formerRole, factorRole} {
		for c, col := range slices.Backward(s.columns) {
			if col.Role == r {
				index.exact[m.Key(model.Squeezed(col.Title))], index.unspaced[m.Key(model.Unspaced(col.Title))] = c, c
			}
		}
	}
	for _, f := range m.Factors {
		if _, taken := index.exact[m.Key(model.Squeezed(f.Name))]; taken {
			delete(index.unspaced, m.Key(model.Unspaced(f.Name)))
		}
	}
	return index
}

func (index titleIndex) find(factor string) (column int, found bool) {
	if column, found = index.exact[index.model.Key(model.Squeezed(factor))]; !found {
		column, found = index.unspaced[index.model.Key(model.Unspaced(factor))]
	}
	return column, found
}

// Rebind reads the suite against another model. With fill set, the cells of a
// new factor are left for the engine to fill. A column that has lost its factor stays.
func (s *Suite) Rebind(m *model.Model, fill bool) *Suite {
	next := &Suite{Model: m, Rows: s.Rows, columns: slices.Clone(s.columns), layout: s.layout, lastIDs: s.lastIDs}
	next.matchColumns(s.indexTitles(m))
	was, changed := next.factorsIn(s)
	if len(changed) == 0 && slices.Equal(next.factors, s.factors) {
		return next
	}
	finders := make([]func(string) model.ValueID, len(changed))
	for k, f := range changed {
		finders[k] = m.Finder(f)
	}
	next.Rows = slices.Clone(s.Rows)
	for i, old := range s.Rows {
		row := old
		row.Values, row.filled = model.BlankRow(len(m.Factors)), nil
		for f, from := range was {
			if from >= 0 {
				row.Values[f] = old.Values[from]
			}
			if (from >= 0 && old.marked(from)) || (fill && !old.Heading && next.factors[f] >= len(s.columns)) {
				row.filled = append(row.filled, model.FactorID(f))
			}
		}
		for k, f := range changed {
			// A blank that awaits the engine is not the factor's empty value.
			if column := next.factors[f]; row.cell(column) != "" || (!row.marked(f) && column < len(s.columns)) {
				row.Values[f] = finders[k](row.cell(column))
			}
		}
		next.Rows[i] = next.reread(row)
	}
	next.nameRows()
	return next
}

func (s *Suite) matchColumns(titles titleIndex) {
	for c := range s.columns {
		if s.columns[c].Role == factorRole {
			s.columns[c].Role = formerRole
		}
	}
	for _, factor := range s.Model.Factors {
		c, found := titles.find(factor.Name)
		if !found || s.columns[c].Role == factorRole {
			c, s.columns = len(s.columns), append(s.columns, column{Title: factor.Name, Added: true})
		}
		s.columns[c].Role, s.factors = factorRole, append(s.factors, c)
	}
}

// factorsIn gives each factor's place in the old suite's model, or -1, and lists
// the factors whose cells must be read again.
func (s *Suite) factorsIn(old *Suite) (was, changed []model.FactorID) {
	byColumn := slices.Repeat([]model.FactorID{-1}, len(s.columns))
	for f, c := range old.factors {
		byColumn[c] = model.FactorID(f)
	}
	for f, c := range s.factors {
		from := byColumn[c]
		was = append(was, from)
		if from < 0 || !sameValues(&old.Model.Factors[from], &s.Model.Factors[f]) {
			changed = append(changed, model.FactorID(f))
		}
	}
	return was, changed
}

func sameValues(a, b *model.Factor) bool {
	return a.Result == b.Result && slices.EqualFunc(a.Values, b.Values, sameSpelling)
}

func sameSpelling(a, b model.Value) bool {
	return a.Name == b.Name && a.Negative == b.Negative && slices.Equal(a.Aliases, b.Aliases)
}

// WithoutFormerFactors hides the columns that have lost their factor, for a
// suite in which they hold nothing but the engine's choices.
func (s *Suite) WithoutFormerFactors() *Suite {
	for c := range s.columns {
		if s.columns[c].Role == formerRole {
			s = s.withColumn(c, func(col *column) { col.Role = deletedRole })
		}
	}
	return s
}
