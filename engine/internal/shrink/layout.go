package shrink

import (
	"context"
	"iter"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/subset"
)

// layout numbers the tuples among some columns. Searchers share it.
type layout struct {
	// scopes yields the columns of each scope, in the order of their tuples.
	scopes iter.Seq[[]int32]
	// required is nil where every tuple that a row can hold is.
	required coverage.Bits
	tuples   int
	// links has a run of `stride` terms for each scope through a column. The first term is the
	// scope's first entry and the column's own step; the others are the other columns and their
	// steps, padded with steps of 0.
	links  [][]term
	stride int
}

type term struct{ at, step int32 }

func newLayout(ctx context.Context, job *Job, c *columns) *layout {
	l := &layout{links: make([][]term, len(c.factors)), stride: job.Goal.Index.Width()}
	if l.scopes = subset.All[int32](len(c.factors), l.stride); !job.Plan.Plain() {
		l.scopes, l.required = listed(job.Goal.Index, c), job.Goal.Required
	}
	terms := make([]term, 0, l.stride)
	for scope := range l.scopes {
		if ctx.Err() != nil {
			break
		}
		terms = terms[:0]
		step := 1
		for i := len(scope) - 1; i >= 0; i-- {
			terms = append(terms, term{scope[i], int32(step)})
			step *= c.sizes[scope[i]]
		}
		for i, own := range terms {
			links := l.links[own.at]
			links = append(links, term{int32(l.tuples), own.step})
			links = append(append(links, terms[:i]...), terms[i+1:]...)
			for range l.stride - len(terms) {
				links = append(links, term{own.at, 0})
			}
			l.links[own.at] = links
		}
		l.tuples += step
	}
	return l
}

// listed yields the scopes of an index, in one buffer.
func listed(index *coverage.Index, c *columns) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		var scope []int32
		for s := range coverage.ScopeID(index.Scopes()) {
			scope = scope[:0]
			for _, f := range index.Scope(s) {
				scope = append(scope, c.of[f])
			}
			if !yield(scope) {
				return
			}
		}
	}
}
