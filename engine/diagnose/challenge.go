package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"pairlab/model"
)

// standard is the evidence that confirms a cause, as far as valid rows exist to
// give it. Beyond these counts, each other factor must have varied in its rows.
type standard struct {
	// rows must have failed with the cause and no other.
	rows int
	// fresh ones among them must have been made to challenge it.
	fresh int
	// passes must stand behind each part of the cause that is in doubt.
	passes int
}

var (
	usualStandard = standard{rows: 7, fresh: 3, passes: 6}
	// flakyStandard applies once any row has both passed and failed.
	flakyStandard = standard{rows: 14, fresh: 12, passes: 10}
)

const (
	// rowsForEveryValue bounds the rows spent on trying each value of each other factor.
	rowsForEveryValue = 10
	// passesOfAPart stand behind each part of a cause. The first proves little: a
	// fault that is intermittent looks larger than it is just where it passed by luck.
	passesOfAPart = 4
	// attempts at an untried row, after which there is taken to be none.
	attempts = 40
	// rivalsTried bounds the work where rules make many suspects equivalent.
	rivalsTried = 20
)

// challenge returns a step that could still refute a suspect, or nil if it is
// confirmed. That answer stands until another cause or a flaky row turns up.
func (q *inquiry) challenge(tuple model.Tuple) *step {
	flaky := q.tried.any(tried.flaky)
	key := fmt.Sprint(tuple, q.otherCauses(tuple), flaky)
	if q.confirmed[key] {
		return nil
	}
	next := q.missingEvidence(tuple, flaky)
	q.confirmed[key] = next == nil
	return next
}

func (q *inquiry) missingEvidence(tuple model.Tuple, flaky bool) *step {
	need := usualStandard
	if flaky {
		need = flakyStandard
	}
	support := q.support(tuple)
	fresh := 0
	for _, t := range support {
		if !q.isolating || slices.Equal(t.challenges, tuple) {
			fresh++
		}
	}
	if row := q.unlike(tuple, support, q.otherCauses(tuple)); row != nil {
		variesFactor, bringsValue := novelty(row, support)
		worthARun := q.isolating && bringsValue && len(support) < rowsForEveryValue
		if variesFactor || len(support) < need.rows || fresh < need.fresh || worthARun {
			return &step{row, tuple}
		}
	} else if q.isolating && fresh == 0 && len(support) > 0 && support[0].failures < need.passes {
		return &step{row: support[0].row} // every row with it has been tried, so repeat one
	}
	if row := q.rivalRow(tuple, support); row != nil {
		return &step{row: row}
	}
	if q.isolating {
		return q.recheckParts(tuple, need.passes, flaky)
	}
	return nil
}

// rivalRow looks among the values that rules have tied to the tuple in all its
// rows. Another suspect there may be the wider cause: the row holds it alone.
func (q *inquiry) rivalRow(tuple model.Tuple, support []tried) model.Row {
	tied := model.BlankRow(len(q.model.Factors))
	for _, f := range q.rows.inputs {
		if len(support) > 0 && constant(f, support) {
			tied[f] = support[0].row[f]
		}
	}
	if len(tied.Tuple()) <= len(tuple) {
		return nil
	}
	rivals, avoid := q.newSearch(tied, support).run(likelySizes), append(q.otherCauses(tuple), tuple)
	for _, rival := range rivals[:min(len(rivals), rivalsTried)] {
		if row := q.unlike(rival.tuple, support, avoid); row != nil {
			return row
		}
	}
	return nil
}

// recheckParts repeats a pass on which the tuple's minimality rests, since it
// may have been luck. A part that has also failed without the rest needs more passes.
func (q *inquiry) recheckParts(tuple model.Tuple, need int, flaky bool) *step {
	for i := range tuple {
		var witness model.Row
		passes, doubted := 0, flaky
		for _, t := range q.tried.holding(slices.Delete(slices.Clone(tuple), i, i+1)) {
			if passes += t.passes; t.passed() {
				witness = t.row
			}
			doubted = doubted || t.failed() && !t.row.Holds(tuple)
		}
		if witness != nil && (passes < passesOfAPart || doubted && passes < need) {
			return &step{row: witness}
		}
	}
	return nil
}

// novelty reports whether the row is the first to vary some factor of the
// others, and whether it has any value that none of them has.
func novelty(row model.Row, others []tried) (variesFactor, bringsValue bool) {
	for f, v := range row {
		if v >= 0 && !slices.ContainsFunc(others, func(t tried) bool { return t.row[f] == v }) {
			bringsValue = true
			variesFactor = variesFactor || constant(model.FactorID(f), others)
		}
	}
	return variesFactor, bringsValue
}

// constant reports whether the rows show at most one value of the factor.
func constant(f model.FactorID, rows []tried) bool {
	seen := model.Any
	for _, t := range rows {
		if v := t.row[f]; v >= 0 && v != seen {
			if seen >= 0 {
				return false
			}
			seen = v
		}
	}
	return true
}

// unlike returns an untried row that holds the tuple and none of the causes, and
// shares as few values and pairs with the others as it can; nil if there is none.
func (q *inquiry) unlike(tuple model.Tuple, others []tried, causes []model.Tuple) model.Row {
	for range attempts {
		d, ok := q.rows.begin(tuple, causes)
		if !ok {
			return nil
		}
		if row := q.differ(d, others); !q.tried.has(row) {
			return row
		}
		others = nil // leave the rest to chance
	}
	return nil
}

func (q *inquiry) differ(d draft, others []tried) model.Row {
	// Factors that have not varied go first, while the rules still let them.
	var unvaried, varied []model.FactorID
	for _, f := range q.shuffledInputs() {
		if !constant(f, others) || !q.varyFirst(d, f, others) {
			varied = append(varied, f)
		} else {
			unvaried = append(unvaried, f)
		}
	}
	shared := make([]int, len(others))
	for _, f := range slices.Concat(unvaried, varied) {
		cost := make([]int, len(q.model.Factors[f].Values))
		for i, t := range others {
			if v := t.row[f]; v >= 0 {
				cost[v] += 1 + shared[i]
			}
		}
		values := shuffled(q, q.rows.usual[f])
		slices.SortStableFunc(values, func(a, b model.ValueID) int { return cmp.Compare(cost[a], cost[b]) })
		taken := d.take(f, values...)
		for i, t := range others {
			if t.row[f] == taken {
				shared[i]++
			}
		}
	}
	return d.finish()
}

// varyFirst gives the factor a value that none of the others has, if one fits.
func (q *inquiry) varyFirst(d draft, f model.FactorID, others []tried) bool {
	unseen := slices.DeleteFunc(shuffled(q, q.rows.usual[f]), func(v model.ValueID) bool {
		return slices.ContainsFunc(others, func(t tried) bool { return t.row[f] == v })
	})
	return d.take(f, unseen...) != model.Any
}
