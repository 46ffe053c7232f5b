package export

import (
	"strings"

	"pairlab/model"
	"pairlab/model/suite"
	"pairlab/model/table"
)

const null = "null"

// writeCases gives one object for each test: {"id", "values", "expected", "invalid"}.
func writeCases(s Suite) (_ []byte, err error) {
	if s.Model == nil {
		if s.Model, err = suite.Infer(s.Table); err != nil {
			return nil, err
		}
	}
	read, rows, bare := s.tests()
	columns, typers := s.Model.Columns(s.Table.Header), s.typers()
	lines := make([]string, len(rows))
	for i, r := range rows {
		row := read.Rows[r]
		var inputs, outcomes members
		var outcomeNames []string
		invalid := null
		for f, factor := range s.Model.Factors {
			value, v := null, row.Values[f]
			if c := columns[f]; c >= 0 && v != model.Any {
				value = typers[c](bare.Rows[i][c])
			}
			switch {
			case factor.Helper:
			case factor.Result:
				if outcomes.add(strings.TrimPrefix(factor.Name, "$"), value); v >= 0 {
					outcomeNames = append(outcomeNames, factor.Values[v].Name)
				}
			default:
				if inputs.add(factor.Name, value); v >= 0 && factor.Values[v].Negative {
					invalid = table.QuoteJSON(factor.Name)
				}
			}
		}
		expected, overridden := null, ""
		if len(outcomes.values) == 1 {
			expected = outcomes.values[0]
		} else if len(outcomes.values) > 1 {
			expected = outcomes.object()
		}
		if text := read.ExpectedOf(r); text != strings.Join(outcomeNames, ", ") && strings.TrimSpace(row.Expected) != "" {
			if len(outcomes.values) > 0 {
				overridden = expected
			}
			expected = table.QuoteJSON(text)
		}
		lines[i] = object([]string{"id", "values", "expected", "invalid", "outcome"},
			[]string{table.QuoteJSON(row.ID), inputs.object(), expected, invalid, overridden}, " ")
	}
	return []byte("[\n  " + strings.Join(lines, ",\n  ") + "\n]\n"), nil
}

// members are those of a JSON object, in order.
type members struct{ keys, values []string }

func (m *members) add(key, value string) {
	m.keys, m.values = append(m.keys, key), append(m.values, value)
}

func (m *members) object() string { return object(m.keys, m.values, " ") }
