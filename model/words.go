package model

import (
	"fmt"
	"math/big"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Plural counts a noun, as "1 row" or "1,024 rows".
func Plural[N ~int | ~int32 | ~int64](n N, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(int(min(int64(n), 2)), noun, "")
}

// Grouped spells a count that may be huge, as "1,024".
func Grouped(n *big.Int) string {
	return humanize.BigComma(new(big.Int).Set(n)) // it divides its argument in place
}

// Percent gives a share to a tenth of a percent, rounded down, so that only a
// whole reads as 100%.
func Percent[N ~int | ~int32 | ~int64](part, whole N) string {
	if part >= whole {
		return "100%"
	}
	tenths := min(int(float64(part)*1000/float64(whole)), 999)
	return strings.TrimSuffix(fmt.Sprintf("%d.%d", tenths/10, tenths%10), ".0") + "%"
}

// Describe spells a tuple out in full, as "Browser=Firefox, Locale=en".
func (m *Model) Describe(t Tuple) string {
	parts := make([]string, len(t))
	for i, c := range t {
		parts[i] = m.Factors[c.Factor].Name + "=" + m.Label(c.Factor, c.Value)
		if c.Value >= 0 && m.Label(c.Factor, c.Value) == "" {
			parts[i] += "(empty)"
		}
	}
	return strings.Join(parts, ", ")
}

// Brief words a tuple shortly, as "Firefox + en". A value that is unclear
// without its factor keeps it: "Retries=3 + Cache=on".
func (m *Model) Brief(t Tuple) string {
	parts := make([]string, len(t))
	for i, c := range t {
		parts[i] = m.Label(c.Factor, c.Value)
		if !m.speaksForItself(c) {
			parts[i] = m.Describe(Tuple{c})
		}
	}
	return strings.Join(parts, " + ")
}

func (m *Model) speaksForItself(c Choice) bool {
	name := m.Factors[c.Factor].Values[c.Value].Name
	if !strings.ContainsFunc(name, unicode.IsLetter) {
		return false
	}
	switch strings.ToLower(name) {
	case "yes", "no", "on", "off", "true", "false", "none", "n/a", "(not set)":
		return false
	}
	for f := range m.Factors {
		for v := range m.Factors[f].Values {
			if FactorID(f) != c.Factor && strings.EqualFold(m.Factors[f].Values[v].Name, name) {
				return false
			}
		}
	}
	return true
}
