package metamorphic

import (
	"cmp"
	"slices"

	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/model/relation"
)

// Verdict is what a check says of a program.
type Verdict string

// The verdicts.
const (
	Passed       Verdict = "passed"
	Failed       Verdict = "failed"
	NotExercised Verdict = "not exercised"
	Errored      Verdict = "error"
)

// Fate is what the checks together say of a mutant.
type Fate string

// The fates. A mutant that only crashed or hung is Inconclusive, not Killed.
const (
	Killed       Fate = "killed"
	Survived     Fate = "survived"
	Inconclusive Fate = "error"
	NotJudged    Fate = "not judged"
)

// Report is what one run of a plan found.
type Report struct {
	*Plan
	// Warnings are the plan's, and then those that only the runs could give.
	Warnings model.Diagnostics
	// Results has the program's result under each check that was run.
	Results []Result
	Mutants []MutantResult
	// Runs counts the programs started, and Repeats those of them that checked for stability.
	Runs, Repeats int
}

// Count counts the checks that have one of the verdicts.
func (r *Report) Count(verdicts ...Verdict) int {
	return r.CountKind(relation.AnchorKind, verdicts...) + r.CountKind(relation.RelationKind, verdicts...)
}

// CountKind counts the checks of a kind: all, or those that have one of the verdicts.
func (r *Report) CountKind(kind relation.Kind, verdicts ...Verdict) (n int) {
	for _, result := range r.Results {
		if result.Check.Kind == kind && (verdicts == nil || slices.Contains(verdicts, result.Verdict())) {
			n++
		}
	}
	return n
}

// ProgramFails reports whether a check failed or had an error, after which no mutant is judged.
func (r *Report) ProgramFails() bool { return r.Count(Failed, Errored) > 0 }

// CountMutants counts the mutants that met a fate.
func (r *Report) CountMutants(fate Fate) (n int) {
	for _, m := range r.Mutants {
		if m.Fate() == fate {
			n++
		}
	}
	return n
}

// AllWell reports whether every check passed and every mutant was killed.
func (r *Report) AllWell() bool {
	return r.Count(Passed) == len(r.Results) && r.CountMutants(Killed) == len(r.Mutants)
}

// Result is one check's findings on one program. Its counts are of pairs or, for an anchor, of cases.
type Result struct {
	Check                *relation.Check
	Held, Failed, Errors int
	// The skipped pairs: the precondition did not hold, the program would be
	// given the same input, or the new input breaks the model's rules.
	Unmet, Unchanged, Forbidden int
	// Abandoned counts what was left untried after several timeouts.
	Abandoned int
	// Example is the smallest counterexample found or, failing that, an input that gives an error.
	Example *Example
}

func (r *Result) add(o outcome) {
	switch o {
	case held:
		r.Held++
	case violated:
		r.Failed++
	case erred:
		r.Errors++
	case unmet:
		r.Unmet++
	case unchanged:
		r.Unchanged++
	case forbidden:
		r.Forbidden++
	}
}

// Tried counts the pairs that were not skipped.
func (r Result) Tried() int { return r.Held + r.Failed + r.Errors }

// Skipped counts the pairs that say nothing of the program.
func (r Result) Skipped() int { return r.Unmet + r.Unchanged + r.Forbidden + r.Abandoned }

// Verdict sums the counts up.
func (r Result) Verdict() Verdict {
	switch {
	case r.Failed > 0:
		return Failed
	case r.Errors > 0:
		return Errored
	case r.Held == 0:
		return NotExercised
	}
	return Passed
}

// MutantResult is a mutant's column in the table of kills.
type MutantResult struct {
	*relation.Mutant
	// Results is in the order of the report's; nil if the program itself failed.
	Results []Result
}

// KilledBy gives the titles of the checks that the mutant fails.
func (m MutantResult) KilledBy() []string {
	titles := []string{}
	for _, result := range m.Results {
		if result.Verdict() == Failed {
			titles = append(titles, result.Check.Title())
		}
	}
	return titles
}

// Fate sums the results up.
func (m MutantResult) Fate() Fate {
	switch {
	case m.Results == nil:
		return NotJudged
	case len(m.KilledBy()) > 0:
		return Killed
	case slices.ContainsFunc(m.Results, func(r Result) bool { return r.Errors > 0 }):
		return Inconclusive
	}
	return Survived
}

// Example is a pair on which a check failed or had an error. For an anchor, only the old side is set.
type Example struct {
	Pair
	Check *relation.Check
	// Mutant is empty for the program itself.
	Mutant string
	// Case is what the pair was shrunk from.
	Case *Case
	// OldOutput and NewOutput are null where a run gave none. Fresh names are mapped back.
	OldOutput, NewOutput relation.Value
	// Why says what is wrong, and Fields which fields of the output took part.
	Why    string
	Fields []string
	// IsError says that the pair gave no verdict, as after a crash.
	IsError bool
	// Hint, if any, is a reason to doubt the relation rather than the program.
	Hint string

	plan    *Plan
	program *program
}

func (r *run) example(t trial, f finding) *Example {
	e := &Example{
		Pair: f.Pair, Check: t.check, Mutant: t.program.mutant, Case: t.origin,
		OldOutput: f.facts.Old, NewOutput: f.facts.New, plan: r.Plan, program: t.program,
	}
	if f.err != nil {
		e.Why, e.IsError = f.err.Error(), true
		return e
	}
	if e.Why, e.Fields = t.check.Then.Blame(f.facts); e.Mutant == "" {
		e.Hint = cmp.Or(r.File.Output.OrderHint(e.OldOutput, e.NewOutput, e.Fields), f.leftBehind())
	}
	return e
}

// Command spells the run of one of the example's inputs for a shell in the plan's
// folder, with the table at the given path.
func (e *Example) Command(in Input, path string) string {
	c := e.plan.call(e.program, in)
	line := process.Quote(c.withTable(path))
	if c.onStdin {
		line += " < " + process.Quote([]string{path})
	}
	return line
}
