package verdict

import (
	"path/filepath"
	"slices"
	"strconv"

	"pairlab/engine/run/metamorphic"
	"pairlab/engine/run/process"
)

// Account is a report, with what it takes to tell the user how to repeat it.
type Account struct {
	*metamorphic.Report
	// Path is the .rel file's, as the user gave it.
	Path string
	// Saved gives the folder of each counterexample that has been saved.
	Saved map[*metamorphic.Example]string
	// replayed says that only a saved counterexample was run, and none of the cases.
	replayed bool
}

// NewAccount returns an account with nothing saved yet.
func NewAccount(report *metamorphic.Report, path string) *Account {
	return &Account{Report: report, Path: path, Saved: map[*metamorphic.Example]string{}}
}

// Failures lists the program's own counterexamples and errors.
func (a *Account) Failures() []*metamorphic.Example { return examples(a.Results) }

// Kills lists the counterexamples and errors of the mutants.
func (a *Account) Kills() (all []*metamorphic.Example) {
	for _, m := range a.Mutants {
		all = append(all, examples(m.Results)...)
	}
	return all
}

func examples(results []metamorphic.Result) (all []*metamorphic.Example) {
	for _, result := range results {
		if result.Example != nil {
			all = append(all, result.Example)
		}
	}
	return all
}

// Shown lists the counterexamples worth reading: each of the program's, and the smallest of each mutant.
// An error that several checks meet, as an unstable program's, is shown once.
func (a *Account) Shown() (shown []*metamorphic.Example) {
	for _, e := range a.Failures() {
		if !e.IsError || !slices.ContainsFunc(shown, func(other *metamorphic.Example) bool { return other.Why == e.Why }) {
			shown = append(shown, e)
		}
	}
	for _, m := range a.Mutants {
		if e := Smallest(m.Results); e != nil {
			shown = append(shown, e)
		}
	}
	return shown
}

// Replay is the command that meets a counterexample again: from its folder if it
// is saved, and else by the same search.
func (a *Account) Replay(e *metamorphic.Example) string {
	if folder, saved := a.Saved[e]; saved {
		return a.command(a.Path, "--replay", folder)
	}
	args := []string{a.Path, "--only", e.Check.Name}
	if e.Mutant != "" {
		args = append(args, "--only", e.Mutant)
	}
	if a.Seed != 0 {
		args = append(args, "--seed", strconv.FormatUint(a.Seed, 10))
	}
	return a.command(args...)
}

func (a *Account) command(args ...string) string {
	if a.Place.Encoding != "" {
		args = append(args, "--encoding", string(a.Place.Encoding))
	}
	return process.Quote(append([]string{process.Self, "relate"}, args...))
}

// half is one side of a counterexample.
type half struct {
	name  string
	input metamorphic.Input
}

func halves(e *metamorphic.Example) []half {
	if e.New.Table == nil && e.New.Settings == nil {
		return []half{{"old", e.Old}}
	}
	return []half{{"old", e.Old}, {"new", e.New}}
}

func (h half) fileName() string { return h.name + h.input.Extension }

// Direct gives the commands that run the program itself on the old input and on
// the new; none for tables that are not saved.
func (a *Account) Direct(e *metamorphic.Example) []string {
	folder, saved := a.Saved[e]
	if !saved && e.Old.Table != nil {
		return nil
	}
	var lines []string
	for _, h := range halves(e) {
		if elsewhere := a.Place.Folder; filepath.Clean(elsewhere) != "." {
			lines = append(lines, "(cd "+process.Quote([]string{elsewhere})+" && "+e.Command(h.input,
				absolute(filepath.Join(folder, h.fileName())))+")")
		} else {
			lines = append(lines, e.Command(h.input, filepath.Join(folder, h.fileName())))
		}
	}
	return lines
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
