package table

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"pairlab/model"
)

func (m markdown) write(t *model.Table) ([]byte, error) {
	rows := [][]string{m.encode(t.Header, t.Header, escapeMarkdown), nil}
	for _, cells := range t.Rows {
		rows = append(rows, m.encode(t.Header, cells, escapeMarkdown))
	}
	rules := make([]string, len(t.Header))
	for i, title := range t.Header {
		rules[i] = m.rules[title]
	}
	return m.around(alignPipes(rows, rules, "", m.newline()))
}

// alignPipes lays rows out between pipes. A nil row is the rule under the
// header, which takes its colons from the given ones.
func alignPipes(rows [][]string, rules []string, indent, newline string) string {
	const widest = 60 // one long note must not pad every row
	widths := make([]int, len(rows[0]))
	for _, cells := range rows {
		for i, text := range cells {
			widths[i] = min(max(widths[i], ansi.StringWidth(text), len("---")), widest)
		}
	}
	var out strings.Builder
	for _, cells := range rows {
		out.WriteString(indent + "|")
		for i, w := range widths {
			if cells == nil {
				out.WriteString(" " + widened(at(rules, i), w) + " |")
			} else {
				out.WriteString(" " + cells[i] + strings.Repeat(" ", max(0, w-ansi.StringWidth(cells[i]))) + " |")
			}
		}
		out.WriteString(newline)
	}
	return out.String()
}

func widened(rule string, width int) string {
	wide := []byte(strings.Repeat("-", width))
	if strings.HasPrefix(rule, ":") {
		wide[0] = ':'
	}
	if strings.HasSuffix(rule, ":") {
		wide[width-1] = ':'
	}
	return string(wide)
}
