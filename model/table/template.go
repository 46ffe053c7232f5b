package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pairlab/model"
	"pairlab/model/file"
)

// Template is a text with {Column} places, filled once for each row. Braces
// around anything that is not like a name are plain text, so JSON needs no
// escaping; {{Name}} gives {Name}.
type Template struct {
	// literals stand before, between and after the places.
	literals []string
	places   []int
}

// ParseTemplate finds the places in a text. Names match columns in any letter case.
func ParseTemplate(text string, columns []string) (*Template, error) {
	header := model.Table{Header: columns}
	t := &Template{literals: []string{""}}
	add := func(literal string) { t.literals[len(t.places)] += literal }
	from := 0
	for open, i := -1, 0; i < len(text); i++ {
		if text[i] == '{' {
			open = i
		}
		if text[i] != '}' || open < 0 {
			continue
		}
		name, start := text[open+1:i], open
		column := header.Column(strings.TrimSpace(name))
		open = -1
		switch {
		case start > from && text[start-1] == '{' && strings.HasPrefix(text[i+1:], "}"):
			add(text[from:start-1] + "{" + name + "}")
			i++
		case column >= 0:
			add(text[from:start])
			t.places, t.literals = append(t.places, column), append(t.literals, "")
		case !looksLikeName(name):
			continue
		default:
			remedy := fmt.Sprintf("for plain braces write {{%s}}", name)
			if nearest, near := model.Nearest(name, columns); near {
				remedy = fmt.Sprintf("the nearest is {%s}; %s", nearest, remedy)
			}
			return nil, model.Diagnostic{
				Span: file.NewLocator(text).Span(start, i+1), Severity: model.Error, Code: "template",
				Problem: fmt.Sprintf("the template names {%s}, which is not a factor or a column", name),
				Remedy:  remedy,
			}
		}
		from = i + 1
	}
	add(text[from:])
	return t, nil
}

// looksLikeName is false for JSON, awk's {print $1} and a regular expression's a{2}.
func looksLikeName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("_- ", r)
	})
}

// Uses reports whether the template names a column.
func (t *Template) Uses(column int) bool { return slices.Contains(t.places, column) }

// Fill gives the text for one row.
func (t *Template) Fill(cells []string) string {
	var text strings.Builder
	for i, column := range t.places {
		text.WriteString(t.literals[i] + cells[column])
	}
	return text.String() + t.literals[len(t.places)]
}

// Texts is a template filled from each row, with the counts that show a skew.
type Texts struct {
	Lines []string
	// Distinct counts the different texts.
	Distinct int
	// Uses has an entry for each column that the template names, but for the IDs.
	Uses []ColumnUse
}

// ColumnUse says how often each value of a column is used, in order of first use.
type ColumnUse struct {
	Column string
	Values []ValueUse
}

// ValueUse says how many texts hold a value.
type ValueUse struct {
	Value string
	Count int
}

// String words the counts, as "Hotel: Ritz ×3, Savoy ×2".
func (u ColumnUse) String() string {
	counts := make([]string, len(u.Values))
	for i, v := range u.Values {
		counts[i] = fmt.Sprintf("%s ×%d", v.Value, v.Count)
	}
	return u.Column + ": " + strings.Join(counts, ", ")
}

// Expand fills the template from each row of a table.
func (t *Template) Expand(rows *model.Table) Texts {
	var texts Texts
	for _, cells := range rows.Rows {
		texts.Lines = append(texts.Lines, t.Fill(cells))
	}
	texts.Distinct = len(countUses(texts.Lines))
	for _, column := range slices.Compact(slices.Sorted(slices.Values(t.places))) {
		uses := countUses(rows.Cells(column))
		if model.KindOfTitle(rows.Header[column]) != model.IDTitle || len(uses) < len(rows.Rows) {
			texts.Uses = append(texts.Uses, ColumnUse{rows.Header[column], uses})
		}
	}
	return texts
}

func countUses(cells []string) []ValueUse {
	var uses []ValueUse
	position := map[string]int{}
	for _, text := range cells {
		if _, seen := position[text]; !seen {
			position[text], uses = len(uses), append(uses, ValueUse{Value: text})
		}
		uses[position[text]].Count++
	}
	return uses
}

// CouldHaveWritten reports whether a text is this template's texts, each followed by a line end.
func (t *Template) CouldHaveWritten(text string) bool {
	patterns := make([]string, len(t.literals))
	for i, literal := range t.literals {
		patterns[i] = regexp.QuoteMeta(literal)
	}
	// A template of places alone would match any file.
	if !strings.ContainsFunc(strings.Join(t.literals, ""), func(r rune) bool { return !unicode.IsSpace(r) }) {
		return false
	}
	matched, _ := regexp.MatchString(`\A(?:`+strings.Join(patterns, ".*")+`\n)+\z`, text)
	return matched
}
