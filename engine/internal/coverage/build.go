package coverage

import (
	"context"
	"fmt"
	"slices"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

const (
	// MaxTuples fits a TupleID, and keeps a set of tuples, of which an audit holds a few, at 250 MB.
	MaxTuples = 2_000_000_000
	// MaxScopes keeps a pass over the scopes to some seconds. It allows the pairs of 16,384 factors.
	MaxScopes = 1 << 27
	// maxMixedScopes keeps the scopes of sub-models and mixed strengths, which are listed one by one, under 1 GB.
	maxMixedScopes = 1 << 25
	// maxStemCells does the same for wide scopes.
	maxStemCells = 1 << 27
	// Up to directScopes, each scope's run is looked up at once. Beyond it one in 2^sparseShift is.
	directScopes, sparseShift = 1 << 18, 4
	// pollInterval is how many scopes or tuples pass between looks at a context.
	pollInterval = 1 << 10
)

// TooLargeError refuses a request whose tuples would not fit in memory.
type TooLargeError struct {
	Strength model.Strength
	// Tuples and Scopes are how many the request has, rules aside.
	Tuples, Scopes float64
}

func (e *TooLargeError) Error() string {
	request := fmt.Sprintf("strength %d", e.Strength)
	if e.Strength == model.Exhaustive {
		request = "covering every combination"
	}
	size := magnitude(e.Tuples) + " tuples"
	if e.Tuples <= MaxTuples {
		size += fmt.Sprintf(" in %s sets of factors", magnitude(e.Scopes))
	}
	return fmt.Sprintf("%s means %s, too many for memory; lower the strength, "+
		"or raise it for the risky factors alone with a sub-model such as { A, B, C } @ 3",
		request, size)
}

func magnitude(n float64) string {
	switch {
	case n > 1e300:
		return "over 1e+300"
	case n >= 1e15:
		return fmt.Sprintf("%.1e", n)
	case n >= 1e12:
		return fmt.Sprintf("%.1f trillion", n/1e12)
	case n >= 1e9:
		return fmt.Sprintf("%.2f billion", n/1e9)
	}
	return fmt.Sprintf("%.1f million", n/1e6)
}

// size counts a family's scopes and tuples without listing them, as if it had no filter.
func (f family) size(sizes []int) (scopes, tuples float64) {
	sets, products := make([]float64, f.width+1), make([]float64, f.width+1)
	sets[0], products[0] = 1, 1
	for i, factor := range f.factors {
		for k := min(f.width, i+1); k >= max(1, f.width-(len(f.factors)-1-i)); k-- {
			sets[k] += sets[k-1]
			products[k] += products[k-1] * float64(sizes[factor])
		}
	}
	return sets[f.width], products[f.width]
}

func newIndex(ctx context.Context, sizes []int, members []model.FactorID, families []family, t model.Strength) (*Index, error) {
	families = slices.DeleteFunc(families, func(f family) bool { return f.width == 0 })
	slices.SortStableFunc(families, func(a, b family) int { return a.width - b.width })
	need, cells, most := TooLargeError{Strength: t}, 0.0, float64(maxMixedScopes)
	for _, f := range families {
		scopes, tuples := f.size(sizes)
		need.Scopes, need.Tuples = need.Scopes+scopes, need.Tuples+tuples
		if len(families) == 1 && f.accept == nil {
			most, scopes = MaxScopes, scopes*float64(f.width)/float64(len(f.factors))
		}
		cells += scopes * float64(f.width)
	}
	if need.Tuples > MaxTuples || need.Scopes > most || cells > maxStemCells {
		return nil, &need
	}
	x, sorted := emptyIndex(sizes), true
	for _, f := range families {
		if x.Scopes() > 0 && x.width == f.width {
			sorted = false
		}
		x.addFamily(ctx, f)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if x.indexRuns(); !sorted {
		x = x.sorted()
	}
	x.findMembers(members)
	return x, nil
}

func emptyIndex(sizes []int) *Index {
	x := &Index{sizes: sizes, before: make([]int32, len(sizes)+1), runs: make([]run, 1)}
	for f, size := range sizes {
		x.before[f+1] = x.before[f] + int32(size)
	}
	return x
}

func (x *Index) addFamily(ctx context.Context, f family) {
	// stretchEnd gives, for each of the factors, where its stretch of consecutive ones ends.
	stretchEnd := make([]int, len(f.factors))
	for i := range slices.Backward(f.factors) {
		if stretchEnd[i] = i + 1; f.accept == nil && i+1 < len(f.factors) && f.factors[i+1] == f.factors[i]+1 {
			stretchEnd[i] = stretchEnd[i+1]
		}
	}
	stems := 0
	f.eachStem(func(scope []model.FactorID, from int) bool {
		for i := from; i < len(f.factors); i = stretchEnd[i] {
			if scope[f.width-1] = f.factors[i]; f.accept == nil || f.accept(scope) {
				x.add(scope, stretchEnd[i]-i)
			}
		}
		stems++
		return stems%pollInterval != 1 || ctx.Err() == nil
	})
}

// add appends a run of so many scopes, given its first.
func (x *Index) add(scope []model.FactorID, count int) {
	stem, last := scope[:len(scope)-1], scope[len(scope)-1]
	at := int32(len(x.runs) - 1)
	x.width = len(scope)
	if at > 0 && x.runs[at-1].last+model.FactorID(x.runs[at].first-x.runs[at-1].first) == last && slices.Equal(x.stem(at-1), stem) {
		at, x.runs = at-1, x.runs[:at] // the last run goes on
		count += int(last - x.runs[at].last)
	} else {
		x.runs[at].last, x.runs[at].product = last, 1
		for _, f := range stem {
			x.runs[at].product *= int32(x.sizes[f])
		}
		x.stems = append(x.stems, stem...)
	}
	r := x.runs[at]
	end := x.offsetIn(at, r.last+model.FactorID(count))
	x.runs = append(x.runs, run{first: r.first + ScopeID(count), offset: end, stem: int32(len(x.stems))})
}

func (x *Index) indexRuns() {
	if x.Scopes() > directScopes {
		x.shift = sparseShift
	}
	x.runOf = make([]int32, (x.Scopes()+1<<x.shift-1)>>x.shift)
	at := int32(0)
	for i := range x.runOf {
		for x.runs[at+1].first <= ScopeID(i)<<x.shift {
			at++
		}
		x.runOf[i] = at
	}
}

// sorted returns an index of the same scopes, in order and each once.
func (x *Index) sorted() *Index {
	order := make([]ScopeID, x.Scopes())
	for s := range order {
		order[s] = ScopeID(s)
	}
	compare := func(a, b ScopeID) int { return compareScopes(x.Scope(a), x.Scope(b)) }
	slices.SortFunc(order, compare)
	sorted := emptyIndex(x.sizes)
	for _, s := range slices.CompactFunc(order, func(a, b ScopeID) bool { return compare(a, b) == 0 }) {
		sorted.add(x.Scope(s), 1)
	}
	sorted.indexRuns()
	return sorted
}

// findMembers marks the index as uniform if its scopes are all sets of so many of some factors.
func (x *Index) findMembers(members []model.FactorID) {
	scopes, _ := family{factors: members, width: x.width}.size(x.sizes)
	if x.Scopes() == 0 || len(x.Scope(0)) != x.width || float64(x.Scopes()) != scopes {
		return
	}
	x.members, x.place = members, slices.Repeat([]int32{-1}, len(x.sizes))
	for i, f := range members {
		x.place[f] = int32(i)
	}
}

// PlainSize is the number of tuples that NewPlain would count, found without listing them.
func PlainSize(m *model.Model, set *rules.Set, t model.Strength) float64 {
	_, tuples := plainFamily(m, Resolve(m, t)).size(set.Sizes())
	return tuples
}
