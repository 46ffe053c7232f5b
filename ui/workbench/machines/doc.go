// Package machines is the workbench's mode for state machines: states, events,
// transitions and the review at the left; the tests, and the diagram, state
// table, relation matrix and coverage at the right.
//
// Each view has a file of its own, view_NAME.go: its drawing, its keys, what it lights and its "why".
// All changes go through package machinedoc, and the engine runs only in jobs.
package machines
