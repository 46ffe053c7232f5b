package main

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"sync"

	"pairlab/model"
	"pairlab/model/dimacs"
	"pairlab/model/file"
	"pairlab/model/pict"
	"pairlab/model/table"
)

// checker judges the suites for one model.
type checker struct {
	binary, path string
	strength     int
	model        *model.Model
	// reachable is how many tuples a complete suite holds; 0 until that is known.
	reachable float64
}

func newChecker(binary, path string, strength int, reachable float64) (*checker, error) {
	text, err := file.ReadText(path, "")
	if err != nil {
		return nil, err
	}
	source := pict.Parse(text.Content, pict.Options{})
	if dimacs.Detect(text.Content) {
		if source, err = dimacs.Read(text.Content); err != nil {
			return nil, err
		}
	}
	return &checker{binary, path, strength, source.Model, reachable}, source.Diagnostics.In(path).Err()
}

// check returns a suite's rows, if each obeys the rules and no tuple that some valid row holds is missing.
func (c *checker) check(ctx context.Context, output []byte) ([]model.Row, error) {
	sheet, err := table.Read("suite.tsv", output, table.Options{Columns: c.model.FactorNames()[:inputs(c.model)]})
	if err != nil {
		return nil, err
	}
	rows := c.model.Bind(&sheet.Table).Rows
	if !isPlain(c.model) {
		return rows, c.audit(ctx, output)
	}
	solver := sync.OnceValue(func() *solver { return newSolver(c.model) })
	for r, row := range rows {
		if !row[:inputs(c.model)].Complete() {
			return nil, fmt.Errorf("row %d has a cell that is no value", r+1)
		}
		if !row.Complete() {
			if !solver().reaches(row.Tuple()) {
				return nil, fmt.Errorf("row %d breaks a rule, whatever the helpers are", r+1)
			}
			continue
		}
		for _, rule := range c.model.Rules {
			if rule.Active() && !rule.Expr.Holds(row) {
				return nil, fmt.Errorf("row %d breaks %s", r+1, rule.Text)
			}
		}
	}
	return rows, c.checkCoverage(rows, solver)
}

func (c *checker) checkCoverage(rows []model.Row, solver func() *solver) (err error) {
	strength := min(c.strength, inputs(c.model))
	// Valid rows hold only reachable tuples, so it is enough to count them.
	if c.reachable > 0 && float64(countTuples(c.model, rows, strength, nil)) == c.reachable {
		return nil
	}
	count := countTuples(c.model, rows, strength, func(stem model.Tuple, absent []model.Choice) {
		if err != nil || !solver().reachesAny(stem, absent) {
			return
		}
		for _, last := range absent {
			if tuple := append(slices.Clone(stem), last); err == nil && solver().reaches(tuple) {
				err = fmt.Errorf("no row holds %s", c.model.Describe(tuple))
			}
		}
	})
	if err == nil {
		c.reachable = float64(count)
	}
	return err
}

// inputs counts the factors before the helpers, which come last.
func inputs(m *model.Model) int {
	count := len(m.Factors)
	for count > 0 && m.Factors[count-1].Helper {
		count--
	}
	return count
}

// isPlain reports whether a model asks for just all tuples of one strength.
func isPlain(m *model.Model) bool {
	negative := func(v model.Value) bool { return v.Negative }
	return len(m.Groups) == 0 && !slices.ContainsFunc(m.Factors[:inputs(m)], func(f model.Factor) bool {
		return f.Result || f.Order != model.DefaultStrength || slices.ContainsFunc(f.Values, negative)
	})
}

// audit leaves sub-models, negative values and results to pairlab's own audit.
func (c *checker) audit(ctx context.Context, output []byte) error {
	cmd := exec.CommandContext(ctx, c.binary, "audit", c.path, "-", "-t", strconv.Itoa(c.strength))
	cmd.Stdin = bytes.NewReader(output)
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("audit: %w", err)
	}
	return nil
}

// countTuples counts the tuples that the rows hold. If lacks is not nil, it is told, for
// each shorter tuple that some row holds, the later values that no row holds beside it.
func countTuples(m *model.Model, rows []model.Row, strength int, lacks func(stem model.Tuple, absent []model.Choice)) (count int) {
	// holders has, for each value of each factor, a bit for each row that holds it.
	factors, words := inputs(m), len(rows)/64+1
	holders := make([][][]uint64, factors)
	for f := range holders {
		for v := range model.ValueID(len(m.Factors[f].Values)) {
			holders[f] = append(holders[f], make([]uint64, words))
			for r, row := range rows {
				if row[f] == v {
					holders[f][v][r/64] |= 1 << (r % 64)
				}
			}
		}
	}
	var extend func(stem model.Tuple, among []uint64, from int)
	extend = func(stem model.Tuple, among []uint64, from int) {
		var absent []model.Choice
		last, within := len(stem) == strength-1, make([]uint64, words)
		for f := from; f <= factors-strength+len(stem); f++ {
			for v, holding := range holders[f] {
				held := false
				for w := 0; w < words && (!held || !last); w++ {
					within[w] = among[w] & holding[w]
					held = held || within[w] != 0
				}
				switch c := (model.Choice{Factor: model.FactorID(f), Value: model.ValueID(v)}); {
				case !held:
					absent = append(absent, c)
				case last:
					count++
				default:
					extend(append(stem, c), within, f+1)
				}
			}
		}
		if len(absent) > 0 && lacks != nil {
			lacks(stem, absent)
		}
	}
	extend(make(model.Tuple, 0, strength), slices.Repeat([]uint64{^uint64(0)}, words), 0)
	return count
}
