package logic

import "strings"

// operator is what a term does with its arguments.
type operator uint8

const (
	constant operator = iota
	variable
	add
	subtract
	multiply
	divide
	remainder
	// Those from here on are true or false.
	boolean
	condition
	equal
	less
	not
	and
	or
)

// term is a parsed guard or value.
type term struct {
	op   operator
	args []*term
	// value is a constant. For a condition, it is the truth that helps the guard to hold.
	value Interval
	// index is a variable's ID. For a condition that a guard has twice, it is its bit in the tester's choices.
	index int
	// text is the wording of a condition, or of a part of a guard that holds only conditions.
	text string
}

func apply(op operator, args ...*term) *term { return &term{op: op, args: args} }

func (t *term) walk(visit func(*term)) {
	visit(t)
	for _, arg := range t.args {
		arg.walk(visit)
	}
}

func (t *term) has(op operator) (found bool) {
	t.walk(func(part *term) { found = found || part.op == op })
	return found
}

func (t *term) variables() (ids []int) {
	t.walk(func(part *term) {
		if part.op == variable {
			ids = append(ids, part.index)
		}
	})
	return ids
}

func (t *term) evaluate(values Values, choices int) Interval {
	switch t.op {
	case constant, boolean:
		return t.value
	case variable:
		return values[t.index]
	case condition:
		if t.index == 0 {
			return t.value
		}
		return answer(choices&t.index != 0, true)
	}
	a := t.args[0].evaluate(values, choices)
	if t.op == not {
		return a.not()
	}
	b := t.args[1].evaluate(values, choices)
	switch t.op {
	case add:
		return a.plus(b)
	case subtract:
		return a.plus(b.negated())
	case multiply:
		return a.times(b)
	case divide:
		return a.over(b.Low)
	case remainder:
		return a.modulo(b.Low)
	case equal:
		return answer(a.IsExact() && a == b, a.High < b.Low || b.High < a.Low)
	case less:
		return answer(a.High < b.Low, a.Low >= b.High)
	}
	a, b = a.truth(), b.truth()
	if t.op == and {
		return answer(a == Yes && b == Yes, a == No || b == No)
	}
	return answer(a == Yes || b == Yes, a == No && b == No)
}

// remaining words the conditions that are left once the variables are known. With none left, it says whether the term holds.
func (t *term) remaining(values Values) (text string, holds bool) {
	switch {
	case t.text != "":
		return t.text, false
	case !t.has(condition):
		return "", t.evaluate(values, 0) != No
	}
	a, aHolds := t.args[0].remaining(values)
	if t.op == not {
		if a == "" {
			return "", !aHolds
		}
		return "not (" + a + ")", false
	}
	b, bHolds := t.args[1].remaining(values)
	decisive := t.op == or
	switch {
	case a == "" && aHolds == decisive || b == "" && bHolds == decisive:
		return "", decisive
	case a == "" || b == "":
		return a + b, !decisive
	case t.op == or:
		return a + " or " + b, false
	}
	return Both(a, b), false
}

// Both joins guards with "and". Empty ones are left out.
func Both(guards ...string) string {
	var parts []string
	for _, guard := range guards {
		if guard != "" {
			parts = append(parts, guard)
		}
	}
	for i := 0; i < len(parts) && len(parts) > 1; i++ {
		if _, _, found := cutOutside(parts[i], orWord()); found {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	return strings.Join(parts, " and ")
}
