// Package diff says what changed between two models, two suites, or both.
//
// It compares models by what they allow, not by how they are written: factors and values are matched
// by name in any order, and two sets of rules are the same if they allow the same rows. So it also
// compares a student's model with a teacher's. It only computes, and reads no file.
package diff
