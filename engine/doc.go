// Package engine generates and audits combinatorial test suites.
//
// [Compile] turns a model and a strength into a [Problem]. From it come a suite
// ([Problem.Generate]), what any suite covers and misses ([Problem.Audit]), and
// why a combination is impossible ([Problem.Explain]). [Check] finds dead
// values, idle rules and contradictions.
//
// A Problem and an Audit never change, so goroutines may share them. Long calls
// stop when their context is done. The package only computes: it reads no file,
// prints nothing, and imports nothing from ui.
package engine
