package workflow

import (
	"slices"

	"pairlab/model"
)

func (m *Matrix) tableOf(rows []model.Row) *model.Table {
	t := &model.Table{Rows: make([][]string, len(rows))}
	for f, k := range m.factors {
		t.Header = append(t.Header, k.name)
		for i, row := range rows {
			name := ""
			if row[f] != model.Any {
				name = k.names[row[f]]
			}
			t.Rows[i] = append(t.Rows[i], name)
		}
	}
	return t
}

// Jobs lists the jobs that GitHub runs, with a column for each factor. Those that include asks for are pinned.
func (m *Matrix) Jobs() *model.Table {
	rows, pinned := slices.Clone(m.combinations), map[int]bool{}
	for _, wanted := range m.wantedCombinations() {
		pinned[m.firstCombination(wanted)] = true
	}
	for _, job := range m.added {
		pinned[len(rows)], rows = true, append(rows, job.row)
	}
	t := m.tableOf(rows)
	if len(pinned) > 0 && t.Column(model.PinnedColumn) < 0 {
		t.Header = append(t.Header, model.PinnedColumn)
		for i := range t.Rows {
			t.Rows[i] = append(t.Rows[i], map[bool]string{true: "yes"}[pinned[i]])
		}
	}
	return t
}

// Kept lists the rows that include asks for, with a blank where any value will do; nil if there are none.
func (m *Matrix) Kept() *model.Table {
	rows := m.wantedCombinations()
	for _, row := range rows {
		for f, k := range m.factors {
			// A blank would be read as the empty value.
			if row[f] == model.Any && slices.Contains(k.names, "") {
				row[f] = m.combinations[m.firstCombination(row)][f]
			}
		}
	}
	for _, job := range m.added {
		rows = append(rows, job.row)
	}
	if len(rows) == 0 {
		return nil
	}
	return m.tableOf(rows)
}

// wantedCombinations gives partial rows, so that each entry which adds keys still finds a job. An entry
// that names one value needs no row, since every value is covered. Rows that can be one job are merged.
func (m *Matrix) wantedCombinations() (rows []model.Row) {
	for _, e := range m.extensions {
		if len(e.filter) < 2 {
			continue
		}
		job, row := m.combinations[slices.IndexFunc(m.combinations, e.filter.matches)], model.BlankRow(len(m.factors))
		for _, in := range e.filter {
			row[in.Factor] = job[in.Factor]
		}
		if !slices.ContainsFunc(rows, func(other model.Row) bool { return m.mergeInto(other, row) }) {
			rows = append(rows, row)
		}
	}
	return rows
}

// mergeInto changes the target only if some combination holds both rows.
func (m *Matrix) mergeInto(target, row model.Row) bool {
	merged := slices.Clone(target)
	for _, c := range row.Tuple() {
		if merged[c.Factor] != model.Any && merged[c.Factor] != c.Value {
			return false
		}
		merged[c.Factor] = c.Value
	}
	return m.firstCombination(merged) >= 0 && copy(target, merged) > 0
}

func (m *Matrix) firstCombination(partial model.Row) int {
	tuple := partial.Tuple()
	return slices.IndexFunc(m.combinations, func(row model.Row) bool { return row.Holds(tuple) })
}

// ExtraKeys lists the keys that only include gives.
func (m *Matrix) ExtraKeys() (names []string) {
	for _, k := range m.extras {
		names = append(names, k.name)
	}
	return names
}

// WithExtraKeys gives a suite with a column for each extra key, filled as include would fill it.
func (m *Matrix) WithExtraKeys(t *model.Table) *model.Table {
	wide := &model.Table{Header: slices.Clone(t.Header)}
	columns := make([]int, len(m.extras))
	for i, k := range m.extras {
		if columns[i] = slices.Index(wide.Header, k.name); columns[i] < 0 {
			columns[i], wide.Header = len(wide.Header), append(wide.Header, k.name)
		}
	}
	used := make([]bool, len(m.added))
	for _, cells := range t.Rows {
		row := model.BlankRow(len(m.factors))
		for f, k := range m.factors {
			if column := t.Column(k.name); column >= 0 {
				row[f] = model.ValueID(slices.Index(k.names, cells[column]))
			}
		}
		cells = append(slices.Clone(cells), make([]string, len(wide.Header)-len(cells))...)
		entries := m.entriesFor(row, used)
		for i, k := range m.extras {
			cells[columns[i]] = k.absent()
			for _, entry := range entries {
				if v, has := entry.member(k.name); has {
					cells[columns[i]] = k.names[k.id(v)]
				}
			}
		}
		wide.Rows = append(wide.Rows, cells)
	}
	return wide
}

// absent is the cell of a job that lacks an extra key.
func (k *key) absent() string {
	if slices.Contains(k.names, "") {
		return NotSet
	}
	return ""
}

// entriesFor lists the entries of include that give a row its keys. Added jobs that differ only in those keys are used in turn.
func (m *Matrix) entriesFor(row model.Row, used []bool) (entries []value) {
	for i, job := range m.added {
		if slices.Equal(job.row, row) {
			if entries = []value{job.entry}; !used[i] {
				used[i] = true
				break
			}
		}
	}
	if entries != nil {
		return entries
	}
	for _, e := range m.extensions {
		if e.filter.matches(row) {
			entries = append(entries, e.entry)
		}
	}
	return entries
}

// JSON gives a value with its type, by its key and its name. It is empty for a key that is not set.
// A nil matrix knows no value.
func (m *Matrix) JSON(keyName, name string) (text string, known bool) {
	if m == nil {
		return "", false
	}
	var k *key
	if f := keyNamed(m.factors, keyName); f >= 0 {
		k = m.factors[f]
	} else if extra := keyNamed(m.extras, keyName); extra >= 0 {
		if k = m.extras[extra]; name == k.absent() {
			return "", true
		}
	} else {
		return "", false
	}
	if v := slices.Index(k.names, name); v >= 0 {
		return k.values[v].json(), true
	}
	return "", false
}
