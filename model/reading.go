package model

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// A spreadsheet keeps what a cell means and shows it in a format of its own, so
// 2024-01-31 comes back as 31.01.2024. A reading is one thing that such a text
// may mean; 01/02/2024 has two.
type reading struct {
	// amount is a number, a moment in seconds, or 1 for true.
	amount float64
	// currency is the sign beside a number, if it has one.
	currency string
}

// notations are the kinds of text that a spreadsheet respells.
var notations = [...]func(text string) []reading{numberReadings, momentReadings, truthReadings}

// longestRespelt spares long texts the search; no number or date is longer.
const longestRespelt = 48

// Amounts lists the numbers that a text may mean as a spreadsheet shows them:
// with a decimal comma, thousands marks, a percent sign or a currency sign.
func Amounts(text string) []float64 {
	var amounts []float64
	for _, r := range numberReadings(text) {
		amounts = append(amounts, r.amount)
	}
	return amounts
}

// numberReadings gives the reading with a decimal point before the one with a decimal comma.
func numberReadings(text string) []reading {
	digits, currency := withoutCurrency(strings.Replace(text, "−", "-", 1))
	digits, percent := strings.CutSuffix(digits, "%")
	digits = strings.TrimSpace(digits)
	var found []reading
	for _, marks := range [...]struct{ decimal, thousands string }{{".", ", '’\u00a0\u202f"}, {",", ". '’\u00a0\u202f"}} {
		whole, fraction, hasFraction := strings.Cut(digits, marks.decimal)
		plain, ok := ungrouped(whole, marks.thousands)
		if hasFraction {
			plain += "." + fraction
		}
		if percent {
			plain += "e-2" // exact, which dividing is not
		}
		if amount, err := strconv.ParseFloat(plain, 64); ok && err == nil && !slices.Contains(found, reading{amount, currency}) {
			found = append(found, reading{amount, currency})
		}
	}
	return found
}

// withoutCurrency takes the sign from either end of a number, as in -$5 or 5 €.
func withoutCurrency(text string) (digits, currency string) {
	for i, r := range text {
		if !unicode.Is(unicode.Sc, r) {
			continue
		}
		before, after := strings.TrimSpace(text[:i]), strings.TrimSpace(text[i+len(string(r)):])
		if before == "" || before == "-" || after == "" {
			return before + after, string(r)
		}
	}
	return strings.TrimSpace(text), ""
}

// ungrouped takes the thousands marks out of a whole number, if they stand where such marks do.
func ungrouped(whole, marks string) (string, bool) {
	if !strings.ContainsAny(whole, marks) {
		return whole, true
	}
	groups := strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune(marks, r) })
	if len(groups) < 2 {
		return "", false
	}
	first := strings.TrimLeft(groups[0], "+-")
	fits := first != "" && len(first) <= 3 && first[0] != '0' && !slices.ContainsFunc(groups[1:], func(g string) bool {
		return len(g) != 3
	})
	return strings.Join(groups, ""), fits
}

// Dates with dots put the day first everywhere; with slashes or hyphens they may not.
var (
	dateLayouts = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "2.1.2006", "2.1.06",
		"1/2/2006", "2/1/2006", "1/2/06", "2/1/06", "1-2-2006", "2-1-2006", "1-2-06", "2-1-06",
		"2 Jan 2006", "2-Jan-2006", "2-Jan-06", "2 January 2006", "Jan 2, 2006", "January 2, 2006", "Monday, January 2, 2006",
	}
	clockLayouts = []string{"15:04", "15:04:05", "3:04 PM", "3:04:05 PM"}
)

// momentReadings reads a date, a time of day, or one after the other.
func momentReadings(text string) []reading {
	text = strings.ToUpper(Squeezed(text))
	date, clock := text, "0:00"
	if colon := strings.IndexByte(text, ':'); colon >= 0 {
		start := strings.LastIndexAny(text[:colon], " T")
		date, clock = text[:max(start, 0)], text[start+1:]
	}
	clocks := parseEach(clockLayouts, clock)
	if len(clocks) == 0 || text == "" {
		return nil
	}
	if date == "" {
		return []reading{{amount: float64(clocks[0].Unix())}}
	}
	var found []reading
	for _, day := range parseEach(dateLayouts, date) {
		at := clocks[0].AddDate(day.Year(), int(day.Month())-1, day.Day()-1)
		found = append(found, reading{amount: float64(at.Unix())})
	}
	return slices.Compact(found)
}

func parseEach(layouts []string, text string) (found []time.Time) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			found = append(found, t)
		}
	}
	return found
}

// The words that spreadsheets in several languages save a typed true or false as.
var (
	trueWords  = []string{"TRUE", "WAHR", "VRAI", "VERDADERO", "VERDADEIRO", "VERO", "WAAR", "PRAWDA", "SANT", "ИСТИНА"}
	falseWords = []string{"FALSE", "FALSCH", "FAUX", "FALSO", "ONWAAR", "FAŁSZ", "FALSKT", "ЛОЖЬ"}
)

func truthReadings(text string) []reading {
	switch word := strings.ToUpper(text); {
	case slices.Contains(trueWords, word):
		return []reading{{amount: 1}}
	case slices.Contains(falseWords, word):
		return []reading{{amount: 0}}
	}
	return nil
}
