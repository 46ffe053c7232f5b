// Package bound proves that a suite cannot have fewer than some number of rows.
//
// Each bound carries its argument as data, and can put it in words. The package
// reads a coverage.Space and asks its rules; it changes neither, and counts its
// effort in work, so the same question always gets the same answer.
package bound
