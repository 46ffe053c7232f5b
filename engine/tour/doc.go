// Package tour designs the shortest tests of a state machine, and audits existing ones.
//
// An N-switch sequence is N+1 consecutive transitions. The sequences are the
// edges of a graph whose nodes are their N-step overlaps, so that a test is a
// walk in it. The fewest steps that take each edge are a minimum-cost flow, and
// an Euler circuit through the restarts spells out the tests.
//
// With variables, the same graph is built over the machine's situations, so that
// each walk is a test that can be run. An item then has many edges, of which
// one is enough; see errand for how that is solved.
//
// It reads no file and prints nothing. Long calls take a context.
package tour
