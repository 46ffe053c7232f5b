package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"pairlab/model/table"
)

// figures is what the corpus's tables say of a model; 0 where they are silent.
type figures struct{ best, fastCA, pict, reachable float64 }

func readFigures(path string, strength int) (figures, error) {
	var f figures
	for _, want := range []struct {
		file, tool, column string
		into               *float64
	}{
		{"best-known.tsv", "", "rows", &f.best},
		{"peers.tsv", "fastca", "rows", &f.fastCA},
		{"peers.tsv", "pict", "rows", &f.pict},
		{"tuples.tsv", "", "reachable", &f.reachable},
	} {
		name := filepath.Join(filepath.Dir(path), "..", want.file)
		if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		sheet, err := table.ReadFile(name, table.Options{})
		if err != nil {
			return f, err
		}
		for _, row := range sheet.Rows {
			cell := func(title string) string {
				if column := sheet.Column(title); column >= 0 {
					return row[column]
				}
				return ""
			}
			if cell("model") == modelName(path) && cell("strength") == strconv.Itoa(strength) && cell("tool") == want.tool {
				// A cell that is no number, such as "timeout", leaves the figure unknown.
				*want.into, _ = strconv.ParseFloat(cell(want.column), 64)
			}
		}
	}
	return f, nil
}
