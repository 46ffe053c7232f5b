package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"pairlab/engine"
	"pairlab/engine/diff"
	"pairlab/model"
	"pairlab/model/load"
	"pairlab/model/suite"
	"pairlab/model/table"
)

// grade is how one of several files stands.
type grade string

const (
	passes     grade = "pass"
	fails      grade = "fail"
	unreadable grade = "unreadable"
)

// mark is one file's line, in the shape of its JSON.
type mark struct {
	File    string `json:"file"`
	Verdict grade  `json:"verdict"`
	// Reason is empty for a suite that passes.
	Reason string `json:"reason"`
	// markFigures is nil for a model, and for a file that could not be read.
	*markFigures
}

type markFigures struct {
	Rows        int    `json:"rows"`
	Coverage    string `json:"coverage"`
	Covered     int64  `json:"covered"`
	Missing     int64  `json:"missing"`
	InvalidRows int    `json:"invalid_rows"`
	NoExpected  int    `json:"no_expected_result"`
}

// markAll prints a line for each file. One that cannot be read does not stop the rest.
func (a *auditing) markAll(modelPath string, paths []string) error {
	if slices.Contains(paths, standardInput) && (modelPath == standardInput || len(paths) > 1) {
		return errInputTwice
	}
	loaded, err := loadModelFile(a.cmd, modelPath)
	if err != nil {
		return err
	}
	problem, err := a.compile(loaded)
	if err != nil {
		return err
	}
	marks, turns := make([]mark, len(paths)), make(chan struct{}, runtime.GOMAXPROCS(0))
	var all sync.WaitGroup
	for i, path := range paths {
		turns <- struct{}{}
		all.Go(func() {
			marks[i] = a.markFile(problem, path)
			<-turns
		})
	}
	all.Wait()
	if err := a.cmd.Context().Err(); err != nil {
		return err
	}
	if err := a.printMarks(marks); err != nil {
		return err
	}
	counts := map[grade]int{}
	for _, m := range marks {
		counts[m.Verdict]++
	}
	fmt.Fprintf(a.cmd.ErrOrStderr(), "%s: %d pass, %d fail, %d unreadable\n",
		model.Plural(len(marks), "file"), counts[passes], counts[fails], counts[unreadable])
	switch {
	case counts[unreadable] > 0:
		return errWrongInput
	case counts[fails] > 0:
		return errFallsShort
	}
	return nil
}

// expandPatterns does for names such as subs/* what the shells of Windows leave undone.
func expandPatterns(paths []string) (expanded []string) {
	for _, path := range paths {
		var matches []string
		if _, err := os.Lstat(path); err != nil {
			matches, _ = filepath.Glob(path) // a name that is no pattern is reported when it is read
		}
		if matches == nil {
			matches = []string{path}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

func (a *auditing) markFile(problem *engine.Problem, path string) mark {
	var m mark
	f, err := openFile(a.cmd, path)
	if err == nil {
		// A model that has tests of its own is marked by those.
		if m, err = a.markSuite(problem, f); err != nil && f.Kind() == load.Factors {
			m, err = a.markModel(problem, f)
		}
	}
	if m.File = displayName(path); err != nil {
		m.Verdict, m.Reason = unreadable, briefly(err, m.File)
	}
	return m
}

// briefly is an error's first line, for a place where its file is already named.
func briefly(err error, file string) string {
	if faults := model.DiagnosticsOf(err); faults != nil && faults[0].Span.Line > 0 {
		return fmt.Sprintf("line %d: %s", faults[0].Span.Line, faults[0].Message())
	}
	first, _, _ := strings.Cut(err.Error(), "\n")
	return strings.TrimPrefix(first, file+": ")
}

func (a *auditing) markModel(problem *engine.Problem, f *load.File) (mark, error) {
	own, err := f.Model()
	if err != nil {
		return mark{}, err
	}
	var changes *diff.Changes
	if err = own.Diagnostics.Err(); err == nil {
		changes, err = diff.Compare(a.cmd.Context(), diff.Side{Model: problem.Model, Problem: problem},
			diff.Side{Model: own.Model},
			diff.Options{Strength: *a.strength, Listed: 1})
	}
	switch faults := model.DiagnosticsOf(err); {
	case faults != nil:
		return mark{Verdict: fails, Reason: "the model has an error: " + briefly(faults, f.Name)}, a.cmd.Context().Err()
	case err != nil:
		return mark{}, err
	case changes.Equivalent:
		return mark{Verdict: passes, Reason: "a model that allows the same tests"}, nil
	}
	return mark{Verdict: fails, Reason: "a model that " + changes.Difference()}, nil
}

func (a *auditing) markSuite(problem *engine.Problem, f *load.File) (mark, error) {
	sheet, err := f.Table(table.Options{Model: problem.Model})
	if err != nil {
		return mark{}, err
	}
	tests := suite.Read(problem.Model, &sheet.Table)
	if i := slices.IndexFunc(tests.Faults, func(d model.Diagnostic) bool { return d.Code == model.CodeAmbiguousTable }); i >= 0 {
		return mark{}, tests.Faults[i]
	}
	audit, err := problem.Audit(a.cmd.Context(), tests.Values())
	if err != nil {
		return mark{}, err
	}
	tally := audit.Tally()
	figures := &markFigures{
		Rows: tests.Size(), Coverage: tally.Percent(), Covered: tally.Covered, Missing: tally.Missing,
		InvalidRows: len(audit.Invalid),
	}
	for i, row := range tests.Rows {
		if row.IsTest() && strings.TrimSpace(tests.ExpectedOf(i)) == "" {
			figures.NoExpected++
		}
	}
	faults := shortfalls(problem.Noun(), tally.Missing, len(audit.Invalid), figures.Rows, a.maxRows)
	if faults == nil {
		return mark{Verdict: passes, markFigures: figures}, nil
	}
	reason := strings.Join(faults, ", ")
	// A column that is missing or misnamed is mostly the cause of the rest.
	if i := slices.IndexFunc(tests.Faults, func(d model.Diagnostic) bool { return d.Severity == model.Warning }); i >= 0 {
		reason += "; " + tests.Faults[i].Problem
	}
	return mark{Verdict: fails, Reason: reason, markFigures: figures}, nil
}

func (a *auditing) printMarks(marks []mark) error {
	if a.listing.asJSON {
		return writeJSON(a.cmd, marks)
	}
	t := &model.Table{Header: []string{"file", "rows", "coverage", "missing", "invalid rows", "no expected result", "verdict",
		"reason"}}
	for _, m := range marks {
		figures := make([]string, 5)
		if m.markFigures != nil {
			figures = []string{
				strconv.Itoa(m.Rows), m.Coverage, strconv.FormatInt(m.Missing, 10), strconv.Itoa(m.InvalidRows),
				strconv.Itoa(m.NoExpected),
			}
		}
		t.Rows = append(t.Rows, slices.Concat([]string{m.File}, figures, []string{string(m.Verdict), m.Reason}))
	}
	if a.format == "" {
		return printColumns(a.cmd.OutOrStdout(), append([][]string{t.Header}, t.Rows...))
	}
	data, err := table.Write(t, a.format)
	if err == nil {
		_, err = a.cmd.OutOrStdout().Write(data)
	}
	return err
}

// printColumns lines cells up. An empty one shows as a dash, unless it ends its line.
func printColumns(out io.Writer, lines [][]string) error {
	widths := make([]int, len(lines[0]))
	for _, cells := range lines {
		for i, cell := range cells {
			widths[i] = max(widths[i], ansi.StringWidth(model.Printable(cell)))
		}
	}
	var text strings.Builder
	for _, cells := range lines {
		line, last := "", len(cells)-1
		for i, cell := range cells[:last] {
			cell = cmp.Or(model.Printable(cell), "-")
			line += cell + strings.Repeat(" ", max(widths[i]-ansi.StringWidth(cell), 0)+2)
		}
		text.WriteString(strings.TrimRight(line+model.Printable(cells[last]), " ") + "\n")
	}
	_, err := io.WriteString(out, text.String())
	return err
}
