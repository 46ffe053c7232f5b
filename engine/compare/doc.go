// Package compare sets a suite beside its alternatives, for the pictures that
// explain it: a random suite, other strengths, the orthogonal array, and the
// faults that it would catch. It only calls the engine.
package compare
