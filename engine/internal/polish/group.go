package polish

import (
	"slices"

	"pairlab/model"
)

// GroupBy orders rows so that the factors, the costliest first, change seldom.
// It returns their positions; rows that agree on all the factors keep their order.
//
// The first factor takes each value once. Within its runs the next factor does
// the same, and carries a value over from one run to the next wherever it can.
func GroupBy(rows []model.Row, factors []model.FactorID) []int {
	all := make([]int, len(rows))
	for r := range all {
		all[r] = r
	}
	if len(rows) == 0 {
		return all
	}
	runs := [][]int{all}
	for _, f := range factors {
		runs = splitRuns(runs, func(r int) model.ValueID { return rows[r][f] })
	}
	return slices.Concat(runs...)
}

// part is the rows of one run that share a value.
type part struct {
	value model.ValueID
	rows  []int
	// carried is the most values carried over up to here if this part ends its run,
	// start the part that then begins the run, and previous the one that ends the run before.
	carried, start, previous int
}

// splitRuns divides each run by value, and picks the first and last part of each
// by dynamic programming.
func splitRuns(runs [][]int, value func(row int) model.ValueID) [][]int {
	parts := make([][]part, len(runs))
	for i, run := range runs {
		for _, r := range run {
			at := slices.IndexFunc(parts[i], func(p part) bool { return p.value == value(r) })
			if at < 0 {
				at, parts[i] = len(parts[i]), append(parts[i], part{value: value(r)})
			}
			parts[i][at].rows = append(parts[i][at].rows, r)
		}
		var before []part
		if i > 0 {
			before = parts[i-1]
		}
		rateEndings(before, parts[i])
	}
	var split [][]int
	end := bestEnding(parts[len(parts)-1])
	for _, run := range slices.Backward(parts) {
		last := run[end]
		split = append(split, last.rows)
		for i, p := range slices.Backward(run) {
			if i != end && i != last.start {
				split = append(split, p.rows)
			}
		}
		if last.start != end {
			split = append(split, run[last.start].rows)
		}
		end = last.previous
	}
	slices.Reverse(split)
	return split
}

// rateEndings finds, for each part as the end of its run, the best other part to begin it.
func rateEndings(before, run []part) {
	fallback := bestEnding(before)
	for end := range run {
		run[end].carried = -1
	}
	for start := range run {
		carried, previous := 0, fallback
		if len(before) > 0 {
			carried = before[fallback].carried
		}
		same := slices.IndexFunc(before, func(p part) bool { return p.value == run[start].value })
		if same >= 0 && before[same].carried == carried {
			carried, previous = carried+1, same
		}
		for end := range run {
			if p := &run[end]; carried > p.carried && (end != start || len(run) == 1) {
				p.carried, p.start, p.previous = carried, start, previous
			}
		}
	}
}

// bestEnding prefers the last among equals, which keeps values in order of appearance.
func bestEnding(run []part) int {
	best := 0
	for i, p := range run {
		if p.carried >= run[best].carried {
			best = i
		}
	}
	return best
}
