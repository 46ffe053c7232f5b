package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/engine/diagnose"
	"pairlab/engine/run/harness"
	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/suite"
	"pairlab/model/table"
)

func diagnoseCommand() *cobra.Command {
	var asJSON, add bool
	cmd := &cobra.Command{
		Use:   "diagnose [MODEL] SUITE",
		Short: "Find the likely causes of failed rows, and propose the next row to try",
		Long: "Reads the suite's results, ranks the combinations that only failed rows hold, and proposes the valid row\n" +
			"that best shows which of them is the cause. Add that row with its result and ask again, until a cause is confirmed.",
		Example: "  pairlab diagnose shop.pict shop.xlsx\n  pairlab diagnose shop.pict shop.xlsx --add",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			d, err := diagnoseSuite(cmd, args)
			if err == nil {
				err = d.print(cmd, asJSON)
			}
			if err == nil && add {
				err = d.addNext(cmd)
			}
			if err == nil && (d.report.Verdict != diagnose.NoFailures || d.tally.Invalid > 0) {
				return errFallsShort
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the suspects and causes as JSON")
	cmd.Flags().BoolVar(&add, "add", false, "add the proposed row to the suite's file")
	return cmd
}

// diagnosis is a suite and what its results show.
type diagnosis struct {
	findings
	tally   tally
	problem *engine.Problem
	suite   *suite.Suite
	sheet   *table.Sheet
	path    string
}

func diagnoseSuite(cmd *cobra.Command, args []string) (*diagnosis, error) {
	m, bound, sheet, err := loadSuite(cmd, args)
	if err != nil {
		return nil, err
	}
	d := &diagnosis{sheet: sheet, path: args[len(args)-1]}
	if d.problem, err = engine.Compile(cmd.Context(), m, 1); err != nil {
		return nil, inFile(err, displayName(args[0]))
	}
	d.suite = withOutcomes(cmd, d.problem, openedSuite(cmd, bound, d.path), displayName(d.path))
	d.findings = findings{model: m, rows: len(d.suite.Rows), id: d.suite.Name}
	trials, err := d.trials(cmd)
	if err != nil {
		return nil, err
	}
	d.report, err = diagnose.Diagnose(cmd.Context(), m, d.problem.Rules, trials)
	return d, err
}

// trials reads and counts the results, and says which rows count for nothing.
func (d *diagnosis) trials(cmd *cobra.Command) ([]diagnose.Trial, error) {
	if !d.suite.HasResults() {
		remedy := "add one that says pass or fail, or let pairlab run fill it in"
		if likely, found := d.suite.LikelyResults(); found {
			remedy = fmt.Sprintf("if the column %q says which rows passed, rename it", likely)
		}
		return nil, model.Diagnostic{File: displayName(d.path), Problem: "the suite has no Result column", Remedy: remedy}
	}
	if faults := d.suite.ResultFaults(); len(faults) > 0 {
		return nil, faults.In(displayName(d.path))[:min(len(faults), idsShown)]
	}
	tests, err := harness.Triage(cmd.Context(), d.problem, d.suite)
	if err != nil {
		return nil, err
	}
	for _, test := range tests {
		if test.Standing == harness.Invalid {
			fmt.Fprintf(cmd.ErrOrStderr(), "! %s is left out: %s\n", test.ID, test.Flaw)
		}
	}
	d.tally = tallyOf(tests)
	return harness.Trials(tests), nil
}

func (d *diagnosis) print(cmd *cobra.Command, asJSON bool) error {
	if asJSON {
		return writeJSON(cmd, struct {
			tally
			findingsJSON
		}{d.tally, d.toJSON()})
	}
	fmt.Fprintln(cmd.OutOrStdout(), d.tally)
	d.findings.print(cmd.OutOrStdout())
	return nil
}

// addNext appends the proposed row, unless the suite has it waiting already.
func (d *diagnosis) addNext(cmd *cobra.Command) error {
	if d.report.Next == nil {
		return nil
	}
	if d.path == standardInput {
		return errors.New("--add needs a suite file to add the row to")
	}
	for i, row := range d.suite.Rows {
		if row.Values.Holds(d.report.Next.Tuple()) {
			fmt.Fprintf(cmd.ErrOrStderr(), "that is %s; fill in its result\n", d.suite.Name(i))
			return nil
		}
	}
	next := d.problem.Resolve(cmd.Context(), d.report.Next)
	data, err := d.sheet.Rewrite(d.suite.Append([]model.Row{next}).Table())
	if err == nil {
		err = file.Save(d.path, data)
	}
	if err == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "added to %s; fill in its result\n", d.path)
	}
	return err
}
