package bound

import (
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/engine/internal/coverage"
	"pairlab/model"
)

// maxSampled and maxCellsRead keep the look through a suite to some milliseconds.
const (
	maxSampled   = 3000
	maxCellsRead = 2_000_000
)

// share says that so many rows must hold a tuple, since so many required tuples of one scope do.
type share struct {
	given model.Tuple
	scope coverage.ScopeID
	rows  int
}

// part states a share as a bound.
func (t task) part(s share) Bound {
	given := s.given.Row(len(t.Index.Sizes()))
	rest := slices.DeleteFunc(slices.Clone(t.Index.Scope(s.scope)), func(f model.FactorID) bool { return given[f] != model.Any })
	return Bound{Rows: s.rows, Kind: Scope, Given: s.given, Factors: rest}
}

// sharesOf gives, for each of the tuples, the shares that it leaves when one of its
// factors is left open. A scope of one or two has none that valueShares lacks.
func (t task) sharesOf(ids []coverage.TupleID) (shares []share) {
	type line struct{ first, stride int }
	seen, sizes := map[line]bool{}, t.Index.Sizes()
	for _, id := range ids {
		tuple, scope, stride := t.Index.Tuple(id, nil), t.Index.ScopeOf(id), 1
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

// heldOnce samples the required tuples that one row of the best suite holds
// alone. A clique as large as that suite has no others. Two free factors
// exclude little, so their scopes are passed over.
func (t task) heldOnce(ctx context.Context, random *rand.Rand) []coverage.TupleID {
	var sample, held []coverage.TupleID
	var holders []uint8
	seen := 0
	stride := t.Index.Scopes()*len(t.best)/maxCellsRead + 1
	for next := 0; next < t.Index.Scopes() && ctx.Err() == nil; next += 1 + random.IntN(2*stride-1) {
		s := coverage.ScopeID(next)
		if !slices.ContainsFunc(t.Index.Scope(s), func(f model.FactorID) bool { return !t.Rules.Free(f) }) && !t.Rules.Unconstrained() {
			continue
		}
		offset := t.Index.Offset(s)
		held, holders = held[:0], append(holders[:0], make([]uint8, t.Index.Offset(s+1)-offset)...)
		for _, row := range t.best {
			if id := t.Index.In(s, row); id >= 0 {
				held = append(held, id)
				holders[id-offset] = min(holders[id-offset]+1, 2)
			}
		}
		for _, id := range held {
			if holders[id-offset] > 1 || !t.Required.Has(int(id)) {
				continue
			}
			seen++
			if len(sample) < maxSampled {
				sample = append(sample, id)
			} else if slot := random.IntN(seen); slot < maxSampled {
				sample[slot] = id
			}
		}
	}
	return sample
}
