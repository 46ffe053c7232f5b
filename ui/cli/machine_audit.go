package cli

import (
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
)

// Lists of what tests miss stop here; the counts are always whole.
const (
	maxMissingShown = 50
	maxMissingJSON  = 10_000
)

// machineAudit is the JSON form of an audit of a machine's tests. The figures at
// the top are those of the level that was asked for.
type machineAudit struct {
	Tests        int              `json:"tests"`
	Steps        int              `json:"steps"`
	InvalidTests int              `json:"invalid_tests"`
	Level        string           `json:"level"`
	Covered      int              `json:"covered"`
	Missing      int              `json:"missing"`
	Levels       []levelAudit     `json:"levels"`
	Invalid      []machineProblem `json:"invalid"`
	Unreachable  []string         `json:"unreachable_states"`
}

type levelAudit struct {
	Level   string `json:"level"`
	Total   int    `json:"total"`
	Covered int    `json:"covered"`
	// Missing includes the stranded transitions that no test takes.
	Missing     int      `json:"missing"`
	Stranded    int      `json:"stranded"`
	MissingList []string `json:"missing_list"`
	// Impossible is what the variables never allow, which is not in Total.
	Impossible     int      `json:"impossible"`
	ImpossibleList []string `json:"impossible_list"`
}

// auditMachine is "pairlab audit MACHINE TESTS".
func auditMachine(cmd *cobra.Command, args []string, asJSON bool) error {
	if len(args) != 2 {
		return wrongCall(cmd, errors.New("a state machine needs its tests too: pairlab audit MACHINE TESTS"))
	}
	level, err := levelOf(cmd)
	if err != nil {
		return err
	}
	m, err := loadMachine(cmd, args[0])
	if err != nil {
		return err
	}
	scripts, err := readScripts(cmd, m, args[1])
	if err != nil {
		return err
	}
	tests, faults := tour.PlayAll(m, scripts)
	levels, err := tour.Survey(m, tests, level)
	if err != nil {
		return fmt.Errorf("%s: %w", displayName(args[0]), err)
	}
	asked := levels.At(level)
	audit := machineAudit{
		Tests: len(tests) + len(faults), Steps: tour.CountSteps(tests), InvalidTests: len(faults),
		Level: level.Title(), Covered: asked.Covered, Missing: asked.Gaps(),
		Invalid: convertAll(faults, machineProblemOf), Unreachable: append([]string{}, m.Unreachable()...),
	}
	if asJSON {
		for _, c := range levels {
			audit.Levels = append(audit.Levels, levelAudit{
				c.Level.Title(), c.Total, c.Covered, c.Gaps(), len(c.Stranded), c.MissingList(maxMissingJSON),
				len(c.Impossible), c.ImpossibleList(maxMissingShown),
			})
		}
		err = writeJSON(cmd, audit)
	} else {
		if faults != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), faults.In(displayName(args[1])))
		}
		err = audit.print(cmd.OutOrStdout(), levels, asked)
	}
	if err == nil && (audit.Missing > 0 || audit.InvalidTests > 0) {
		return errFallsShort
	}
	return err
}

func (a machineAudit) print(w io.Writer, levels tour.Levels, asked *tour.Coverage) error {
	fmt.Fprintf(w, "%s, %s", model.Plural(a.Tests, "test"), model.Plural(a.Steps, "step"))
	if a.InvalidTests > 0 {
		fmt.Fprintf(w, "; %s left out", model.Plural(a.InvalidTests, "invalid test"))
	}
	fmt.Fprintln(w)
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, c := range levels {
		fmt.Fprintf(columns, "%s\t%s\t%s", c.Level.Title(), c.Ratio(), c.Percent())
		if len(c.Impossible) > 0 {
			fmt.Fprintf(columns, "\t%d impossible", len(c.Impossible))
		}
		fmt.Fprintln(columns)
	}
	if err := columns.Flush(); err != nil {
		return err
	}
	if a.Missing > 0 {
		fmt.Fprintf(w, "\n%s missing:\n", model.Plural(a.Missing, asked.Level.Noun()))
	}
	for _, text := range asked.MissingList(maxMissingShown) {
		fmt.Fprintln(w, "  "+model.Printable(text))
	}
	if more := a.Missing - maxMissingShown; more > 0 {
		fmt.Fprintf(w, "  and %d more; --json lists them\n", more)
	}
	if len(asked.Impossible) > 0 {
		fmt.Fprintln(w)
	}
	for _, line := range asked.ImpossibleNote() {
		fmt.Fprintln(w, model.Printable(line))
	}
	if len(a.Unreachable) > 0 {
		fmt.Fprintln(w, "\n"+model.Printable(machine.UnreachableNote(a.Unreachable)))
	}
	return nil
}
