package factors

import (
	"context"
	"fmt"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// answer is the reply to "why?", and the rules that it rests on.
type answer struct {
	text  widget.Text
	rules []model.RuleID
}

// question is something to explain. Its reply runs as a job, so it reads nothing that may change.
type question struct {
	title string
	reply func(context.Context) (answer, error)
}

func stated(title string, text widget.Text) question {
	return question{title, func(context.Context) (answer, error) { return answer{text: text}, nil }}
}

// whyKeys puts questions to the views, and shows the answers.
type whyKeys struct {
	*scene
	// title and rules are those of the last answer.
	title string
	rules []model.RuleID
}

func (w *whyKeys) Keys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"w"}, Name: "why", Footer: true, Urgent: true, Disabled: w.needModel, Run: w.whyHere,
			Help: "Explain what is under the cursor: a row, a pair, a value, a rule, or else the number of rows."},
		{Keys: []string{"W"}, Name: "why this many rows", Disabled: w.needModel, Run: func() { w.explain(w.whySize()) },
			Help: "Explain why no complete suite can have fewer than a certain number of rows."},
	}
}

// Light lights the rules that an answer rests on, while it shows.
func (w *whyKeys) Light(spot *spotlight) {
	if !w.shell.InDialog() {
		w.rules = nil
	}
	if w.rules != nil {
		spot.Rules = w.rules
	}
}

// cursorPlace tells whether the user has moved on while an answer was being worked out.
func (w *whyKeys) cursorPlace() string {
	return fmt.Sprint(w.shell.Focused(), w.views[w.shell.Focused()].Tab().Cursor.Index(), w.spot.Tuple)
}

func (w *whyKeys) explain(q question) {
	asked := w.cursorPlace()
	w.shell.Say("Working it out" + theme.GlyphBusy)
	w.shell.Start("why", func(ctx context.Context, _ *workbench.Job) func() {
		found, err := q.reply(ctx)
		return func() {
			w.shell.Say("")
			switch {
			case err != nil:
				w.shell.Fail(err)
			case w.cursorPlace() == asked && !w.shell.InDialog():
				w.title, w.rules = q.title, found.rules
				w.shell.Explain(q.title, found.text)
			}
		}
	})
}

func (w *whyKeys) whyHere() {
	switch d, faulty := w.problemHere(); {
	case w.shell.Why():
	case faulty && w.doc.OutOfDate():
		w.explain(stated("Why the suite is out of date", workbench.Problem(d)))
	default:
		w.explain(w.whySize())
	}
}

// goalOfSource is the coverage at the strength in force, if it is of the model as it is written.
func (s *scene) goalOfSource() (*factordoc.Coverage, bool) {
	goal := s.doc.Coverage(s.doc.Strength())
	return goal, goal != nil && goal.Model == s.doc.Source().Model && !s.doc.OutOfDate()
}

// whySize gives the argument for the least number of rows. Its title does not pretend to explain a number that the user chose.
func (s *scene) whySize() question {
	problem, size, best := s.doc.Problem(), s.doc.Size(), s.doc.Best()
	title := "Why " + model.Plural(size, "row")
	switch {
	case problem == nil && s.doc.Failure() != nil:
		return stated(title, widget.Plain(s.doc.Failure().Error()))
	case problem == nil && s.doc.OutOfDate():
		return stated(title, widget.Plain("The model has an error; ! lists it."))
	case problem == nil:
		return stated(title, widget.Plain("The model is still being read; ask again in a moment."))
	}
	if bound, _ := s.bound(); bound == 0 {
		title = "The fewest rows possible"
	} else if size != bound {
		title = "Why at least " + model.Plural(bound, "row")
	}
	kept, extra := s.doc.KeptCost()
	return question{title, func(ctx context.Context) (answer, error) {
		text := boundWords(problem.Model, problem.LowerBound(ctx), best)
		if extra > 0 {
			text = text.Add(theme.Plain, fmt.Sprintf("\n\nThis suite has %d more, since it keeps %s; 0 starts from nothing.",
				extra, model.Plural(kept, "row")))
		}
		return answer{text: text}, nil
	}}
}

// argumentText leaves wrapping and the column of figures to the dialog.
// Only the figures that make up the sum stand in that column.
func argumentText(argument model.Argument) widget.Text {
	text := widget.S(theme.Bold, argument.Claim).Add(theme.Plain, " "+argument.Reason)
	var details func(lines []model.ArgumentLine, indent string)
	details = func(lines []model.ArgumentLine, indent string) {
		for _, line := range lines {
			if text = text.Add(theme.Muted, "\n"+indent+"- "+line.Text); line.Rows > 0 {
				text = text.Add(theme.Muted, " ("+model.Plural(line.Rows, "row")+")")
			}
			details(line.Lines, indent+"  ")
		}
	}
	for _, line := range argument.Lines {
		if text = text.Add(theme.Literal, "\n  "+line.Text); line.Rows > 0 {
			text = text.Add(theme.Bold, "\t"+count(line.Rows))
		}
		details(line.Lines, "    ")
	}
	if len(argument.Lines) > 1 && argument.Sum() > 0 {
		text = text.Add(theme.Bold, "\n  in all\t"+count(argument.Sum()))
	}
	return text
}

// boundWords gives the argument for a bound as a list with its sum, and how near to it the best suite comes, if that is known.
func boundWords(m *model.Model, bound engine.Bound, best int) widget.Text {
	text := argumentText(bound.Argument(m)).Add(theme.Plain, "\n\n")
	switch {
	case best == 0:
		return text.Add(theme.Muted, "The search for the smallest suite is still running.")
	case best > bound.Rows:
		return text.Add(theme.Bold, fmt.Sprintf("The smallest suite found has %s. The minimum is between %d and %d.",
			model.Plural(best, "row"), bound.Rows, best))
	}
	return text.Add(theme.Bold, "There is a complete suite of "+model.Plural(best, "row")+", so that is the minimum.")
}

func whyImpossible(ctx context.Context, problem *engine.Problem, tuple model.Tuple) (answer, error) {
	reason, err := problem.Explain(ctx, tuple)
	if err != nil || reason == nil {
		words := "A valid row can have " + problem.Model.Describe(tuple) + ", but no row here does."
		return answer{text: widget.Plain(words)}, err
	}
	var text widget.Text
	for i, step := range reason.Steps {
		text = text.Add(theme.Accent, fmt.Sprintf("%d. ", i+1)).Add(theme.Plain, sentence(step)+"\n")
	}
	return answer{text.Append(quoteRules(problem.Model, reason.Rules)), reason.Rules}, nil
}
