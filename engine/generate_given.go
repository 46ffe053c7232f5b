package engine

import (
	"context"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// given is a row that the caller supplied, in its goal's terms. It can be completed.
type given struct {
	cells  model.Row
	origin Origin
}

// sortGiven deals the kept rows, then the rows to start from, to their goals.
func (p *Problem) sortGiven(ctx context.Context, o Options) (byGoal [][]given, rejected []int) {
	byGoal = make([][]given, len(p.Space.Goals))
	sorter := p.Space.NewSorter(ctx)
	for i, row := range o.Keep {
		cells, intact := p.known(row)
		goal, inner, ok := sorter.Import(cells)
		if !ok || !intact {
			rejected = append(rejected, i)
			continue
		}
		byGoal[goal] = append(byGoal[goal], given{inner, Origin{Kept, i}})
	}
	for i, row := range o.Start {
		if goal, inner, ok := p.repair(ctx, sorter, row); ok {
			byGoal[goal] = append(byGoal[goal], given{inner, Origin{Started, i}})
		}
	}
	return byGoal, rejected
}

// known copies a row with a blank for each cell that names no value, and reports whether there was none.
func (p *Problem) known(row model.Row) (cells model.Row, intact bool) {
	cells, intact = model.BlankRow(len(p.Model.Factors)), len(row) == len(p.Model.Factors)
	for f, v := range row[:min(len(row), len(cells))] {
		if v < model.Any || int(v) >= len(p.Model.Factors[f].Values) {
			intact = false
			continue
		}
		cells[f] = v
	}
	return cells, intact
}

// repair blanks the cells of an earlier row that the rules no longer allow.
func (p *Problem) repair(ctx context.Context, sorter *coverage.Sorter, row model.Row) (goal int, inner model.Row, ok bool) {
	cells, _ := p.known(row)
	for f := range cells {
		if p.Model.Factors[f].Result {
			cells[f] = model.Any
		}
	}
	if !slices.ContainsFunc(cells, func(v model.ValueID) bool { return v >= 0 }) {
		return 0, nil, false
	}
	if goal, inner, ok = sorter.Import(cells); ok {
		return goal, inner, true
	}
	nearest := model.BlankRow(len(cells))
	if !p.Rules.NewSession(ctx).Complete(nearest, cells) {
		return 0, nil, false
	}
	for f, v := range nearest {
		if cells[f] != v {
			cells[f] = model.Any
		}
	}
	return sorter.Import(cells)
}
