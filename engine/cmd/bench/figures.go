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
type figures struct {
	best, fastCA, pict, reachable float64
	// bound and variables are known for product lines.
	bound, variables float64
}

func readFigures(path string, strength int) (figures, error) {
	var f figures
	folder := filepath.Dir(path)
	for _, want := range []struct {
		file, tool, column string
		into               *float64
	}{
		{"best-known.tsv", "", "rows", &f.best},
		{"peers.tsv", "fastca", "rows", &f.fastCA},
		{"peers.tsv", "pict", "rows", &f.pict},
		{"tuples.tsv", "", "reachable", &f.reachable},
	} {
		err := eachRecord(filepath.Join(folder, "..", want.file), func(field func(string) string) {
			if field("model") == modelName(path) && field("strength") == strconv.Itoa(strength) && field("tool") == want.tool {
				*want.into = figureIn(field(want.column))
			}
		})
		if err != nil {
			return f, err
		}
	}
	err := eachRecord(filepath.Join(folder, "published.tsv"), func(field func(string) string) {
		if field("model") == filepath.Base(path) && strength == 2 {
			f.best, f.bound, f.variables = figureIn(field("rows")), figureIn(field("bound")), figureIn(field("variables"))
		}
	})
	return f, err
}

// figureIn is 0, for unknown, if a cell is no number, such as "timeout".
func figureIn(cell string) float64 {
	value, _ := strconv.ParseFloat(cell, 64)
	return value
}

// eachRecord visits the lines of a table, if the file is there. field gives a line's cell by its column's title.
func eachRecord(path string, visit func(field func(title string) string)) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	sheet, err := table.ReadFile(path, table.Options{})
	if err != nil {
		return err
	}
	for _, row := range sheet.Rows {
		visit(func(title string) string {
			if column := sheet.Column(title); column >= 0 {
				return row[column]
			}
			return ""
		})
	}
	return nil
}
