package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/engine/run/process"
	"pairlab/model"
)

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit [MODEL] SUITE",
		Short: "Show what a suite covers and misses",
		Long: "audit counts the pairs that a suite covers, lists the missing ones and the invalid rows, and says why\n" +
			"the rest are impossible. With no model, it takes one from the suite's columns.\n" +
			"Given a state machine and its tests, it counts transitions instead.\n\n" +
			"It exits with 0 if the suite is complete, 1 if a tuple is missing or a row invalid, and 2 on wrong input.",
		Example: "  pairlab audit shop.pict shop.csv\n  pairlab audit shop.pict shop.xlsx -t 3 --json\n  pairlab audit shop.csv",
		Args:    cobra.RangeArgs(1, 2),
	}
	strength, listing := strengthFlag(cmd), listingFlags(cmd)
	machineFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if isMachine(args[0]) {
			return auditMachine(cmd, args, listing.asJSON)
		}
		return auditSuite(cmd, args, *strength, listing)
	}
	return cmd
}

func auditSuite(cmd *cobra.Command, args []string, strength model.Strength, listing *listing) error {
	m, suite, _, err := loadSuite(cmd, args)
	if err != nil {
		return err
	}
	problem, err := engine.Compile(cmd.Context(), m, strength)
	if err != nil {
		return inFile(err, displayName(args[0]))
	}
	audit, err := problem.Audit(cmd.Context(), suite.Tests())
	if err != nil {
		return err
	}
	report, err := auditor{audit, suite, listing}.report(cmd.Context())
	if err != nil {
		return err
	}
	report.Suite, report.ModelInferred = displayName(args[len(args)-1]), len(args) == 1
	report.filling = fillingCommand(args, strength)
	if listing.asJSON {
		err = writeJSON(cmd, report)
	} else {
		err = report.print(cmd.OutOrStdout(), listing)
	}
	if err == nil && !report.Complete {
		return errFallsShort
	}
	return err
}

// fillingCommand is empty where the input came from a pipe.
func fillingCommand(args []string, strength model.Strength) string {
	if slices.Contains(args, standardInput) {
		return ""
	}
	command := process.Quote([]string{"pairlab", "generate", args[0], "--keep", args[len(args)-1]})
	switch strength {
	case model.DefaultStrength:
		return command
	case model.Exhaustive:
		return command + " -t max"
	}
	return fmt.Sprintf("%s -t %d", command, strength)
}
