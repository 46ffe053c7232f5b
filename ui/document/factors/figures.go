package factors

import (
	"context"
	"errors"
	"slices"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/pict"
)

// figures is what jobs have found, each with what it was found for.
type figures struct {
	compiled     input
	problem      *engine.Problem
	compileError error

	refused   refusal
	coverage  map[jobKind]*Coverage
	redundant redundancy
	baseline  baseline
	checked   check
}

// refusal is why a search could not do as it was asked.
type refusal struct {
	input input
	err   error
}

// baseline is the engine's suite from nothing, to measure the user's against.
type baseline struct {
	problem *engine.Problem
	rows    int
	bound   engine.Bound
}

type check struct {
	model    *model.Model
	findings *engine.Findings
	// diagnostics has those of the text, then its slips and the findings.
	diagnostics model.Diagnostics
}

func (d *Document) compileInput() input {
	return input{model: d.Model(), strength: d.Settings().Strength}
}

func (d *Document) planCompile() (input, func() work) {
	in := d.compileInput()
	if !d.now().computable() || d.figures.compiled == in {
		return in, nil
	}
	return in, func() work {
		return func(ctx context.Context, send func(func(*Document))) {
			problem, err := engine.Compile(ctx, in.model, in.strength)
			send(func(d *Document) {
				d.figures.compiled, d.figures.problem, d.figures.compileError = in, problem, err
				if err == nil {
					d.figures.forgetEarlierProblem()
				}
			})
		}
	}
}

// forgetEarlierProblem lets go of what would keep its triples, which may take tens of megabytes.
func (f *figures) forgetEarlierProblem() {
	f.refused, f.redundant, f.baseline = refusal{}, redundancy{}, baseline{}
	if countTriples(f.problem.Model) > maxInstantTriples {
		delete(f.coverage, triplesJob)
	}
}

// Problem is Model compiled at the strength in force; nil until that is done, or if it cannot be.
func (d *Document) Problem() *engine.Problem {
	if d.figures.compiled != d.compileInput() {
		return nil
	}
	return d.figures.problem
}

func (d *Document) compileError() error {
	if d.figures.compiled != d.compileInput() {
		return nil
	}
	return d.figures.compileError
}

// contradictions lists the faults of a model that reads well but allows no row.
func (d *Document) contradictions() model.Diagnostics {
	var faults model.Diagnostics
	errors.As(d.compileError(), &faults)
	return faults
}

// Stale reports whether the model has an error, so that the suite and its
// figures are those of an earlier one.
func (d *Document) Stale() bool { return faulty(d.Source()) || d.contradictions() != nil }

// Failure is why the engine cannot make the suite that is asked for, as when
// it is too large or no orthogonal array fits. Faults of the text are Diagnostics.
func (d *Document) Failure() error {
	if err := d.compileError(); err != nil && d.contradictions() == nil {
		return err
	}
	if d.figures.refused.input == d.searchInput() {
		return d.figures.refused.err
	}
	return nil
}

// Diagnostics lists the errors in Source, or else its contradictions and what
// a check finds. The empty model of a new document has none.
func (d *Document) Diagnostics() model.Diagnostics {
	source := d.Source()
	if faulty(source) {
		return source.Diagnostics
	}
	if !d.now().computable() {
		return nil
	}
	found := source.Diagnostics
	if d.figures.checked.model == source.Model {
		found = d.figures.checked.diagnostics
	}
	if faults := d.contradictions(); faults != nil {
		return slices.Concat(faults, found)
	}
	return found
}

// Findings are the dead values and idle rules of Model; nil until they are known.
func (d *Document) Findings() *engine.Findings {
	if d.figures.checked.model != d.Model() {
		return nil
	}
	return d.figures.checked.findings
}

func (d *Document) planCheck() (input, func() work) {
	source := d.Source()
	in := input{model: source.Model}
	compiled := d.figures.compiled == d.compileInput()
	if source.Model != d.Model() || !d.now().computable() || !compiled || d.replacingRows() {
		return in, nil
	}
	return in, func() work {
		return func(ctx context.Context, send func(func(*Document))) {
			checked := checkSource(ctx, source)
			send(func(d *Document) { d.figures.checked = checked })
		}
	}
}

func checkSource(ctx context.Context, source *pict.Source) check {
	checked := check{model: source.Model, diagnostics: slices.Concat(source.Diagnostics, source.Slips())}
	if findings, err := engine.Check(ctx, source.Model); err == nil {
		checked.findings = findings
		if findings.Contradiction == nil { // compiling has named that already
			checked.diagnostics = append(checked.diagnostics, findings.Diagnostics(source.Model)...)
		}
	}
	return checked
}

func (d *Document) planBaseline() (input, func() work) {
	in, seed := input{problem: d.Problem()}, d.Settings().Seed
	if in.problem == nil || d.figures.baseline.problem == in.problem || d.Searching() {
		return in, nil
	}
	return in, func() work {
		return func(ctx context.Context, send func(func(*Document))) {
			if found, err := in.problem.Generate(ctx, engine.Options{Seed: seed}); err == nil {
				send(func(d *Document) { d.figures.baseline = baseline{in.problem, len(found.Rows), found.Bound} })
			}
		}
	}
}

// Bound is the fewest rows that any suite for the model could have, with the reason.
func (d *Document) Bound() (bound engine.Bound, known bool) {
	return d.figures.baseline.bound, d.Best() > 0
}

// Best is the size of the engine's suite from nothing; 0 until it is known.
// Where it equals the bound, that is the minimum.
func (d *Document) Best() int {
	if d.figures.baseline.problem != d.Problem() {
		return 0
	}
	return d.figures.baseline.rows
}

// KeptCost counts the rows that carry work, and how many valid rows fewer a
// complete suite would have if it started from nothing.
func (d *Document) KeptCost() (kept, extraRows int) {
	kept = d.now().suite.count(presentKept)
	c := d.Coverage(d.Strength())
	if kept == 0 || d.Best() == 0 || d.Searching() || c == nil || !c.Current || c.Missing > 0 {
		return kept, 0
	}
	return kept, max(0, d.Size()-len(c.Invalid)-d.Best())
}
