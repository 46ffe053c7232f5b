package expr

import (
	"fmt"
	"slices"
	"strings"

	"pairlab/model"
)

// maxValuePairs bounds a comparison of two factors, which is worked out for each pair of their values.
const maxValuePairs = 1 << 24

// term lowers a comparison, IN or LIKE, leaving out the NOT of the last two.
// After a fault its result means nothing.
func (r *Resolver) term(n *Node) model.Expr {
	subject, object := n.Args[0], n.Args[1]
	relation := model.Relation(n.Text)
	switch {
	case n.IsAddition():
		return model.Compare{Left: r.number(subject), Relation: relation, Right: r.number(object)}
	case subject.Kind != FactorNode:
		r.mismatch(subject, "IN and LIKE need a factor on their left", "write its name in brackets", "")
		return nil
	}
	d := r.factor(subject)
	switch {
	case object.Kind == FactorNode:
		return r.between(n, d, r.factor(object))
	case d == nil:
		return nil
	case n.Kind == LikeNode:
		return r.like(d, object)
	case n.Kind == InNode || relation == model.Equal:
		return r.members(d, n.Args[1:])
	case relation == model.NotEqual:
		return model.Not{Operand: r.members(d, n.Args[1:])}
	case !r.agrees(d, object):
		return nil
	}
	bound, numeric := r.Scope.datum(object.Text), object.Kind == NumberNode
	if numeric {
		r.requireOrder(d, n)
	}
	return model.In{Factor: d.id, Values: d.where(func(v datum) bool { return stands(v, relation, bound, numeric) })}
}

// stands reports whether a relation holds between two values, as numbers or as text.
func stands(a datum, relation model.Relation, b datum, numeric bool) bool {
	if !numeric || relation == model.Equal && a.key == b.key {
		return relation.Accepts(strings.Compare(a.key, b.key))
	}
	return a.ordered() && b.ordered() && relation.Accepts(compareNumbers(a, b))
}

func (r *Resolver) members(d *domain, literals []*Node) model.Expr {
	var values []model.ValueID
	for _, literal := range literals {
		if !r.agrees(d, literal) {
			continue
		}
		named := r.Scope.Named(d.id, literal)
		if named == nil {
			r.unknownValue(d, literal)
		} else if d.values[named[0]].key != d.values[named[len(named)-1]].key {
			r.requireOrder(d, literal)
		}
		if len(literals) == 1 {
			return model.In{Factor: d.id, Values: named}
		}
		values = append(values, named...)
	}
	slices.Sort(values)
	return model.In{Factor: d.id, Values: slices.Compact(values)}
}

// agrees checks that a literal is of the factor's type.
func (r *Resolver) agrees(d *domain, literal *Node) bool {
	_, isNumber := ParseFloat(literal.Text)
	switch {
	case literal.Kind == NumberNode && !d.numeric():
		r.notNumeric(d, literal)
	case literal.Kind == StringNode && d.numeric() && !d.mixed && isNumber:
		r.mismatch(literal, excerpt(d.factor.Name)+" holds numbers, but this is text", "leave out the quotes", literal.Text)
	case literal.Kind == StringNode && d.numeric() && !d.mixed:
		r.mismatch(literal, excerpt(d.factor.Name)+" holds numbers, but this is text", "compare it with a number", "")
	default:
		return true
	}
	return false
}

// notNumeric reports a factor used as a number, naming the value that makes it text.
func (r *Resolver) notNumeric(d *domain, at *Node) {
	if !slices.ContainsFunc(d.values, func(v datum) bool { return v.numeric }) {
		r.mismatch(
			at,
			excerpt(d.factor.Name)+" holds text, and is compared with a number",
			"compare it with text in quotes, such as "+r.Scope.Literal(d.id, 0),
			"",
		)
		return
	}
	word := Quote(excerpt(d.values[d.word].text))
	problem := fmt.Sprintf("%s is text, not numbers, because of its value %s", excerpt(d.factor.Name), word)
	remedy := fmt.Sprintf(`make %s a number, or name the values in quotes, as in IN {"a", "b"}`, word)
	r.mismatch(at, problem, remedy, "")
}

// requireOrder reports two values that a comparison by number cannot tell apart.
func (r *Resolver) requireOrder(d *domain, at *Node) {
	if d.twins == nil {
		return
	}
	a, b := d.values[d.twins[0]].text, d.values[d.twins[1]].text
	r.excuse(at, model.Diagnostic{
		Code: CodeEqualNumbers,
		Problem: fmt.Sprintf(
			"the values %s and %s of %s are the same number, so they have no order",
			excerpt(a),
			excerpt(b),
			excerpt(d.factor.Name),
		),
		Remedy: "name the values you mean as they are written, with = or IN {...}",
	})
}

func (r *Resolver) like(d *domain, pattern *Node) model.Expr {
	if pattern.Kind != StringNode || d.numeric() && !d.mixed {
		r.mismatch(pattern, "LIKE matches text, not numbers", "use a factor with text values and a pattern in quotes", "")
		return nil
	}
	key := r.Scope.model.Key(pattern.Text)
	values := d.where(func(v datum) bool { return Like(key, v.key) })
	if values == nil {
		r.report(pattern, model.Diagnostic{
			Severity: model.Warning, Code: CodeUnknownValue,
			Problem: fmt.Sprintf("no value of %s matches %s", excerpt(d.factor.Name), Quote(excerpt(pattern.Text))),
			Remedy:  "a pattern must match the whole value, with * for any text and ? for one character",
		})
	}
	return model.In{Factor: d.id, Values: values}
}

// between lowers a term on two factors to a case for each value of the first,
// in the shape that the engine takes as plain clauses.
func (r *Resolver) between(n *Node, left, right *domain) model.Expr {
	if left == nil || right == nil || !r.comparable(n, left, right) {
		return nil
	}
	relation, numeric := model.Relation(n.Text), left.numeric() && right.numeric()
	if relation == model.NotEqual {
		relation = model.Equal
	}
	if relation == model.Equal {
		numeric = numeric && left.twins == nil && right.twins == nil
	} else if numeric {
		r.requireOrder(left, n)
		r.requireOrder(right, n)
	}
	var implications model.And
	var matches model.Or
	for id, a := range left.values {
		value := model.In{Factor: left.id, Values: []model.ValueID{model.ValueID(id)}}
		partners := model.In{Factor: right.id, Values: right.where(func(b datum) bool {
			if n.Kind == LikeNode {
				return Like(b.key, a.key)
			}
			return stands(a, relation, b, numeric)
		})}
		implications = append(implications, model.Or{model.Not{Operand: value}, partners})
		matches = append(matches, model.And{value, partners})
	}
	if n.Text == string(model.NotEqual) {
		return model.Not{Operand: matches}
	}
	return implications
}

func (r *Resolver) comparable(n *Node, left, right *domain) bool {
	onlyNumbers := func(d *domain) bool { return d.numeric() && !d.mixed }
	switch {
	case left == right:
		r.mismatch(n, excerpt(left.factor.Name)+" is compared with itself", "name another factor or a value", "")
	case len(left.values)*len(right.values) > maxValuePairs:
		r.report(
			n,
			model.Diagnostic{
				Code:    CodeTooLarge,
				Problem: "these factors have too many values to be compared",
				Remedy:  "keep only the values worth testing",
			},
		)
	case n.Kind == LikeNode && (onlyNumbers(left) || onlyNumbers(right)):
		r.mismatch(n, "LIKE matches text, not numbers", "compare the factors with =", "")
	case onlyNumbers(left) && !right.numeric():
		r.notNumeric(right, n.Args[1])
	case onlyNumbers(right) && !left.numeric():
		r.notNumeric(left, n.Args[0])
	default:
		return true
	}
	return false
}
