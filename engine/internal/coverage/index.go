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
// and then lexicographically, and the factors of each rise. They are stored in
// runs, so that the millions of scopes of a wide model take little memory.
type Index struct {
	sizes []int
	// before is, for each factor, how many values the earlier ones have.
	before []int32
	// runs ends with an empty one, after the last scope.
	runs []run
	// stems holds the stems of the runs end to end.
	stems []model.FactorID
	// runOf gives the run of every 2^shift-th scope.
	runOf []int32
	shift uint8
	// members is the factors of a uniform index, and place gives each one's position in it, or -1.
	members []model.FactorID
	place   []int32
	width   int
}

// run is scopes that share all factors but the last, which is one higher in each.
type run struct {
	first  ScopeID
	offset TupleID
	// stem is where the shared factors begin in Index.stems, and product the number of their tuples.
	stem, product int32
	// last is the last factor of the first scope.
	last model.FactorID
}

// Sizes gives the number of values of each factor. It must not be changed.
func (x *Index) Sizes() []int { return x.sizes }

// Scopes is the number of scopes.
func (x *Index) Scopes() int { return int(x.runs[len(x.runs)-1].first) }

// Len is the number of tuples.
func (x *Index) Len() int { return int(x.runs[len(x.runs)-1].offset) }

// locate finds a scope's run and its last factor.
func (x *Index) locate(s ScopeID) (at int32, last model.FactorID) {
	at = x.runOf[s>>x.shift]
	for x.runs[at+1].first <= s {
		at++
	}
	return at, x.runs[at].last + model.FactorID(s-x.runs[at].first)
}

func (x *Index) stem(at int32) []model.FactorID { return x.stems[x.runs[at].stem:x.runs[at+1].stem] }

func (x *Index) offsetIn(at int32, last model.FactorID) TupleID {
	r := &x.runs[at]
	return r.offset + TupleID(r.product*(x.before[last]-x.before[r.last]))
}

// Scope lists a scope's factors. It is small enough to be inlined, so that the list is seldom on the heap.
func (x *Index) Scope(s ScopeID) []model.FactorID {
	return x.appendScope(make([]model.FactorID, 0, model.MaxStrength), s)
}

//go:noinline
func (x *Index) appendScope(factors []model.FactorID, s ScopeID) []model.FactorID {
	at, last := x.locate(s)
	return append(append(factors, x.stem(at)...), last)
}

// Largest returns the first scope that has the most tuples in a set, and their number.
func (x *Index) Largest(tuples Bits) (largest ScopeID, most int) {
	biggest := slices.Max(x.sizes)
	for at, r := range x.runs[:len(x.runs)-1] {
		if int(r.product)*biggest <= most {
			continue
		}
		from, last := int(r.offset), r.last
		for s := r.first; s < x.runs[at+1].first; s, last = s+1, last+1 {
			size := int(r.product) * x.sizes[last]
			if size > most && tuples.Between(from, from+size) > most {
				largest, most = s, tuples.Between(from, from+size)
			}
			from += size
		}
	}
	return largest, most
}

// Offset is the number of a scope's first tuple; after the last scope it is Len.
func (x *Index) Offset(s ScopeID) TupleID {
	if int(s) == x.Scopes() {
		return TupleID(x.Len())
	}
	return x.offsetIn(x.locate(s))
}

// Width is the number of factors in the widest scope.
func (x *Index) Width() int { return x.width }

// Uniform reports whether the scopes are exactly all sets of t of the Members.
func (x *Index) Uniform() (t int, ok bool) { return x.width, x.members != nil }

// Members lists the factors of a uniform index. Any others only serve the rules. It must not be changed.
func (x *Index) Members() []model.FactorID { return x.members }

// In returns the tuple that a row holds in a scope, or -1 if a cell is blank.
func (x *Index) In(s ScopeID, row model.Row) TupleID {
	at, last := x.locate(s)
	rank := 0
	for _, f := range x.stem(at) {
		if row[f] < 0 {
			return -1
		}
		rank = rank*x.sizes[f] + int(row[f])
	}
	if row[last] < 0 {
		return -1
	}
	return x.offsetIn(at, last) + TupleID(rank*x.sizes[last]+int(row[last]))
}

// ScopeOf returns the scope that a tuple belongs to.
func (x *Index) ScopeOf(id TupleID) ScopeID {
	r := &x.runs[sort.Search(len(x.runs), func(at int) bool { return x.runs[at].offset > id })-1]
	next, _ := slices.BinarySearch(x.before[r.last:], x.before[r.last]+int32(id-r.offset)/r.product+1)
	return r.first + ScopeID(next-1)
}

// Tuple spells out a tuple, in into's memory if that has room.
func (x *Index) Tuple(id TupleID, into model.Tuple) model.Tuple {
	s := x.ScopeOf(id)
	factors, rank := x.Scope(s), int(id-x.Offset(s))
	into = slices.Grow(into[:0], len(factors))[:len(factors)]
	for i, f := range slices.Backward(factors) {
		into[i] = model.Choice{Factor: f, Value: model.ValueID(rank % x.sizes[f])}
		rank /= x.sizes[f]
	}
	return into
}

// Find returns the scope of exactly these rising factors.
func (x *Index) Find(factors []model.FactorID) (ScopeID, bool) {
	if x.members != nil {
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
		if x.place[f] < 0 || i > 0 && f <= factors[i-1] {
			return 0, false
		}
		// Those that first differ here take their remaining factors from above f.
		above, wanted := len(x.members)-1-int(x.place[f]), len(factors)-i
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
	return x.Offset(s) + TupleID(rank), true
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
