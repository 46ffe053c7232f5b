package factors

import (
	"slices"
	"strings"

	"pairlab/model"
)

// This file carries a suite from one model to the next. The text of the cells
// is what lasts: a rename rewrites it, and then it is read again by name. So a
// cell whose value was deleted keeps its text, and is a value again if that
// value comes back.

// titleKey is the form in which a column's title is matched to a factor's name.
func titleKey(m *model.Model, title string) string { return m.Key(model.Squeezed(title)) }

// columnsByTitle finds the columns that a factor could take. A factor's column
// wins over another of its name, and else the first.
func (s *suite) columnsByTitle(m *model.Model) map[string]int {
	found := map[string]int{}
	for _, r := range []role{carriedRole, factorRole} {
		for c, col := range slices.Backward(s.columns) {
			if col.Role == r {
				found[titleKey(m, col.Title)] = c
			}
		}
	}
	return found
}

// rebound reads the suite against another model. With fill set, the cells of a
// new factor are left for the engine to fill. A column that has lost its factor
// is carried along.
func (s *suite) rebound(m *model.Model, fill bool) *suite {
	next := &suite{model: m, columns: slices.Clone(s.columns), rows: s.rows, fileOrder: s.fileOrder}
	next.matchColumns(s.columnsByTitle(m))
	was, changed := next.origins(s)
	if len(changed) == 0 && slices.Equal(next.factors, s.factors) {
		return next
	}
	reread := next.read(changed)
	next.rows = slices.Clone(s.rows)
	for i, old := range s.rows {
		row := &next.rows[i]
		row.Values, row.filled = model.BlankRow(len(m.Factors)), nil
		for f, from := range was {
			if from >= 0 {
				row.Values[f] = old.Values[from]
			}
			if (from >= 0 && old.marked(from)) || (fill && next.factors[f] >= len(s.columns)) {
				row.filled = append(row.filled, model.FactorID(f))
			}
		}
		for k, f := range changed {
			// A blank that awaits the engine is not the factor's empty value.
			if column := next.factors[f]; row.cell(column) != "" || (!row.marked(f) && column < len(s.columns)) {
				row.Values[f] = reread[i][k]
			}
		}
	}
	return next
}

func (s *suite) matchColumns(byTitle map[string]int) {
	for c := range s.columns {
		if s.columns[c].Role == factorRole {
			s.columns[c].Role = carriedRole
		}
	}
	for _, factor := range s.model.Factors {
		c, found := byTitle[titleKey(s.model, factor.Name)]
		if !found || s.columns[c].Role == factorRole {
			c, s.columns = len(s.columns), append(s.columns, column{Title: factor.Name, Added: true})
		}
		s.columns[c].Role, s.factors = factorRole, append(s.factors, c)
	}
}

// origins gives each factor's place in the old suite's model, or -1, and lists
// the factors whose cells must be read again.
func (s *suite) origins(old *suite) (was, changed []model.FactorID) {
	byColumn := slices.Repeat([]model.FactorID{-1}, len(s.columns))
	for f, c := range old.factors {
		byColumn[c] = model.FactorID(f)
	}
	for f, c := range s.factors {
		from := byColumn[c]
		was = append(was, from)
		if from < 0 || !sameValues(&old.model.Factors[from], &s.model.Factors[f]) {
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

// read reads the cells of some factors, giving a row of just those for each row.
func (s *suite) read(factors []model.FactorID) []model.Row {
	part := &model.Model{CaseSensitive: s.model.CaseSensitive, NegativeMark: s.model.NegativeMark}
	for _, f := range factors {
		part.Factors = append(part.Factors, s.model.Factors[f])
	}
	t := &model.Table{Header: part.FactorNames(), Rows: make([][]string, len(s.rows))}
	for i, r := range s.rows {
		t.Rows[i] = make([]string, len(factors))
		for k, f := range factors {
			t.Rows[i][k] = r.cell(s.factors[f])
		}
	}
	return part.Bind(t).Rows
}

// A follower repeats in the suite's text what an edit did to the model.
type follower func(s *suite, before, after *model.Model) *suite

// retitle follows a change of one factor's name.
func retitle(f model.FactorID) follower {
	return func(s *suite, before, after *model.Model) *suite {
		if len(after.Factors) != len(before.Factors) || after.Factors[f].Name == before.Factors[f].Name {
			return s
		}
		return s.withColumnOf(before, f, func(c *column) { c.Title = after.Factors[f].Name })
	}
}

// retitleInPlace follows the renames of an edit made elsewhere: a name that is
// gone, and the next new name that has the same values and no column.
func retitleInPlace(s *suite, before, after *model.Model) *suite {
	columns, kept := s.columnsByTitle(after), map[string]bool{}
	var fresh []*model.Factor
	for i := range after.Factors {
		key := titleKey(after, after.Factors[i].Name)
		if _, hasColumn := columns[key]; !hasColumn {
			fresh = append(fresh, &after.Factors[i])
		}
		kept[key] = true
	}
	for i := range before.Factors {
		if kept[titleKey(after, before.Factors[i].Name)] {
			continue
		}
		if at := slices.IndexFunc(fresh, func(f *model.Factor) bool { return sameValues(f, &before.Factors[i]) }); at >= 0 {
			s = s.withColumnOf(before, model.FactorID(i), func(c *column) { c.Title = fresh[at].Name })
			fresh = fresh[at+1:]
		}
	}
	return s
}

// dropColumn follows the deletion of a factor.
func dropColumn(f model.FactorID) follower {
	return func(s *suite, before, _ *model.Model) *suite {
		return s.withColumnOf(before, f, func(c *column) { c.Role = deletedRole })
	}
}

func (s *suite) withColumnOf(m *model.Model, f model.FactorID, change func(*column)) *suite {
	c, found := s.columnsByTitle(m)[titleKey(m, m.Factors[f].Name)]
	if !found {
		return s
	}
	next := *s
	next.columns = slices.Clone(s.columns)
	change(&next.columns[c])
	return &next
}

// respell follows a change of values in place. It looks at every factor,
// since one may reuse the values of another.
func respell(s *suite, before, after *model.Model) *suite {
	if len(after.Factors) != len(before.Factors) {
		return s
	}
	for i := range before.Factors {
		f, was, is := model.FactorID(i), &before.Factors[i], &after.Factors[i]
		if len(was.Values) != len(is.Values) || sameValues(was, is) {
			continue
		}
		if c, found := s.columnsByTitle(before)[titleKey(before, was.Name)]; found {
			s = s.withColumnText(c, func(text string) string {
				v := before.Find(f, text)
				if v < 0 || sameSpelling(was.Values[v], is.Values[v]) || isAlias(after, f, v, text) {
					return text
				}
				return after.Label(f, v)
			})
		}
	}
	return s
}

func isAlias(m *model.Model, f model.FactorID, v model.ValueID, text string) bool {
	value := m.Factors[f].Values[v]
	mark := strings.TrimSuffix(m.Label(f, v), value.Name)
	return slices.ContainsFunc(value.Aliases, func(alias string) bool { return mark+alias == text })
}

// withColumnText rewrites a column, asking once for each distinct text.
func (s *suite) withColumnText(column int, rewrite func(string) string) *suite {
	rows, rewritten := slices.Clone(s.rows), map[string]string{}
	for i, r := range rows {
		text := r.cell(column)
		if _, known := rewritten[text]; !known {
			rewritten[text] = rewrite(text)
		}
		if rewritten[text] != text {
			rows[i] = s.withText(r, column, rewritten[text])
		}
	}
	return s.withRows(rows)
}

// withoutOrphans hides the columns that lost their factor since the old suite,
// for a suite in which they hold nothing but the engine's choices.
func (s *suite) withoutOrphans(old *suite) *suite {
	next := *s
	next.columns = slices.Clone(s.columns)
	for _, c := range old.factors {
		if next.columns[c].Role == carriedRole {
			next.columns[c].Role = deletedRole
		}
	}
	return &next
}

// inPlaceOf puts back the engine's rows from the previous keystroke of a draft,
// if the model has kept its shape, so that the suite does not jump with each key.
func (s *suite) inPlaceOf(shown *suite) *suite {
	sameSize := func(a, b model.Factor) bool { return len(a.Values) == len(b.Values) }
	if !slices.EqualFunc(s.model.Factors, shown.model.Factors, sameSize) {
		return s
	}
	own := map[RowKey]Row{}
	for _, r := range s.rows {
		own[r.Key] = r
	}
	rows, texts := slices.Clone(shown.rows), s.model.Table(shown.values(present)).Rows
	for i, r := range rows {
		if was, found := own[r.Key]; found && (was.Kept() || slices.Equal(was.Values, r.Values)) {
			rows[i] = was
		} else {
			rows[i] = s.newRow(r.Key, r.ID, r.Values, texts[i])
		}
	}
	return s.withRows(rows)
}
