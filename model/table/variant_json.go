package table

import (
	"strings"

	"github.com/tidwall/gjson"

	"pairlab/model"
)

func (j jsonRows) layout(s *Sheet, data []byte) *layout {
	l := j.newLayout(s, data)
	content, at := l.text.Content, len(j.before)
	// unquoted has the columns that hold other things than texts.
	unquoted := map[string]bool{}
	for c, spelt := range j.spellings {
		unquoted[c.column] = unquoted[c.column] || spelt == c.text
	}
	cut := func(row gjson.Result) bool {
		start := at + strings.Index(content[at:], row.Raw)
		at = start + len(row.Raw)
		if cells, _ := j.readRow(row, &model.Table{}, map[string]int{}); width(cells) > 0 {
			l.cut(start, at)
		}
		return true
	}
	if j.lines {
		l.joint, l.empty = j.newline(), ""
		gjson.ForEachLine(content, cut)
	} else {
		l.joint, l.empty = ",", j.before+"[]"+j.after
		gjson.Parse(content[at:]).ForEach(func(_, row gjson.Result) bool { return cut(row) })
	}
	l.change = func(row string, column int, value string) string {
		return changeMember(row, s.Header[column], value, unquoted[s.Header[column]])
	}
	return l
}

// changeMember keeps a member's type where the new value can have it.
func changeMember(row, name, value string, unquoted bool) string {
	var old gjson.Result
	isList := strings.HasPrefix(row, "[")
	gjson.Parse(row).ForEach(func(key, member gjson.Result) bool {
		if isList {
			key, member = member.Get("key"), member.Get("value")
		}
		if model.Fold(strings.TrimSpace(key.Str)) == model.Fold(name) {
			old = member
		}
		return true
	})
	if old.Type == gjson.String || !unquoted || !gjson.Valid(value) || strings.HasPrefix(value, `"`) {
		value = QuoteJSON(value)
	}
	switch last := len(row) - 1; {
	case old.Exists():
		return row[:old.Index] + value + row[old.Index+len(old.Raw):]
	case isList:
		return row[:last] + `, {"key": ` + QuoteJSON(name) + `, "value": ` + value + "}]"
	default:
		return row[:last] + ", " + QuoteJSON(name) + ": " + value + "}"
	}
}
