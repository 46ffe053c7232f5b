// Package subset lists the ways to choose some of the first integers.
package subset

import "iter"

// All yields each rising k-subset of 0..n-1 in lexicographic order, in one reused slice.
func All[T ~int | ~int32](n, k int) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		set := make([]T, k)
		var extend func(depth int, from T) bool
		extend = func(depth int, from T) bool {
			if depth == k {
				return yield(set)
			}
			for set[depth] = from; int(set[depth]) <= n-k+depth; set[depth]++ {
				if !extend(depth+1, set[depth]+1) {
					return false
				}
			}
			return true
		}
		extend(0, 0)
	}
}
