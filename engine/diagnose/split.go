package diagnose

import (
	"cmp"
	"math"
	"slices"

	"pairlab/model"
)

// leadingShare of the weight makes a suspect worth challenging outright.
const leadingShare = 0.35

// splitAims are the shares of the weight that a row is built to hold. A half is
// best, but rules drag further cells along with each one that is changed.
var splitAims = [...]float64{0.5, 0.55, 0.65, 0.8}

// split returns an untried row that holds as near to half of the suspects'
// weight as it can, or nil where challenging the first suspect would tell as much.
func (q *inquiry) split(failed model.Row, suspects []suspect) model.Row {
	lead := shareHeld(suspects, suspects[0].tuple.Row(len(failed)))
	if lead >= leadingShare {
		return nil
	}
	alternatives := q.alternatives(failed)
	var best model.Row
	bestMiss := 0.5 - lead
	for _, aim := range splitAims {
		row := q.vary(failed, suspects, alternatives, aim)
		if row == nil || q.tried.has(row) {
			continue
		}
		if miss := math.Abs(shareHeld(suspects, row) - 0.5); miss < bestMiss {
			best, bestMiss = row, miss
		}
	}
	return best
}

// vary changes cells of the failed row until it holds about a share of the weight.
func (q *inquiry) vary(failed model.Row, suspects []suspect, alternatives [][]model.ValueID, aim float64) model.Row {
	d, ok := q.rows.begin(nil, q.causes)
	if !ok {
		return nil
	}
	held, goal := slices.Clone(suspects), aim*totalWeight(suspects)
	undecided := q.shuffledInputs()
	weights := weightByFactor(held, len(failed))
	for {
		excess := totalWeight(held) - goal
		at := -1
		for i, f := range undecided {
			if w := weights[f]; w > 0 && w < 2*excess &&
				(at < 0 || math.Abs(w-excess) < math.Abs(weights[undecided[at]]-excess)) {
				at = i
			}
		}
		if at < 0 {
			break
		}
		if f := undecided[at]; d.take(f, alternatives[f]...) == model.Any {
			d.take(f, failed[f])
		}
		undecided = slices.Delete(undecided, at, at+1)
		held = slices.DeleteFunc(held, func(s suspect) bool { return d.rulesOut(s.tuple) })
		weights = weightByFactor(held, len(failed))
	}
	return d.keep(failed, undecided, weights, alternatives)
}

// keep finishes a draft with the row's own values where they fit, the weightiest first.
func (d draft) keep(row model.Row, factors []model.FactorID, weights []float64, alternatives [][]model.ValueID) model.Row {
	slices.SortStableFunc(factors, func(a, b model.FactorID) int { return cmp.Compare(weights[b], weights[a]) })
	for _, f := range factors {
		if d.take(f, row[f]) == model.Any {
			d.take(f, alternatives[f]...)
		}
	}
	return d.finish()
}

func (d draft) rulesOut(tuple model.Tuple) bool {
	return slices.ContainsFunc(tuple, func(c model.Choice) bool { return !d.session.Open(c.Factor, c.Value) })
}

// alternatives lists each factor's other values than the row's. Those that have
// failed least come first, so that a change seldom brings in another fault.
func (q *inquiry) alternatives(row model.Row) [][]model.ValueID {
	alternatives := make([][]model.ValueID, len(row))
	for _, f := range q.rows.inputs {
		size := len(q.model.Factors[f].Values)
		failures, uses := make([]int, size), make([]int, size)
		for _, t := range q.tried.rows {
			if v := t.row[f]; v >= 0 {
				uses[v]++
				failures[v] += min(t.failures, 1)
			}
		}
		values := slices.DeleteFunc(shuffled(q, q.rows.usual[f]), func(v model.ValueID) bool { return v == row[f] })
		slices.SortStableFunc(values, func(a, b model.ValueID) int {
			return cmp.Compare((failures[a]+1)*(uses[b]+2), (failures[b]+1)*(uses[a]+2))
		})
		alternatives[f] = values
	}
	return alternatives
}

func (q *inquiry) shuffledInputs() []model.FactorID { return shuffled(q, q.rows.inputs) }

func shuffled[T any](q *inquiry, items []T) []T {
	items = slices.Clone(items)
	q.rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func totalWeight(suspects []suspect) float64 {
	total := 0.0
	for _, s := range suspects {
		total += s.weight
	}
	return total
}

func shareHeld(suspects []suspect, row model.Row) float64 {
	held := 0.0
	for _, s := range suspects {
		if row.Holds(s.tuple) {
			held += s.weight
		}
	}
	return held / totalWeight(suspects)
}

func weightByFactor(suspects []suspect, factors int) []float64 {
	weights := make([]float64, factors)
	for _, s := range suspects {
		for _, c := range s.tuple {
			weights[c.Factor] += s.weight
		}
	}
	return weights
}
