package save

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"pairlab/model"
	"pairlab/model/load"
	"pairlab/model/machine/source"
	"pairlab/model/pict"
)

// textKinds each report whether two texts are outputs of one kind, with nothing of the user's in the old one.
var textKinds = []func(old, now string) bool{haveSameKeys, areRelationReports, areTours, areDiagrams, areModels}

// lostFromText says what of the user's a file would lose to an output that is no table; "" if nothing.
func lostFromText(old *load.File, o Output, h history) string {
	before, now := string(withLF([]byte(old.Text.Content))), string(o.Data)
	switch {
	case o.Template != nil && o.Template.CouldHaveWritten(before):
	case firstLostLine(before, now) == "" && !strings.ContainsRune(before, 0):
	case arePages(before, now) || areJUnit(before, now):
		// Several commands write these, and nobody edits them.
	case h != changed && slices.ContainsFunc(textKinds, func(same func(old, now string) bool) bool { return same(before, now) }):
	default:
		return contentOf(old)
	}
	return ""
}

func contentOf(old *load.File) string { return "what it holds now (" + old.Format() + ")" }

// firstLostLine finds a line with a word in it that the new text lacks.
func firstLostLine(old, now string) string {
	kept := map[string]bool{}
	for line := range strings.Lines(now) {
		kept[strings.TrimSpace(line)] = true
	}
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.So, r) }
	for line := range strings.Lines(old) {
		if line = strings.TrimSpace(line); strings.ContainsFunc(line, isWord) && !kept[line] && !isWrapper(line, now) {
			return line
		}
	}
	return ""
}

// isWrapper recognises the opening of a JSON object around a table, which shares its line with the rows.
func isWrapper(line, now string) bool {
	return strings.HasPrefix(line, "{") && strings.HasPrefix(now, strings.TrimSuffix(strings.Join(strings.Fields(line), ""), "}"))
}

func quote(text string) string {
	const longest = 40
	return fmt.Sprintf("%q", ansi.Truncate(model.Squeezed(text), longest, "…"))
}

func arePages(old, now string) bool {
	isPage := func(text string) bool {
		return strings.HasPrefix(text, "<!doctype html>") && strings.Contains(text, " · pairlab</title>")
	}
	return isPage(old) && isPage(now)
}

func areJUnit(old, now string) bool {
	isJUnit := func(text string) bool {
		var root struct {
			XMLName xml.Name `xml:"testsuites"`
		}
		return strings.HasPrefix(text, "<") && xml.Unmarshal([]byte(text), &root) == nil
	}
	return isJUnit(old) && isJUnit(now)
}

func haveSameKeys(old, now string) bool {
	keys := func(text string) []string {
		var members map[string]json.RawMessage
		_ = json.Unmarshal([]byte(text), &members) // any other text has no keys
		return slices.Sorted(maps.Keys(members))
	}
	before := keys(old)
	return len(before) > 0 && slices.Equal(before, keys(now))
}

func areRelationReports(old, now string) bool {
	isReport := func(text string) bool {
		return strings.HasPrefix(text, "Program: ") && strings.Contains(text, "\n\nData: ")
	}
	return isReport(old) && isReport(now)
}

// areTours recognises the features that hold a machine's tests, with no tag or comment added.
func areTours(old, now string) bool {
	const scenario = `\n  Scenario: Test \d+\n    Given the state is .*\n(    (Given|When|Then|And) .*\n)*`
	tour := regexp.MustCompile(`\AFeature: .*\n(` + scenario + `)+\z`)
	return tour.MatchString(old) && tour.MatchString(now)
}

// areDiagrams holds if the old one is laid out exactly as pairlab writes it, so with no comment or note.
func areDiagrams(old, now string) bool {
	before := source.Read("", old, 0).Machine
	return before != nil && source.Read("", now, 0).Machine != nil &&
		slices.ContainsFunc(source.Views(), func(view source.View) bool { return view.Text != nil && view.Text(before) == old })
}

// areModels holds if the old one is an earlier form of the new: it has no comment
// of its own, and most of its lines stay or it is laid out as pairlab writes a model.
func areModels(old, now string) bool {
	before, after := pict.Parse(old, pict.Options{}), pict.Parse(now, pict.Options{})
	if before.Diagnostics.Err() != nil || after.Diagnostics.Err() != nil ||
		len(before.Model.Rules) > 0 && len(after.Model.Rules) == 0 {
		return false
	}
	if slices.ContainsFunc(before.Comments, func(c pict.Comment) bool { return !strings.Contains(now, c.Text) }) {
		return false
	}
	sameName, sameLine := 0, 0
	for f, factor := range before.Model.Factors {
		if twin, found := after.Model.Factor(factor.Name); found {
			if sameName++; before.FactorLine(model.FactorID(f)) == after.FactorLine(twin) {
				sameLine++
			}
		}
	}
	laidOut, _ := pict.Format(before.Model)
	most := (len(before.Model.Factors) + 1) / 2
	return sameLine >= most || sameName >= most && strings.HasSuffix(old, laidOut)
}
