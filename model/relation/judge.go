package relation

import (
	"fmt"
	"math/big"
	"slices"
	"unicode/utf8"

	"pairlab/model"
	"pairlab/model/expr"
)

// Facts are what a condition is judged on.
type Facts struct {
	// Input gives a setting or a column of the original input.
	Input func(name string) (Value, bool)
	// Rows is the size of the original table.
	Rows int
	// Old and New are the outputs. An anchor has only Old.
	Old, New  Value
	Tolerance Tolerance
}

// judge evaluates one condition. After an error its results mean nothing.
type judge struct {
	*Condition
	Facts
	err error
}

// Holds evaluates the condition. A nil condition holds.
func (c *Condition) Holds(facts Facts) (bool, error) {
	if c == nil {
		return true, nil
	}
	j := judge{Condition: c, Facts: facts}
	return j.holds(c.root), j.err
}

// MayHold is false if the facts so far, which lack New and perhaps Old, settle
// that the condition fails, so that no further run is needed.
func (c *Condition) MayHold(facts Facts) bool {
	if c == nil {
		return true
	}
	j := judge{Condition: c, Facts: facts}
	return !slices.ContainsFunc(parts(c.root), func(n *expr.Node) bool {
		known := !reads(n, newField) && (facts.Old.kind != nullValue || !reads(n, oldField))
		return known && !j.holds(n) && j.err == nil
	})
}

// parts are the conditions that AND joins.
func parts(n *expr.Node) []*expr.Node {
	if n.Kind == expr.AndNode {
		return n.Args
	}
	return []*expr.Node{n}
}

func (j *judge) fail(at *expr.Node, format string, args ...any) {
	if j.err == nil {
		j.err = fmt.Errorf("%s: %s", j.spell(at), fmt.Sprintf(format, args...))
	}
}

func (j *judge) holds(n *expr.Node) bool {
	switch {
	case n.Kind == expr.AndNode:
		return !slices.ContainsFunc(n.Args, func(arg *expr.Node) bool { return !j.holds(arg) })
	case n.Kind == expr.OrNode:
		return slices.ContainsFunc(n.Args, j.holds)
	case n.Kind == expr.NotNode:
		return !j.holds(n.Args[0])
	case n.Kind == expr.CompareNode:
		return j.compare(n, j.value(n.Args[0]), j.value(n.Args[1]))
	case n.Kind == expr.InNode:
		subject := j.value(n.Args[0])
		return slices.ContainsFunc(n.Args[1:], func(member *expr.Node) bool {
			return j.Tolerance.Equal(subject, j.value(member))
		}) != n.Excludes()
	case n.Kind == expr.LikeNode:
		subject, pattern := j.value(n.Args[0]), j.value(n.Args[1])
		if subject.anyCase {
			subject.text, pattern.text = model.Fold(subject.text), model.Fold(pattern.text)
		}
		return (subject.kind == textValue && expr.Like(pattern.text, subject.text)) != n.Excludes()
	case is(n, same):
		return len(j.differing(n)) == 0
	case comparesRuns(n):
		return len(j.moved(n)) > 0
	}
	v := j.value(n)
	if v.kind != boolValue {
		j.fail(n, "%s is neither true nor false; compare it with something", brief(v))
	}
	return v.text == "true"
}

func (j *judge) differing(n *expr.Node) []string {
	if len(n.Args) == 0 {
		return j.Tolerance.Differing(j.Old, j.New)
	}
	var differing []string
	for _, name := range n.Args {
		if !j.Tolerance.Equal(j.field(j.Old, name), j.field(j.New, name)) {
			differing = append(differing, name.Text)
		}
	}
	return differing
}

// moved names the fields that have gone the way of MORE or LESS: of those listed, or else of all numbers.
func (j *judge) moved(n *expr.Node) (moved []string) {
	names := n.Args
	if len(names) == 0 {
		for _, key := range slices.Concat(j.Old.keys, j.New.keys) {
			before, _ := j.Old.Field(key)
			if after, _ := j.New.Field(key); key != statusField && (before.number != nil || after.number != nil) {
				names = append(names, &expr.Node{Start: n.Start, End: n.End, Text: key})
			}
		}
	}
	if len(names) == 0 {
		j.fail(n, "no field of the output is a number; name one, or compare with SIZE or SUBSET")
	}
	for _, name := range names {
		order, err := j.Tolerance.order(j.field(j.New, name), j.field(j.Old, name))
		if err != nil {
			j.fail(n, "in %s, %v", name.Text, err)
		}
		if order != 0 && order > 0 == is(n, larger) {
			moved = append(moved, name.Text)
		}
	}
	return moved
}

func (j *judge) compare(n *expr.Node, left, right Value) bool {
	tolerance := j.Tolerance
	if !readsOutput(n) {
		tolerance = Tolerance{}
	}
	switch n.Text {
	case string(model.Equal), string(model.NotEqual):
		return tolerance.Equal(left, right) != n.Excludes()
	case subset, superset:
		if n.Text == superset {
			left, right = right, left
		}
		if left.kind != listValue || right.kind != listValue {
			j.fail(n, "it needs two lists, and has %s and %s", brief(left), brief(right))
		}
		return tolerance.within(left.items, right.items)
	}
	order, err := tolerance.order(left, right)
	if err != nil {
		j.fail(n, "%v", err)
	}
	return model.Relation(n.Text).Accepts(order)
}

func (j *judge) field(output Value, name *expr.Node) Value {
	v, ok := output.Field(name.Text)
	if !ok {
		j.fail(name, "the output has no such field; %s", Alternatives(name.Text, output.keys))
	}
	return v
}

func (j *judge) value(n *expr.Node) Value {
	switch n.Kind {
	case expr.StringNode:
		return Value{kind: textValue, text: n.Text}
	case expr.NumberNode:
		number, ok := expr.ParseNumber(n.Text)
		if !ok {
			j.fail(n, "a finite number is needed")
			return Value{}
		}
		return numberOf(number)
	case expr.ArithmeticNode:
		return j.calculate(n)
	case expr.CountNode:
		return countOf(len(slices.DeleteFunc(slices.Clone(n.Args), func(arg *expr.Node) bool { return !j.holds(arg) })))
	}
	return j.custom(n)
}

func (j *judge) custom(n *expr.Node) Value {
	switch n.Text {
	case oldField:
		return j.field(j.Old, n.Args[0])
	case newField:
		return j.field(j.New, n.Args[0])
	case inputField:
		v, ok := j.Input(n.Args[0].Text)
		if !ok {
			j.fail(n, "the case has no such setting or column")
		}
		return v
	case rowCount:
		return countOf(j.Rows)
	case size:
		return j.size(n, j.value(n.Args[0]))
	case truth, falsehood:
		return boolOf(n.Text == truth)
	case same, larger, smaller:
		return boolOf(j.holds(n))
	case list:
		v := Value{kind: listValue}
		for _, item := range n.Args {
			v.items = append(v.items, j.value(item))
		}
		return v
	}
	return Value{}
}

func (j *judge) size(n *expr.Node, v Value) Value {
	if v.kind == textValue {
		return countOf(utf8.RuneCountInString(v.text))
	}
	if v.kind != listValue && v.kind != objectValue {
		j.fail(n, "%s has no size; a list, an object or a text has", brief(v))
	}
	return countOf(len(v.items))
}

func (j *judge) calculate(n *expr.Node) Value {
	terms := []*big.Rat{new(big.Rat)} // a sign alone works on zero
	for _, arg := range n.Args {
		v := j.value(arg)
		if v.number == nil {
			j.fail(arg, "%s is not a number", brief(v))
		}
		terms = append(terms, v.number)
	}
	result := n.Operator().Apply(terms[len(terms)-2], terms[len(terms)-1])
	if result == nil {
		j.fail(n, "it divides by zero")
		return Value{}
	}
	return numberOf(result)
}
