// Package junit writes test results as the JUnit XML that CI servers read.
// It touches no file and knows nothing of where the results came from.
package junit
