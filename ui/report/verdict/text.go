package verdict

import (
	"fmt"
	"strings"

	"pairlab/engine/run/metamorphic"
	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/ui/widget"
)

// PlanText says what a run would start, and on which data.
func PlanText(p *metamorphic.Plan) string {
	var commands [][]string
	for _, command := range p.Commands() {
		commands = append(commands, []string{command})
	}
	return "Commands\n" + columns(commands) + "\n" + dataText(p) + "\n" + model.Plural(len(p.File.Checks), "check") +
		"; nothing was run\n"
}

func dataText(p *metamorphic.Plan) string {
	var rows [][]string
	for _, f := range p.Families {
		var uses []string
		for _, use := range f.Uses() {
			uses = append(uses, use.Name+": "+Values(use))
		}
		rows = append(rows, []string{f.Name, Shape(f), strings.Join(uses, "; ")})
	}
	return fmt.Sprintf("Data: %s, seed %d\n%s", model.Plural(len(p.Cases()), "case"), p.Seed, columns(rows))
}

// Text gives the whole report for a terminal or a log.
func (a *Account) Text() string {
	var out strings.Builder
	if !a.replayed {
		fmt.Fprintf(&out, "Program: %s\n\n%s\n", model.Printable(process.Quote(a.File.Run.Words())), dataText(a.Plan))
	}
	out.WriteString(a.checksText())
	if len(a.Mutants) > 0 {
		out.WriteString("\nMutants\n" + a.mutantsText())
	}
	for _, e := range a.Shown() {
		out.WriteString("\n" + a.ExampleText(e))
	}
	fmt.Fprintf(&out, "\n%s\n%s\n", Runs(a.Report), Summary(a.Report))
	return out.String()
}

func (a *Account) checksText() string {
	var rows [][]string
	for _, r := range a.Results {
		rows = append(rows, []string{Glyph(r.Verdict()) + " " + r.Check.Title(), string(r.Verdict()), Tally(r)})
		if !r.Check.IsAnchor() {
			rows = append(rows, []string{"", "", Body(r.Check.Statement)})
		}
		if r.Verdict() == metamorphic.NotExercised {
			rows = append(rows, []string{"", "", WhyIdle(r)})
		}
	}
	return "Checks\n" + columns(rows)
}

func (a *Account) mutantsText() string {
	var fates [][]string
	kills := [][]string{{""}}
	for _, r := range a.Results {
		kills = append(kills, []string{r.Check.Title()})
	}
	for _, m := range a.Mutants {
		fates, kills[0] = append(fates, []string{m.Name, FateOf(m)}), append(kills[0], m.Name)
		for i, r := range m.Results {
			kills[1+i] = append(kills[1+i], Kill(r))
		}
	}
	if a.CountMutants(metamorphic.NotJudged) > 0 {
		return columns(fates)
	}
	return columns(fates) + "\n" + columns(kills) + "  " + KillLegend + "\n"
}

// ExampleText shows a counterexample side by side, with the commands that repeat it.
func (a *Account) ExampleText(e *metamorphic.Example) string {
	var out strings.Builder
	say := func(label, text string) {
		if text != "" {
			fmt.Fprintf(&out, "  %-7s %s\n", label, model.Printable(text))
		}
	}
	fmt.Fprintf(&out, "%s %s: %s\n", Kind(e), Subject(e), Origin(e))
	say("check", OneLine(e.Check.Statement))
	say("change", e.Change)
	say("wrong", e.Why)
	say("note", e.Hint)
	out.WriteString("\n")
	lines := Sides(e)
	before, after := Widths(lines)
	for _, line := range lines {
		text := line.Old.String()
		if after > 0 || line.Differs() {
			text = widget.Pad(text, before) + "  " + line.Mark() + "  " + line.New.String()
		}
		out.WriteString("    " + strings.TrimRight(text, " ") + "\n")
	}
	out.WriteString("\n")
	for i, command := range a.Direct(e) {
		say(halves(e)[i].name, command)
	}
	say("replay", a.Replay(e))
	return out.String()
}

// Kind introduces a counterexample's subject.
func Kind(e *metamorphic.Example) string {
	if e.IsError {
		return "Error in"
	}
	return "Smallest counterexample found for"
}

// columns aligns rows of cells under an indent.
func columns(rows [][]string) string {
	sides := make([]Side, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			sides[i] = append(sides[i], Piece{Text: model.Printable(cell) + " "})
		}
	}
	align(sides)
	var out strings.Builder
	for _, side := range sides {
		out.WriteString("  " + side.String() + "\n")
	}
	return out.String()
}
