package algebra

import (
	"slices"

	"pairlab/engine/internal/subset"
)

// countless stands for any count too large to build. Counts stop there, so
// that they cannot overflow.
const countless = 1 << 30

func times(a, b int) int { return int(min(int64(a)*int64(b), countless)) }

func plus(a, b int) int { return int(min(int64(a)+int64(b), countless)) }

func power(base, exponent int) int {
	result := 1
	for range exponent {
		result = times(result, base)
	}
	return result
}

func product(sizes []int) int {
	result := 1
	for _, size := range sizes {
		result = times(result, size)
	}
	return result
}

func binomial(n, k int) int { return min(subset.Count(n, k), countless) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// ceilRoot is the least base whose given power reaches n.
func ceilRoot(n, exponent int) int {
	base := 1
	for power(base, exponent) < n {
		base++
	}
	return base
}

// digits spells n in the given base, lowest digit first.
func digits(n, base, length int) []element {
	spelled := make([]element, length)
	for i := range spelled {
		spelled[i] = element(n % base)
		n /= base
	}
	return spelled
}

func uniformSizes(v, k int) []int { return slices.Repeat([]int{v}, k) }
