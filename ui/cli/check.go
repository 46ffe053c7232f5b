package cli

import (
	"github.com/spf13/cobra"

	"pairlab/model"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check MODEL",
		Short: "Find a model's errors, dead values and rules that do nothing",
		Long: "check reports a model's errors, rules that contradict each other, values that no valid row can hold,\n" +
			"rules that exclude nothing or follow from others, and likely typing mistakes, each with its reason.\n" +
			"It checks a state machine too. With --costs it says what makes the suite as large as it is.\n\n" +
			"It exits with 2 if the model has an error, 1 if no valid row can hold some value (a dead value), and otherwise 0.",
		Example: "  pairlab check shop.pict\n  pairlab check shop.pict --strict --json\n  pairlab check shop.pict --costs",
		Args:    cobra.ExactArgs(1),
	}
	strength, listing := strengthFlag(cmd), listingFlags(cmd)
	strict := cmd.Flags().Bool("strict", false, "exit with 1 on any warning")
	withCosts := cmd.Flags().Bool("costs", false, "show how many rows each factor, value and rule adds to the suite")
	exclusive(cmd, "costs", "strict", "--costs reports no warnings; leave one out")
	negativesFlag(cmd)
	machinePartFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *withCosts {
			return checkCosts(cmd, args[0], *strength, listing)
		}
		if isMachine(args[0]) {
			return checkMachine(cmd, args[0], listing.asJSON)
		}
		report, err := checkModel(cmd, args[0], *strength, listing)
		if err != nil {
			return err
		}
		if listing.asJSON {
			err = writeJSON(cmd, report)
		} else {
			err = report.print(cmd.OutOrStdout(), cmd.ErrOrStderr(), listing)
		}
		if err != nil {
			return err
		}
		return report.status(*strict)
	}
	return cmd
}

// checkModel puts each fault of the file in the report, so that --json has them too.
func checkModel(cmd *cobra.Command, path string, strength model.Strength, l *listing) (*checkReport, error) {
	report := newCheckReport(displayName(path))
	loaded, err := readModel(cmd, path)
	if err == nil {
		report.Model = loaded.name
		err = report.examine(cmd, loaded.Source, strength, l)
	}
	faults := model.DiagnosticsOf(err)
	if err != nil && faults == nil {
		return nil, err
	}
	report.add(faults...)
	report.sort()
	return report, nil
}

func (r *checkReport) status(strict bool) error {
	switch {
	case r.Errors > 0:
		return errWrongInput
	case len(r.DeadValues) > 0, strict && r.Warnings > 0:
		return errFallsShort
	}
	return nil
}
