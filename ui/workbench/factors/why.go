package factors

import (
	"context"
	"fmt"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/pane"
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

func (m *Mode) whyKeys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"w"}, Name: "why", Footer: true, Urgent: true, Disabled: m.needModel, Run: func() { m.explain(m.questionHere()) },
			Help: "Explain what is under the cursor: a row, a pair, a value, a rule, or else the number of rows."},
		{Keys: []string{"W"}, Name: "why this many rows", Disabled: m.needModel, Run: func() { m.explain(m.whySize()) },
			Help: "Give the argument for the least number of rows."},
	}
}

func (m *Mode) explain(q question) {
	asked := m.lit
	m.shell.Say("Working it out" + theme.GlyphBusy)
	m.shell.Start("why", func(ctx context.Context, _ *workbench.Job) func() {
		found, err := q.reply(ctx)
		return func() {
			m.shell.Say("")
			switch {
			case err != nil:
				m.shell.Fail(err)
			case m.lit.view == asked.view && m.lit.place == asked.place && !m.shell.InDialog():
				if found.rules != nil {
					m.scene.Spot.Rules = found.rules
				}
				m.class.asked = q.title
				m.shell.Explain(q.title, found.text)
			}
		}
	})
}

func stated(title string, text widget.Text) question {
	return question{title, func(context.Context) (answer, error) { return answer{text: text}, nil }}
}

func (m *Mode) questionHere() question {
	view, goal := m.shell.Focused(), m.doc.Coverage(m.doc.Strength())
	if pick, ok := m.pick(); ok {
		return whyTuple(pick)
	}
	if row, ok := m.suite.Row(); ok && view == suiteView && goal != nil && goal.Current {
		return m.whyRow(goal, row)
	}
	if q, ok := m.whyPicture(); ok {
		return q
	}
	if d, ok := m.problemHere(); ok && m.doc.Stale() {
		return stated("Why the suite is stale", pane.Problem(d))
	}
	if goal == nil || goal.Model != m.doc.Source().Model {
		return m.whySize()
	}
	if choice, ok := m.values.Choice(); ok && view == valuesView {
		return whyValue(goal, choice)
	}
	if r, ok := m.constraints.Rule(); ok && view == constraintsView {
		return m.whyRule(goal.Problem, r)
	}
	return m.whySize()
}

func (m *Mode) whySize() question {
	if _, known := m.doc.Bound(); !known && m.doc.Searching() && m.doc.Problem() != nil && !m.doc.Stale() {
		problem := m.doc.Problem()
		return question{"The least number of rows, so far", func(context.Context) (answer, error) {
			return answer{text: widget.Plain(sentence(problem.Bound(nil).Explain(problem.Model)) +
				"\n\nThe search is still running, and may yet prove more.")}, nil
		}}
	}
	return stated(m.sizeTitle(), m.sizeArgument())
}

// sizeTitle does not pretend to explain a number that the user chose.
func (m *Mode) sizeTitle() string {
	if bound, known := m.doc.Bound(); known && m.doc.Size() != m.doc.Best() {
		return "Why at least " + model.Plural(bound.Rows, "row")
	}
	return "Why " + model.Plural(m.doc.Size(), "row")
}

func (m *Mode) sizeArgument() widget.Text {
	bound, known := m.doc.Bound()
	switch {
	case m.doc.Failure() != nil && !known:
		return widget.Plain(m.doc.Failure().Error())
	case m.doc.Stale() && !known:
		return widget.Plain("The model has an error; ! lists it.")
	case !known:
		return widget.Plain("The search is still running; ask again in a moment.")
	}
	text := boundWords(m.doc.Model(), bound, m.doc.Best())
	if kept, extra := m.doc.KeptCost(); extra > 0 {
		text = text.Add(theme.Plain, fmt.Sprintf("\n\nThis suite has %d more, since it keeps %s; 0 starts from nothing.", extra, model.Plural(kept, "row")))
	}
	return text
}

// boundWords gives the argument for a bound, and how near to it the best suite comes.
func boundWords(m *model.Model, bound engine.Bound, best int) widget.Text {
	text := widget.Plain(sentence(bound.Explain(m)) + "\n\n")
	if best > bound.Rows {
		return text.Add(theme.Bold, fmt.Sprintf("The engine's smallest suite has %s. The minimum is between %d and %d.", model.Plural(best, "row"), bound.Rows, best))
	}
	return text.Add(theme.Bold, "The engine finds a complete suite of "+model.Plural(best, "row")+", so that is the minimum.")
}

// sentence ends the engine's words with a full stop. It leaves their first letter, which may be a name's.
func sentence(words string) string { return strings.TrimSuffix(words, ".") + "." }

func whyTuple(pick pane.Pick) question {
	state, noun := pick.State(pick.Tuple), pane.Noun(model.Strength(len(pick.Tuple)))
	title := "Why " + pick.Model.Brief(pick.Tuple) + " is " + string(state)
	text := widget.S(theme.Bold, pick.Model.Describe(pick.Tuple)+"\n\n")
	switch state {
	case engine.Impossible:
		return question{title, func(ctx context.Context) (answer, error) { return whyImpossible(ctx, pick.Problem, pick.Tuple) }}
	case engine.Covered:
		return stated(title, text.Add(theme.Plain, "It is in "+idsOf(pick.Coverage, pick.Audit.Holders(pick.Tuple))+"."))
	case engine.NotRequired:
		return stated(title, text.Add(theme.Plain, "The model's sub-models or orders do not ask for this "+noun+"."))
	}
	text = text.Add(theme.Plain, "A valid row could hold this "+noun+", but none in the suite does.")
	if was := pick.WasIn(pick.Tuple); len(was) > 0 {
		text = text.Add(theme.Plain, " It was in "+strings.Join(was, ", ")+".")
	}
	if len(pick.Tuple) > 1 {
		text = text.Add(theme.Plain, " Its parts appear only apart:\n")
		for _, part := range pick.Apart(pick.Tuple) {
			text = text.Add(theme.Literal, "\n  "+pick.Model.Brief(part.Tuple)).Add(theme.Plain, " is in "+idsOf(pick.Coverage, part.Rows))
		}
	}
	return stated(title, text)
}

func idsOf(c *factordoc.Coverage, rows []int) string {
	const named = 12
	if len(rows) == 0 {
		return "no row"
	}
	var ids []string
	for _, row := range rows[:min(len(rows), named)] {
		ids = append(ids, c.Rows[row].ID)
	}
	if len(rows) > named {
		return strings.Join(ids, ", ") + " and " + model.Plural(len(rows)-named, "other")
	}
	return strings.Join(ids, ", ")
}

func whyImpossible(ctx context.Context, problem *engine.Problem, tuple model.Tuple) (answer, error) {
	reason, err := problem.Explain(ctx, tuple)
	if err != nil || reason == nil {
		return answer{text: widget.Plain("Some valid row can hold " + problem.Model.Describe(tuple) + ", but no row here does.")}, err
	}
	var text widget.Text
	for i, step := range reason.Steps {
		text = text.Add(theme.Accent, fmt.Sprintf("%d. ", i+1)).Add(theme.Plain, sentence(step)+"\n")
	}
	return answer{text.Append(quoteRules(problem.Model, reason.Rules)), reason.Rules}, nil
}

func quoteRules(m *model.Model, rules []model.RuleID) widget.Text {
	var text widget.Text
	for _, r := range rules {
		if r >= 0 {
			text = text.Add(theme.Warn|theme.Bold, "\n"+theme.GlyphLit+" ").Append(pane.HighlightRule(pane.OneLine(m.Rules[r].Text)))
		}
	}
	return text
}

func whyValue(goal *factordoc.Coverage, choice model.Choice) question {
	tuple := model.Tuple{choice}
	name := goal.Model.Describe(tuple)
	if holders := goal.Audit.Holders(tuple); len(holders) > 0 {
		return stated("Why "+name+" is in "+model.Plural(len(holders), "row"), widget.Plain(
			"It must meet each possible value of each other factor, and a row holds only one value of each.\n\nIt is in "+idsOf(goal, holders)+"."))
	}
	return question{"Why " + name + " is in no row", func(ctx context.Context) (answer, error) { return whyImpossible(ctx, goal.Problem, tuple) }}
}

func (m *Mode) whyRule(problem *engine.Problem, r model.RuleID) question {
	const title = "What this rule does"
	text := pane.HighlightRule(m.constraints.Text(int(r))).Add(theme.Plain, "\n\n")
	if problem.Model.Rules[r].Off {
		return stated(title, text.Add(theme.Plain, "It is switched off, and excludes nothing; space switches it on."))
	}
	if d, ok := m.problemHere(); ok {
		text = text.Append(pane.Problem(d)).Add(theme.Plain, "\n\n")
	}
	return question{title, func(ctx context.Context) (answer, error) {
		pairs, err := problem.ExcludedBy(ctx, r)
		if len(pairs) == 0 {
			return answer{text: text.Add(theme.Plain, "Without it, no further pair would be possible: it excludes only wider combinations, or what other rules exclude too.")}, err
		}
		text = text.Add(theme.Plain, "Without it, "+model.Plural(len(pairs), "more pair")+" would be possible:\n")
		return answer{text: text.Append(listTuples(problem.Model, pairs, len(pairs)))}, err
	}}
}

// listTuples lists the first of so many tuples, one a line.
func listTuples(m *model.Model, tuples []model.Tuple, total int) widget.Text {
	const listed = 12
	var text widget.Text
	for _, tuple := range tuples[:min(len(tuples), listed)] {
		text = text.Add(theme.Literal, "\n  "+m.Brief(tuple))
	}
	if total > listed {
		text = text.Add(theme.Muted, "\n  and "+model.Plural(total-listed, "other"))
	}
	return text
}

func (m *Mode) whyRow(goal *factordoc.Coverage, index int) question {
	row, noun := m.doc.Rows()[index], pane.Noun(pane.RequiredStrength(m.doc))
	if flaw := m.doc.Flaw(index); flaw != "" {
		return stated("Why "+row.ID+" is invalid", widget.Plain(sentence(flaw)+"\n\nIt counts for nothing until it is mended, and is never dropped unasked."))
	}
	size := widget.S(theme.Bold|theme.Underline, "\n\n"+m.sizeTitle()).Add(theme.Plain, "\n").Append(m.sizeArgument())
	return question{"Why " + row.ID, func(context.Context) (answer, error) {
		lost, total := take(goal.Only(index)), goal.OnlyHere(row.Key)
		if row.Removed {
			lost, total = take(goal.Gaps(row.Values)), 0
			for range goal.Gaps(row.Values) {
				total++
			}
		}
		if total == 0 {
			return answer{text: widget.Plain("Nothing is lost without it: other rows cover each of its " + noun + "s.").Append(size)}, nil
		}
		text := widget.Plain("Without " + row.ID + " the suite loses " + model.Plural(total, noun) + ":")
		return answer{text: text.Append(listTuples(goal.Model, lost, total)).Append(size)}, nil
	}}
}
