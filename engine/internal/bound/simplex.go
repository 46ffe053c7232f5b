package bound

import (
	"context"

	"pairlab/model"
)

const (
	// epsilon is what counts as zero.
	epsilon = 1e-9
	// nudge sets the limits of the patterns slightly apart, so that the method does not go round in circles.
	nudge = 1e-9
)

// packWeights weighs the shares so that no pattern holds more than 1 in all, and
// their rows times their weights add up to as much as it can find within some
// work. It is the simplex method on a condensed tableau.
func packWeights(ctx context.Context, shares []share, patterns []model.Tuple, allowed int) (weights []float64, work int) {
	n := len(shares)
	// A line is a pattern's coefficients and then its limit; the last is the objective.
	lines := make([][]float64, len(patterns)+1)
	for r := range lines {
		lines[r] = make([]float64, n+1)
		for i, s := range shares {
			if r == len(patterns) {
				lines[r][i] = -float64(s.rows)
			} else if holds(patterns[r], s.given) {
				lines[r][i], lines[r][n] = 1, 1+float64(nudge*float64(r))
			}
		}
	}
	// variables names the share of each column and then of each line; those from n on are slack.
	variables := make([]int, n+len(patterns))
	for i := range variables {
		variables[i] = i
	}
	for work = 8 * n * len(lines); work < allowed && ctx.Err() == nil; work += n * len(lines) {
		line, column := choosePivot(lines)
		if line < 0 {
			break
		}
		pivot(lines, line, column)
		variables[column], variables[n+line] = variables[n+line], variables[column]
	}
	weights = make([]float64, n)
	for r, variable := range variables[n:] {
		if variable < n {
			weights[variable] = lines[r][n]
		}
	}
	return weights, work
}

// choosePivot gives a line of -1 when nothing more can be gained.
func choosePivot(lines [][]float64) (line, column int) {
	objective := lines[len(lines)-1]
	last := len(objective) - 1
	for i, cost := range objective[:last] {
		if cost < objective[column] {
			column = i
		}
	}
	line = -1
	for r, l := range lines[:len(lines)-1] {
		if objective[column] < -epsilon && l[column] > epsilon && (line < 0 || l[last]/l[column] < lines[line][last]/lines[line][column]) {
			line = r
		}
	}
	return line, column
}

func pivot(lines [][]float64, line, column int) {
	source := lines[line]
	inverse := 1 / source[column]
	source[column] = 1
	for i := range source {
		source[i] *= inverse
	}
	for r, l := range lines {
		factor := l[column]
		if r == line || factor == 0 {
			continue
		}
		l[column] = 0
		for i, x := range source {
			// The conversion forbids a fused multiply-add, which would round differently on some processors.
			l[i] -= float64(factor * x)
		}
	}
}
