// Package logic works out the guards and actions of a state machine.
//
// A name that some action assigns is a variable: a whole number, a boolean or a word.
// The rest of a guard is a condition, which the tester brings about. Guards are
// evaluated over intervals, so that one evaluation can stand for all the values
// beyond those that the guards tell apart.
//
// It works on the text of guards and actions, and knows no states.
package logic
