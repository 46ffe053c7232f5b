// Package acts imports models of NIST's ACTS, from its text and XML formats.
//
// It translates them to PICT text, which is then read, edited and saved like
// any other model. Faults are placed in the ACTS text.
package acts
