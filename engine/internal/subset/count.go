package subset

import "math"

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
