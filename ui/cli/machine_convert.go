package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/engine/tour"
	"pairlab/model/machine/source"
)

func convertCommand() *cobra.Command {
	var names []string
	for _, view := range source.Views() {
		names = append(names, view.Name)
	}
	cmd := &cobra.Command{
		Use:   "convert MACHINE",
		Short: "Write a state machine as a diagram, a state table or a relation matrix",
		Long: "Write a state machine, with its composite states and choices flattened, in another form.\n\n" +
			"Without --to, the extension of the output picks a diagram, and anything else gets the state table.",
		Example: "  pairlab convert door.mmd\n  pairlab convert door.xlsx -o door.mmd\n  pairlab convert door.mmd --to matrix --switch 1",
		Args:    cobra.ExactArgs(1),
	}
	to := cmd.Flags().String("to", "", "write as `FORM`: "+strings.Join(names, ", "))
	completeWith(cmd, "to", names...)
	cmd.Flags().Int(switchFlag, 0, "with --to matrix, count the `N`-switch sequences")
	machinePartFlags(cmd)
	out := outputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		view, known := source.ViewFor(out.path), true
		if *to != "" {
			view, known = source.ViewNamed(*to)
		}
		if !known {
			return fmt.Errorf("there is no form %q; choose from %s", *to, strings.Join(names, ", "))
		}
		return convert(cmd, args[0], view, out)
	}
	return cmd
}

func convert(cmd *cobra.Command, path string, view source.View, out *output) error {
	level, err := levelOf(cmd)
	switch {
	case err != nil:
		return err
	case level > tour.AllTransitions && view.Name != "matrix":
		return errors.New("--switch is for --to matrix")
	case view.Text != nil && out.format != "":
		return fmt.Errorf("--format is for tables, and %s is a diagram", view.Title)
	}
	if err := out.check(path); err != nil {
		return err
	}
	m, err := loadMachine(cmd, path)
	if err != nil {
		return err
	}
	if view.Text != nil {
		return out.writeBytes(cmd, []byte(view.Text(m)))
	}
	t, err := view.Table(m, int(level))
	if err != nil {
		return err
	}
	return out.write(cmd, t)
}
