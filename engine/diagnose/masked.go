package diagnose

import (
	"cmp"
	"slices"

	"pairlab/model"
)

// A row that fails for one cause may hold a second, which no other row shows.
// So once each failure is explained, the failed rows are tried again with their
// causes taken out, until little chance is left that a fault hides in them.

const (
	// maskedSize is the most values in a masked fault that is looked for.
	maskedSize = 3
	// maskedSamples is how many combinations of each size stand for the failed rows.
	maskedSamples = 1500
	// riskPerRun is the accepted chance that a second fault, if there is one, stays
	// hidden. It grows with each run, so that many failed rows do not cost one each.
	riskPerRun = 0.001
)

// masking is a sample of the combinations that only the suite's failed rows hold.
type masking struct {
	drawn  bool
	hidden []suspect
	runs   int
}

// unmask returns a failed row of the suite with its causes taken out, or nil if enough have been tried.
func (q *inquiry) unmask() *step {
	if !q.isolating || len(q.causes) == 0 {
		return nil
	}
	failed := q.tried.where(func(t tried) bool { return t.failed() && t.trial < q.given })
	m := &q.masked
	if !m.drawn {
		m.drawn, m.hidden = true, q.sampleHidden(failed)
	}
	m.hidden = slices.DeleteFunc(m.hidden, func(s suspect) bool {
		return q.tried.cleared(s.tuple) || slices.ContainsFunc(q.causes, func(cause model.Tuple) bool {
			return contains(s.tuple, cause)
		})
	})
	for len(m.hidden) > 0 && totalWeight(m.hidden) > riskPerRun*float64(m.runs) {
		source := slices.MaxFunc(failed, func(a, b tried) int {
			return cmp.Compare(shareHeld(m.hidden, a.row), shareHeld(m.hidden, b.row))
		}).row
		if row := q.withoutCauses(source); row != nil {
			m.runs++
			return &step{row: row}
		}
	}
	return nil
}

// withoutCauses returns an untried row that keeps the most hidden weight of the
// source. It strikes off one hidden combination even where there is no such row.
func (q *inquiry) withoutCauses(source model.Row) model.Row {
	m := &q.masked
	held := slices.DeleteFunc(slices.Clone(m.hidden), func(s suspect) bool { return !source.Holds(s.tuple) })
	weights := weightByFactor(held, len(source))
	lightest := func(s suspect) float64 {
		return weights[slices.MinFunc(s.tuple, func(a, b model.Choice) int {
			return cmp.Compare(weights[a.Factor], weights[b.Factor])
		}).Factor]
	}
	anchor := slices.MaxFunc(held, func(a, b suspect) int { return cmp.Compare(lightest(a), lightest(b)) }).tuple
	m.hidden = slices.DeleteFunc(m.hidden, func(s suspect) bool { return slices.Equal(s.tuple, anchor) })
	d, ok := q.rows.begin(anchor, q.causes)
	if !ok {
		return nil
	}
	if row := d.keep(source, q.shuffledInputs(), weights, q.alternatives(source)); !q.tried.has(row) {
		return row
	}
	return nil
}

// sampleHidden draws combinations of the failed rows. Their weights add up to
// the chance that a random fault lies in those rows and in no passed one.
func (q *inquiry) sampleHidden(failed []tried) []suspect {
	var hidden []suspect
	perRow := maskedSamples/max(len(failed), 1) + 1
	for _, t := range failed {
		cells := t.row.Tuple()
		for size := 1; size <= min(maskedSize, len(cells)); size++ {
			for range perRow {
				weight := 1 / float64(maskedSize*perRow)
				for i := range size {
					j := i + q.rng.IntN(len(cells)-i)
					cells[i], cells[j] = cells[j], cells[i]
					weight /= float64(len(q.model.Factors[cells[i].Factor].Values))
				}
				if tuple := cells[:size]; !q.tried.cleared(tuple) {
					weight /= float64(holders(failed, tuple...).Count())
					hidden = append(hidden, suspect{tuple: inFactorOrder(slices.Clone(tuple)), weight: weight})
				}
			}
		}
	}
	return hidden
}

func contains(whole, part model.Tuple) bool {
	return !slices.ContainsFunc(part, func(c model.Choice) bool { return !slices.Contains(whole, c) })
}
