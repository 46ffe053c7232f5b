package relations

import (
	"slices"

	"pairlab/engine/run/metamorphic"
	"pairlab/model/relation"
	relationdoc "pairlab/ui/document/relations"
	"pairlab/ui/report/verdict"
	"pairlab/ui/workbench"
)

// The names of the tabs.
const (
	programTab = "Program"
	casesTab   = "Cases"
	mutantsTab = "Mutants"
	checksTab  = "Checks"
	exampleTab = "Counterexample"
	dataTab    = "Data"
	fileTab    = "File"
)

// scene is what the views share: the document, and the cursors that pane 5 answers.
type scene struct {
	shell  *workbench.Shell
	doc    *relationdoc.Document
	runner *runner

	program, cases, mutants *statementList
	checks                  *checksView
	// lead is the last of those to have had the focus.
	lead string
}

func newScene(shell *workbench.Shell, doc *relationdoc.Document) *scene {
	sc := &scene{shell: shell, doc: doc, lead: checksTab}
	sc.runner, sc.checks = &runner{scene: sc}, &checksView{scene: sc}
	sc.program = &statementList{scene: sc, name: programTab, kinds: []relation.Kind{relation.RunKind, relation.OutputKind, ""}}
	sc.cases = &statementList{scene: sc, name: casesTab, kinds: []relation.Kind{relation.CaseKind}}
	sc.mutants = &statementList{scene: sc, name: mutantsTab, kinds: []relation.Kind{relation.MutantKind}}
	return sc
}

func (sc *scene) lists() []*statementList { return []*statementList{sc.program, sc.cases, sc.mutants} }

// leading is a view's Light: when the user turns to that view, pane 5 turns to the tab that answers it.
func (sc *scene) leading(view, answer string) func() {
	return func() {
		if sc.lead != view {
			sc.lead = view
			sc.shell.Reveal(answer)
		}
	}
}

// selection is the cell under the table's cursor or, from the list of mutants, the one that kills that mutant best.
func (sc *scene) selection() relationdoc.Cell {
	if s, ok := sc.mutants.here(); ok && sc.lead == mutantsTab {
		cell, board := relationdoc.Cell{Mutant: s}, sc.doc.Board()
		mutant, _ := board.Mutant(s)
		if e := verdict.Smallest(mutant.Results); e != nil {
			cell.Check = board.Checks[slices.IndexFunc(board.Checks, func(c *relation.Statement) bool {
				return c.Text == e.Check.Text && !c.Off
			})]
		}
		return cell
	}
	if _, ok := sc.checks.here(); !ok {
		return relationdoc.Cell{}
	}
	return sc.checks.cell(sc.checks.Index(), sc.checks.Column())
}

// exampleHere is the counterexample under the cursor, or nil.
func (sc *scene) exampleHere() *metamorphic.Example {
	result, _ := sc.doc.Board().Result(sc.selection())
	return result.Example
}

// statementHere is the one under the cursor that leads.
func (sc *scene) statementHere() (*relation.Statement, bool) {
	for _, l := range sc.lists() {
		if l.name == sc.lead {
			return l.here()
		}
	}
	return sc.checks.here()
}

// selectStatement puts a cursor on a statement, and names its view.
func (sc *scene) selectStatement(s *relation.Statement) (view string) {
	if checks := sc.doc.Board().Checks; slices.Contains(checks, s) {
		sc.checks.SetLen(len(checks))
		sc.checks.Select(slices.Index(checks, s))
		return checksTab
	}
	for _, l := range sc.lists() {
		if at := slices.Index(l.all(), s); at >= 0 {
			l.Select(at)
			return l.name
		}
	}
	return programTab
}
