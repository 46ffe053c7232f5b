package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/engine/diff"
	"pairlab/model"
	"pairlab/model/suite"
)

// comparing is one call of diff.
type comparing struct {
	cmd      *cobra.Command
	strength *model.Strength
	listing  *listing
	// model is for two suites, and suite for two models. Each is a path, or empty.
	model, suite string
	check        bool
}

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what changed between two models, or two suites",
		Long: "diff lists the factors, values and rules that changed, the pairs that became possible, impossible or missing,\n" +
			"and the rows that were added, dropped or changed. It prints Markdown, for a pull request.\n" +
			"Models are compared by what they allow: their order and spelling do not count.\n\n" +
			"It exits with 0 whether or not there are changes, unless --check is given, and with 2 on wrong input.",
		Example: "  pairlab diff old.pict shop.pict --suite shop.csv\n  pairlab diff old.csv shop.csv --model shop.pict\n" +
			"  pairlab diff answer.pict mine.pict --check",
		Args: cobra.ExactArgs(2),
	}
	d := &comparing{cmd: cmd, strength: strengthFlag(cmd), listing: listingFlags(cmd)}
	cmd.Flags().StringVar(&d.model, "model", "", "read two suites against `MODEL`, and not against their own columns")
	cmd.Flags().StringVar(&d.suite, "suite", "", "also show what the change between two models does to `SUITE`")
	cmd.Flags().BoolVar(&d.check, "check", false,
		"exit with 1 unless the models allow the same tests, and the suites have the same rows")
	exclusive(cmd, "model", "suite", "--model is for two suites, and --suite for two models")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return d.run(args[0], args[1]) }
	return cmd
}

func (d *comparing) run(oldPath, newPath string) error {
	if oldPath == standardInput && newPath == standardInput {
		return errors.New("standard input can be only one of the two; name a file for the other")
	}
	before, after, err := d.read(oldPath, newPath)
	if err != nil {
		return err
	}
	changes, err := diff.Compare(d.cmd.Context(), before, after, diff.Options{Listed: d.listing.faults()})
	if err != nil {
		return err
	}
	if d.listing.asJSON {
		err = writeJSON(d.cmd, changes)
	} else {
		_, err = io.WriteString(d.cmd.OutOrStdout(), changes.Markdown(d.listing.faults()))
	}
	if err == nil && d.check && (!changes.Equivalent || len(changes.Rows) > 0) {
		return errFallsShort
	}
	return err
}

func (d *comparing) read(oldPath, newPath string) (before, after diff.Side, err error) {
	if d.model != "" {
		if before, _, err = d.readModel(d.model); err != nil {
			return before, after, err
		}
		after = before
		return before, after, errors.Join(d.readSuite(&before, oldPath), d.readSuite(&after, newPath))
	}
	before, oldIsSuite, err := d.readModel(oldPath)
	if err != nil {
		return before, after, err
	}
	after, newIsSuite, err := d.readModel(newPath)
	switch {
	case err != nil || d.suite == "" && oldIsSuite == newIsSuite:
	case oldIsSuite || newIsSuite:
		err = fmt.Errorf("diff compares two models or two suites, and %s is a suite; "+
			"to check it against a model, use pairlab audit",
			displayName(map[bool]string{true: oldPath, false: newPath}[oldIsSuite]))
	default:
		err = d.followSuite(&before, &after)
	}
	return before, after, err
}

// readModel reads a model with any suite of its own, and reports whether the file is a suite and no more.
func (d *comparing) readModel(path string) (side diff.Side, isSuite bool, err error) {
	loaded, err := loadModelFile(d.cmd, path)
	if err != nil {
		return side, false, err
	}
	if side.Model = loaded.Model; loaded.suite != nil {
		side.Suite = suite.Read(loaded.Model, &loaded.suite.Table)
	}
	side.Problem, err = engine.CompileLenient(d.cmd.Context(), side.Model, *d.strength)
	return side, loaded.fromTable, inFile(err, loaded.name)
}

func (d *comparing) readSuite(side *diff.Side, path string) error {
	bound, _, err := readSuite(d.cmd, side.Model, path)
	if err == nil {
		side.Suite = suite.From(bound)
	}
	return err
}

// followSuite reads --suite against the old model, and gives the new one the same rows, with the outcomes that it now derives.
func (d *comparing) followSuite(before, after *diff.Side) error {
	if err := d.readSuite(before, d.suite); err != nil {
		return err
	}
	after.Suite = before.Suite.Rebind(after.Model, false).WithOutcomes(suite.Row.IsTest, func(row model.Row) model.Row {
		return after.Problem.Resolve(d.cmd.Context(), row)
	})
	return nil
}
