// Package workbench is the shell around every mode: layout, focus, the key
// table, dialogs, background jobs and the terminal itself.
//
// It knows nothing of factors, machines or relations. A Mode gives it a header,
// five panes and key records. Key handlers, drawing and the results of jobs all
// run on one goroutine, so a mode needs no locks; slow work goes through Shell.Start.
package workbench
