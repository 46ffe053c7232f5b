package coverage

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"pairlab/model"
)

// ScopeID is the position in an Index of a scope: a set of factors whose
// combinations are to be covered.
type ScopeID int32

// TupleID is a tuple's number: its scope's offset plus its values in mixed
// radix, with the last factor changing fastest.
type TupleID int32

// Index numbers the tuples of a list of scopes. The scopes are sorted by width
// and then lexicographically, and the factors of each rise.
type Index struct {
	sizes []int
	// factors holds the scopes end to end, and starts where each begins.
	factors []model.FactorID
	starts  []int32
	offsets []TupleID
	uniform bool
}

// Sizes gives the number of values of each factor. It must not be changed.
func (x *Index) Sizes() []int { return x.sizes }

// Scopes is the number of scopes.
func (x *Index) Scopes() int { return len(x.starts) - 1 }

// Len is the number of tuples.
func (x *Index) Len() int { return int(x.offsets[x.Scopes()]) }

// Scope lists a scope's factors. They must not be changed.
func (x *Index) Scope(s ScopeID) []model.FactorID {
	return x.factors[x.starts[s]:x.starts[s+1]:x.starts[s+1]]
}

// Offset is the number of a scope's first tuple; after the last scope it is Len.
func (x *Index) Offset(s ScopeID) TupleID { return x.offsets[s] }

// Width is the number of factors in the widest scope.
func (x *Index) Width() int {
	if x.Scopes() == 0 {
		return 0
	}
	return len(x.Scope(ScopeID(x.Scopes() - 1)))
}

// Uniform reports whether the scopes are exactly all sets of t factors.
func (x *Index) Uniform() (t int, ok bool) { return x.Width(), x.uniform }

// In returns the tuple that a row holds in a scope, or -1 if a cell is blank.
func (x *Index) In(s ScopeID, row model.Row) TupleID {
	rank := 0
	for _, f := range x.Scope(s) {
		if row[f] < 0 {
			return -1
		}
		rank = rank*x.sizes[f] + int(row[f])
	}
	return x.offsets[s] + TupleID(rank)
}

// ScopeOf returns the scope that a tuple belongs to.
func (x *Index) ScopeOf(id TupleID) ScopeID {
	next, _ := slices.BinarySearch(x.offsets, id+1)
	return ScopeID(next - 1)
}

// Tuple spells out a tuple, in into's memory if that has room.
func (x *Index) Tuple(id TupleID, into model.Tuple) model.Tuple {
	s := x.ScopeOf(id)
	factors, rank := x.Scope(s), int(id-x.offsets[s])
	into = slices.Grow(into[:0], len(factors))[:len(factors)]
	for i, f := range slices.Backward(factors) {
		into[i] = model.Choice{Factor: f, Value: model.ValueID(rank % x.sizes[f])}
		rank /= x.sizes[f]
	}
	return into
}

// Find returns the scope of exactly these rising factors.
func (x *Index) Find(factors []model.FactorID) (ScopeID, bool) {
	if x.uniform {
		return x.rank(factors)
	}
	s, found := sort.Find(x.Scopes(), func(s int) int { return compareScopes(factors, x.Scope(ScopeID(s))) })
	return ScopeID(s), found
}

// rank is Find for a uniform index: it counts the scopes that come later.
func (x *Index) rank(factors []model.FactorID) (ScopeID, bool) {
	if len(factors) != x.Width() {
		return 0, false
	}
	later := 0
	for i, f := range factors {
		if i > 0 && f <= factors[i-1] {
			return 0, false
		}
		// Those that first differ here take their remaining factors from above f.
		above, wanted := len(x.sizes)-1-int(f), len(factors)-i
		if wanted > above {
			continue
		}
		ways := 1
		for j := range min(wanted, above-wanted) {
			ways = ways * (above - j) / (j + 1)
		}
		later += ways
	}
	return ScopeID(x.Scopes() - 1 - later), true
}

func compareScopes(a, b []model.FactorID) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), slices.Compare(a, b))
}

// ID returns a tuple's number, or false if its factors are not a scope.
func (x *Index) ID(t model.Tuple) (TupleID, bool) {
	factors, rank := make([]model.FactorID, 0, model.MaxStrength), 0
	for _, c := range t {
		factors = append(factors, c.Factor)
		rank = rank*x.sizes[c.Factor] + int(c.Value)
	}
	s, found := x.Find(factors)
	if !found {
		return -1, false
	}
	return x.offsets[s] + TupleID(rank), true
}

func (x *Index) add(scope []model.FactorID) {
	tuples := 1
	for _, f := range scope {
		tuples *= x.sizes[f]
	}
	x.factors = append(x.factors, scope...)
	x.starts = append(x.starts, int32(len(x.factors)))
	x.offsets = append(x.offsets, x.offsets[len(x.offsets)-1]+TupleID(tuples))
}

// First returns a scope's first tuple, in into's memory.
func (x *Index) First(s ScopeID, into model.Tuple) model.Tuple { return firstTuple(x.Scope(s), into) }

// Spell yields a new tuple for each number.
func (x *Index) Spell(ids iter.Seq[int]) iter.Seq[model.Tuple] {
	return func(yield func(model.Tuple) bool) {
		for id := range ids {
			if !yield(x.Tuple(TupleID(id), nil)) {
				return
			}
		}
	}
}

// firstTuple returns, in into's memory, the tuple of each factor's first value.
func firstTuple(factors []model.FactorID, into model.Tuple) model.Tuple {
	into = into[:0]
	for _, f := range factors {
		into = append(into, model.Choice{Factor: f})
	}
	return into
}

// Next steps to the next tuple of the same factors, and reports false after the last.
func (x *Index) Next(t model.Tuple) bool {
	for i := len(t) - 1; i >= 0; i-- {
		t[i].Value++
		if int(t[i].Value) < x.sizes[t[i].Factor] {
			return true
		}
		t[i].Value = 0
	}
	return false
}
