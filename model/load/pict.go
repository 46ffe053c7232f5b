package load

import (
	"strings"

	"pairlab/model/pict"
)

var pictFormat = &format{
	name: "a PICT model", kind: Factors,
	matches: (*File).isPICT,
	model:   func(f *File) (*Model, error) { return &Model{Source: pict.Parse(f.Text.Content, pict.Options{})}, nil },
	advice:  "pairlab generate FILE writes its suite",
}

// isPICT takes a model with mistakes for a model, but not a page of other text, which would give an error for each line.
func (f *File) isPICT() bool {
	// So few errors can be read one by one.
	const shortText = 10
	n := countLines(f.head())
	most := func(count int) bool { return 2*count > n.all }
	sound := func(text string) bool { return pict.Parse(text, pict.Options{}).Diagnostics.Err() == nil }
	switch shaped := n.withColon + n.withComma + n.rules; {
	case f.hasExtension(".yml", ".yaml"):
		// Any "key: value" would pass for a factor.
		return most(n.lists+n.rules) && n.withColon+n.rules == n.all && !strings.Contains(f.head(), ": [")
	case n.all == 0:
		return true
	case f.hasExtension(".pict"):
		return n.all <= shortText || most(shaped) || sound(f.Text.Content)
	case most(n.lists + n.rules), most(shaped) && n.rules > 0:
		return true
	case n.withColon > shortText && n.lists == 0 && !strings.Contains(f.head(), "pairlab:"):
		// With one value each, these are settings or a log, not factors.
		return false
	case n.withColon == 0:
		// PICT also reads "Name, value, value". A suite repeats the cells of its first column, which a model cannot.
		return most(shaped) && sound(f.head())
	}
	return sound(f.Text.Content) || n.all <= shortText && 2*n.withColon >= n.all && !f.looksLikeTable()
}

// lineCounts sorts the lines that are not comments by their shape.
type lineCounts struct {
	all int
	// withColon and withComma count the factors by what ends their names, and lists those with a colon and several values.
	withColon, withComma, lists int
	// rules counts the lines of sub-models and rules.
	rules int
}

func countLines(text string) (n lineCounts) {
	const longestName = 4
	inRules := false
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		n.all++
		hasFactors := n.withColon+n.withComma > 0
		inRules = inRules || hasFactors && opensRule(line)
		name, values, hasColon := strings.Cut(line, ":")
		first, _, hasComma := strings.Cut(line, ",")
		switch {
		case inRules, hasFactors && line[0] == '{' && strings.Contains(line, "}"):
			n.rules++
		case hasColon && strings.TrimSpace(values) != "" && !strings.ContainsAny(strings.TrimSpace(name), ",\"={\t"):
			if n.withColon++; strings.ContainsAny(values, ",;") {
				n.lists++
			}
		case hasComma && len(strings.Fields(first)) <= longestName:
			n.withComma++
		}
	}
	return n
}

// asSuite settles the one case in which a file may be read either way: CSV that PICT would read too.
func (f *File) asSuite() *File {
	if f.format() != pictFormat || f.hasExtension(".pict") {
		return f
	}
	if n := countLines(f.head()); n.withColon+n.rules > 0 || !f.looksLikeTable() {
		return f
	}
	other := *f
	other.recognised = unnamedTableFormat
	return &other
}

func opensRule(line string) bool {
	line = strings.TrimLeft(strings.ToUpper(line), "( \t")
	return line == "IF" || strings.HasPrefix(line, "IF") && strings.Contains(line, "[") ||
		strings.HasPrefix(line, "[") && strings.ContainsAny(line, "=<>{\"")
}
