// Package compare sets a suite beside its alternatives, for the pictures that
// explain it. It only calls package engine.
package compare
