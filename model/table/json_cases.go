package table

import (
	"strings"

	"github.com/tidwall/gjson"
)

const casesFile readOnly = "a file of cases for test code"

// HoldsCases reports whether the sheet was read from the format for test code, which is written from a model.
func (s *Sheet) HoldsCases() bool {
	inside, _ := s.style.(readOnly)
	return inside == casesFile
}

// isCase recognises an object of the format for test code, which holds its factors under "values".
func isCase(row gjson.Result) bool {
	return strings.Contains(row.Raw, `"values"`) && row.Get("values").IsObject() && row.Get("id").Exists()
}

// flatCase gives a case as an ordinary row. Where the model has outcomes, "expected"
// holds them, unless it holds the user's own text and has "outcome" beside it.
func flatCase(row gjson.Result, outcomes []string) gjson.Result {
	var members []string
	add := func(key string, value gjson.Result) { members = append(members, QuoteJSON(key)+":"+value.Raw) }
	addAll := func(prefix string, object gjson.Result) {
		object.ForEach(func(key, value gjson.Result) bool { add(prefix+key.Str, value); return true })
	}
	outcomeKey := "expected"
	if row.Get("outcome").Exists() {
		outcomeKey = "outcome"
	}
	row.ForEach(func(key, value gjson.Result) bool {
		switch name := key.Str; {
		case name == "id":
			add("Test ID", value)
		case name == "values":
			addAll("", value)
		case name == outcomeKey && value.IsObject():
			addAll("$", value)
		case name == outcomeKey && len(outcomes) > 0:
			add(outcomes[0], value)
		case name == "expected":
			add("Expected result", value)
		case name != "invalid" && name != "outcome":
			add(name, value)
		}
		return true
	})
	return gjson.Parse("{" + strings.Join(members, ",") + "}")
}

// outcomes names the model's outcomes that a suite shows.
func (w wanted) outcomes() (names []string) {
	for i := 0; w.model != nil && i < len(w.model.Factors); i++ {
		if f := &w.model.Factors[i]; f.IsOutcome() {
			names = append(names, f.Name)
		}
	}
	return names
}
