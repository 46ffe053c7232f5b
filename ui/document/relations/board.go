package relations

import (
	"slices"

	"pairlab/engine/run/metamorphic"
	"pairlab/model/relation"
)

// Board lays the last run's results over the file as it is now. A result stays
// with its statement while that keeps its text, so switching a check off shows
// at once which mutants would survive without it.
type Board struct {
	// Checks has those that are off or faulty too.
	Checks  []*relation.Statement
	Mutants []*relation.Mutant
	// Report has the results that still have a statement; nil before the first run.
	Report *metamorphic.Report
	// OutOfDate says that the program, the cases or the seed have changed since; Partial, that something has not been run.
	OutOfDate, Partial bool

	of state
}

// Cell is a check on a mutant or, with none, on the program.
type Cell struct{ Check, Mutant *relation.Statement }

// SetReport takes in the results of a run. Undo leaves them alone.
func (d *Document) SetReport(report *metamorphic.Report) { d.report, d.board = report, nil }

// Board is that of the file as it is now.
func (d *Document) Board() *Board {
	if d.board == nil || d.board.of != d.Now() {
		d.board = newBoard(d.Now(), d.report)
	}
	return d.board
}

func newBoard(now state, last *metamorphic.Report) *Board {
	f := now.source
	b := &Board{Checks: f.OfKinds(relation.AnchorKind, relation.RelationKind), Mutants: f.Mutants, of: now}
	if last == nil {
		return b
	}
	var kept []int
	for _, check := range f.Checks {
		if at := slices.IndexFunc(last.Results, func(r metamorphic.Result) bool { return r.Check.Text == check.Text }); at >= 0 {
			kept = append(kept, at)
		}
	}
	pick := func(results []metamorphic.Result) (picked []metamorphic.Result) {
		for _, at := range kept {
			if results != nil {
				picked = append(picked, results[at])
			}
		}
		return picked
	}
	report := *last
	report.Results, report.Mutants = pick(last.Results), nil
	for _, old := range last.Mutants {
		if slices.ContainsFunc(f.Mutants, func(mutant *relation.Mutant) bool { return mutant.Text == old.Text }) {
			report.Mutants = append(report.Mutants, metamorphic.MutantResult{Mutant: old.Mutant, Results: pick(old.Results)})
		}
	}
	b.Report, b.OutOfDate = &report, last.Seed != now.seed || !slices.Equal(premises(f), premises(last.File))
	awaitsMutants := report.CountMutants(metamorphic.NotJudged) > 0 && !report.ProgramFails()
	b.Partial = len(kept) < len(f.Checks) || len(report.Mutants) < len(f.Mutants) || awaitsMutants || len(f.Diagnostics) > 0
	return b
}

// premises are the statements that every verdict depends on.
func premises(f *relation.File) (texts []string) {
	for _, s := range f.OfKinds(relation.RunKind, relation.OutputKind, relation.CaseKind) {
		if !s.Off {
			texts = append(texts, s.Text)
		}
	}
	return texts
}

// Mutant finds what became of a mutant.
func (b *Board) Mutant(s *relation.Statement) (metamorphic.MutantResult, bool) {
	if b.Report != nil && !s.Off {
		for _, mutant := range b.Report.Mutants {
			if mutant.Text == s.Text {
				return mutant, true
			}
		}
	}
	return metamorphic.MutantResult{}, false
}

// Result finds what a cell's check gave.
func (b *Board) Result(cell Cell) (metamorphic.Result, bool) {
	if b.Report == nil || cell.Check == nil || cell.Check.Off {
		return metamorphic.Result{}, false
	}
	results := b.Report.Results
	if cell.Mutant != nil {
		mutant, _ := b.Mutant(cell.Mutant)
		results = mutant.Results
	}
	for _, r := range results {
		if r.Check.Text == cell.Check.Text {
			return r, true
		}
	}
	return metamorphic.Result{}, false
}
