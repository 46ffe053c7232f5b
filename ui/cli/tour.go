package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/table"
)

// tourOptions are the flags of the tour command that are its own.
type tourOptions struct {
	goal        tour.Goal
	keep        string
	costs, fold bool
	out         *output
}

func tourCommand() *cobra.Command {
	var o tourOptions
	cmd := &cobra.Command{
		Use:   "tour MACHINE",
		Short: "Print the shortest tests of a state machine",
		Long: "Print tests that take each transition, or each sequence of N+1 transitions, in the fewest steps.\n\n" +
			"MACHINE is a Mermaid, PlantUML or DOT diagram, alone or in Markdown, or a state table in any suite format.\n" +
			"pairlab follows the variables in guards such as [n < 3], so that each test can really be run.\n" +
			"Each test starts in the initial state, and each step gives the state expected after it.",
		Example: "  pairlab tour door.mmd\n  pairlab tour door.mmd --costs\n" +
			"  pairlab tour door.mmd --switch 1 --max-length 12 -o tests.xlsx",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	machineFlags(cmd)
	goalFlags(cmd)
	// Here each option is for a machine.
	cmd.Flags().VisitAll(func(f *pflag.Flag) { f.Usage = strings.TrimPrefix(f.Usage, "for a machine: ") })
	cmd.Flags().StringVar(&o.keep, "keep", "", "start from the tests in `FILE`, and add what they miss")
	cmd.Flags().BoolVar(&o.costs, "costs", false, "print the steps and tests that each level takes, instead of a tour")
	cmd.Flags().BoolVar(&o.fold, "fold", false,
		"write repeated steps as one row, with display names and conditions (the default on a terminal)")
	o.out = outputFlags(cmd)
	return cmd
}

func (o *tourOptions) run(cmd *cobra.Command, path string) (err error) {
	if o.goal, err = goalOf(cmd); err != nil {
		return err
	}
	if err := o.out.check(path, o.keep); err != nil {
		return err
	}
	m, err := loadMachine(cmd, path)
	if err != nil {
		return err
	}
	kept, err := o.keepTests(cmd, m)
	if err != nil {
		return err
	}
	if o.costs {
		return o.printCosts(cmd, m)
	}
	t, err := tour.Design(cmd.Context(), m, o.goal)
	if err != nil {
		return fmt.Errorf("%s: %w", displayName(path), err)
	}
	if err := o.write(cmd, m, path, append(kept, tour.Scripts(m, t.Tests, kept...)...),
		slices.Concat(o.goal.Keep, t.Tests)); err != nil {
		return err
	}
	summary := model.Plural(t.Sequences, t.Level.Noun()) + ": " + t.Size()
	if o.keep != "" {
		summary += ", after " + model.Plural(len(o.goal.Keep), "kept test")
	}
	fmt.Fprintln(cmd.ErrOrStderr(), summary)
	for _, note := range t.Notes(m, o.goal) {
		fmt.Fprintln(cmd.ErrOrStderr(), model.Printable(note))
	}
	return nil
}

func (o *tourOptions) write(cmd *cobra.Command, m *machine.Machine, path string, scripts []tour.Script, tests []tour.Test) error {
	format := o.out.chosenFormat()
	if !cmd.Flags().Changed("fold") {
		o.fold = format == "" && !o.out.toFile() && isTerminal(os.Stdout)
	}
	switch {
	case format == table.Gherkin:
		return o.out.writeBytes(cmd, tour.Gherkin(m, filepath.Base(displayName(path)), scripts, tests))
	case o.fold:
		return o.out.write(cmd, tour.FoldedTable(m, scripts, tests))
	}
	return o.out.write(cmd, tour.ScriptTable(scripts))
}

// keepTests adds the tests of --keep to the goal, and gives them in full under their own names.
func (o *tourOptions) keepTests(cmd *cobra.Command, m *machine.Machine) ([]tour.Script, error) {
	if o.keep == "" {
		return nil, nil
	}
	scripts, err := readScripts(cmd, m, o.keep)
	if err != nil {
		return nil, err
	}
	var faults model.Diagnostics
	if o.goal.Keep, faults = tour.PlayAll(m, scripts); faults != nil {
		return nil, faults.In(displayName(o.keep))
	}
	for i, t := range o.goal.Keep {
		scripts[i] = t.Script(m, scripts[i].Name)
	}
	return scripts, nil
}

// printCosts shows what each level would take, so that one can be picked.
func (o *tourOptions) printCosts(cmd *cobra.Command, m *machine.Machine) error {
	t := &model.Table{Header: []string{"cover", "count", "steps", "tests", "note"}}
	err := tour.Costs(cmd.Context(), m, o.goal, func(c tour.Cost) {
		row := []string{c.Level.Title(), c.Count.String(), "", "", c.Note()}
		if c.Refusal == nil {
			row[2], row[3] = strconv.Itoa(c.Steps), strconv.Itoa(c.Tests)
		}
		t.Rows = append(t.Rows, row)
	})
	if err != nil {
		return err
	}
	if count := m.Conditional(); count > 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), tour.ConditionsNote(count)+", which may take more steps")
	}
	return o.out.write(cmd, t)
}
