package main

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// The sample is so many cells of Colbourn's tables, drawn from those of under so many tuples.
const sampledCells, mostCellTuples = 60, 20_000_000

// cell is a shape, and the fewest rows that are known for it.
type cell struct{ strength, values, factors, rows int }

// sampleCells draws from the corpus's colbourn.tsv. The same seed gives the same cells.
func sampleCells(corpus string, seed int) (cells []cell, err error) {
	err = eachRecord(filepath.Join(corpus, "colbourn.tsv"), func(field func(string) string) {
		number := func(title string) int { return int(figureIn(field(title))) }
		c := cell{number("strength"), number("values"), number("factors"), number("rows")}
		tuples := new(big.Int).Binomial(int64(c.factors), int64(c.strength))
		for range c.strength {
			tuples.Mul(tuples, big.NewInt(int64(c.values)))
		}
		if tuples.Cmp(big.NewInt(mostCellTuples)) < 0 {
			cells = append(cells, c)
		}
	})
	rand.New(rand.NewPCG(uint64(seed), 0)).Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return cells[:min(len(cells), sampledCells)], err
}

func (c cell) text() string {
	values := make([]string, c.values)
	for v := range values {
		values[v] = strconv.Itoa(v)
	}
	var text strings.Builder
	for f := range c.factors {
		fmt.Fprintf(&text, "P%d: %s\n", f+1, strings.Join(values, ", "))
	}
	return text.String()
}

// runCells does a job, at each cell's own strength, on models that it writes for the sample.
func (b *bench) runCells(ctx context.Context, j job, corpus string) (results []result, err error) {
	cells, err := sampleCells(corpus, b.sample)
	if err != nil {
		return nil, err
	}
	folder := filepath.Join(b.scratch, "colbourn")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, err
	}
	for _, c := range cells {
		path := filepath.Join(folder, fmt.Sprintf("%dx%d.pict", c.values, c.factors))
		if err := os.WriteFile(path, []byte(c.text()), 0o644); err != nil {
			return nil, err
		}
		j.strength, j.best = c.strength, c.rows
		more, err := b.runAll(ctx, j, []string{path})
		if err != nil {
			return nil, err
		}
		results = append(results, more...)
	}
	return results, nil
}
