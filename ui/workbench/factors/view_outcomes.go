package factors

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"pairlab/model"
	"pairlab/model/pict"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const outcomesTab = "Expected"

// outcomesView shows the rules of an expected result as a table: conditions in order, each with an outcome,
// and a last line for all other rows. The first true condition wins.
type outcomesView struct {
	widget.List
	*scene
	// which counts the result factors that the user has stepped past.
	which int

	// table was read from source. fault says why the rules cannot be read as a table.
	source *pict.Source
	table  pict.Outcomes
	fault  error
}

func (p *outcomesView) Tab() workbench.View {
	return workbench.View{
		Name: outcomesTab, Title: p.title, Draw: p.Draw, Cursor: p, Text: p.Text, Hidden: func() bool {
			return len(p.results()) == 0
		},
		Keys: slices.Concat([]workbench.Key{
			{Keys: []string{"a"}, Name: "add a line", Footer: true, Disabled: p.needTable, Run: p.addCase,
				Help: "Type a condition and its outcome. The line goes below the cursor."},
			{Keys: []string{"enter"}, Name: "edit condition", Footer: true, Disabled: p.needCase, Run: p.editCondition,
				Help: "Retype the condition; the rows follow each keystroke."},
			{Keys: []string{"e", "enter"}, Name: "edit outcome", Footer: true, Disabled: p.needTable, Run: p.editOutcome,
				Help: "Choose another outcome, or type a new one. Rows that have a result are then marked to retest."},
			{Keys: []string{"d", "delete"}, Name: "delete line", Footer: true, Disabled: p.needCase, Run: p.deleteCase,
				Help: "Delete the line."},
			{Keys: []string{"v"}, Name: "next expected result", Footer: true, Disabled: p.needOthers, Run: p.nextResult,
				Help: "Show the table of the model's next expected result."},
		}, moveKeys("line", p.needCase, p.moveCase)),
	}
}

// openKey works in any pane, since the tab is hidden until the model has an expected result.
func (p *outcomesView) openKey() workbench.Key {
	return workbench.Key{Keys: []string{"ctrl+e"}, Name: "table of expected results", Disabled: p.needModel,
		Run:  func() { p.shell.Focus(outcomesTab) },
		Help: "Say what should happen under which conditions. Each row then gets its expected result."}
}

// results names the model's expected results.
func (p *outcomesView) results() (names []string) {
	for _, factor := range p.doc.Source().Model.Factors {
		if factor.IsOutcome() {
			names = append(names, factor.Name)
		}
	}
	return names
}

// Observe reads the table again when the model has changed.
func (p *outcomesView) Observe() {
	if p.source == p.doc.Source() {
		return
	}
	name := pict.DefaultOutcomeFactor
	if names := p.results(); len(names) > 0 {
		name = names[p.which%len(names)]
	}
	p.source = p.doc.Source()
	p.table, p.fault = p.source.Outcomes(name)
	p.table.Factor = cmp.Or(p.table.Factor, name)
	p.SetLen(len(p.table.Cases) + 1)
}

func (p *outcomesView) nextResult() { p.which, p.source = p.which+1, nil }

func (p *outcomesView) title() string {
	if len(p.results()) < 2 {
		return ""
	}
	return p.table.Factor
}

func (p *outcomesView) needOthers() string {
	if len(p.results()) < 2 {
		return "the model has no other expected result"
	}
	return ""
}

func (p *outcomesView) needTable() string {
	if p.Observe(); p.fault != nil {
		return "these rules cannot be shown as a table; edit them in pane 3"
	}
	return p.needValidModel()
}

func (p *outcomesView) needCase() string {
	if why := p.needTable(); why != "" || p.Index() < len(p.table.Cases) {
		return why
	}
	return "the last line has no condition; a adds a line above it"
}

// line gives the last line as a case with no condition.
func (p *outcomesView) line(index int) pict.Case {
	if index < len(p.table.Cases) {
		return p.table.Cases[index]
	}
	return pict.Case{Outcome: p.table.Otherwise}
}

// Text is a line, for a search.
func (p *outcomesView) Text(index int) string {
	return p.line(index).When + " " + p.line(index).Outcome
}

// leastConditionWidth holds a usual comparison on one line.
const leastConditionWidth = 30

// Draw draws the pane.
func (p *outcomesView) Draw(c widget.Canvas) {
	if p.fault != nil {
		c.Hint("The rules of " + p.table.Factor + " cannot be shown as a table: " + p.fault.Error() +
			"\n\nThey still work. Edit them in pane 3.")
		return
	}
	const numberWidth, arrow, open, title = 3, " → ", "not decided", "The first true line"
	outcomes, conditions := len(open), len(title)
	for i := range p.Len() {
		outcomes = max(outcomes, widget.Width(p.line(i).Outcome))
		conditions = max(conditions, readableRule(p.line(i).When).Width())
	}
	width := c.W - widget.ListMargin - numberWidth
	beside := width - widget.Width(arrow) - min(outcomes, width/2)
	// In a narrow pane each outcome goes below its condition, so that both can be read.
	below := beside < min(conditions, leastConditionWidth)
	heading := title + " decides " + p.table.Factor
	if conditions = min(conditions, beside); below {
		conditions, outcomes = width, width-widget.Width(arrow)
	} else {
		outcomes = width - widget.Width(arrow) - conditions
		heading = widget.Pad(title, conditions) + "   decides " + p.table.Factor
	}
	c.Text(2+numberWidth, 0, widget.S(theme.Bold, heading))
	p.Shy = true
	p.List.Draw(c.Below(1), p.Len(), func(i int) widget.Item {
		line, number := p.line(i), strconv.Itoa(i+1)
		when := widget.Wrap(breakToFit(readableRule(line.When), conditions), conditions)
		if len(when) == 0 {
			when, number = []widget.Text{widget.S(theme.Keyword|theme.Bold, "otherwise")}, ""
		}
		outcome := widget.S(theme.Good|theme.Bold, p.names(p.source.Model).Short(line.Outcome, outcomes))
		if line.Outcome == "" {
			outcome = widget.S(theme.Muted, open)
		}
		if outcome = widget.S(theme.Muted, arrow).Append(outcome); below {
			when = append(when, outcome)
		} else {
			when[0] = when[0].Add(theme.Plain, strings.Repeat(" ", max(conditions-when[0].Width(), 0))).Append(outcome)
		}
		item := widget.Item{Text: widget.S(theme.Muted, widget.Pad(number, numberWidth)).Append(when[0])}
		for _, more := range when[1:] {
			item.More = append(item.More, widget.Plain(strings.Repeat(" ", numberWidth)).Append(more))
		}
		return item
	})
	if len(p.table.Cases) == 0 {
		c.Below(3).Hint("Say here what should happen, and each row gets its expected result. " +
			"a adds a condition with its outcome; e sets the outcome of all other rows.")
	}
}

// Light lights the rows that have the outcome under the cursor, and the rule that the line is saved as.
// The suite scrolls to the column of outcomes.
func (p *outcomesView) Light(spot *spotlight) {
	if p.fault != nil {
		return
	}
	if p.Index() < len(p.table.Rules) {
		spot.Rules = p.table.Rules[p.Index() : p.Index()+1]
	}
	if f, ok := spot.Model.Factor(p.table.Factor); ok {
		if spot.Model == p.doc.Model() {
			p.suite.SelectFactor(f)
		}
		if v := spot.Model.Find(f, p.line(p.Index()).Outcome); v >= 0 {
			p.lightHolders(spot, spot.Model, model.Tuple{{Factor: f, Value: v}})
		}
	}
}

// Advice implements workbench.Advisor.
func (p *outcomesView) Advice() widget.Text {
	tuple := p.spotOn(p.doc.Model()).Tuple
	if len(tuple) == 0 {
		return nil
	}
	rows := p.doc.Suite().Count(func(row factordoc.Row) bool { return row.IsTest() && row.Values.Holds(tuple) })
	return widget.Plain("The expected result is ").Add(theme.Bold, p.line(p.Index()).Outcome).
		Add(theme.Plain, " in "+model.Plural(rows, "row")+" (marked "+theme.GlyphLit+")")
}

// edited makes an edit of a copy of the table as it is now.
func (p *outcomesView) edited() func(change func(*pict.Outcomes)) factordoc.Edit {
	base := p.table
	return func(change func(*pict.Outcomes)) factordoc.Edit {
		table := base
		table.Cases = slices.Clone(base.Cases)
		change(&table)
		return factordoc.SetOutcomes(table)
	}
}

func (p *outcomesView) conditionPrompt(title, text string) workbench.Prompt {
	return workbench.Prompt{
		Title: title, Text: text, Highlight: widget.HighlightRule, Complete: conditionCompleter(p.source),
		Hint: "A condition, such as Age < 18, or IsNegative() for a row with a negative value. Lines above it come first.",
	}
}

func (p *outcomesView) addCase() {
	at, source, edit := min(p.Index()+1, len(p.table.Cases)), p.source, p.edited()
	prompt := p.conditionPrompt("When", "")
	prompt.Change = func(text string) error {
		if typed := source.TypeCondition(text); !typed.Unfinished {
			return typed.Faults.Err()
		}
		return nil
	}
	prompt.Accept = func(text string) error {
		if strings.TrimSpace(text) == "" {
			return errors.New("type a condition, or press esc")
		}
		when := source.TypeCondition(text)
		if err := when.Faults.Err(); err != nil {
			return err
		}
		p.askOutcome("", func(outcome string) factordoc.Edit {
			return edit(func(t *pict.Outcomes) {
				t.Cases = slices.Insert(t.Cases, at, pict.Case{When: when.Text, Outcome: outcome})
			})
		}, at)
		return nil
	}
	p.shell.Ask(prompt)
}

func (p *outcomesView) editCondition() {
	at, source, edit := p.Index(), p.source, p.edited()
	p.ask(draft{
		Prompt: p.conditionPrompt("When", p.line(at).When), check: source.TypeCondition,
		edit: func(text string) factordoc.Edit {
			return edit(func(t *pict.Outcomes) { t.Cases[at].When = source.TypeCondition(text).Text })
		},
	})
}

func (p *outcomesView) editOutcome() {
	at, edit := p.Index(), p.edited()
	p.askOutcome(p.line(at).Outcome, func(outcome string) factordoc.Edit {
		return edit(func(t *pict.Outcomes) {
			if at < len(t.Cases) {
				t.Cases[at].Outcome = outcome
			} else {
				t.Otherwise = outcome
			}
		})
	}, at)
}

// askOutcome changes the model only at Enter, since each new text would be a new value.
func (p *outcomesView) askOutcome(text string, edit func(outcome string) factordoc.Edit, line int) {
	var known []string
	source := p.source
	if f, ok := source.Model.Factor(p.table.Factor); ok {
		known = source.Model.Factors[f].ValueNames()
	}
	p.shell.Ask(workbench.Prompt{
		Title: "Then expect", Text: text, Hint: "What should happen, such as accepted. A new outcome is added to " +
			p.table.Factor + ".",
		Complete: func(text string, _ int) widget.Completion {
			other := func(name string) bool { return !strings.HasPrefix(model.Fold(name), model.Fold(text)) }
			return widget.Completion{End: len(text), Options: slices.DeleteFunc(slices.Clone(known), other)}
		},
		Accept: func(text string) error {
			if p.doc.Source() != source {
				return errors.New("the model changed while you typed; press esc and try again")
			}
			p.Select(line)
			return p.doc.Apply(edit(strings.TrimSpace(text)))
		},
	})
}

func (p *outcomesView) deleteCase() {
	at := p.Index()
	p.delete("the line", nil, p.edited()(func(t *pict.Outcomes) { t.Cases = slices.Delete(t.Cases, at, at+1) }))
}

func (p *outcomesView) moveCase(step int) {
	if at, to := p.Index(), p.Index()+step; to >= 0 && to < len(p.table.Cases) {
		swap := func(t *pict.Outcomes) { t.Cases[at], t.Cases[to] = t.Cases[to], t.Cases[at] }
		p.change(p.edited()(swap), func() { p.Select(to) })
	}
}
