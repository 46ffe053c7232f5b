package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"pairlab/engine/diagnose"
	"pairlab/model"
)

const (
	// suspectsShown as text; JSON has more.
	suspectsShown = 10
	idsShown      = 6
)

// findings words a report, for the run and diagnose commands alike.
type findings struct {
	model  *model.Model
	report *diagnose.Report
	// rows is how many of the trials are the suite's own.
	rows int
	id   func(trial int) string
}

func (f findings) print(out io.Writer) {
	r := f.report
	fmt.Fprintln(out, r.Summary())
	if len(r.Flaky) > 0 {
		fmt.Fprintf(out, "  flaky:   %s\n", f.listTrials(r.Flaky))
	}
	for _, cause := range r.Causes {
		fmt.Fprintf(out, "  cause:   %s  (%s)\n", f.model.Describe(cause.Tuple), f.listTrials(cause.Failed))
	}
	for _, suspect := range r.Suspects[:min(len(r.Suspects), suspectsShown)] {
		fmt.Fprintf(out, "  suspect: %s  (%s)\n", f.model.Describe(suspect.Tuple), f.listTrials(suspect.Failed))
	}
	if rest := len(r.Suspects) - suspectsShown; rest > 0 {
		fmt.Fprintf(out, "  and %d more, which --json lists\n", rest)
	}
	if r.Next != nil {
		fmt.Fprintf(out, "%s: %s\n", r.Proposal(), f.model.Describe(r.Next.Tuple()))
	}
}

// listTrials names the first of the suite's rows, and counts the others.
func (f findings) listTrials(trials []int) string {
	own, _ := slices.BinarySearch(trials, f.rows)
	names := f.ids(trials[:min(own, idsShown)])
	if own > idsShown {
		names = append(names, fmt.Sprintf("%d more", own-idsShown))
	}
	if extra := len(trials) - own; extra > 0 {
		names = append(names, model.Plural(extra, "extra row"))
	}
	return strings.Join(names, ", ")
}

type findingsJSON struct {
	Verdict diagnose.Verdict `json:"verdict"`
	Summary string           `json:"summary"`
	// Causes are confirmed; a guess is only ever among the Suspects.
	Causes       []map[string]string `json:"causes"`
	CauseRows    [][]string          `json:"cause_rows"`
	Suspects     []suspectJSON       `json:"suspects"`
	MoreSuspects bool                `json:"more_suspects"`
	FlakyRows    []string            `json:"flaky_rows"`
	Next         map[string]string   `json:"next,omitempty"`
}

type suspectJSON struct {
	Values map[string]string `json:"values"`
	Rows   []string          `json:"rows"`
}

func (f findings) toJSON() findingsJSON {
	j := findingsJSON{Causes: []map[string]string{}, CauseRows: [][]string{}, Suspects: []suspectJSON{}, FlakyRows: []string{}}
	r := f.report
	if r == nil {
		j.Verdict, j.Summary = diagnose.Open, "stopped before the last row"
		return j
	}
	j.Verdict, j.Summary, j.MoreSuspects = r.Verdict, r.Summary(), r.MoreSuspects
	j.FlakyRows, j.Next = f.ids(r.Flaky), valuesByFactor(f.model, r.Next.Tuple())
	for _, cause := range r.Causes {
		j.Causes, j.CauseRows = append(j.Causes, valuesByFactor(f.model, cause.Tuple)), append(j.CauseRows, f.ids(cause.Failed))
	}
	for _, suspect := range r.Suspects {
		j.Suspects = append(j.Suspects, suspectJSON{valuesByFactor(f.model, suspect.Tuple), f.ids(suspect.Failed)})
	}
	return j
}

func (f findings) ids(trials []int) []string { return convertAll(trials, f.id) }
