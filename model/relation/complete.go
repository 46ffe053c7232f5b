package relation

import (
	"slices"
	"strings"
	"unicode"

	"pairlab/model"
	"pairlab/model/expr"
)

// vocabulary is the words of the format, the most used first.
var vocabulary = strings.Fields(`RELATION ANCHOR CASE MUTANT RUN OUTPUT THEN SAME NEW OLD IF AND OR NOT PERMUTE ROWS ROW
	RENAME WITH DROP ADD FRESH SET VARY UP DOWN STEP BY TRANSFORM SUBSET SUPERSET SIZE INPUT NULL TRUE FALSE
	FROM MODEL SUITE STRENGTH MAX DRAW TABLES TABLE OF TO KEY AS TIMEOUT JSON NUMBER LINES TEXT MATCH UNORDERED IGNORE TOLERANCE EXIT
	MORE LESS PAIRWISE`)

// IsKeyword reports whether a word, as it is usually written, belongs to the format.
func IsKeyword(word string) bool { return slices.Contains(vocabulary, word) }

// Complete offers what could replace the text from start to the caret: a name
// after an opening bracket, and else a keyword.
func Complete(text string, caret int, inputs, outputs []string) (start int, options []string) {
	before := text[:caret]
	start, candidates := len(strings.TrimRightFunc(before, unicode.IsLetter)), vocabulary
	if open := strings.LastIndexAny(before, "[]"); open >= 0 && before[open] == '[' {
		lead, names := model.Fold(strings.TrimSpace(before[:open])), inputs
		if strings.HasPrefix(lead, string(AnchorKind)) && !strings.HasSuffix(lead, inputField) ||
			slices.ContainsFunc([]string{oldField, newField, same, larger, smaller, "UNORDERED", "IGNORE"},
				func(word string) bool { return strings.HasSuffix(lead, word) }) {
			names = outputs
		}
		start, candidates = open, nil
		for _, name := range names {
			candidates = append(candidates, expr.Bracket(name))
		}
	} else if start == caret || strings.Count(before, `"`)%2 == 1 {
		return caret, nil
	}
	for _, candidate := range candidates {
		if candidate != before[start:] && strings.HasPrefix(model.Fold(candidate), model.Fold(before[start:])) &&
			!slices.Contains(options, candidate) {
			options = append(options, candidate)
		}
	}
	return start, options
}

// Fields names the outputs that the file speaks of.
func (f *File) Fields() []string {
	fields := f.Output.fields()
	for _, word := range f.namedFields() {
		fields = append(fields, word.Text)
	}
	return fields
}
