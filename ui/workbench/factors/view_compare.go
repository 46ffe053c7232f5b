package factors

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"pairlab/engine"
	"pairlab/engine/compare"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const compareTab = "Compare"

// compareView lists the ways to test the model, below the suite as it is.
type compareView struct {
	widget.List
	*scene
	// compared is the model that the designs are for.
	compared *model.Model
	search   jobs.Value[*model.Model, designList]
	failure  error
	measured jobs.Value[*factordoc.Coverage, compare.Design]
	Designs  []compare.Design
	// Suite is the open suite, measured like the designs.
	Suite compare.Design
}

func (p *compareView) Tab() workbench.View {
	return workbench.View{
		Name: compareTab, Draw: p.Draw, Cursor: p, Text: p.Text, Lines: p.Lines,
		Headline: p.headline, Hidden: func() bool { return p.compared == nil },
		Keys: []workbench.Key{{Keys: []string{"enter"}, Name: "use this suite", Footer: true, Disabled: p.needDesign, Run: p.adoptDesign,
			Help: "Take this line's suite. Pinned rows and rows with results stay."}},
	}
}

// designList is the lines so far, and why there will be no more.
type designList struct {
	of      *model.Model
	designs []compare.Design
	err     error
}

// Observe works the designs out.
func (p *compareView) Observe() {
	problem, seed := p.doc.Problem(), p.doc.Settings().Seed
	if p.compared != p.doc.Model() {
		p.Designs = nil
	}
	if problem == nil {
		return
	}
	p.compared = problem.Model
	found, _ := p.search.Stream(p.shell.Scheduler, problem.Model, func(ctx context.Context, progress func(designList)) designList {
		list := designList{of: problem.Model}
		list.err = compare.Designs(ctx, problem, seed, func(designs []compare.Design) {
			list.designs = designs
			progress(list)
		})
		return list
	})
	if found.of == p.compared {
		p.Designs, p.failure = found.designs, found.err
	}
	if goal := p.settled(p.doc.Strength()); goal != nil {
		p.Suite, _ = p.measured.Get(p.shell.Scheduler, goal, func(ctx context.Context) compare.Design {
			rows := slices.DeleteFunc(slices.Clone(goal.Audit.Rows), func(row model.Row) bool { return row == nil })
			measures, _ := compare.Measure(ctx, goal.Problem, rows) // without them, the line has dashes
			return compare.Design{Size: big.NewInt(int64(len(rows))), Rows: rows, Measures: measures, Final: true}
		})
	}
}

// Design is the line under the cursor.
func (p *compareView) Design() (compare.Design, bool) {
	p.SetLen(len(p.Designs))
	if p.Len() == 0 {
		return compare.Design{}, false
	}
	return p.Designs[p.Index()], true
}

// Text names a line.
func (p *compareView) Text(index int) string { return designName(p.Designs[index]) }

// designName is what the comparison calls a design.
func designName(d compare.Design) string {
	switch {
	case d.Nearest:
		return "near orthogonal"
	case d.Orthogonal:
		return "orthogonal array"
	case d.Strength == model.Exhaustive:
		return "all combinations"
	}
	return fmt.Sprintf("strength %d", d.Strength)
}

// Lines is the height of the titles, the open suite and the designs.
func (p *compareView) Lines() int { return len(p.Designs) + 2 }

// designColumns takes a name, the width of the sizes, a size and three shares.
const designColumns = "%-16s%*s%7s%8s%8s"

// Draw draws the pane.
func (p *compareView) Draw(c widget.Canvas) {
	if p.failure != nil {
		c.Hint("Nothing can be compared: " + p.failure.Error())
		return
	}
	if len(p.Designs) == 0 {
		c.Hint("Each strength, the orthogonal array and all combinations are compared here, once the model has no errors.")
		return
	}
	sizes := 8
	for _, d := range p.Designs {
		sizes = max(sizes, widget.Width(designSize(d))+1)
	}
	titles := fmt.Sprintf(designColumns, "", sizes, "Rows", "Pairs", "Triples", "Balance")
	c.Text(2, 0, widget.S(theme.Bold, titles))
	longest := 1
	for _, d := range append([]compare.Design{p.Suite}, p.Designs...) {
		longest = max(longest, len(d.Rows))
	}
	room := c.W - widget.ListMargin - len(titles) - 2
	c.Text(2, 1, designLine("this suite", p.Suite, sizes, longest, room).With(theme.Accent))
	p.List.Draw(c.Below(2), len(p.Designs), func(i int) widget.Item {
		return widget.Item{Text: designLine(p.Text(i), p.Designs[i], sizes, longest, room)}
	})
}

func designSize(d compare.Design) string {
	switch {
	case d.Floor != nil:
		return "≥" + model.Amount(d.Floor.Rows)
	case d.Size == nil:
		return ""
	case !d.Final:
		return theme.GlyphBusy + model.Amount(d.Size)
	}
	return model.Amount(d.Size)
}

// designLine gives the figures and, if there is room, a bar as long as the suite.
func designLine(name string, d compare.Design, sizes, longest, room int) widget.Text {
	if d.Floor != nil {
		return widget.Plain(fmt.Sprintf("%-16s%*s", name, sizes, designSize(d))).Add(theme.Muted, "  "+d.Note)
	}
	if d.Size == nil {
		note := theme.GlyphBusy
		if d.Final {
			note = d.Note
		}
		return widget.Plain(widget.Pad(name, 17)).Add(theme.Muted, note)
	}
	balance := "-"
	if d.Balance != nil {
		const thousand = 1000
		balance = model.Percent(int(d.Balance.Score*thousand), thousand)
	}
	text := widget.Plain(fmt.Sprintf(designColumns, name, sizes, designSize(d), shareText(d.Pairs), shareText(d.Triples), balance))
	if room < 4 {
		return text
	}
	bar := widget.Bar(1, 1, room-2).Add(theme.Good, "››")
	if d.Rows != nil {
		bar = widget.Bar(1, 1, max((room-2)*len(d.Rows)/longest, 1))
	}
	return text.Add(theme.Plain, "  ").Append(bar)
}

func shareText(s compare.Share) string {
	switch {
	case s.Of == 0:
		return "-"
	case s.Sampled:
		return "~" + model.Percent(s.Covered, s.Of)
	}
	return model.Percent(s.Covered, s.Of)
}

func (p *compareView) needDesign() string {
	switch design, ok := p.Design(); {
	case p.needValidModel() != "":
		return p.needValidModel()
	case !ok || design.Size == nil && !design.Final:
		return "this line is still being worked out"
	case design.Size == nil:
		return design.Note
	case design.Rows == nil:
		return "that suite has too many rows to show here; to get it anyway, choose its strength with t"
	}
	return ""
}

func (p *compareView) adoptDesign() {
	design, _ := p.Design()
	switch {
	case design.Nearest:
		p.doc.Adopt("take the nearest orthogonal array", design.Rows)
	case design.Final:
		p.doc.AdoptDesign(design.Strength, design.Orthogonal, design.Rows)
	default:
		p.doc.AdoptDesign(design.Strength, design.Orthogonal, nil)
	}
	p.shell.Say("Now using " + designName(design) + "; u brings back the earlier suite.")
}

// Why implements explainer.
func (p *compareView) Why() (question, bool) {
	if design, ok := p.Design(); ok {
		return whyDesign(p.compared, design), true
	}
	return question{}, false
}

func whyDesign(of *model.Model, design compare.Design) question {
	if floor := design.Floor; floor != nil {
		return stated("Why "+designName(design)+" takes at least "+model.Amount(floor.Rows)+" rows",
			widget.Plain(floor.Explain(of)+"\n\nThe real number may be far higher. A suite was "+sentence(design.Note)))
	}
	if design.Size == nil {
		words := "It is still being worked out."
		if design.Final {
			words = sentence(design.Note)
		}
		return stated("Why there is no figure", widget.Plain(words))
	}
	title := "Why " + designName(design) + " takes " + model.Amount(design.Size) + " rows"
	switch {
	case design.Orthogonal:
		return stated(title, widget.Plain("It is "+sentence(design.Note)+"\n\n"+balanceWords))
	case design.Strength == model.Exhaustive:
		words := "It is the product of the numbers of values of all factors"
		if slices.ContainsFunc(of.Rules, func(r model.Rule) bool { return r.Active() }) {
			words += ", and the rows that break a rule are left out"
		}
		return stated(title, widget.Plain(sentence(words)))
	}
	return question{title, func(ctx context.Context) (answer, error) {
		problem, err := engine.Compile(ctx, of, design.Strength)
		if err != nil {
			return answer{}, err
		}
		return answer{text: boundWords(of, problem.LowerBound(ctx), len(design.Rows))}, nil
	}}
}

// Report implements reporter.
func (p *compareView) Report(figures workbench.Figures) {
	for _, design := range p.Designs {
		name, _ := strengthWords(design.Strength)
		if design.Orthogonal {
			name = "orthogonal"
		}
		if design.Size != nil {
			figures["compare."+name] = model.Amount(design.Size)
		}
	}
}

func (p *compareView) headline() workbench.Headline {
	if design, ok := p.Design(); ok && design.Size != nil {
		return workbench.Headline{Figure: widget.Span{Text: design.Size.String(), Style: theme.Accent},
			Noun: "rows for " + designName(design)}
	}
	return p.rowsHeadline()
}
