// Package workbench is the shell around every mode: the Bubble Tea model with its
// layout, focus, key table, dialogs and help.
//
// It knows nothing of factors, machines or relations. A Mode gives it a header,
// key records and five panes of Views. Key handlers, drawing and the results of
// jobs all run on one goroutine, so a mode needs no locks; slow work goes through
// the Shell's jobs.Scheduler. Package terminal runs the Shell on a real terminal.
package workbench
