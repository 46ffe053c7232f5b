package main

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strconv"

	"pairlab/model"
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
	return &checker{binary, path, strength, source.Model, reachable}, source.Diagnostics.In(path).Err()
}

// check returns a suite's rows, if each obeys the rules and no tuple that some valid row holds is missing.
func (c *checker) check(ctx context.Context, output []byte) ([]model.Row, error) {
	sheet, err := table.Read("suite.tsv", output, table.Options{Columns: c.model.FactorNames()})
	if err != nil {
		return nil, err
	}
	rows := c.model.Bind(&sheet.Table).Rows
	if !isPlain(c.model) {
		return rows, c.audit(ctx, output)
	}
	for r, row := range rows {
		if !row.Complete() {
			return nil, fmt.Errorf("row %d has a cell that is no value", r+1)
		}
		for _, rule := range c.model.Rules {
			if rule.Active() && !rule.Expr.Holds(row) {
				return nil, fmt.Errorf("row %d breaks %s", r+1, rule.Text)
			}
		}
	}
	return rows, c.checkCoverage(rows)
}

func (c *checker) checkCoverage(rows []model.Row) (err error) {
	strength := min(c.strength, len(c.model.Factors))
	// Valid rows hold only reachable tuples, so it is enough to count them.
	if c.reachable > 0 && float64(countTuples(c.model, rows, strength, nil)) == c.reachable {
		return nil
	}
	solver := newSolver(c.model)
	count := countTuples(c.model, rows, strength, func(absent model.Tuple) {
		if err == nil && solver.reaches(absent) {
			err = fmt.Errorf("no row holds %s", c.model.Describe(absent))
		}
	})
	if err == nil {
		c.reachable = float64(count)
	}
	return err
}

// isPlain reports whether a model asks for just all tuples of one strength.
func isPlain(m *model.Model) bool {
	return len(m.Groups) == 0 && !slices.ContainsFunc(m.Factors, func(f model.Factor) bool {
		return f.Result || f.Order != model.DefaultStrength || slices.ContainsFunc(f.Values, func(v model.Value) bool { return v.Negative })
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

// countTuples counts the tuples that the rows hold. If absent is not nil, it is
// told each tuple that no row holds though some row holds all but its last choice.
func countTuples(m *model.Model, rows []model.Row, strength int, absent func(model.Tuple)) (count int) {
	var tuple model.Tuple
	scratch := make([][]model.Row, strength)
	var extend func(holders []model.Row, from int)
	extend = func(holders []model.Row, from int) {
		depth := len(tuple)
		for f := from; f <= len(m.Factors)-strength+depth; f++ {
			for v := range model.ValueID(len(m.Factors[f].Values)) {
				tuple = append(tuple[:depth], model.Choice{Factor: model.FactorID(f), Value: v})
				within := scratch[depth][:0]
				for _, row := range holders {
					if row[f] == v {
						within = append(within, row)
						if len(tuple) == strength {
							break
						}
					}
				}
				scratch[depth] = within
				switch {
				case len(within) == 0 && absent != nil:
					absent(tuple)
				case len(within) == 0:
				case len(tuple) == strength:
					count++
				default:
					extend(within, f+1)
				}
			}
		}
	}
	extend(rows, 0)
	return count
}
