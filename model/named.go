package model

// Named maps each factor's name to its value in a row, as a suite shows it. Blank cells are left out.
func (m *Model) Named(row Row) map[string]string {
	values := map[string]string{}
	for f, v := range row {
		if v >= 0 {
			values[m.Factors[f].Name] = m.Label(FactorID(f), v)
		}
	}
	return values
}
