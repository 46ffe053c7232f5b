package pictcompat

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"pairlab/engine"
	"pairlab/model"
)

func (r *run) write(problem *engine.Problem, rows []model.Row, took time.Duration) error {
	out := bufio.NewWriter(r.stdout)
	switch {
	case r.statistics:
		r.writeStatistics(out, problem.Space.Reachable, len(rows), took)
	case r.json:
		if err := writeJSON(out, problem.Model.Table(rows)); err != nil {
			return err
		}
	default:
		writeText(out, problem.Model.Table(rows))
	}
	return out.Flush()
}

func (r *run) writeStatistics(out io.Writer, tuples int64, rows int, took time.Duration) {
	fmt.Fprintf(out, "Combinations:   %d\n", tuples)
	if r.approximate {
		fmt.Fprintf(out, "Covered:        %d (100%%)\n", tuples)
	}
	fmt.Fprintf(out, "Generated tests:%d\n", rows)
	fmt.Fprintf(out, "Generation time:%d:%02d:%02d\n", int(took.Hours()), int(took.Minutes())%60, int(took.Seconds())%60)
}

// writeText prints cells as they are, as PICT does. Only one that holds a tab is quoted, to keep the columns in line.
func writeText(out io.Writer, table *model.Table) {
	for _, cells := range append([][]string{table.Header}, table.Rows...) {
		for i, cell := range cells {
			if strings.Contains(cell, "\t") {
				cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
		}
		fmt.Fprintln(out, strings.Join(cells, "\t"))
	}
}

func writeJSON(out io.Writer, table *model.Table) error {
	type cell struct {
		Key   string `json:"key"`
		Value string `json:"value"`
	}
	rows := make([][]cell, len(table.Rows))
	for i, row := range table.Rows {
		for column, text := range row {
			rows[i] = append(rows[i], cell{table.Header[column], text})
		}
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(rows)
}
