package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"pairlab/engine/costs"
	"pairlab/model"
)

// checkCosts prints what each factor, value and rule adds to the suite. Ctrl-C prints what is known so far.
func checkCosts(cmd *cobra.Command, path string, strength model.Strength, l *listing) error {
	loaded, err := loadModelFile(cmd, path)
	if err != nil {
		return err
	}
	source := loaded.Source
	if once := withNegatives(cmd, source.Model).NegativesOnce; once != source.Model.NegativesOnce {
		if source, err = source.SetNegativesOnce(once); err != nil {
			return err
		}
	}
	var soFar costs.Report
	progress := newProgress()
	report, err := costs.Of(cmd.Context(), source, costs.Options{Strength: strength, Progress: func(r costs.Report) {
		if soFar = r; len(r.Costs) > 0 {
			progress.show(fmt.Sprintf("%d of %d tried; so far %s", r.Tried, r.Planned, r.Costs[0]))
		}
	}})
	if progress.clear(); errors.Is(err, context.Canceled) && soFar.Tried > 0 {
		report, err = soFar, nil
	}
	if err != nil {
		return inFile(err, loaded.name)
	}
	if l.asJSON {
		return writeJSON(cmd, report)
	}
	return printCosts(cmd.OutOrStdout(), loaded.name, report, l)
}

func printCosts(out io.Writer, name string, report costs.Report, l *listing) error {
	fmt.Fprintf(out, "%s: %s. Each line shows one change, and how many rows the suite then has.\n\n", model.Printable(name),
		model.Plural(report.Rows, "row"))
	noChange := func(c costs.Cost) bool { return c.Saved == 0 && !c.Free() && !l.all }
	shown := slices.DeleteFunc(slices.Clone(report.Costs), noChange)
	lines := [][]string{{"rows", "effect", "change"}}
	for _, cost := range shown {
		change := model.Squeezed(cost.Change.String())
		if cost.RulesOff > 0 {
			change += ", which turns off " + model.Plural(cost.RulesOff, "rule")
		}
		lines = append(lines, []string{fmt.Sprint(cost.Rows), cost.Effect(), change})
	}
	if err := printColumns(out, lines); err != nil {
		return err
	}
	var notes []string
	if hidden := len(report.Costs) - len(shown); hidden > 0 {
		notes = append(notes, fmt.Sprintf("%s left the size as it is; --all lists them.", model.Plural(hidden, "other change")))
	}
	if slices.ContainsFunc(shown, func(c costs.Cost) bool { return !c.Exact }) {
		notes = append(notes, `"About" marks an estimate: generate gives these sizes, but a longer search could find fewer rows.`)
	}
	if report.Tried < report.Changes {
		notes = append(notes, fmt.Sprintf("Only the most promising %d of %d changes were tried.", report.Tried, report.Changes))
	}
	for i, note := range notes {
		if i == 0 {
			note = "\n" + note
		}
		fmt.Fprintln(out, note)
	}
	return nil
}
