// Package model holds what users describe: factors, values, rules, rows and
// tables, and the positioned diagnostics that reading them gives.
//
// It knows no file format and computes no coverage. Its subpackages read and
// write text, package suite gives a table its meaning, and package engine computes.
package model
