// Package engine generates and audits combinatorial test suites.
//
// A model is read by [pairlab/model/pict.Parse], or written as a
// [pairlab/model.Model]. Six calls do the main work on it:
//
//   - [Compile] turns a model and a strength into a [Problem].
//   - [Problem.Generate] gives a small, complete suite, or the best one within a budget.
//   - [Problem.Audit] says what any suite covers and misses.
//   - [Audit.Summary] gives the figures that stand for a suite, with the lower bound.
//   - [Problem.Explain] says why a combination is impossible.
//   - [Check] finds dead values, idle rules and contradictions.
//
// Packages costs and diff say what each part of a model adds to its suite, and what changed.
//
// A Problem and an Audit never change, so goroutines may share them. Long calls
// stop when their context is done. The package only computes: it reads no file,
// prints nothing, and imports nothing from ui.
package engine
