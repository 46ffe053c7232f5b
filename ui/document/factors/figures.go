package factors

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/ui/jobs"
)

// figures is what the engine works out from the current state, in the background.
type figures struct {
	compiled jobs.Value[compileKey, compiled]
	checked  jobs.Value[*pict.Source, check]
	search   jobs.Keyed[searchKey]
	// refusal is why the last search could not do as it was asked.
	refusal error

	goal, pairs, triples, passed auditValue
	summary                      jobs.Value[auditKey, *engine.Summary]
	redundant                    jobs.Value[auditKey, []RowKey]
	// best is the size of the engine's suite from nothing, to measure the user's against.
	best jobs.Value[*engine.Problem, int]
	// searched has that size instead, where a search has found it on the way.
	searched map[*engine.Problem]int

	// waiting counts the values that the last Plan found not ready.
	waiting int
}

type compileKey struct {
	model    *model.Model
	strength model.Strength
}

type compiled struct {
	problem *engine.Problem
	err     error
}

type check struct {
	findings *engine.Findings
	// diagnostics has those of the text, then its likely mistakes and the findings.
	diagnostics model.Diagnostics
}

// Plan starts the jobs that the current state calls for, the most urgent first.
// Call it after each change and each result.
func (d *Document) Plan(s *jobs.Scheduler) {
	f, key, source := &d.figures, d.compileKey(), d.Source()
	if f.waiting = 0; !d.Now().computable() {
		f.search.Cancel()
		return
	}
	_, ready := await(d, s, &f.compiled, key, func(ctx context.Context) (c compiled) {
		c.problem, c.err = engine.Compile(ctx, key.model, key.strength)
		return c
	})
	d.planSearch(s)
	if !ready {
		return
	}
	problem, seed := d.Problem(), d.Settings().Seed
	if _, seen := f.searched[problem]; !seen && problem != nil {
		f.forgetAllBut(problem)
	}
	d.planAudits(s)
	if problem != nil && f.searched[problem] == 0 && !d.Searching() {
		await(d, s, &f.best, problem, func(ctx context.Context) int {
			if found, err := problem.Generate(ctx, engine.Options{Seed: seed}); err == nil {
				return len(found.Rows)
			}
			return 0
		})
	}
	if source.Model == d.Model() && !d.replacingRows() {
		await(d, s, &f.checked, source, func(ctx context.Context) check { return checkSource(ctx, source) })
	}
}

// await asks for a value, and notes whether the document is waiting for it.
func await[K comparable, V any](d *Document, s *jobs.Scheduler, v *jobs.Value[K, V], key K,
	compute func(context.Context) V) (V, bool) {
	value, ready := v.Get(s, key, compute)
	if !ready {
		d.figures.waiting++
	}
	return value, ready
}

// current is the value for a key, or else the zero value.
func current[K comparable, V any](v *jobs.Value[K, V], key K) (value V) {
	if of, last, _ := v.Last(); of == key {
		return last
	}
	return value
}

// forgetAllBut lets go of what would keep an earlier problem's triples, which may take tens of megabytes.
func (f *figures) forgetAllBut(problem *engine.Problem) {
	f.searched = map[*engine.Problem]int{problem: 0}
	f.best.Reset()
	f.redundant.Reset()
	if countTriples(problem.Model) > maxInstantTriples {
		f.triples.Reset()
	}
}

// Settle works here and now, with no screen, until the figures are complete or the context ends.
func (d *Document) Settle(ctx context.Context) error {
	var failure error
	s := jobs.New(func(err error) { failure = err })
	defer s.Shutdown()
	return errors.Join(s.Settle(ctx, func() { d.Plan(s) }), failure)
}

// Busy reports whether some job has yet to end.
func (d *Document) Busy() bool {
	return d.figures.waiting > 0 || d.figures.search.Running(d.searchKey())
}

func (d *Document) compileKey() compileKey { return compileKey{d.Model(), d.Settings().Strength} }

// Problem is Model compiled at the strength in force; nil until that is done, or if it cannot be.
func (d *Document) Problem() *engine.Problem {
	return current(&d.figures.compiled, d.compileKey()).problem
}

func (d *Document) compileError() error { return current(&d.figures.compiled, d.compileKey()).err }

// contradictions lists the faults of a model that reads well but allows no row.
func (d *Document) contradictions() model.Diagnostics {
	faults, _ := errors.AsType[model.Diagnostics](d.compileError())
	return faults
}

// OutOfDate reports whether the model has an error, so that the suite and its
// figures are those of an earlier one.
func (d *Document) OutOfDate() bool { return faulty(d.Source()) || d.contradictions() != nil }

// Failure is why the engine cannot make the suite that is asked for, as when
// it is too large or no orthogonal array fits. Faults of the text are Diagnostics.
func (d *Document) Failure() error {
	if err := d.compileError(); err != nil && d.contradictions() == nil {
		return err
	}
	if search, key := &d.figures.search, d.searchKey(); search.Running(key) || search.Done(key) {
		return d.figures.refusal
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
	if !d.Now().computable() {
		return nil
	}
	found := source.Diagnostics
	if of, checked, _ := d.figures.checked.Last(); of == source {
		found = checked.diagnostics
	}
	if faults := d.contradictions(); faults != nil {
		return slices.Concat(faults, found)
	}
	return found
}

// Findings are the dead values and idle rules of Model; nil until they are known.
func (d *Document) Findings() *engine.Findings {
	if of, checked, known := d.figures.checked.Last(); known && of.Model == d.Model() {
		return checked.findings
	}
	return nil
}

func checkSource(ctx context.Context, source *pict.Source) check {
	checked := check{diagnostics: slices.Concat(source.Diagnostics, source.Slips())}
	if findings, err := engine.Check(ctx, source.Model); err == nil {
		checked.findings = findings
		if findings.Contradiction == nil { // compiling has named that already
			checked.diagnostics = append(checked.diagnostics, findings.Diagnostics(source.Model)...)
		}
	}
	return checked
}

// Summary sums up the suite as the commands do. Until current is true, it is that of an earlier suite, or nil.
func (d *Document) Summary() (summary *engine.Summary, current bool) {
	key, summary, _ := d.figures.summary.Last()
	return summary, summary != nil && key == d.auditKey()
}

// Bound is the fewest rows that any suite for the model could have, with the reason.
func (d *Document) Bound() (bound engine.Bound, known bool) {
	if key, summary, _ := d.figures.summary.Last(); summary != nil && key.problem == d.Problem() {
		return summary.Bound, true
	}
	return bound, false
}

// Best is the size of the engine's complete suite from nothing; 0 until it is known.
func (d *Document) Best() int {
	return cmp.Or(d.figures.searched[d.Problem()], current(&d.figures.best, d.Problem()))
}

// KeptCost counts the kept rows, and how many more valid rows the suite has than a fresh one.
func (d *Document) KeptCost() (kept, extraRows int) {
	kept = d.Suite().Count(func(r Row) bool { return r.IsTest() && r.Kept() })
	c := d.Coverage(d.Strength())
	if kept == 0 || d.Best() == 0 || d.Searching() || c == nil || !c.Current || c.Missing > 0 {
		return kept, 0
	}
	return kept, max(0, d.Size()-len(c.Invalid)-d.Best())
}
