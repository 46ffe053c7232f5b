package factors

import (
	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/ui/workbench"
)

// filter narrows the rules, rows and pairs on screen to those about one factor or value.
// It goes by names, so that it outlasts edits. It changes nothing that is counted or saved.
type filter struct {
	factor, value string
	// byValue is unset where any value of the factor will do.
	byValue bool
}

func (f filter) on() bool { return f.factor != "" }

func (f filter) String() string {
	if f.byValue {
		return f.factor + " = " + f.value
	}
	return f.factor
}

// choice is the filter's factor and value in a model, with model.Any for any value. It is not ok where the
// filter is off or the model lacks its names, and then everything shows.
func (f filter) choice(m *model.Model) (choice model.Choice, ok bool) {
	if !f.on() {
		return model.Choice{}, false
	}
	choice.Value = model.Any
	if choice.Factor, ok = m.Factor(f.factor); ok && f.byValue {
		choice.Value = m.Find(choice.Factor, f.value)
		ok = choice.Value >= 0
	}
	return choice, ok
}

// rules lists the rules that name the filter's factor. Each of them may bear on any of its values, named or not.
func (f filter) rules(source *pict.Source) (shown []model.RuleID, narrowed bool) {
	want, ok := f.choice(source.Model)
	if !ok {
		return nil, false
	}
	return source.RulesOfFactor(want.Factor), true
}

// filterKeys set and clear the scene's filter.
type filterKeys struct{ *scene }

func (k filterKeys) Keys() []workbench.Key {
	needFilter := func() string {
		if !k.filter.on() {
			return "no filter is on"
		}
		return ""
	}
	return []workbench.Key{
		{Keys: []string{"&"}, Name: "filter", Footer: true, Disabled: k.needModel, Run: k.pick,
			Help: "Show only the rules, rows and pairs about one factor or value. The figures and saved files do not change."},
		{Keys: []string{"esc"}, Name: "clear filter", Footer: true, Urgent: true, Disabled: needFilter,
			Run:  func() { k.filter = filter{} },
			Help: "Show all rules, rows and pairs again."},
	}
}

// pick starts on what is under the cursor.
func (k filterKeys) pick() {
	m, here := k.doc.Source().Model, k.choiceHere()
	picker := workbench.Picker{Title: "Filter by a factor or value"}
	offer := func(choice model.Choice, f filter, detail string) {
		if choice == here {
			picker.Selected = len(picker.Options)
		}
		picker.Options = append(picker.Options, workbench.Option{Name: f.String(), Detail: detail, Run: func() { k.filter = f }})
	}
	for f := range model.FactorID(listedFactors(m)) {
		name := m.Factors[f].Name
		offer(model.Choice{Factor: f, Value: model.Any}, filter{factor: name}, "any value")
		for v := range model.ValueID(len(m.Factors[f].Values)) {
			offer(model.Choice{Factor: f, Value: v}, filter{name, m.Label(f, v), true}, "")
		}
	}
	k.shell.Pick(picker)
}

func (k filterKeys) choiceHere() model.Choice {
	f, _ := k.factors.Factor()
	switch spot := k.spotOn(k.doc.Source().Model); {
	case len(spot.Tuple) > 0:
		return spot.Tuple[0]
	case spot.Row != nil && int(f) < len(spot.Row.Values):
		return model.Choice{Factor: f, Value: spot.Row.Values[f]}
	case len(spot.Factors) > 0:
		f = spot.Factors[0]
	}
	return model.Choice{Factor: f, Value: model.Any}
}

// Observe drops a filter whose factor or value is gone.
func (k filterKeys) Observe() {
	if _, ok := k.filter.choice(k.doc.Model()); !ok && !k.doc.Drafting() {
		k.filter = filter{}
	}
}
