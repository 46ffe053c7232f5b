package engine_test

import (
	"slices"
	"testing"

	"pairlab/engine"
	"pairlab/engine/enginetest"
	"pairlab/engine/refill"
	"pairlab/model"
)

// TestRefillFindsTheBestCells compares it with every way to fill the last factor of a few rows.
func TestRefillFindsTheBestCells(t *testing.T) {
	for seed := range uint64(40) {
		m := enginetest.Model(seed, enginetest.Options{Groups: seed%3 == 0})
		p, last := compileAt(t, m, 2), model.FactorID(len(m.Factors)-1)
		rows := must(p.RandomSuite(t.Context(), 4, seed))(t)
		var free []refill.Cell
		for row := range rows {
			free = append(free, refill.Cell{Row: row, Factor: last})
		}
		filled := must(refill.Cells(t.Context(), p, rows, free))(t)
		for i := range rows {
			if !slices.Equal(filled[i][:last], rows[i][:last]) {
				t.Fatalf("seed %d: %v has become %v", seed, rows[i], filled[i])
			}
		}
		if audit, best := must(
			p.Audit(t.Context(), filled),
		)(
			t,
		), mostCovered(
			t,
			p,
			rows,
			free,
		); audit.Invalid != nil ||
			audit.Covered != best {
			t.Errorf("seed %d: %d covered where %d can be; invalid: %v", seed, audit.Covered, best, audit.Invalid)
		}
	}
}

func mostCovered(t *testing.T, p *engine.Problem, rows []model.Row, free []refill.Cell) (most int64) {
	if len(free) == 0 {
		if audit := must(p.Audit(t.Context(), rows))(t); audit.Invalid == nil {
			return audit.Covered
		}
		return 0
	}
	for v := range p.Model.Factors[free[0].Factor].Values {
		rows[free[0].Row][free[0].Factor] = model.ValueID(v)
		most = max(most, mostCovered(t, p, rows, free[1:]))
	}
	return most
}
