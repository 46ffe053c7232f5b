// Package relations holds an open .rel file, its cases, and the last run's
// results laid over it. It is a kind of document (see package document).
//
// It reads the tables and models that the file names, and starts no program.
package relations
