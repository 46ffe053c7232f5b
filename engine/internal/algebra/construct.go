package algebra

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"pairlab/model"
)

// Effort is a fixed amount of work.
type Effort int

const (
	// Instant uses closed forms alone.
	Instant Effort = iota
	// Brief also checks cyclotomic arrays and cyclic codes, and searches for starters and hash families for about ten milliseconds.
	Brief
	// Normal searches longer, as a rule for under a second.
	Normal
	// Deep searches ten times as long.
	Deep
)

// Request describes the array that is wanted.
type Request struct {
	// Sizes gives each factor's number of values, at least 1.
	Sizes    []int
	Strength int
	Seed     uint64
	Effort   Effort
	// Beat asks for fewer rows than this; 0 accepts any number.
	Beat int
}

// Array is a covering array.
type Array struct {
	// Rows have a cell for each factor; model.Any marks one that is free.
	Rows []model.Row
	// Factors lists, largest first, the factors whose tuples are all covered.
	Factors []model.FactorID
}

const (
	maxStrength = int(model.MaxStrength)
	// maxCells is the largest array that is built: some 60 MB, and far beyond any suite that is run.
	maxCells = 1 << 25
	// A search gets workPerTuple for each tuple to be covered, up to normalWork,
	// which is about half a second; but never under leastPerTuple, the cost of a greedy suite.
	workPerTuple  = 40_000
	leastPerTuple = 10
	briefWork     = 3_000_000
	normalWork    = 150_000_000
	deepFactor    = 10
)

// Construct computes the smallest array that it can which covers every tuple. It
// reports false if that does not beat the request. Once cancelled, it searches no further.
func Construct(ctx context.Context, r Request) (Array, bool) {
	return r.construct(ctx, r.largestFirst())
}

// Foundation is as Construct, but covers only the tuples among the largest
// factors, which set the size of a mixed suite, and among as many more as cost no
// row. The other columns are left free. It reports false if no factor is left out.
func Foundation(ctx context.Context, r Request) (Array, bool) {
	factors := r.largestFirst()
	if r.Strength < 2 || len(factors) <= r.Strength {
		return Array{}, false
	}
	sizes, c := r.sizesOf(factors), newCatalogue()
	// A factor under four fifths of the size finds room in the rows of the larger ones.
	count := slices.IndexFunc(sizes, func(size int) bool { return 5*size < 4*sizes[r.Strength-1] })
	if count < 0 {
		return Array{}, false
	}
	for rows := c.mixed(r.Strength, sizes[:count]).rows; c.mixed(r.Strength, sizes[:count+1]).rows <= rows; {
		count++
		if count == len(sizes) {
			return Array{}, false
		}
	}
	return r.construct(ctx, factors[:count])
}

func (r Request) largestFirst() []model.FactorID {
	factors := make([]model.FactorID, len(r.Sizes))
	for f := range factors {
		factors[f] = model.FactorID(f)
	}
	slices.SortStableFunc(factors, func(a, b model.FactorID) int { return cmp.Compare(r.Sizes[b], r.Sizes[a]) })
	return factors
}

func (r Request) sizesOf(factors []model.FactorID) []int {
	sizes := make([]int, len(factors))
	for i, f := range factors {
		sizes[i] = r.Sizes[f]
	}
	return sizes
}

func (r Request) construct(ctx context.Context, factors []model.FactorID) (Array, bool) {
	if len(factors) == 0 || r.Strength < 1 || r.Strength > maxStrength || slices.Min(r.Sizes) < 1 {
		return Array{}, false
	}
	// A factor of one value needs no column.
	sizes := r.sizesOf(factors)
	if single := slices.Index(sizes, 1); single >= 0 {
		sizes = sizes[:max(single, 1)]
	}
	t := min(r.Strength, len(sizes))
	beat := min(cmp.Or(r.Beat, countless), maxCells/len(r.Sizes))
	if product(sizes[:t]) >= beat {
		return Array{}, false
	}
	c := newCatalogue()
	if known := c.mixed(t, sizes).rows; r.Effort > Instant && known > product(sizes[:t]) {
		c.explore(ctx, r, shape{t, len(sizes), sizes[1]}, min(beat, known))
	}
	best := c.mixed(t, sizes)
	if best.rows >= beat {
		return Array{}, false
	}
	return Array{r.fit(best.build(), factors), factors}, true
}

// fit puts the columns in the factors' order, and frees the cells whose symbol the factor lacks.
func (r Request) fit(rows []model.Row, factors []model.FactorID) []model.Row {
	columns := slices.Repeat([]int{-1}, len(r.Sizes))
	for column, f := range factors {
		columns[f] = column
	}
	return tabulate(len(rows), len(r.Sizes), func(row, f int) model.ValueID {
		switch {
		case r.Sizes[f] == 1:
			return 0
		case columns[f] < 0 || int(rows[row][columns[f]]) >= r.Sizes[f]:
			return model.Any
		}
		return rows[row][columns[f]]
	})
}

// explore searches for the ingredients of the recursive constructions, where
// those come near to beat, and then for the shape itself.
func (c *catalogue) explore(ctx context.Context, r Request, s shape, beat int) {
	if s.t == 2 && s.v == 2 {
		return // Kleitman-Spencer sets are the least possible
	}
	random := rand.New(rand.NewPCG(r.Seed, 0))
	search := func(s shape, beat, share int) {
		tuples := times(binomial(s.k, s.t), power(s.v, s.t))
		work := max(min(times(tuples, workPerTuple), normalWork), times(tuples, leastPerTuple)) / share
		switch r.Effort {
		case Brief:
			work = min(work, briefWork/share)
		case Deep:
			work *= deepFactor
		}
		c.cyclotomy(ctx, s, min(beat, c.best(s).rows))
		if r.Effort > Brief {
			c.packedFusion(s, beat, random)
		}
		var trials []*trial
		if q, near := nearField(s.v); near {
			// Fusing the spare symbols of the field away saves two rows each.
			onField, spare := shape{s.t, s.k, q}, 2*(q-s.v)
			// At strength 3, closed forms give two layers, and starters make better use of the time below that.
			layered := suitsLayers(onField) && (s.t > 3 || r.Effort > Brief && beat > 2*power(q, s.t))
			if layered {
				work -= min(work/2, c.layeredFamilies(ctx, onField, min(beat, c.best(s).rows)+spare, work*2/3, random))
			}
			trials = append(familyTrials(onField, beat+spare, layered), cyclicTrials(onField, beat+spare, r.Effort)...)
			for _, t := range trials {
				t.rows -= spare
			}
		}
		c.race(ctx, append(c.starterTrials(s, min(beat, c.best(s).rows)), trials...), min(beat, c.best(s).rows), work, random)
	}
	if s.t == 2 && s.v > 2*maxFixedSymbols-2 && s.k*(s.v-maxFixedSymbols) < beat {
		// Starters that fix three symbols leave those to an array of their own.
		search(shape{2, s.k, 3}, beat, 16)
	}
	if 4*c.best(s).rows < 5*beat {
		for _, part := range s.ingredients() {
			search(part, beat, 8)
		}
	}
	search(s, beat, 1)
}

// nearField is the order of the smallest field for v symbols, and whether that is near enough to v to be of use.
func nearField(v int) (q int, near bool) {
	for q := range fieldOrders(v) {
		return q, 4*q <= 5*v
	}
	return 0, false
}

// ingredients lists the smaller shapes from which a wide one is best put together.
func (s shape) ingredients() []shape {
	root, half := ceilRoot(s.k, 2), ceilDiv(s.k, 2)
	switch {
	case s.t == 2 && s.k > 3*s.v:
		return []shape{{2, root, s.v}, {2, ceilDiv(s.k, s.v), s.v}}
	case s.t == 3 && s.v == 2:
		return []shape{{3, ceilDiv(half, 2), 2}, {3, half, 2}}
	case s.t == 3 && s.v == 3 && s.k > 24:
		third := ceilDiv(s.k, 3)
		return []shape{{2, third, 3}, {3, third, 3}, {2, half, 3}, {3, half, 3}}
	case s.t == 3:
		return []shape{{2, half, s.v}, {3, half, s.v}}
	}
	return nil
}
