// Package model holds what users describe: factors, values, rules and suites,
// and the positioned diagnostics that reading them gives.
//
// It knows no file format and computes no coverage. Its subpackages read and
// write text; package engine computes.
package model
