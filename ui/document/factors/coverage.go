package factors

import (
	"context"
	"runtime"
	"slices"

	"pairlab/engine"
	"pairlab/model"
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

	input  input
	places map[RowKey]int
	// lost lists the rows that are removed or invalid.
	lost []Row
	// gaps counts the missing tuples that hold each value, and with Any each factor.
	gaps map[model.Choice]int
}

// Coverage is the latest audit of pairs, of triples or at the strength in force;
// nil until there is one. At that strength it honours the model's sub-models.
func (d *Document) Coverage(t model.Strength) *Coverage {
	switch t {
	case d.Strength():
		if c := d.latest(goalJob); c != nil && c.Problem.Strength == t {
			return c
		}
	case pairs:
		return d.latest(pairsJob)
	case triples:
		return d.latest(triplesJob)
	}
	return nil
}

// Passed is the coverage of the rows that passed; nil while no row has a result.
func (d *Document) Passed() *Coverage {
	if !d.hasResults() {
		return nil
	}
	return d.latest(passedJob)
}

func (d *Document) hasResults() bool {
	return slices.ContainsFunc(d.Rows(), func(r Row) bool { return !r.Removed && r.Outcome() != model.NotRun })
}

func (d *Document) latest(kind jobKind) *Coverage {
	c := d.figures.coverage[kind]
	if c == nil || !d.now().computable() {
		return nil
	}
	c.Current = c.input == d.auditInput()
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

func (d *Document) auditInput() input { return input{problem: d.Problem(), suite: d.now().suite} }

// planAudit audits some rows at a plain strength, or with DefaultStrength against
// the model's own goal. Rows that the engine is about to change are not worth it.
func (d *Document) planAudit(kind jobKind, t model.Strength, include func(Row) bool, wanted bool) (input, func() work) {
	in := d.auditInput()
	if in.problem == nil || !wanted || (d.now().task() != noTask && d.Searching()) {
		return in, nil
	}
	return in, func() work {
		return func(ctx context.Context, send func(func(*Document))) {
			c := audit(ctx, in, t, in.suite.values(include))
			send(func(d *Document) { d.figures.coverage[kind] = c })
		}
	}
}

func (d *Document) planGoal() (input, func() work) {
	return d.planAudit(goalJob, model.DefaultStrength, present, true)
}

func (d *Document) planPairs() (input, func() work) {
	return d.planAudit(pairsJob, pairs, present, d.Strength() != pairs)
}

func (d *Document) planTriples() (input, func() work) {
	spare := !d.Searching() || countTriples(d.Model()) <= maxInstantTriples
	return d.planAudit(triplesJob, triples, present, d.Strength() != triples && spare)
}

func (d *Document) planPassed() (input, func() work) {
	passed := func(r Row) bool { return !r.Removed && r.Outcome() == model.Passed }
	return d.planAudit(passedJob, model.DefaultStrength, passed, d.hasResults())
}

// audit returns nil where the model has too few inputs for the strength.
func audit(ctx context.Context, in input, t model.Strength, rows []model.Row) *Coverage {
	c := &Coverage{Model: in.suite.model, Rows: in.suite.rows, input: in}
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

// redundancy lists rows that can all go together.
type redundancy struct {
	input input
	keys  []RowKey
}

func (d *Document) planRedundant() (input, func() work) {
	in, goal := d.auditInput(), d.figures.coverage[goalJob]
	if goal == nil || goal.input != in || d.Searching() || !d.now().hasWork() {
		return in, nil
	}
	return in, func() work {
		return func(ctx context.Context, send func(func(*Document))) {
			rows, err := goal.Redundant(ctx, func(row int) bool { return in.suite.rows[row].Pinned })
			if err != nil {
				return
			}
			found := redundancy{input: in}
			for _, row := range rows {
				found.keys = append(found.keys, in.suite.rows[row].Key)
			}
			send(func(d *Document) { d.figures.redundant = found })
		}
	}
}

// Redundant lists rows, none of them pinned, that can all go without a tuple being lost.
func (d *Document) Redundant() []RowKey {
	if d.figures.redundant.input != d.auditInput() {
		return nil
	}
	return d.figures.redundant.keys
}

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
