package logic

import (
	"math"
	"slices"
)

// Range says which values of a variable are told apart: each one from Low to High, and beyond
// those only by their remainder after division by the period.
type Range struct {
	Low, High, period float64
	// finest is the period of a wider range, which tells more values apart.
	finest float64
}

// maxPeriod bounds the classes on each side of a range.
const maxPeriod = 1000

// Ranges gives each variable the range that its rules need.
func (v *Variables) Ranges(rules []*Rule) []Range {
	// strides has the largest number that divides all that is added to a variable, and moduli what its remainders need.
	strides, moduli := make([]float64, len(v.Names)), slices.Repeat([]float64{1}, len(v.Names))
	finest := slices.Clone(moduli)
	noteModuli := func(t *term) {
		if t.op == remainder {
			for _, id := range t.variables() {
				moduli[id] = commonPeriod(moduli[id], math.Abs(t.args[1].value.Low))
			}
		}
	}
	for _, r := range rules {
		r.guard.walk(noteModuli)
		for _, u := range r.updates {
			u.value.walk(noteModuli)
			if t := u.value; (t.op == add || t.op == subtract) && t.args[1].op == constant {
				strides[u.id] = gcd(strides[u.id], math.Abs(t.args[1].value.Low))
				finest[u.id] = commonPeriod(finest[u.id], max(math.Abs(t.args[1].value.Low), 1))
			} else if t.op != constant {
				strides[u.id] = 1
			}
		}
	}
	ranges := make([]Range, len(v.Names))
	for id, span := range v.spans(rules) {
		period := commonPeriod(moduli[id], max(strides[id], 1))
		ranges[id] = Range{span.Low, span.High, period, commonPeriod(period, finest[id])}
	}
	return ranges
}

func gcd(a, b float64) float64 {
	for b != 0 {
		a, b = b, math.Mod(a, b)
	}
	return a
}

// commonPeriod is the least common multiple, or else the first number if that is too large.
func commonPeriod(a, b float64) float64 {
	if multiple := a / gcd(a, b) * b; multiple <= maxPeriod {
		return multiple
	}
	return a
}

// Wider gives a range about four times as wide, unless its numbers would be too large.
func (r Range) Wider() (Range, bool) {
	return Range{4*r.Low - 4, 4*r.High + 4, r.finest, r.finest}, r.High-r.Low < largest/8
}

// Split visits each class of the range that a value may be in, until visit returns false.
func (r Range) Split(value Interval, visit func(class Interval) bool) {
	step, anchor := max(value.Step, 1), value.Anchor()
	apart := gcd(step, r.period)
	if value.IsExact() {
		apart = r.period
	} else if math.IsInf(anchor, 0) {
		anchor = 0
	}
	// from gives the first number, from n on, that lies a multiple of some distance from the anchor.
	from := func(n, distance float64) float64 {
		return n + math.Mod(math.Mod(anchor-n, distance)+distance, distance)
	}
	more := true
	for n := from(r.Low-r.period, apart); more && value.Low < r.Low && n < r.Low; n += apart {
		more = visit(Interval{math.Inf(-1), n, r.period})
	}
	for n := from(max(value.Low, r.Low), step); more && n <= min(value.High, r.High); n += step {
		more = visit(Exactly(n))
	}
	for n := from(r.High+1, apart); more && value.High > r.High && n <= r.High+r.period; n += apart {
		more = visit(Interval{n, math.Inf(1), r.period})
	}
}

// spans gives, for each variable, the interval of the numbers that the rules compare it
// with or give to it, directly or through other variables.
func (v *Variables) spans(rules []*Rule) Values {
	ranges, groups := v.Zero(), map[Set]Interval{}
	note := func(t *term, group Set) {
		group = group.with(t.variables())
		t.walk(func(part *term) {
			if part.op == constant || part.op == boolean {
				groups[group] = groups[group].Join(part.value)
			}
		})
		groups[group] = groups[group].Join(Maybe)
	}
	for _, r := range rules {
		r.guard.walk(func(t *term) {
			if t.op == equal || t.op == less {
				note(t, 0)
			}
		})
		for _, u := range r.updates {
			note(u.value, 1<<u.id)
		}
	}
	for before := Values(nil); !slices.Equal(before, ranges); {
		before = slices.Clone(ranges)
		for group, all := range groups {
			for range 2 {
				for id := range ranges {
					if group.Has(id) {
						all = all.Join(ranges[id])
						ranges[id] = all
					}
				}
			}
		}
	}
	return ranges
}
