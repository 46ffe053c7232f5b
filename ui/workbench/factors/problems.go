package factors

import (
	"fmt"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// problemKeys list the model's problems, and fix them.
type problemKeys struct{ *scene }

func (p problemKeys) Keys() []workbench.Key {
	needProblem := func() string {
		if len(p.doc.Diagnostics()) == 0 {
			return "the model has no errors and no warnings"
		}
		return ""
	}
	return []workbench.Key{
		{Keys: []string{"F"}, Name: "apply fix", Label: p.fixLabel, Footer: true, Urgent: true,
			Disabled: workbench.Unless(p.fixable, "there is no suggested fix here"), Run: p.applyFix,
			Help: "Apply the fix that the error message suggests, such as correcting a name."},
		{Keys: []string{"!"}, Name: "problems", Footer: true, Disabled: needProblem, Run: p.pickProblem,
			Help: "List the model's errors and warnings, and go to one."},
	}
}

func (p problemKeys) fixable() (model.Diagnostic, bool) {
	d, ok := p.problemHere()
	return d, ok && d.Fix != ""
}

func (p problemKeys) fixLabel() string {
	d, _ := p.fixable()
	return "fix: " + widget.Fit(d.Fix, 16)
}

func (p problemKeys) applyFix() {
	d, _ := p.fixable()
	p.change(factordoc.ApplyFix(d))
}

func (p problemKeys) pickProblem() {
	picker := workbench.Picker{Title: "Problems"}
	for _, d := range p.doc.Diagnostics() {
		picker.Options = append(picker.Options, workbench.Option{
			Name: fmt.Sprintf("%s %d:%d", workbench.Problem(d)[0].Text, d.Span.Line, d.Span.Column), Detail: d.Problem,
			Run: func() {
				p.shell.Focus(p.selectProblem(d))
				p.shell.Warn(d.Error())
			},
		})
	}
	p.shell.Pick(picker)
}

// problemHere is the problem under the cursor, or else the model's first error.
func (s *scene) problemHere() (model.Diagnostic, bool) {
	if view, ok := focused[locator](s); ok {
		span, onText := view.Span()
		if d, found := s.problemAt(span); onText && found {
			return d, true
		}
	}
	for _, d := range s.doc.Diagnostics() {
		if !isWarning(d) {
			return d, true
		}
	}
	return model.Diagnostic{}, false
}

// selectProblem puts a cursor on the rule, sub-model, value or factor that a problem is in, and names its view.
func (s *scene) selectProblem(d model.Diagnostic) (view string) {
	source := s.doc.Source().Model
	for r, rule := range source.Rules {
		if workbench.StartsIn(d, rule.Span) {
			s.constraints.SelectRule(model.RuleID(r))
			return constraintsTab
		}
	}
	for i, group := range source.Groups {
		if workbench.StartsIn(d, group.Span) {
			s.factors.Select(listedFactors(source) + i)
		}
	}
	for f, factor := range source.Factors {
		if !workbench.StartsIn(d, factor.Span) {
			continue
		}
		s.factors.Select(f)
		for v, value := range factor.Values {
			if workbench.StartsIn(d, value.Span) {
				s.values.Select(v)
				return valuesTab
			}
		}
	}
	return factorsTab
}

// problemAt is the gravest diagnostic that starts inside a stretch of the model's text.
func (s *scene) problemAt(span model.Span) (found model.Diagnostic, ok bool) {
	all := s.doc.Diagnostics()
	for i := range all {
		if workbench.StartsIn(all[i], span) && (!ok || found.Severity == model.Warning && all[i].Severity != model.Warning) {
			found, ok = all[i], true
		}
	}
	return found, ok
}

// problemLines is the most that a message takes of a pane.
const problemLines = 5

// flag marks an item that has a problem. An error is spelt out in its place;
// a warning only under the cursor, since a large model may have hundreds.
// While the item is being typed, the prompt has the message.
func (s *scene) flag(item *widget.Item, span model.Span, c widget.Canvas, selected bool) {
	d, ok := s.problemAt(span)
	if !ok {
		return
	}
	item.Note = widget.Join(" ", workbench.ProblemMark(d), item.Note)
	here := selected && c.Focused
	if typing := here && s.doc.Drafting(); !typing && (here || d.Severity != model.Warning) {
		item.More = append(item.More, widget.WrapTo(workbench.Problem(d), c.W-widget.ListMargin, problemLines)...)
	}
}
