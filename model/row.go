package model

import "slices"

const (
	// Any is a blank cell: the tester may pick any value.
	Any ValueID = -1
	// Unknown is a cell whose text names no value. Its row covers nothing.
	Unknown ValueID = -2
)

// Row is one test: a value for each factor, in model order.
type Row []ValueID

// BlankRow returns a row of Any for the given number of factors.
func BlankRow(factors int) Row { return slices.Repeat(Row{Any}, factors) }

// Complete reports whether each cell holds a value.
func (r Row) Complete() bool {
	return !slices.ContainsFunc(r, func(v ValueID) bool { return v < 0 })
}

// Holds reports whether the row has each choice of the tuple.
func (r Row) Holds(t Tuple) bool {
	for _, c := range t {
		if r[c.Factor] != c.Value {
			return false
		}
	}
	return true
}

// Tuple lists the cells that hold a value.
func (r Row) Tuple() Tuple {
	var t Tuple
	for f, v := range r {
		if v >= 0 {
			t = append(t, Choice{FactorID(f), v})
		}
	}
	return t
}

// Choice is one factor set to one value.
type Choice struct {
	Factor FactorID
	Value  ValueID
}

// Tuple is a combination of values of different factors, in factor order.
type Tuple []Choice

// Row returns the partial row that holds the tuple and nothing else.
func (t Tuple) Row(factors int) Row {
	row := BlankRow(factors)
	for _, c := range t {
		row[c.Factor] = c.Value
	}
	return row
}

// Forbidden is the condition that a row does not hold the tuple.
func (t Tuple) Forbidden() Expr {
	others := make(Or, len(t))
	for i, c := range t {
		others[i] = Not{In{c.Factor, []ValueID{c.Value}}}
	}
	return others
}
