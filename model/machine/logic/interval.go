package logic

import (
	"math"
	"strconv"
)

// Interval holds the whole numbers from Low to High, either of which may be infinite. False is 0 and true is 1.
type Interval struct {
	Low, High float64
	// Step, if set, leaves only every so many of the numbers, counted from the finite end.
	Step float64
}

// largest is the last whole number that a float64 holds exactly.
const largest = 1<<53 - 1

// The three answers to a question about an interval.
var (
	No    = Interval{Low: 0, High: 0}
	Yes   = Interval{Low: 1, High: 1}
	Maybe = Interval{Low: 0, High: 1}
)

// Exactly is the interval of one number.
func Exactly(n float64) Interval { return Interval{Low: n, High: n} }

// IsExact reports whether the interval holds one number.
func (a Interval) IsExact() bool { return a.Low == a.High }

// Join is the smallest interval that holds both.
func (a Interval) Join(b Interval) Interval {
	return Interval{Low: min(a.Low, b.Low), High: max(a.High, b.High)}
}

func (a Interval) String() string {
	number := func(n float64) string { return strconv.FormatInt(int64(n), 10) }
	switch below, above := math.IsInf(a.Low, 0), math.IsInf(a.High, 0); {
	case below && above:
		return "any number"
	case below:
		return number(a.High) + " or less"
	case above:
		return number(a.Low) + " or more"
	case a.IsExact():
		return number(a.Low)
	}
	return number(a.Low) + " to " + number(a.High)
}

// between makes an interval, and opens the ends that are too large to be exact.
func between(low, high float64) Interval {
	if low < -largest {
		low = math.Inf(-1)
	}
	if high > largest {
		high = math.Inf(1)
	}
	// Adding 0 turns -0 into 0, so that equal numbers have equal bits.
	return Interval{Low: min(low, largest) + 0, High: max(high, -largest) + 0}
}

func answer(always, never bool) Interval {
	switch {
	case always:
		return Yes
	case never:
		return No
	}
	return Maybe
}

// truth reads a number as a boolean: all but 0 is true.
func (a Interval) truth() Interval { return answer(a.Low > 0 || a.High < 0, a == No) }

func (a Interval) not() Interval { return answer(a == No, a.Low > 0 || a.High < 0) }

// Anchor is the interval's finite end.
func (a Interval) Anchor() float64 {
	if math.IsInf(a.Low, 0) {
		return a.High
	}
	return a.Low
}

func (a Interval) plus(b Interval) Interval {
	sum := between(a.Low+b.Low, a.High+b.High)
	if (a.IsExact() || b.IsExact()) && math.Abs(sum.Anchor()) < largest {
		sum.Step = a.Step + b.Step
	}
	return sum
}

func (a Interval) negated() Interval { return Interval{0 - a.High, 0 - a.Low, a.Step} }

func (a Interval) times(b Interval) Interval {
	product := func(x, y float64) float64 {
		if x == 0 || y == 0 {
			return 0
		}
		return x * y
	}
	p, q, r, s := product(a.Low, b.Low), product(a.Low, b.High), product(a.High, b.Low), product(a.High, b.High)
	return between(min(p, q, r, s), max(p, q, r, s))
}

// over divides by a number other than 0, and rounds towards 0.
func (a Interval) over(n float64) Interval {
	p, q := math.Trunc(a.Low/n), math.Trunc(a.High/n)
	return between(min(p, q), max(p, q))
}

// modulo is the remainder of over.
func (a Interval) modulo(n float64) Interval {
	if a.IsExact() || a.Step > 0 && math.Mod(a.Step, n) == 0 && (a.Low >= 0 || a.High <= 0) {
		return between(math.Mod(a.Anchor(), n), math.Mod(a.Anchor(), n))
	}
	most := math.Abs(n) - 1
	return between(max(min(a.Low, 0), -most), min(max(a.High, 0), most))
}
