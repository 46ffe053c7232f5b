package model

import (
	"errors"
	"fmt"
	"strings"
)

// Span is a stretch of a file's decoded text.
type Span struct {
	// Start and End are byte offsets.
	Start, End int
	// Line and Column locate Start, counting lines and characters from 1; 0 is unknown.
	Line, Column int
}

// Severity says whether a diagnostic stops the work.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Code names a kind of diagnostic for programs, as "unknown-factor".
type Code string

// Diagnostic is something wrong in a user's file: where, what, and how to fix it.
type Diagnostic struct {
	File     string
	Span     Span
	Severity Severity
	Code     Code
	Problem  string
	Remedy   string
	// Fix, if not empty, is text that fixes the fault when it replaces Span.
	Fix string
	// Cause is the system error behind the diagnostic, if there is one.
	Cause error
}

// Unwrap returns the cause.
func (d Diagnostic) Unwrap() error { return d.Cause }

// Error formats the diagnostic as compilers do, with its place first.
func (d Diagnostic) Error() string {
	var place []string
	if d.File != "" {
		place = append(place, d.File)
	}
	if d.Span.Line > 0 {
		place = append(place, fmt.Sprintf("%d:%d", d.Span.Line, max(d.Span.Column, 1)))
	}
	text := d.Message()
	if d.Severity == Warning {
		text = "warning: " + text
	}
	if len(place) == 0 {
		return text
	}
	return strings.Join(place, ":") + ": " + text
}

// Message is the problem and its remedy, without the place.
func (d Diagnostic) Message() string {
	if d.Remedy == "" {
		return d.Problem
	}
	return d.Problem + "; " + d.Remedy
}

// Diagnostics is everything found wrong in one reading, in file order.
type Diagnostics []Diagnostic

// Error lists the diagnostics, one a line.
func (ds Diagnostics) Error() string {
	lines := make([]string, len(ds))
	for i, d := range ds {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// Err returns the diagnostics that are not warnings, or nil if there is none.
func (ds Diagnostics) Err() error {
	var errs Diagnostics
	for _, d := range ds {
		if d.Severity != Warning {
			errs = append(errs, d)
		}
	}
	if errs == nil {
		return nil
	}
	return errs
}

// In returns a copy in which each diagnostic without a file names this one.
func (ds Diagnostics) In(file string) Diagnostics {
	named := make(Diagnostics, len(ds))
	for i, d := range ds {
		if d.File == "" {
			d.File = file
		}
		named[i] = d
	}
	return named
}

// DiagnosticsOf gives the diagnostics that an error is made of, be it one or many; nil if it is of another kind.
func DiagnosticsOf(err error) Diagnostics {
	if one, ok := errors.AsType[Diagnostic](err); ok {
		return Diagnostics{one}
	}
	many, _ := errors.AsType[Diagnostics](err)
	return many
}
