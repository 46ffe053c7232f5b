// Package coverage says what a suite must cover. It numbers the tuples of a
// model (Index), finds those that some valid row holds, and reduces negative
// values, result factors and sub-models to plain goals (Space), so that
// generating, auditing and the screen all count the same things.
//
// For pairs under plain rules it keeps a matrix too (Pairs). The quickest proof
// that pairs are possible is valid rows that hold them, so Pairs can build a suite.
//
// Of the engine it imports only package rules.
package coverage
