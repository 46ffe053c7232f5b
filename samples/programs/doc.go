// Package programs holds the small programs that the samples and lessons test.
// They are built into the binary, as "pairlab sample NAME", so that they run
// wherever it does. Each uses only its arguments, its streams and the files
// that its arguments name.
package programs
