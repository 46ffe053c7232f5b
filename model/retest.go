package model

import "strings"

// retestWord is one of notRunWords, so that the row counts as untried wherever it is read.
const retestWord = "retest"

// Retest is the Result cell for a row whose inputs have changed. A result holds
// only for the values that were run, so "PASS" becomes "retest (was PASS)".
func Retest(cell string) string {
	if !isVerdict(cell) {
		return cell
	}
	return retestWord + earlierRemark + cell + ")"
}

// BeforeRetest gives the text that Retest has set aside, or else the cell itself.
func BeforeRetest(cell string) (earlier string, setAside bool) {
	earlier, setAside = strings.CutPrefix(cell, retestWord+earlierRemark)
	if !setAside {
		return cell, false
	}
	return strings.TrimSuffix(earlier, ")"), true
}

// FillsInput reports whether the whole row has a value for an input that the tried one left blank.
func (m *Model) FillsInput(tried, whole Row) bool {
	for f, v := range whole {
		if tried[f] == Any && v != Any && !m.Factors[f].Result {
			return true
		}
	}
	return false
}

// Outdated names the rows whose result is from before their blanks were filled in as the given rows have them.
func (s *Suite) Outdated(m *Model, rows []Row) (ids []string) {
	column := s.OutcomeColumn()
	if column < 0 {
		return nil
	}
	for i, tried := range s.Rows {
		if isVerdict(s.Table.Rows[i][column]) && m.FillsInput(tried, rows[i]) {
			ids = append(ids, s.ID(i))
		}
	}
	return ids
}
