// Package coverage says what a suite must cover. It numbers the tuples of a
// model (Index), finds those that some valid row holds, and reduces negative
// values, result factors and sub-models to plain goals (Space), so that
// generating, auditing and the screen all count the same things.
//
// It imports model and engine/rules, and knows nothing of any one suite.
package coverage
