package table

import (
	"strings"
)

// record is one row of a file.
type record struct {
	cells []string
	line  int
}

// lineBreaks counts those inside the cells.
func (r record) lineBreaks() (n int) {
	for _, text := range r.cells {
		n += strings.Count(text, "\n")
	}
	return n
}

// follows reports whether no empty line stands between a record and the one above.
func (r record) follows(above record) bool { return r.line <= above.line+above.lineBreaks()+1 }

func blank(text string) bool { return strings.TrimSpace(text) == "" }

// width counts the cells up to the last filled one.
func width(cells []string) int {
	n := len(cells)
	for n > 0 && blank(cells[n-1]) {
		n--
	}
	return n
}

func filled(cells []string) int {
	n := 0
	for _, text := range cells {
		if !blank(text) {
			n++
		}
	}
	return n
}

// at is blank past the end of a short row.
func at(cells []string, i int) string {
	if i < len(cells) {
		return cells[i]
	}
	return ""
}
