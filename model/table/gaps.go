package table

import (
	"slices"
	"strings"

	"pairlab/model"
)

// gaps are the lines that a file has between its rows: empty ones that part
// groups of tests, and repeats of the header.
type gaps struct {
	// lines holds what stands above each of texts that has a gap.
	lines map[int]string
	// texts are the header and rows as they were read.
	texts [][]string
}

func findGaps(content string, header record, t *model.Table) gaps {
	g := gaps{lines: map[int]string{}}
	rest := content[lineStart(content, header.line):]
	line, previous := header.line, header.cells
	for i, cells := range t.Rows {
		// Only rows over a line apart can have a gap; the others need no counting.
		end := t.Lines[i]
		if end > line+1 {
			end = min(end, line+1+record{cells: previous}.lineBreaks())
		}
		from, to := lineStart(rest, end-line+1), lineStart(rest, t.Lines[i]-line+1)
		if from < to {
			g.lines[i+1] = rest[from:to]
		}
		rest, line, previous = rest[to:], t.Lines[i], cells
	}
	if len(g.lines) > 0 {
		g.texts = cloneGrid(t)
	}
	return g
}

func cloneGrid(t *model.Table) [][]string {
	grid := t.Grid()
	for i, cells := range grid {
		grid[i] = slices.Clone(cells)
	}
	return grid
}

// above places the gaps among a new header and rows. One above a row that is
// gone moves to the next, and a repeated header goes when the header changes.
func (g gaps) above(texts [][]string) map[int]string {
	placed, next := map[int]string{}, 0
	for i, gone := range rowsGone(g.texts, texts) {
		if gap := g.lines[i]; gap != "" && (slices.Equal(g.texts[0], texts[0]) ||
			strings.Trim(gap, string(separators)+"\" \r\n") == "") {
			placed[next] = gap
		}
		if !gone {
			next++
		}
	}
	return placed
}

// rowsGone picks as many old rows as the table has shrunk by: first those that
// the new rows skip, then the last.
func rowsGone(old, texts [][]string) []bool {
	gone := make([]bool, len(old))
	surplus, next := len(old)-len(texts), 1
	for i := 1; i < len(old) && surplus > 0; i++ {
		if next < len(texts) && slices.Equal(old[i], texts[next][:min(len(old[i]), len(texts[next]))]) {
			next++
		} else {
			gone[i] = true
			surplus--
		}
	}
	return gone
}
