package factors

import (
	"context"
	"runtime"
	"slices"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/suite"
	"pairlab/ui/jobs"
)

const (
	pairs   model.Strength = 2
	triples model.Strength = 3
)

// Triples are counted unasked, so they must not cost much.
const (
	// maxCountedTriples is as many as a second and some tens of megabytes can
	// count. More are sampled.
	maxCountedTriples = 40e6
	// maxInstantTriples is as many as can be counted beside a search without slowing it.
	maxInstantTriples = 100e3
)

// Coverage is an audit of the suite as it was a moment ago.
type Coverage struct {
	// Audit is nil where the tuples are too many to count.
	*engine.Audit
	// Estimate is set instead.
	Estimate *engine.Estimate
	// Model gives the names of the audit's tuples.
	Model *model.Model
	// Rows is the suite that was audited, in the audit's order.
	Rows []Row
	// Current is unset once the model or the suite has changed, until a new audit arrives.
	Current bool

	places map[RowKey]int
	// lost lists the rows that are removed or invalid.
	lost []Row
	// gaps counts the missing tuples that hold each value, and with Any each factor.
	gaps map[model.Choice]int
}

// auditKey is what an audit depends on.
type auditKey struct {
	problem *engine.Problem
	suite   *suite.Suite
}

type auditValue = jobs.Value[auditKey, *Coverage]

func (d *Document) auditKey() auditKey { return auditKey{d.Problem(), d.Suite()} }

// Coverage is the latest audit of pairs, of triples or at the strength in force;
// nil until there is one. At that strength it honours the model's sub-models.
func (d *Document) Coverage(t model.Strength) *Coverage {
	switch t {
	case d.Strength():
		if c := d.latest(&d.figures.goal); c != nil && c.Problem.Strength == t {
			return c
		}
	case pairs:
		return d.latest(&d.figures.pairs)
	case triples:
		return d.latest(&d.figures.triples)
	}
	return nil
}

// Passed is the coverage of the rows that passed; nil while no row has a result.
func (d *Document) Passed() *Coverage {
	if !d.hasResults() {
		return nil
	}
	return d.latest(&d.figures.passed)
}

func (d *Document) hasResults() bool {
	return slices.ContainsFunc(d.Rows(), func(r Row) bool { return r.IsTest() && r.Outcome() != model.NotRun })
}

func (d *Document) latest(value *auditValue) *Coverage {
	key, c, _ := value.Last()
	if c == nil || !d.Now().computable() {
		return nil
	}
	c.Current = key == d.auditKey()
	return c
}

// Index gives a row's place in the audit.
func (c *Coverage) Index(key RowKey) (row int, ok bool) {
	row, ok = c.places[key]
	return row, ok
}

// OnlyHere counts the tuples that no other row covers.
func (c *Coverage) OnlyHere(key RowKey) int {
	if row, ok := c.places[key]; ok {
		return int(c.Audit.OnlyHere[row])
	}
	return 0
}

// Holders lists the valid rows that hold a tuple.
func (c *Coverage) Holders(t model.Tuple) []Row {
	var holders []Row
	for _, row := range c.Audit.Holders(t) {
		holders = append(holders, c.Rows[row])
	}
	return holders
}

// MissingWith counts the missing tuples that hold a value or, given Any, a
// factor. It is 0 where so much is missing that this would single out nothing.
func (c *Coverage) MissingWith(f model.FactorID, v model.ValueID) int {
	return c.gaps[model.Choice{Factor: f, Value: v}]
}

// mostPlacedGaps is as many as a few milliseconds can count by value.
const mostPlacedGaps = 50_000

func (c *Coverage) placeGaps() {
	if c.Missing == 0 || c.Missing > mostPlacedGaps {
		return
	}
	c.gaps = map[model.Choice]int{}
	for tuple := range c.Tuples(engine.Missing, 0) {
		for _, choice := range tuple {
			c.gaps[choice]++
			c.gaps[model.Choice{Factor: choice.Factor, Value: model.Any}]++
		}
	}
}

// Lost counts the removed and invalid rows.
func (c *Coverage) Lost() int { return len(c.lost) }

// WasIn names the removed and invalid rows that hold a tuple.
func (c *Coverage) WasIn(t model.Tuple) []string {
	var ids []string
	for _, r := range c.lost {
		if r.Values.Holds(t) {
			ids = append(ids, r.ID)
		}
	}
	return ids
}

// flaw is what the audit found wrong with a row, if the row is still the same.
func (c *Coverage) flaw(r Row) string {
	if c == nil {
		return ""
	}
	row, audited := c.places[r.Key]
	if !audited || !slices.Equal(c.Rows[row].Values, r.Values) {
		return ""
	}
	fault, _ := c.Fault(row)
	return fault.Text
}

// planAudits leaves out rows that the engine is about to change.
func (d *Document) planAudits(s *jobs.Scheduler) {
	key, f := d.auditKey(), &d.figures
	if key.problem == nil || (d.Now().task() != noTask && d.Searching()) {
		return
	}
	plan := func(value *auditValue, t model.Strength, include func(Row) bool) (*Coverage, bool) {
		return await(d, s, value, key, func(ctx context.Context) *Coverage {
			return audit(ctx, key, t, key.suite.ValuesOf(include))
		})
	}
	goal, ready := plan(&f.goal, model.DefaultStrength, Row.IsTest)
	if d.Strength() != pairs {
		plan(&f.pairs, pairs, Row.IsTest)
	}
	if d.Strength() != triples && (!d.Searching() || countTriples(d.Model()) <= maxInstantTriples) {
		plan(&f.triples, triples, Row.IsTest)
	}
	if d.hasResults() {
		plan(&f.passed, model.DefaultStrength, func(r Row) bool { return r.IsTest() && r.Outcome() == model.Passed })
	}
	if !ready || goal == nil || goal.Audit == nil || d.Searching() {
		return
	}
	await(d, s, &f.summary, key, func(ctx context.Context) *engine.Summary { return goal.summary(ctx) })
	if d.Now().hasWork() {
		await(d, s, &f.redundant, key, goal.redundant)
	}
}

// audit returns nil where the model has too few inputs for the strength.
func audit(ctx context.Context, in auditKey, t model.Strength, rows []model.Row) *Coverage {
	c := &Coverage{Model: in.suite.Model, Rows: in.suite.Rows}
	problem, err := in.problem, error(nil)
	sampled := t == triples && countTriples(c.Model) > maxCountedTriples
	if t != model.DefaultStrength && !sampled {
		if t == triples && countTriples(c.Model) > maxCountedTriples/10 {
			runtime.GC() // so that these triples reuse the memory of the last
		}
		if problem, err = problem.At(ctx, t); err == nil && problem.Strength != t {
			return nil
		}
	}
	if sampled || err != nil {
		estimate, err := in.problem.Estimate(ctx, rows, t, 0)
		if err != nil {
			return nil
		}
		c.Estimate = &estimate
		return c
	}
	if c.Audit, err = problem.Audit(ctx, rows); err != nil {
		return nil
	}
	if t != triples {
		c.placeGaps()
	}
	c.places = make(map[RowKey]int, len(c.Rows))
	for i, r := range c.Rows {
		c.places[r.Key] = i
		if _, invalid := c.Fault(i); invalid || r.Removed {
			c.lost = append(c.lost, r)
		}
	}
	return c
}

func countTriples(m *model.Model) float64 {
	var singles, pairs, triples float64
	for i := range m.Factors {
		n := float64(len(m.Factors[i].Values))
		singles, pairs, triples = singles+n, pairs+singles*n, triples+pairs*n
	}
	return triples
}

func (c *Coverage) summary(ctx context.Context) *engine.Summary {
	var kept []model.Row
	for _, r := range c.Rows {
		if r.IsTest() && r.Kept() {
			kept = append(kept, r.Values)
		}
	}
	summary, err := c.Summary(ctx, kept)
	if err != nil {
		return nil
	}
	return &summary
}

func (c *Coverage) redundant(ctx context.Context) (keys []RowKey) {
	rows, _ := c.Redundant(ctx, func(row int) bool { return c.Rows[row].Pinned }) // it fails only when cancelled
	for _, row := range rows {
		keys = append(keys, c.Rows[row].Key)
	}
	return keys
}

// Redundant lists rows, none of them pinned, that can all go without a tuple being lost.
func (d *Document) Redundant() []RowKey { return current(&d.figures.redundant, d.auditKey()) }

// Invalid lists the rows that count for nothing, once the present suite has been audited.
func (d *Document) Invalid() []RowKey {
	c := d.Coverage(d.Strength())
	if c == nil || !c.Current {
		return nil
	}
	var keys []RowKey
	for _, r := range c.lost {
		if !r.Removed {
			keys = append(keys, r.Key)
		}
	}
	return keys
}

// Prefix is the coverage of the first rows alone. It may run on any goroutine.
func (c *Coverage) Prefix(ctx context.Context, rows int) (*Coverage, error) {
	audit, err := c.Problem.Audit(ctx, slices.Clip(c.Audit.Rows[:rows]))
	if err != nil {
		return nil, err
	}
	prefix := &Coverage{Audit: audit, Model: c.Model, Rows: c.Rows[:rows], Current: true, places: map[RowKey]int{}}
	for i, r := range prefix.Rows {
		prefix.places[r.Key] = i
	}
	return prefix, nil
}
