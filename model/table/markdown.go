package table

import (
	"fmt"
	"strings"

	"pairlab/model/file"
)

// markdown is a pipe table, perhaps inside a longer page.
type markdown struct {
	frame
	// rules holds what stands under each title, such as --: for a column aligned right.
	rules map[string]string
}

// pipeTable is where one table stands in a page.
type pipeTable struct {
	records    []record
	rule       []string
	start, end int
}

func hasPipeTable(content string) bool {
	if !strings.Contains(content, "|") {
		return false
	}
	for line := range strings.Lines(content) {
		if isRuleLine(line) {
			return true
		}
	}
	return false
}

// isRuleLine recognises the |---|:-:| line under a header.
func isRuleLine(line string) bool {
	return strings.Trim(line, "|:- \t\r\n") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}

func findPipeTables(content string, w wanted) []pipeTable {
	var tables []pipeTable
	var previous string
	inside, offset, number := false, 0, 0
	for line := range strings.Lines(content) {
		number++
		switch {
		case !inside && isRuleLine(line) && !blank(previous):
			inside = true
			tables = append(tables, pipeTable{[]record{{splitPipes(previous), number - 1}}, splitPipes(line),
				offset - len(previous), offset + len(line)})
		case inside && strings.Contains(line, "|"):
			last := &tables[len(tables)-1]
			if cells := splitPipes(line); w.keeps(cells) {
				last.records = append(last.records, record{cells, number})
			}
			last.end = offset + len(line)
		case blank(line) && continuesTable(content[offset:]):
		default:
			inside = false
		}
		previous, offset = line, offset+len(line)
	}
	return tables
}

// continuesTable reports whether a blank line is followed by more rows, rather
// than by prose or by the header of another table.
func continuesTable(rest string) bool {
	const farthest = 256 // keeps a page of blank lines linear
	gap := len(rest[:min(len(rest), farthest)]) - len(strings.TrimLeft(rest[:min(len(rest), farthest)], " \t\r\n"))
	row, rest, _ := strings.Cut(rest[gap:], "\n")
	next, _, _ := strings.Cut(rest, "\n")
	return strings.HasPrefix(row, "|") && !isRuleLine(next)
}

func splitPipes(line string) []string {
	line = strings.TrimPrefix(strings.TrimSpace(line), "|")
	var cells []string
	start := 0
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '|':
			cells, start = append(cells, strings.TrimSpace(line[start:i])), i+1
		}
	}
	if start < len(line) {
		cells = append(cells, strings.TrimSpace(line[start:]))
	}
	return cells
}

func readMarkdown(text file.Text, w wanted) (*Sheet, error) {
	if tooWide(text.Content, '|') {
		return nil, tooLarge()
	}
	var best pipeTable
	var header []string
	bestMatches := -1
	for _, found := range findPipeTables(text.Content, w) {
		titles := make([]string, len(found.records[0].cells))
		for i, title := range found.records[0].cells {
			titles[i] = unescapeMarkdown(title)
		}
		matches := w.matches(titles)
		if filled(titles) > 0 && (matches > bestMatches || (matches == bestMatches && len(found.records) > len(best.records))) {
			best, header, bestMatches = found, titles, matches
		}
	}
	if header == nil {
		return nil, fault(0, "there is no Markdown table here", "write a header such as | A | B |, then |---|---|, then the rows")
	}
	for _, r := range best.records {
		if n := width(r.cells); n > len(header) {
			return nil, fault(r.line, fmt.Sprintf("the row has %d cells but the header has %d", n, len(header)),
				`write a | inside a cell as \|`)
		}
	}
	best.records[0].cells = header
	t, _, err := tabulate(best.records, w)
	m := markdown{newFrame(text, best.start, best.end), map[string]string{}}
	for i, title := range header {
		m.rules[title] = at(best.rule, i)
	}
	for _, cells := range t.Rows {
		m.decode(t.Header, cells, unescapeMarkdown, escapeMarkdown)
	}
	return &Sheet{Table: t, Format: Markdown, style: m}, err
}
