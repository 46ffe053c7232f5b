package table

import (
	"slices"
	"strings"
)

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
		value = quoted(value)
	}
	return row[:c.start] + strings.Repeat(separator, max(column+1-len(cells), 0)) + value + row[c.end:]
}
