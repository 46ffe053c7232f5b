package factors

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/workbench"
)

// budgetKeys trade coverage for time: fewer rows, and fewer rows for the negative values.
type budgetKeys struct{ *scene }

func (k budgetKeys) Keys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"ctrl+t"}, Name: "budget of rows", Disabled: k.needValidModel, Run: k.askBudget,
			Help: "Limit the number of tests, and get those that cover the most. An empty answer removes the limit."},
		{Keys: []string{"ctrl+o"}, Name: "negative values once", Disabled: k.needNegatives, Run: k.toggleNegativesOnce,
			Help: "Test each negative value in one row only, or with every other value. The choice is saved in the model."},
	}
}

// budget is the number of rows that a live suite is limited to, or 0.
func (s *scene) budget() int {
	if s.doc.ByHand() {
		return 0
	}
	return s.doc.Settings().Rows
}

func (s *scene) setBudget(rows int) {
	s.doc.SetBudget(rows)
	if rows == 0 {
		s.shell.Say("No budget: the suite covers everything again.")
		return
	}
	s.shell.Focus(suiteTab)
	s.shell.Reveal(pairsTab)
	if kept := s.doc.Suite().Count(isKeptTest); kept > rows {
		s.shell.Warn("the " + model.Plural(kept, "kept row") + " stay, although the budget is " + count(rows) + "; 0 removes them")
		return
	}
	s.shell.Say("Budget: at most " + model.Plural(rows, "row") + ". Pane 5 shows any gaps; f ends the budget.")
}

func isKeptTest(row factordoc.Row) bool { return row.IsTest() && row.Kept() }

func (k budgetKeys) askBudget() {
	text := ""
	if k.budget() > 0 {
		text = strconv.Itoa(k.budget())
	}
	k.shell.Ask(workbench.Prompt{
		Title: "How many tests do you have time for?", Text: text,
		Hint: "Kept rows come first, then each value once, then as many pairs as fit. Leave it empty for no limit.",
		Accept: func(text string) error {
			rows, err := strconv.Atoi(cmp.Or(strings.TrimSpace(text), "0"))
			if err != nil || rows < 0 {
				return errors.New("give a whole number, such as 20")
			}
			k.setBudget(rows)
			return nil
		},
	})
}

func (k budgetKeys) needNegatives() string {
	m := k.doc.Source().Model
	hasNegative := func(f model.Factor) bool {
		return slices.ContainsFunc(f.Values, func(v model.Value) bool { return v.Negative })
	}
	if !m.NegativesOnce && !slices.ContainsFunc(m.Factors, hasNegative) {
		return "the model has no negative value; in pane 2, ~ marks one"
	}
	return ""
}

func (k budgetKeys) toggleNegativesOnce() {
	once := !k.doc.Source().Model.NegativesOnce
	k.change(factordoc.SetNegativesOnce(once), func() {
		if once {
			k.shell.Say("Each negative value is now tested in one row. This is saved in the model.")
		} else {
			k.shell.Say("Each negative value is now tested with every other value, as in PICT.")
		}
	})
}
