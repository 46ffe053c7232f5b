package table

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"pairlab/model"
	"pairlab/model/file"
)

// Variant writes a table whose rows were made from a sheet's own: each from the
// one that sources names. Goroutines may share it.
type Variant func(t *model.Table, sources []int) ([]byte, error)

// Variants is a Rewrite for a program's inputs, given the bytes that the sheet was
// read from. A program may tell null from "" or mind a space, so in TSV, CSV and JSON
// each byte stays that is not in a changed cell, and no cell is guarded against formulas.
func (s *Sheet) Variants(data []byte) Variant {
	var l *layout
	switch style := s.style.(type) {
	case delimited:
		l = style.layout(s, data)
	case jsonRows:
		l = style.layout(s, data)
	}
	if l == nil {
		return func(t *model.Table, _ []int) ([]byte, error) { return s.Rewrite(t) }
	}
	return l.write
}

// layout is a text file cut into its rows and what stands around them.
type layout struct {
	text file.Text
	own  [][]string
	// leads has what stands before each row. It keeps its place when the rows move.
	rows, leads []string
	// joint goes before a row that is added, tail after the last, and empty is the file with no rows.
	joint, tail, empty string
	// change gives a row's text with one cell replaced.
	change func(row string, column int, value string) string
}

// newLayout starts one from the bytes that the frame was read from.
func (f frame) newLayout(s *Sheet, data []byte) *layout {
	text, _ := file.Decode(data, f.text.Encoding) // it has been decoded before
	return &layout{text: text, own: s.Rows, tail: text.Content, empty: text.Content}
}

// cut takes the next row off the tail. Its offsets are within the whole text.
func (l *layout) cut(start, end int) {
	content := l.text.Content
	l.leads, l.rows, l.tail = append(l.leads, content[len(content)-len(l.tail):start]), append(l.rows, content[start:end]), content[end:]
}

func (l *layout) write(t *model.Table, sources []int) ([]byte, error) {
	var out strings.Builder
	out.Grow(len(l.text.Content))
	for i, cells := range t.Rows {
		lead, row := l.joint, l.rows[sources[i]]
		if i < len(l.leads) {
			lead = l.leads[i]
		}
		for column, value := range cells {
			if value != l.own[sources[i]][column] {
				row = l.change(row, column, value)
			}
		}
		out.WriteString(lead)
		out.WriteString(row)
	}
	text := l.text
	if text.Content = out.String() + l.tail; len(t.Rows) == 0 {
		text.Content = l.empty
	}
	return text.Bytes()
}

// stretch is the offsets of a cell in a row's text.
type stretch struct{ start, end int }

// record finds the cells of the record that a text starts with.
func (d delimited) record(text string, quoting bool) (cells []stretch) {
	ends := string(d.separator) + "\r\n"
	for at := 0; ; at++ {
		for d.separator != '\t' && at < len(text) && (text[at] == ' ' || text[at] == '\t') {
			at++
		}
		start := at
		for open := quoting && strings.HasPrefix(text[at:], `"`); open && at+1 < len(text); {
			if at++; strings.HasPrefix(text[at:], `""`) {
				at++
			} else if text[at] == '"' {
				open = at+1 < len(text) && !strings.Contains(ends, text[at+1:at+2])
			}
		}
		if n := strings.IndexAny(text[at:], ends); n >= 0 {
			at += n
		} else {
			at = len(text)
		}
		if cells = append(cells, stretch{start, at}); at == len(text) || rune(text[at]) != d.separator {
			return cells
		}
	}
}

// layout is nil if the file cannot be cut as it was read, as when a line holds a stray carriage return.
func (d delimited) layout(s *Sheet, data []byte) *layout {
	l := d.newLayout(s, data)
	content, lineEnd := l.text.Content, "\n"
	if l.joint = d.newline(); !strings.Contains(content, "\n") {
		l.joint, lineEnd = "\r", "\r"
	}
	_, illQuoted := splitQuoted(strings.ReplaceAll(content, lineEnd, "\n"), d.separator, wanted{}, MaxRows+1, false)
	quoting := d.separator != '\t' || illQuoted == nil
	// The reader leaves out the columns that are blank throughout.
	var used []int
	scan := func(start int) (end int) {
		for i, c := range d.record(content[start:], quoting) {
			text := content[start+c.start : start+c.end]
			if end = start + c.end; !blank(text) && (!quoting || text != `""`) && !slices.Contains(used, i) {
				used = append(used, i)
			}
		}
		return end
	}
	end, at, line := scan(len(d.before)), 0, 1
	head := content[:end]
	for _, first := range s.Lines {
		for ; line < first; line++ {
			at += strings.Index(content[at:], lineEnd) + 1
		}
		if at < end {
			return nil
		}
		end = scan(at)
		if l.cut(at, end); !strings.HasPrefix(strings.TrimPrefix(l.tail, "\r")+"\n", "\n") && lineEnd == "\n" {
			return nil
		}
	}
	if slices.Sort(used); len(used) != len(s.Header) {
		return nil
	}
	if len(l.rows) > 0 {
		l.empty = head + l.tail
	}
	l.change = func(row string, column int, value string) string { return d.change(row, used[column], value, quoting) }
	return l
}

func (d delimited) change(row string, column int, value string, quoting bool) string {
	cells, separator := d.record(row, quoting), string(d.separator)
	c := stretch{len(row), len(row)}
	if column < len(cells) {
		c = cells[column]
	}
	wasQuoted := quoting && strings.HasPrefix(row[c.start:], `"`)
	if wasQuoted || strings.ContainsAny(value, separator+"\r\n") || d.separator != '\t' && strings.Contains(value, `"`) {
		value = `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
	}
	return row[:c.start] + strings.Repeat(separator, max(column+1-len(cells), 0)) + value + row[c.end:]
}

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
		value = quoteJSON(value)
	}
	switch last := len(row) - 1; {
	case old.Exists():
		return row[:old.Index] + value + row[old.Index+len(old.Raw):]
	case isList:
		return row[:last] + `, {"key": ` + quoteJSON(name) + `, "value": ` + value + "}]"
	default:
		return row[:last] + ", " + quoteJSON(name) + ": " + value + "}"
	}
}
