package table

import (
	"strings"

	"pairlab/model/file"
)

// frame is all of a text file but its table's content, kept for writing it again.
type frame struct {
	text          file.Text
	before, after string
	crlf          bool
	// spellings holds the cells that the file spelt otherwise than we would,
	// such as a live formula, a JSON number or bold Markdown.
	spellings map[cell]string
}

type cell struct{ column, text string }

// newFrame frames the table that stands between two offsets.
func newFrame(text file.Text, start, end int) frame {
	f := frame{
		before: text.Content[:start], after: text.Content[end:],
		crlf: strings.Contains(text.Content, "\r\n"), spellings: map[cell]string{},
	}
	f.text, f.text.Content = text, ""
	return f
}

func (f frame) newline() string {
	if f.crlf {
		return "\r\n"
	}
	return "\n"
}

func (f frame) around(table string) ([]byte, error) {
	f.text.Content = f.before + table + f.after
	return f.text.Bytes()
}

// decode turns a row's cells from the file's spelling into text, in place.
func (f frame) decode(header, cells []string, unescape, escape func(string) string) {
	for i, spelt := range cells {
		if cells[i] = unescape(spelt); escape(cells[i]) != spelt {
			f.spellings[cell{header[i], cells[i]}] = spelt
		}
	}
}

// encode spells a row's cells for the file.
func (f frame) encode(header, cells []string, escape func(string) string) []string {
	spelt := make([]string, len(cells))
	for i, text := range cells {
		var kept bool
		if spelt[i], kept = f.spellings[cell{header[i], text}]; !kept {
			spelt[i] = escape(text)
		}
	}
	return spelt
}
