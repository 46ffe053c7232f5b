package relations

import (
	"slices"

	"pairlab/engine/run/metamorphic"
	"pairlab/model/relation"
	"pairlab/ui/report/verdict"
)

// board lays the last run's results over the file as it is now. A result stays
// with its statement while that keeps its text, so switching a check off shows
// at once which mutants would survive without it.
type board struct {
	// checks are the rows, with those that are off or faulty; mutants are the columns after the program's.
	checks  []*relation.Statement
	mutants []*relation.Mutant
	// report has the results that still have a statement; nil before the first run.
	report *metamorphic.Report
	// outdated says that the program, the cases or the seed have changed since; partial, that something has not been run.
	outdated, partial bool
}

func (m *Mode) arrange() {
	f := m.file()
	m.board = board{checks: ofKinds(f, relation.AnchorKind, relation.RelationKind), mutants: f.Mutants}
	m.checks.SetLen(len(m.board.checks))
	last := m.runs.last
	if last == nil {
		return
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
	report := *last.Report
	report.Results, report.Mutants = pick(last.Results), nil
	for _, old := range last.Mutants {
		if slices.ContainsFunc(f.Mutants, func(mutant *relation.Mutant) bool { return mutant.Text == old.Text }) {
			report.Mutants = append(report.Mutants, metamorphic.MutantResult{Mutant: old.Mutant, Results: pick(old.Results)})
		}
	}
	m.board.report = &report
	m.board.outdated = last.Seed != m.history.Now().seed || !slices.Equal(premises(f), premises(last.File))
	awaitsMutants := report.CountMutants(metamorphic.NotJudged) > 0 && !report.ProgramFails()
	m.board.partial = len(kept) < len(f.Checks) || len(report.Mutants) < len(f.Mutants) || awaitsMutants || len(f.Diagnostics) > 0
}

func ofKinds(f *relation.File, kinds ...relation.Kind) []*relation.Statement {
	return slices.DeleteFunc(slices.Clone(f.Statements), func(s *relation.Statement) bool { return !slices.Contains(kinds, s.Kind) })
}

// premises are the statements that every verdict depends on.
func premises(f *relation.File) (texts []string) {
	for _, s := range ofKinds(f, relation.RunKind, relation.OutputKind, relation.CaseKind) {
		if !s.Off {
			texts = append(texts, s.Text)
		}
	}
	return texts
}

// mutant finds what became of a mutant.
func (b *board) mutant(s *relation.Statement) (metamorphic.MutantResult, bool) {
	if b.report != nil && !s.Off {
		for _, mutant := range b.report.Mutants {
			if mutant.Text == s.Text {
				return mutant, true
			}
		}
	}
	return metamorphic.MutantResult{}, false
}

// selection is a cell of the table: a check, on a mutant or, with none, on the program.
type selection struct{ check, mutant *relation.Statement }

func (b *board) result(cell selection) (metamorphic.Result, bool) {
	if b.report == nil || cell.check == nil || cell.check.Off {
		return metamorphic.Result{}, false
	}
	results := b.report.Results
	if cell.mutant != nil {
		mutant, _ := b.mutant(cell.mutant)
		results = mutant.Results
	}
	for _, r := range results {
		if r.Check.Text == cell.check.Text {
			return r, true
		}
	}
	return metamorphic.Result{}, false
}

func (b *board) cell(row, column int) selection {
	cell := selection{check: b.checks[row]}
	if at := column - firstMutantColumn; at >= 0 && at < len(b.mutants) {
		cell.mutant = b.mutants[at].Statement
	}
	return cell
}

// selection is the cell under the table's cursor or, from the list of mutants, the one that kills that mutant best.
func (m *Mode) selection() selection {
	if s, ok := m.mutants.here(); ok && m.leader == mutantsView {
		cell := selection{mutant: s}
		mutant, _ := m.board.mutant(s)
		if e := verdict.Smallest(mutant.Results); e != nil {
			cell.check = m.board.checks[slices.IndexFunc(m.board.checks, func(c *relation.Statement) bool { return c.Text == e.Check.Text && !c.Off })]
		}
		return cell
	}
	if _, ok := m.checkHere(); !ok {
		return selection{}
	}
	return m.board.cell(m.checks.Index(), m.checks.Column())
}

func (m *Mode) checkHere() (*relation.Statement, bool) {
	m.checks.SetLen(len(m.board.checks))
	if len(m.board.checks) == 0 {
		return nil, false
	}
	return m.board.checks[m.checks.Index()], true
}

// exampleHere is the counterexample under the cursor, or nil.
func (m *Mode) exampleHere() *metamorphic.Example {
	result, _ := m.board.result(m.selection())
	return result.Example
}
