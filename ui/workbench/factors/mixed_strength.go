package factors

import (
	"context"
	"fmt"
	"time"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/pict"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/workbench"
)

// mixedStrengthKeys ask for more than the suite's strength among some factors.
func (p *factorsView) mixedStrengthKeys() []workbench.Key {
	return []workbench.Key{
		{Keys: []string{"*", "space"}, Name: "mark risky", Footer: true, Disabled: p.needFactor, Run: p.toggleMark,
			Help: "Mark or unmark the factor. + then raises the strength among the marked ones, and first shows the cost."},
		{Keys: []string{"@"}, Name: "factor's own strength", Disabled: p.needFactor, Run: p.pickOrder,
			Help: "Give this factor its own strength. PICT writes that as Name @ 3."},
		{Name: "add sub-model", Disabled: p.needFactor, Run: p.addGroup,
			Help: "Type a group of factors with a strength of its own, as { A, B, C } @ 3."},
	}
}

func (p *factorsView) toggleMark() {
	f, _ := p.Factor()
	p.marks[p.factorName(f)] = !p.marks[p.factorName(f)]
}

func (p *factorsView) pickOrder() {
	f, _ := p.Factor()
	picker := workbench.Picker{Title: "Strength of " + p.factorName(f), Selected: int(p.doc.Source().Model.Factors[f].Order)}
	for t := range model.MaxStrength + 1 {
		option := workbench.Option{Name: "default", Detail: "the strength of the suite",
			Run: func() { p.change(factordoc.SetOrder(f, t)) }}
		if t != model.DefaultStrength {
			option.Name = fmt.Sprint(t)
			option.Detail = fmt.Sprintf("every %s with factors of strength %d or more", tupleNoun(t), t)
		}
		picker.Options = append(picker.Options, option)
	}
	p.shell.Pick(picker)
}

func (p *factorsView) addGroup() {
	factors := p.marked()
	if f, _ := p.Factor(); len(factors) == 0 {
		factors = []model.FactorID{f}
	}
	p.editGroup(len(p.doc.Source().Model.Groups), fmt.Sprintf("{ %s } @ %d", p.namesOf(factors), min(len(factors), 3)))
}

func (p *factorsView) editGroup(group int, text string) {
	p.ask(draft{
		Prompt: workbench.Prompt{Title: "Sub-model", Text: text, Hint: "{ A, B, C } @ 3 asks for every triple among A, B and C."},
		edit:   func(text string) factordoc.Edit { return factordoc.SetGroup(group, text) },
		follow: func() { p.Select(listedFactors(p.doc.Source().Model) + group) },
	})
}

// strengthOffer is a strength among the marked factors, with the size of the suite that it would give.
type strengthOffer struct {
	strength model.Strength
	// rows is 0 where that could not be worked out in time. It is exact if minimum is set.
	rows    int
	minimum bool
}

// pricingTime is how long the user waits for the sizes. A search that is cut short gives the best that it has.
const pricingTime = 2 * time.Second

func priceStrength(source *pict.Source, marked []model.FactorID, t model.Strength, settings factordoc.Settings,
	limit time.Duration) strengthOffer {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	offer := strengthOffer{strength: t}
	raised, err := source.RaiseStrength(marked, t)
	if err != nil {
		return offer
	}
	problem, err := engine.Compile(ctx, raised.Model, settings.Strength)
	if err != nil {
		return offer
	}
	if found, _ := problem.Generate(ctx, engine.Options{Seed: settings.Seed}); found != nil && found.Missing == 0 {
		offer.rows, offer.minimum = len(found.Rows), len(found.Rows) <= found.Bound.Rows
	}
	return offer
}

func (o strengthOffer) words(now int) string {
	words := "every " + tupleNoun(o.strength) + " among them: "
	switch {
	case o.rows == 0:
		return words + "too many rows to count quickly"
	case o.minimum:
		return words + count(now) + " → " + model.Plural(o.rows, "row")
	}
	return words + count(now) + " → about " + model.Plural(o.rows, "row")
}

// raiseAmongMarked shows what each higher strength would cost, and writes the chosen one into the model.
func (e engineKeys) raiseAmongMarked() {
	source, marked, settings := e.doc.Source(), e.marked(), e.doc.Settings()
	first, last := max(e.doc.Strength(), 1)+1, min(model.Strength(len(marked)), model.MaxStrength)
	e.shell.Say("Working out the cost" + theme.GlyphBusy)
	e.shell.Hold(func() func() {
		var offers []strengthOffer
		for t := first; t <= last; t++ {
			offers = append(offers, priceStrength(source, marked, t, settings, pricingTime/time.Duration(last-first+1)))
		}
		return func() {
			if e.shell.Say(""); e.doc.Source() == source {
				e.offerStrengths(marked, offers)
			}
		}
	})
}

func (e engineKeys) offerStrengths(marked []model.FactorID, offers []strengthOffer) {
	var answers []workbench.Answer
	for _, offer := range offers {
		answers = append(answers, workbench.Answer{Key: fmt.Sprint(offer.strength), Name: offer.words(e.doc.Size()), Run: func() {
			e.change(factordoc.RaiseStrength(marked, offer.strength), func() {
				e.shell.Say(fmt.Sprintf("Strength %d among %s is now part of the model.", offer.strength, e.namesOf(marked)))
				clear(e.marks)
			})
		}})
	}
	answers = append(answers, workbench.Answer{Key: "+", Name: "raise it for all factors instead",
		Run: func() { e.stepStrength(1) }})
	e.shell.Confirm("Raise the strength only among "+e.namesOf(marked)+"?", answers...)
}
