// Package engine generates and audits combinatorial test suites.
//
// A model is read by [pairlab/model/pict.Parse], or written as a
// [pairlab/model.Model]. Five calls do the main work on it:
//
//   - [Compile] turns a model and a strength into a [Problem].
//   - [Problem.Generate] gives a small, complete suite.
//   - [Problem.Audit] says what any suite covers and misses.
//   - [Problem.Explain] says why a combination is impossible.
//   - [Check] finds dead values, idle rules and contradictions.
//
// A Problem and an Audit never change, so goroutines may share them. Long calls
// stop when their context is done. The package only computes: it reads no file,
// prints nothing, and imports nothing from ui.
package engine
