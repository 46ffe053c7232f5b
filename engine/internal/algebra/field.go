package algebra

import "iter"

// maxOrder is the largest field; its elements fit a byte.
const maxOrder = 256

// element is a member of a finite field: a polynomial, as digits in base p.
type element = uint8

// field is the finite field of q elements.
type field struct {
	q                int
	sums, products   [][maxOrder]element
	negated, inverse [maxOrder]element
}

func (f *field) add(a, b element) element { return f.sums[a][b] }
func (f *field) sub(a, b element) element { return f.sums[a][f.negated[b]] }
func (f *field) mul(a, b element) element { return f.products[a][b] }
func (f *field) div(a, b element) element { return f.products[a][f.inverse[b]] }

func (f *field) dot(a, b []element) element {
	var sum element
	for i, x := range a {
		sum = f.add(sum, f.mul(x, b[i]))
	}
	return sum
}

// newField builds the field of order q, a prime power up to maxOrder.
func newField(q int) *field {
	f := &field{q: q, sums: make([][maxOrder]element, q), products: make([][maxOrder]element, q)}
	p := smallestPrime(q)
	for a := range q {
		for b := range q {
			sum := 0
			for unit := 1; unit < q; unit *= p {
				sum += (a/unit + b/unit) % p * unit
			}
			f.sums[a][b] = element(sum)
			if sum == 0 {
				f.negated[a] = element(b)
			}
		}
	}
	powers := f.primitivePowers(p)
	for i, a := range powers {
		f.inverse[a] = powers[(q-1-i)%(q-1)]
		for j, b := range powers {
			f.products[a][b] = powers[(i+j)%(q-1)]
		}
	}
	return f
}

// primitivePowers lists 1, x, x², ... under the first reduction of the leading
// term for which they run through all q-1 nonzero elements.
func (f *field) primitivePowers(p int) []element {
	lead := f.q / p
	for reduction := element(1); ; reduction++ {
		powers := []element{1}
		for len(powers) < f.q {
			last := int(powers[len(powers)-1])
			next := element(last % lead * p)
			for range last / lead {
				next = f.add(next, reduction)
			}
			if next == 1 {
				break
			}
			powers = append(powers, next)
		}
		if len(powers) == f.q-1 {
			return powers
		}
	}
}

func smallestPrime(n int) int {
	for p := 2; p*p <= n; p++ {
		if n%p == 0 {
			return p
		}
	}
	return n
}

// isFieldOrder reports whether newField accepts n.
func isFieldOrder(n int) bool {
	if n < 2 || n > maxOrder {
		return false
	}
	p := smallestPrime(n)
	for n%p == 0 {
		n /= p
	}
	return n == 1
}

// fieldOrders yields the field orders from n upwards.
func fieldOrders(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for q := n; q <= maxOrder; q++ {
			if isFieldOrder(q) && !yield(q) {
				return
			}
		}
	}
}
