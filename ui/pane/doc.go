// Package pane draws the panes of the factor mode: factors, values,
// constraints, the suite and its coverage.
//
// A pane keeps a cursor and draws the Scene that it is given. It changes no
// document and starts no search; package factors does both.
package pane
