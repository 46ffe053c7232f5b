package lesson

import (
	"io/fs"

	"pairlab/model"
)

// Lesson is a parsed lesson file.
type Lesson struct {
	// Name is what `pairlab learn` calls a built-in lesson; it is empty for any other.
	Name           string
	File           string
	Title, Summary string
	Steps          []Step
	// Trusted lets the solutions answer questions, such as whether to run a program.
	Trusted bool
	// Files holds each file that a step opens.
	Files fs.FS
}

// Step is one page of a lesson.
type Step struct {
	Title string
	Line  int
	// Open names the files that replace the open document when the step begins.
	Open []string
	// Look names the view to focus, then views to bring to the front.
	Look []string
	Zoom bool
	// Text is shown until every goal holds, and Done from then on.
	Text, Done Prose
	Hints      []Prose
	Goals      []Goal
	// Solution reaches the goals from where the solutions before it have led.
	Solution []Action

	openLine, lookLine int
}

// Action is a key to press, or else text to type.
type Action struct {
	Key, Text string
	Line      int
}

func faultAt(line int, problem, remedy string) model.Diagnostic {
	return model.Diagnostic{Span: model.Span{Line: line}, Severity: model.Error, Problem: problem, Remedy: remedy}
}

// opening is the last step up to this one that opens files.
func (l *Lesson) opening(step int) int {
	for l.Steps[step].Open == nil {
		step--
	}
	return step
}
