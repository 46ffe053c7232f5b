package model

import "math/big"

// Expr is a condition on a row, with every name already resolved. Readers
// lower comparisons, LIKE, IF and the rest to these five forms, so the engine
// knows nothing of any rule syntax.
type Expr interface {
	// Holds evaluates the condition on a row that has a value for each factor it mentions.
	Holds(Row) bool
}

// In holds when the factor has one of the values, which are in rising order.
type In struct {
	Factor FactorID
	Values []ValueID
}

// Not holds when its operand does not.
type Not struct{ Operand Expr }

// And holds when each operand does; with none it always holds.
type And []Expr

// Or holds when some operand does; with none it never holds.
type Or []Expr

// Compare holds when two numbers stand in a relation. It does not hold where
// either side divides by zero.
type Compare struct {
	Left     Number
	Relation Relation
	Right    Number
}

// Relation is one of the six ways to compare.
type Relation string

// The relations, as the rule language spells them.
const (
	Equal          Relation = "="
	NotEqual       Relation = "<>"
	Less           Relation = "<"
	LessOrEqual    Relation = "<="
	Greater        Relation = ">"
	GreaterOrEqual Relation = ">="
)

// Accepts reports whether the result of a three-way comparison satisfies the relation.
func (r Relation) Accepts(order int) bool {
	switch r {
	case Equal:
		return order == 0
	case NotEqual:
		return order != 0
	case Less:
		return order < 0
	case LessOrEqual:
		return order <= 0
	case Greater:
		return order > 0
	}
	return order >= 0
}

// Holds implements Expr.
func (e In) Holds(row Row) bool {
	for _, v := range e.Values {
		if row[e.Factor] == v {
			return true
		}
	}
	return false
}

// Holds implements Expr.
func (e Not) Holds(row Row) bool { return !e.Operand.Holds(row) }

// Holds implements Expr.
func (e And) Holds(row Row) bool {
	for _, operand := range e {
		if !operand.Holds(row) {
			return false
		}
	}
	return true
}

// Holds implements Expr.
func (e Or) Holds(row Row) bool {
	for _, operand := range e {
		if operand.Holds(row) {
			return true
		}
	}
	return false
}

// Holds implements Expr.
func (e Compare) Holds(row Row) bool {
	left, right := e.Left.Of(row), e.Right.Of(row)
	return left != nil && right != nil && e.Relation.Accepts(left.Cmp(right))
}

// Number is an arithmetic term. Numbers are exact, so that 0.1 + 0.2 = 0.3.
type Number interface {
	// Of evaluates the term. It is nil after a division by zero, and must not be changed.
	Of(Row) *big.Rat
}

// Constant is a literal number.
type Constant struct{ Value *big.Rat }

// Lookup is the number that a factor's value stands for; nil where it stands for none.
type Lookup struct {
	Factor  FactorID
	Numbers []*big.Rat
}

// Count is how many of the conditions hold.
type Count []Expr

// Arithmetic combines two numbers.
type Arithmetic struct {
	Left     Number
	Operator Operator
	Right    Number
}

// Operator is an arithmetic operation.
type Operator byte

// The operators. Quotient and Remainder truncate towards zero, as ACTS does.
const (
	Add       Operator = '+'
	Subtract  Operator = '-'
	Multiply  Operator = '*'
	Divide    Operator = '/'
	Quotient  Operator = '\\'
	Remainder Operator = '%'
)

// Apply returns a new number, or nil where there is none.
func (o Operator) Apply(left, right *big.Rat) *big.Rat {
	if left == nil || right == nil {
		return nil
	}
	result := new(big.Rat)
	switch o {
	case Add:
		return result.Add(left, right)
	case Subtract:
		return result.Sub(left, right)
	case Multiply:
		return result.Mul(left, right)
	}
	if right.Sign() == 0 {
		return nil
	}
	if result.Quo(left, right); o == Divide {
		return result
	}
	if result.SetInt(new(big.Int).Quo(result.Num(), result.Denom())); o == Quotient {
		return result
	}
	return result.Sub(left, result.Mul(result, right))
}

// Of implements Number.
func (n Constant) Of(Row) *big.Rat { return n.Value }

// Of implements Number.
func (n Lookup) Of(row Row) *big.Rat { return n.Numbers[row[n.Factor]] }

// Of implements Number.
func (n Count) Of(row Row) *big.Rat {
	var held int64
	for _, condition := range n {
		if condition.Holds(row) {
			held++
		}
	}
	return big.NewRat(held, 1)
}

// Of implements Number.
func (n Arithmetic) Of(row Row) *big.Rat { return n.Operator.Apply(n.Left.Of(row), n.Right.Of(row)) }
