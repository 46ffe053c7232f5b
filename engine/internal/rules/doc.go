// Package rules compiles a model's constraints and answers questions about
// them: whether a row is valid, how to repair or complete one, how many there
// are, and why some combination is impossible.
//
// Conditions become one shared circuit (circuit.go, arithmetic.go), and each
// rule a few clauses over it (clauses.go), so that no rule is ever expanded
// into the combinations it forbids. A question about a complete row reads only
// the clauses that its changed cells can break (check.go, repair.go). The rest
// go to a clause-learning search (solver.go, search.go), which is our own
// because each of its choices must be steered towards a preferred row. Arithmetic,
// and rules on which that search fails, get a decision diagram instead (diagram.go).
//
// A Set is immutable and may be shared; a Session belongs to one goroutine.
// The package imports no other stage of the engine, and its answers depend on nothing but the
// calls made.
package rules
