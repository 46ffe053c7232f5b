// Package relations is the workbench's mode for a .rel file: its program, cases
// and mutants, a table of which check passes and which kills which mutant, and
// the counterexample under the cursor.
//
// Opening and editing a file only read its cases. A program starts only after
// the user has seen the commands and agreed.
package relations
