package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/suite"
	"pairlab/model/table"
)

// auditing is one call of audit.
type auditing struct {
	cmd      *cobra.Command
	strength *model.Strength
	listing  *listing
	// maxRows is 0 for no limit.
	maxRows int
	// format is empty for text.
	format table.Format
}

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit [MODEL] SUITE...",
		Short: "Show what a suite covers and misses",
		Long: "audit counts the pairs that a suite covers, lists the missing ones and the invalid rows, and says why\n" +
			"the rest are impossible. With no model, it takes one from the suite's columns.\n" +
			"With several files it prints one line for each. A model among them passes if it allows the same tests.\n" +
			"Given a state machine and its tests, it counts transitions instead.\n\n" +
			"It exits with 0 if all is complete, 1 if a pair is missing or a row invalid, and 2 on wrong input.",
		Example: "  pairlab audit shop.pict shop.csv\n  pairlab audit shop.pict shop.xlsx -t 3 --json\n" +
			"  pairlab audit shop.csv\n  pairlab audit shop.pict homework/* --max-rows 30 --format csv",
		Args: cobra.MinimumNArgs(1),
	}
	a := &auditing{cmd: cmd, strength: strengthFlag(cmd), listing: listingFlags(cmd)}
	negativesFlag(cmd)
	countFlag(cmd, &a.maxRows, "max-rows", "fail a suite that has more than `N` rows")
	cmd.Flags().Func("format", "print one line for each file as `FORMAT`: csv, tsv or markdown", func(text string) error {
		a.format = table.Format(strings.ToLower(text))
		if !slices.Contains([]table.Format{table.CSV, table.TSV, table.Markdown}, a.format) {
			return errors.New("use csv, tsv or markdown; --json prints JSON")
		}
		return nil
	})
	completeWith(cmd, "format", string(table.CSV), string(table.TSV), string(table.Markdown))
	exclusive(cmd, "format", "json", "both say what to print; leave one out")
	machineFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.run(args) }
	return cmd
}

func (a *auditing) run(args []string) error {
	files := expandPatterns(args[1:])
	switch {
	case isMachine(args[0]) && (len(files) > 1 || a.format != "" || a.maxRows > 0):
		return wrongCall(a.cmd, errors.New("a state machine takes one file of tests, and neither --format nor --max-rows"))
	case isMachine(args[0]):
		return auditMachine(a.cmd, args, a.listing.asJSON)
	case len(files) == 0 && a.format != "":
		return wrongCall(a.cmd, errors.New("--format needs the model and then the suites"))
	case len(files) > 1, a.format != "", len(files) == 1 && isPICT(args[0]) && isPICT(files[0]):
		return a.markAll(args[0], files)
	}
	return a.auditOne(append(args[:1:1], files...))
}

func (a *auditing) compile(loaded *modelFile) (*engine.Problem, error) {
	problem, err := engine.Compile(a.cmd.Context(), withNegatives(a.cmd, loaded.Model), *a.strength)
	return problem, inFile(err, loaded.name)
}

func (a *auditing) auditOne(args []string) error {
	cmd := a.cmd
	loaded, bound, _, err := loadSuiteFiles(cmd, args)
	if err != nil {
		return err
	}
	problem, err := a.compile(loaded)
	if err != nil {
		return err
	}
	tests := suite.From(bound)
	audit, err := problem.Audit(cmd.Context(), tests.Values())
	if err != nil {
		return err
	}
	report, err := auditor{audit, tests, a.listing}.report(cmd.Context())
	if err != nil {
		return err
	}
	report.Suite, report.ModelInferred, report.maxRows = displayName(args[len(args)-1]), loaded.fromTable, a.maxRows
	report.TooManyRows = a.maxRows > 0 && report.Rows > a.maxRows
	if report.filling = fillingCommand(cmd, problem, args); len(args) == 1 {
		if report.Matrix, err = findSmallerMatrix(cmd, loaded, problem); err != nil {
			return err
		}
	}
	if a.listing.asJSON {
		err = writeJSON(cmd, report)
	} else {
		err = report.print(cmd.OutOrStdout(), a.listing)
	}
	if err == nil && (!report.Complete || report.TooManyRows) {
		return errFallsShort
	}
	return err
}

// fillingCommand is the call that closes a suite's gaps. It is empty where the input came from a pipe.
func fillingCommand(cmd *cobra.Command, problem *engine.Problem, args []string) string {
	if slices.Contains(args, standardInput) {
		return ""
	}
	words := []string{"generate", args[0], "--keep", args[len(args)-1]}
	for _, name := range []string{negativesName, sheetFlag} {
		if flag := cmd.Flag(name); flag != nil && flag.Changed {
			words = append(words, "--"+name, flag.Value.String())
		}
	}
	return repeatCall(cmd, problem, words...)
}

// shortfalls lists the ways in which a suite falls short. maxRows is 0 for no limit.
func shortfalls(noun string, missing int64, invalid, rows, maxRows int) (faults []string) {
	if missing > 0 {
		faults = append(faults, model.Plural(missing, noun)+" missing")
	}
	if invalid > 0 {
		faults = append(faults, model.Plural(invalid, "invalid row"))
	}
	if maxRows > 0 && rows > maxRows {
		faults = append(faults, fmt.Sprintf("%s where the limit is %d", model.Plural(rows, "row"), maxRows))
	}
	return faults
}
