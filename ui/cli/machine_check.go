package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/source"
)

// maxQuestionsShown bounds the undecided cells that a check prints as text.
const maxQuestionsShown = 200

// machineCheck is the JSON form of a machine's review.
type machineCheck struct {
	States      int              `json:"states"`
	Transitions int              `json:"transitions"`
	Events      int              `json:"events"`
	Errors      int              `json:"errors"`
	Undecided   int              `json:"undecided"`
	Unreachable int              `json:"unreachable"`
	DeadEnds    int              `json:"dead_ends"`
	Ambiguous   int              `json:"ambiguous"`
	Impossible  int              `json:"impossible"`
	Problems    []machineProblem `json:"problems"`
}

type machineProblem struct {
	Severity model.Severity `json:"severity"`
	Code     model.Code     `json:"code"`
	Line     int            `json:"line"`
	Message  string         `json:"message"`
	State    string         `json:"state,omitempty"`
	Event    string         `json:"event,omitempty"`
}

func machineProblemOf(d model.Diagnostic) machineProblem {
	return machineProblem{Severity: d.Severity, Code: d.Code, Line: d.Span.Line, Message: d.Message()}
}

// checkMachine is "pairlab check MACHINE". It falls short while the review has a question.
func checkMachine(cmd *cobra.Command, path string, asJSON bool) error {
	f, err := readMachineFile(cmd, path)
	if err != nil {
		return err
	}
	check := machineCheck{Problems: convertAll(f.Diagnostics, machineProblemOf)}
	if f.Machine == nil && asJSON {
		check.Errors = len(f.Errors())
		if err := writeJSON(cmd, check); err != nil {
			return err
		}
		return errWrongInput
	}
	m, err := machineOf(cmd, f)
	if err != nil {
		return err
	}
	if m.HasMemory() {
		if _, err := m.Situations(); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	review := m.Review()
	if asJSON {
		check.add(m, review)
		err = writeJSON(cmd, check)
	} else {
		warn(cmd, f.Diagnostics)
		printReview(cmd.OutOrStdout(), f, m, review)
	}
	if err == nil && review.Count() > 0 {
		return errFallsShort
	}
	return err
}

func (c *machineCheck) add(m *machine.Machine, r *machine.Review) {
	c.States, c.Transitions, c.Events = len(m.States), len(m.Transitions), len(m.Events)
	c.Undecided, c.Unreachable, c.DeadEnds, c.Ambiguous = r.UndecidedCount, len(r.Unreachable), len(r.DeadEnds), len(r.Ambiguous)
	c.Impossible = len(r.Impossible)
	for _, finding := range r.Findings() {
		problem := machineProblemOf(finding.Diagnostic)
		problem.State = m.States[finding.Cell.State].Name
		if finding.Cell.Event != machine.WholeRow {
			problem.Event = m.Events[finding.Cell.Event]
		}
		c.Problems = append(c.Problems, problem)
	}
}

func printReview(w io.Writer, f *source.File, m *machine.Machine, r *machine.Review) {
	findings, more := r.ByRow(m, maxQuestionsShown)
	if i := slices.IndexFunc(findings, func(f machine.Finding) bool { return f.Code == machine.UndecidedCell }); i >= 0 {
		findings[i].Remedy = f.HowToDecide(m, findings[i].Cell)
	}
	for _, finding := range findings {
		finding.File = f.Name
		fmt.Fprintln(w, model.Printable(finding.Error()))
	}
	if more > 0 {
		fmt.Fprintf(w, "and %s; \"pairlab convert\" prints the whole table\n", model.Plural(more, "more undecided cell"))
	}
	fmt.Fprintf(w, "%s: %s; %s\n", f.Name, m.Size(), r.Summary())
}
