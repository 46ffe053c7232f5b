// Package partition is a union-find forest over small integers. It imports nothing.
package partition

// Of sorts the integers below its length into disjoint parts.
type Of[T ~int32] []T

// New gives each integer below size a part of its own.
func New[T ~int32](size int) Of[T] {
	p := make(Of[T], size)
	for i := range p {
		p[i] = T(i)
	}
	return p
}

// Root is the one member that stands for a member's part.
func (p Of[T]) Root(member T) T {
	for p[member] != member {
		p[member] = p[p[member]]
		member = p[member]
	}
	return member
}

// Join merges the parts of some members into that of the first.
func (p Of[T]) Join(members ...T) {
	for _, member := range members {
		p[p.Root(member)] = p.Root(members[0])
	}
}
