// Package verdict puts a report on metamorphic relations into words, the same
// for the command, the workbench and the page: as text, JSON and JUnit XML, and
// as counterexamples that are saved and read back.
package verdict
