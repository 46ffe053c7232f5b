// Package metamorphic checks a program against the anchors and relations of a
// .rel file, shrinks what fails, and puts mutants through the same checks.
//
// Load reads the cases and runs nothing. Plan.Run starts programs, through
// package runner, and writes only temporary files. What it runs, and so its
// report, depends on the seed alone: never on timing or the number of jobs.
package metamorphic
