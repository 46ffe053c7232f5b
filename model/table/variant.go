package table

import (
	"strings"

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
	l.leads = append(l.leads, content[len(content)-len(l.tail):start])
	l.rows, l.tail = append(l.rows, content[start:end]), content[end:]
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
