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
		{Keys: []string{"ctrl+t"}, Name: "budget of rows", Disabled: k.needSoundModel, Run: k.askBudget,
			Help: "Say how many tests there is time for, and get those that cover the most. With no number, cover everything again."},
		{Keys: []string{"ctrl+o"}, Name: "negative values once", Disabled: k.needNegatives, Run: k.toggleNegativesOnce,
			Help: "Test each negative value in one row, or again beside every other value. The choice is saved in the model."},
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
	s.shell.Say("The " + model.Plural(rows, "row") +
		" that cover the most. Pane 5 shows what is left out; f covers everything again.")
}

func (k budgetKeys) askBudget() {
	text := ""
	if k.budget() > 0 {
		text = strconv.Itoa(k.budget())
	}
	k.shell.Ask(workbench.Prompt{
		Title: "How many tests is there time for?", Text: text,
		Hint: "Kept rows come first, then each value once, then as many pairs as fit. With no number, everything is covered.",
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
			k.shell.Say("Each negative value is now tested in one row. The model's settings line says so, for audit too.")
		} else {
			k.shell.Say("Each negative value is now tested beside every other value, as in PICT.")
		}
	})
}
