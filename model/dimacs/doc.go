// Package dimacs reads a product line in DIMACS CNF, the format in which feature
// models are exchanged, and translates it to the PICT language.
//
// Each variable becomes a factor with the values 0 and 1, and each clause a rule.
// A comment "c 7 Name" names a variable. Where "c ind 1 2 3 0" lines stand, the
// variables that they do not list are helpers, which only serve the rules.
//
// It imports model and model/pict, and reads no file itself.
package dimacs
