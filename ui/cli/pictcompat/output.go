package pictcompat

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/table"
)

func (r *run) write(problem *engine.Problem, rows []model.Row, took time.Duration) error {
	out := bufio.NewWriter(r.stdout)
	switch {
	case r.statistics:
		r.writeStatistics(out, problem.Space.Reachable, len(rows), took)
	case r.json:
		if err := writeJSON(out, table.Unmarked(problem.Model, problem.Model.Table(rows))); err != nil {
			return err
		}
	default:
		_, _ = out.Write(table.Plain(problem.Model.Table(rows))) // Flush reports a failure
	}
	return out.Flush()
}

// crlfWriter ends lines as PICT does on Windows, where its wrappers split the output at CRLF.
type crlfWriter struct{ io.Writer }

func (w crlfWriter) Write(data []byte) (int, error) {
	if _, err := w.Writer.Write(bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (r *run) writeStatistics(out io.Writer, tuples int64, rows int, took time.Duration) {
	fmt.Fprintf(out, "Combinations:   %d\n", tuples)
	if r.approximate {
		fmt.Fprintf(out, "Covered:        %d (100%%)\n", tuples)
	}
	fmt.Fprintf(out, "Generated tests:%d\n", rows)
	fmt.Fprintf(out, "Generation time:%d:%02d:%02d\n", int(took.Hours()), int(took.Minutes())%60, int(took.Seconds())%60)
}

func writeJSON(out io.Writer, suite *model.Table) error {
	type cell struct {
		Key   string `json:"key"`
		Value string `json:"value"`
	}
	rows := make([][]cell, len(suite.Rows))
	for i, row := range suite.Rows {
		for column, text := range row {
			rows[i] = append(rows[i], cell{suite.Header[column], text})
		}
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(rows)
}
