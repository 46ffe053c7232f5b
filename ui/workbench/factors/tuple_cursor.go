package factors

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// tupleCursor gives a view whose cursor is on a pair, a triple or more its keys, its light, its advice and its "why".
type tupleCursor struct {
	*scene
	pick    func() (tuplePick, bool)
	reasons jobs.Value[tupleOf, []model.RuleID]
}

// tupleOf is a tuple of a compiled model, in a form that can be compared.
type tupleOf struct {
	problem *engine.Problem
	tuple   string
}

func (t *tupleCursor) tupleKeys(noun string) []workbench.Key {
	withPick := func(act func(tuplePick)) func() {
		return func() {
			pick, _ := t.pick()
			act(pick)
		}
	}
	return []workbench.Key{
		{Keys: []string{"enter", "a"}, Name: "add a row for this " + noun, Label: func() string { return "add a row for it" }, Footer: true,
			Disabled: t.needTuple(noun, engine.Missing), Run: withPick(func(p tuplePick) { rowEditor{t.scene}.addRowFor(p.Tuple) }),
			Help: "Add a valid row that holds the missing " + noun + ", and as much else that is missing as it can."},
		{Keys: []string{"enter"}, Name: "go to this " + noun + "'s row", Label: func() string { return "go to its row" }, Footer: true,
			Disabled: t.needTuple(noun, engine.Covered), Run: withPick(t.goToHolder),
			Help: "Go to the first row that holds the covered " + noun + "."},
		{Keys: []string{"d"}, Name: "forbid this " + noun, Label: func() string { return "forbid it" }, Footer: true,
			Disabled: t.needTuple(noun, engine.Missing, engine.Covered),
			Run:      withPick(func(p tuplePick) { t.constraints.addRuleFrom(t.doc.Source().Forbid(p.Tuple)) }),
			Help:     "Start a rule that makes the " + noun + " impossible."},
	}
}

// needTuple is a Key.Disabled for a key that acts on a tuple in one of the given states.
func (t *tupleCursor) needTuple(noun string, states ...engine.State) func() string {
	return func() string {
		pick, ok := t.pick()
		switch {
		case !ok:
			return "the cursor is on no " + noun
		case pick.Model != t.doc.Source().Model:
			return "these figures are of an earlier model; ! lists any errors"
		case !slices.Contains(states, pick.State(pick.Tuple)):
			return "this " + noun + " is " + string(pick.State(pick.Tuple)) + "; w says why"
		}
		return ""
	}
}

func (t *tupleCursor) goToHolder(pick tuplePick) {
	for _, holder := range pick.Holders(pick.Tuple) {
		if row, ok := t.doc.Find(holder.Key); ok {
			t.suite.Select(row)
			t.suite.SelectFactor(pick.Tuple[0].Factor)
			t.shell.Focus(suiteTab)
			return
		}
	}
}

// Light lights the rows that hold the tuple, or the rules that make it impossible.
func (t *tupleCursor) Light(spot *spotlight) {
	pick, ok := t.pick()
	if !ok {
		return
	}
	t.lightHolders(spot, pick.Model, pick.Tuple)
	if pick.State(pick.Tuple) != engine.Impossible {
		return
	}
	if rules, current := t.reasons.Get(
		t.shell.Scheduler,
		tupleOf{pick.Problem, fmt.Sprint(pick.Tuple)},
		func(ctx context.Context) []model.RuleID {
			if reason, err := pick.Problem.Explain(ctx, pick.Tuple); err == nil && reason != nil {
				return reason.Rules
			}
			return nil
		},
	); current {
		spot.Rules = rules
	}
}

// Why implements explainer.
func (t *tupleCursor) Why() (question, bool) {
	if pick, ok := t.pick(); ok {
		return whyTuple(pick), true
	}
	return question{}, false
}

func whyTuple(pick tuplePick) question {
	state, noun := pick.State(pick.Tuple), tupleNoun(model.Strength(len(pick.Tuple)))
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
		parts, lead := pick.Apart(pick.Tuple), " Each of its parts is covered, but in different rows:\n"
		for _, part := range parts {
			if len(part.Rows) == 0 {
				lead = " These are its parts:\n"
			}
		}
		text = text.Add(theme.Plain, lead)
		for _, part := range parts {
			text = text.Add(theme.Literal, "\n  "+pick.Model.Brief(part.Tuple)).Add(theme.Plain, " is in "+idsOf(pick.Coverage, part.Rows))
		}
	}
	return stated(title, text)
}

// Advice implements workbench.Advisor.
func (t *tupleCursor) Advice() widget.Text {
	if pick, ok := t.pick(); ok {
		return tupleAdvice(pick)
	}
	return nil
}

func tupleAdvice(pick tuplePick) widget.Text {
	text := widget.S(theme.Bold, pick.Model.Describe(pick.Tuple))
	switch state := pick.State(pick.Tuple); state {
	case engine.Covered:
		return text.Add(theme.Plain, " is in "+model.Plural(pick.CountHolders(pick.Tuple), "row")+": "+pick.HolderIDs())
	case engine.Missing:
		return text.Add(theme.Bad, " is in no row")
	default:
		return text.Add(theme.Plain, " is "+string(state)+"; ").Append(widget.KeyHint("w", "says why"))
	}
}
