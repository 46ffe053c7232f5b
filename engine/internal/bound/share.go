package bound

import (
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// share says that so many rows must hold a tuple, since so many required tuples of one scope do.
type share struct {
	given model.Tuple
	// scope is noScope where the tuple is itself a required one.
	scope coverage.ScopeID
	rows  int
	// open is the values that may share a row with the tuple; nil until needed.
	open coverage.Bits
}

const noScope coverage.ScopeID = -1

// wholeShares gives each required tuple a share of one row.
func wholeShares(tuples []model.Tuple) []share {
	shares := make([]share, len(tuples))
	for i, tuple := range tuples {
		shares[i] = share{given: tuple, scope: noScope, rows: 1}
	}
	return shares
}

func rowsOf(shares []share) (rows int) {
	for _, s := range shares {
		rows += s.rows
	}
	return rows
}

// bestFactor picks, from the shares of all values, those of the factor whose sum is highest.
func bestFactor(values []share) (best []share) {
	for len(values) > 0 {
		end := 1
		for end < len(values) && values[end].given[0].Factor == values[0].given[0].Factor {
			end++
		}
		if rowsOf(values[:end]) > rowsOf(best) {
			best = values[:end]
		}
		values = values[end:]
	}
	return best
}

// part states a share as a bound.
func (t task) part(s share) Bound {
	if s.scope == noScope {
		return Bound{Rows: 1, Kind: Scope, Given: s.given}
	}
	given := s.given.Row(len(t.Index.Sizes()))
	rest := slices.DeleteFunc(slices.Clone(t.Index.Scope(s.scope)), func(f model.FactorID) bool { return given[f] != model.Any })
	return Bound{Rows: s.rows, Kind: Scope, Given: s.given, Factors: rest}
}

// sharesOf gives, for each of the tuples, the shares that it leaves when one of its
// factors is left open. A scope of one or two has none that valueShares lacks.
func (t task) sharesOf(tuples []model.Tuple) (shares []share) {
	type line struct{ first, stride int }
	seen, sizes := map[line]bool{}, t.Index.Sizes()
	for _, tuple := range tuples {
		id, _ := t.Index.ID(tuple)
		scope, stride := t.Index.ScopeOf(id), 1
		for i := len(tuple) - 1; i >= 0 && len(tuple) > 2; i-- {
			size := sizes[tuple[i].Factor]
			if l := (line{int(id) - stride*int(tuple[i].Value), stride}); !seen[l] {
				s := share{given: slices.Delete(slices.Clone(tuple), i, i+1), scope: scope}
				for v := range size {
					if t.Required.Has(l.first + v*stride) {
						s.rows++
					}
				}
				seen[l] = true
				shares = append(shares, s)
			}
			stride *= size
		}
	}
	return shares
}
