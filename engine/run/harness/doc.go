// Package harness runs the rows of a suite through the user's command, and
// isolates what fails. The run command and the workbench both go through it.
//
// It joins packages process and diagnose to a model's names, and writes no file.
package harness
