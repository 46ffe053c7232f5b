package coverage

import (
	"context"
	"fmt"
	"slices"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

const (
	// MaxTuples keeps a set of tuples, of which an audit holds a few, at 128 MB.
	MaxTuples = 1 << 30
	// MaxScopes keeps the list of scopes under 1 GB. It allows the pairs of 8,192 factors.
	MaxScopes = 1 << 25
	// maxScopeCells does the same for wide scopes.
	maxScopeCells = 1 << 27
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
	return fmt.Sprintf("%s means %s, too many for memory; lower the strength, or raise it for the risky factors alone with a sub-model such as { A, B, C } @ 3",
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

func newIndex(ctx context.Context, sizes []int, families []family, t model.Strength) (*Index, error) {
	families = slices.DeleteFunc(families, func(f family) bool { return f.width == 0 })
	slices.SortStableFunc(families, func(a, b family) int { return a.width - b.width })
	need, cells := TooLargeError{Strength: t}, 0.0
	for _, f := range families {
		scopes, tuples := f.size(sizes)
		need.Scopes, need.Tuples, cells = need.Scopes+scopes, need.Tuples+tuples, cells+scopes*float64(f.width)
	}
	if need.Tuples > MaxTuples || need.Scopes > MaxScopes || cells > maxScopeCells {
		return nil, &need
	}
	x := emptyIndex(sizes, int(need.Scopes), int(cells))
	sorted := true
	for _, f := range families {
		first := ScopeID(x.Scopes())
		f.each(func(scope []model.FactorID) bool {
			x.add(scope)
			return x.Scopes()%pollInterval != 0 || ctx.Err() == nil
		})
		if first > 0 && int(first) < x.Scopes() && compareScopes(x.Scope(first-1), x.Scope(first)) >= 0 {
			sorted = false
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !sorted {
		x = x.sorted()
	}
	x.uniform = x.isUniform()
	return x, nil
}

func emptyIndex(sizes []int, scopes, cells int) *Index {
	return &Index{
		sizes: sizes, factors: make([]model.FactorID, 0, cells),
		starts: make([]int32, 1, scopes+1), offsets: make([]TupleID, 1, scopes+1),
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
	sorted := emptyIndex(x.sizes, len(order), len(x.factors))
	for _, s := range slices.CompactFunc(order, func(a, b ScopeID) bool { return compare(a, b) == 0 }) {
		sorted.add(x.Scope(s))
	}
	return sorted
}

func (x *Index) isUniform() bool {
	all := family{factors: make([]model.FactorID, len(x.sizes)), width: x.Width()}
	scopes, _ := all.size(x.sizes)
	return x.Scopes() > 0 && len(x.Scope(0)) == all.width && float64(x.Scopes()) == scopes
}

// PlainSize is the number of tuples that NewPlain would count, found without listing them.
func PlainSize(m *model.Model, set *rules.Set, t model.Strength) float64 {
	_, tuples := plainFamily(m, Resolve(m, t)).size(set.Sizes())
	return tuples
}
