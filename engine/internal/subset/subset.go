// Package subset lists the ways to choose some of the first integers.
package subset

import (
"iter"
"math"
)

// Count is the number of k-subsets of n things. Counts near the largest int stop there.
func Count(n, k int) int {
	if k > n {
		return 0
	}
	count := 1
	for i := range min(k, n-k) {
		if count > math.MaxInt/(n-i) {
			return math.MaxInt
		}
		count = count * (n - i) / (i + 1)
	}
	return count
}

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
