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
	// Exercise says that the work is the student's own, and is checked against a model.
	Exercise bool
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

	// Question says that the one goal is an answer to type: a number, or that of one of the Choices.
	Question bool
	Choices  []string
	// Mistakes answer likely wrong answers and wrong moves. The first that holds shows.
	Mistakes []Mistake
	// Check names a model file. The step is done when the student's model allows the same tests.
	Check string
	// Forbid lists keys that do nothing until the goals hold, and HideFigures empties the header until then.
	Forbid      []string
	HideFigures bool
	// Big is the figure that a projector shows in large digits, and after a space what it counts.
	Big string
	// See lists what the text points at, which a rehearsal looks for on the screen.
	See []string

	answer                                             string
	openLine, lookLine, answerLine, seeLine, checkLine int
}

// Mistake is a likely wrong answer or move, and the reason why it is wrong.
type Mistake struct {
	When   Goal
	Reason Prose
}

// hasTask reports whether the step asks for something, and is not only read.
func (s *Step) hasTask() bool { return s.Goals != nil || s.Check != "" }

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

// looking is the last step up to this one that names views, or else the first.
func (l *Lesson) looking(step int) int {
	for step > 0 && l.Steps[step].Look == nil {
		step--
	}
	return step
}
