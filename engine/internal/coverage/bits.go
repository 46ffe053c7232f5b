package coverage

import (
	"iter"
	"math/bits"
)

// Bits is a set of small integers, such as tuples or rows.
type Bits []uint64

// NewBits returns an empty set with room for the integers below n.
func NewBits(n int) Bits { return make(Bits, (n+63)/64) }

// FullBits returns the set of all integers below n.
func FullBits(n int) Bits {
	b := NewBits(n)
	for i := range b {
		b[i] = ^uint64(0)
	}
	if n%64 != 0 {
		b[len(b)-1] = 1<<(n%64) - 1
	}
	return b
}

// Has reports whether i is in the set.
func (b Bits) Has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }

// Set adds i.
func (b Bits) Set(i int) { b[i>>6] |= 1 << (i & 63) }

// Clear removes i.
func (b Bits) Clear(i int) { b[i>>6] &^= 1 << (i & 63) }

// Remove takes out the members of a set of the same room.
func (b Bits) Remove(other Bits) {
	for i, word := range other {
		b[i] &^= word
	}
}

// Count is the number of members.
func (b Bits) Count() int {
	n := 0
	for _, word := range b {
		n += bits.OnesCount64(word)
	}
	return n
}

// Common counts the members that another set of the same size has too.
func (b Bits) Common(other Bits) int {
	count := 0
	for i, word := range b {
		count += bits.OnesCount64(word & other[i])
	}
	return count
}

// Between is the number of members from one integer up to, but without, another.
func (b Bits) Between(from, to int) int {
	if from >= to {
		return 0
	}
	first, last := from>>6, (to-1)>>6
	before, after := b[first]&(1<<(from&63)-1), b[last]>>((to-1)&63)>>1
	return b[first:last+1].Count() - bits.OnesCount64(before) - bits.OnesCount64(after)
}

// All yields the members in rising order.
func (b Bits) All() iter.Seq[int] { return b.Skipping(0) }

// Skipping yields the members in rising order, without the first few.
func (b Bits) Skipping(few int) iter.Seq[int] {
	return func(yield func(int) bool) {
		skip := few
		for i, word := range b {
			if n := bits.OnesCount64(word); n <= skip {
				skip -= n
				continue
			}
			for ; word != 0; word &= word - 1 {
				if skip > 0 {
					skip--
				} else if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// SetToBoth makes the set the members of both of two others of the same room.
func (b Bits) SetToBoth(one, other Bits) {
	for i := range b {
		b[i] = one[i] & other[i]
	}
}

// From returns the first member from an integer on, or -1.
func (b Bits) From(i int) int {
	for w := i >> 6; w < len(b); w++ {
		if word := b[w] &^ (1<<max(0, i-w<<6) - 1); word != 0 {
			return w<<6 + bits.TrailingZeros64(word)
		}
	}
	return -1
}
