// Package html writes self-contained HTML pages for a review or a handout.
//
// Each kind of report is a Go file that gathers figures from the engine, and a
// template in assets/ that fills the shared frame. A page loads nothing, and
// all users' text passes through html/template.
package html
