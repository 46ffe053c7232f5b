package lesson

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"pairlab/engine/diff"
	"pairlab/model"
	"pairlab/model/pict"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
)

// modelOf reads the model that a step checks against.
func (l *Lesson) modelOf(step *Step) *pict.Source {
	text, _ := fs.ReadFile(l.Files, step.Check) // Parse has gathered it
	return pict.Parse(string(text), pict.Options{})
}

// Answer is an exercise's worked answer: the model of its last check.
func (l *Lesson) Answer() (*pict.Source, error) {
	for i := len(l.Steps) - 1; i >= 0; i-- {
		if l.Steps[i].Check != "" {
			return l.modelOf(&l.Steps[i]), nil
		}
	}
	return nil, errors.New("this is a lesson, not an exercise: no step has a check: line")
}

// Task is the text of each step that is checked.
func (l *Lesson) Task() (parts []string) {
	for _, step := range l.Steps {
		if step.Check != "" {
			parts = append(parts, step.Text.render(nil).String())
		}
	}
	return parts
}

// Differences says, in a student's words, how a model differs from the right one in what it allows.
// It gives no rule of the right model away.
func Differences(ctx context.Context, right, student *model.Model) ([]string, error) {
	changes, err := diff.Compare(ctx, diff.Side{Model: right}, diff.Side{Model: student}, diff.Options{})
	if err != nil || changes.Equivalent {
		return nil, err
	}
	var found []string
	list := func(noun string, changes []diff.Change) {
		for _, change := range changes {
			switch {
			case change.Kind == diff.Removed:
				found = append(found, fmt.Sprintf("Your model lacks the %s %s.", noun, change.Name))
			case change.Kind == diff.Added:
				found = append(found, fmt.Sprintf("The task has no %s %s.", noun, change.Name))
			case change.Detail == diff.NowNegative:
				found = append(found, change.Name+" is valid. Take its ~ away.")
			case change.Detail == diff.NoLongerNegative:
				found = append(found, change.Name+" is an invalid input. Mark it with ~.")
			case change.Detail == diff.NowResult:
				found = append(found, change.Name+" is an input. Take its $ away.")
			case change.Detail == diff.NowInput:
				found = append(found, change.Name+" is an expected result. Start its name with $.")
			}
		}
	}
	list("factor", changes.Factors)
	list("value", changes.Values)
	if changes.Forbidden != nil {
		found = append(found, "Your rules forbid a test with "+changes.Forbidden.Example+". The task allows it.")
	}
	if changes.Allowed != nil {
		found = append(found, "Your model allows a test with "+changes.Allowed.Example+". The task does not.")
	}
	return found, nil
}

// checker compares the open model with that of a step, in the background.
type checker struct {
	jobs.Value[modelAtStep, string]
}

type modelAtStep struct {
	model *model.Model
	step  int
}

func (p *Player) document() (*factordoc.Document, bool) {
	mode, ok := p.mode.(interface{ Document() *factordoc.Document })
	if !ok {
		return nil, false
	}
	return mode.Document(), true
}

// difference is the first way in which the open model differs from the step's, and whether that is known yet.
func (p *Player) difference() (string, bool) {
	step := p.current()
	doc, ok := p.document()
	switch {
	case step.Check == "":
		return "", true
	case !ok:
		return "A check needs a model of factors.", true
	case len(doc.Source().Model.Factors) == 0:
		return "Your model has no factors.", true
	case doc.OutOfDate():
		return "Your model has an error. Press ! to see it.", true
	}
	student := doc.Model()
	return p.checker.Get(p.shell.Scheduler, modelAtStep{student, p.step}, func(ctx context.Context) string {
		found, err := Differences(ctx, p.lesson.modelOf(step).Model, student)
		if err != nil {
			return err.Error()
		}
		return append(found, "")[0]
	})
}

// showModelAnswer puts the step's model in the place of the open one.
func (p *Player) showModelAnswer() {
	if doc, ok := p.document(); ok {
		p.shell.Fail(doc.Apply(factordoc.NewEdit("show the answer", func(s *pict.Source) (*pict.Source, error) {
			return s.WithText(p.lesson.modelOf(p.current()).Text), nil
		})))
	}
}

// checkAgainstModel reports a step whose solution does not give its model.
func (p *Player) checkAgainstModel(ctx context.Context) error {
	p.difference()
	if err := p.shell.Settle(ctx, func() { p.difference() }); err != nil {
		return err
	}
	if difference, _ := p.difference(); difference != "" {
		p.fault(p.current().checkLine, "the solution does not pass the check: "+difference, "")
	}
	return nil
}
