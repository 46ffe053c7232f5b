package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// SameNumber is two values of a factor that a spreadsheet cannot tell apart in
// a CSV or TSV file, such as 3.10 and 3.1: it saves the longer as the shorter.
type SameNumber struct {
	Factor      FactorID
	Long, Short ValueID
}

// SameNumbers lists each value that is the same number as a shorter one.
func (m *Model) SameNumbers() []SameNumber {
	var found []SameNumber
	for f := range m.Factors {
		values, shortest := m.Factors[f].Values, map[float64]ValueID{}
		for id := range values {
			amount, isNumber := plainNumber(m.Label(FactorID(f), ValueID(id)))
			if !isNumber {
				continue
			}
			long := ValueID(id)
			short, seen := shortest[amount]
			if !seen || len(values[long].Name) < len(values[short].Name) {
				long, short = short, long
			}
			if shortest[amount] = short; seen {
				found = append(found, SameNumber{FactorID(f), long, short})
			}
		}
	}
	return found
}

func plainNumber(text string) (float64, bool) {
	amount, err := strconv.ParseFloat(text, 64)
	return amount, err == nil && strings.Trim(text, "0123456789+-.eE") == ""
}

// reportChangedNumbers warns where one of two such values is in no row, and the other is there.
func (b *Binding) reportChangedNumbers(m *Model) {
	for _, same := range m.SameNumbers() {
		has := func(v ValueID) bool {
			return slices.ContainsFunc(b.Rows, func(r Row) bool { return r[same.Factor] == v })
		}
		if has(same.Long) || !has(same.Short) {
			continue
		}
		b.Faults = append(b.Faults, Diagnostic{
			Severity: Warning, Code: CodeChangedNumber,
			Problem: fmt.Sprintf("no row has %s = %s; a spreadsheet has probably turned it into %s",
				m.Factors[same.Factor].Name, m.Label(same.Factor, same.Long), m.Label(same.Factor, same.Short)),
			Remedy: "fix those cells before you drop any row, and keep the suite as .xlsx",
		})
	}
}
