package model

import "slices"

// Suite is the earlier name of Binding.
type Suite = Binding

// Tests is Rows with nil for each heading.
func (s *Suite) Tests() []Row {
	tests, id := slices.Clone(s.Rows), s.IDColumn()
	for i, row := range tests {
		if !slices.ContainsFunc(row, func(v ValueID) bool { return v != Any }) && (id < 0 || !endsInDigit(s.Table.Rows[i][id])) {
			tests[i] = nil
		}
	}
	return tests
}

func endsInDigit(text string) bool {
	return text != "" && text[len(text)-1] >= '0' && text[len(text)-1] <= '9'
}

// ID names a row.
func (s *Suite) ID(row int) string {
	if id := s.IDColumn(); id >= 0 {
		return RowName(s.Table.Rows[row][id], row)
	}
	return RowName("", row)
}

// IDs is ID for every row.
func (s *Suite) IDs() (ids []string) {
	for row := range s.Rows {
		ids = append(ids, s.ID(row))
	}
	return ids
}
