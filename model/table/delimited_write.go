package table

import (
	"bytes"
	"encoding/csv"
	"strings"

	"pairlab/model"
)

func (d delimited) write(t *model.Table) ([]byte, error) {
	var text, line bytes.Buffer
	// The writer's own CRLF would reach into quoted cells, where spreadsheets keep LF.
	writer := csv.NewWriter(&line)
	writer.Comma = d.separator
	texts := t.Grid()
	above := d.gaps.above(texts)
	for i, cells := range texts {
		line.Reset()
		if err := writer.WriteAll([][]string{d.encode(t.Header, cells, guard)}); err != nil {
			return nil, err
		}
		text.WriteString(above[i])
		text.Write(bytes.TrimSuffix(line.Bytes(), []byte("\n")))
		text.WriteString(d.newline())
	}
	return d.around(text.String())
}

// Plain gives a table as PICT prints it, for scripts: tabs between cells that
// are neither quoted nor guarded. Only a cell that would break the grid is quoted.
func Plain(t *model.Table) []byte {
	var text []byte
	for _, cells := range t.Grid() {
		for i, cell := range cells {
			if i > 0 {
				text = append(text, '\t')
			}
			if breaksGrid(cell) {
				cell = quoted(cell)
			}
			text = append(text, cell...)
		}
		text = append(text, '\n')
	}
	return text
}

// breaksGrid is a plain loop, since strings.ContainsAny is several times slower on short cells.
func breaksGrid(cell string) bool {
	for i := range len(cell) {
		if c := cell[i]; c == '\t' || c == '\r' || c == '\n' {
			return true
		}
	}
	return false
}

func quoted(cell string) string { return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"` }
