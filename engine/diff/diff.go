package diff

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/big"
	"slices"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/suite"
)

// Side is one of the two things to compare.
type Side struct {
	Model *model.Model
	// Suite, which may be nil, has been read against Model.
	Suite *suite.Suite
	// Problem, which may be nil, is Model compiled. It spares compiling it again.
	Problem *engine.Problem
}

// Options steers Compare.
type Options struct {
	// Strength is for a side that has no Problem.
	Strength model.Strength
	// Listed is how many tuples of each kind are listed; 0 means 1,000. All are counted.
	Listed int
	// Edited says that the second suite was made from the first by edits, so that its rows show which values were renamed.
	Edited bool
}

// Changes is how the second side differs from the first. Tuples and rows are in the terms of the second.
type Changes struct {
	// Equivalent says that the models have the same factors and values, and allow the same rows.
	Equivalent bool `json:"equivalent"`

	Factors  []Change `json:"factors"`
	Values   []Change `json:"values"`
	Rules    []Change `json:"rules"`
	Settings []Change `json:"settings"`

	// Allowed is the rows that only the second model allows, and Forbidden those that only the first does.
	// Each is nil if there are none, or if the models have different factors. Only shared values count.
	Allowed   *Combinations `json:"now_allowed"`
	Forbidden *Combinations `json:"now_forbidden"`
	// OtherResult is the inputs that both allow, and for which they expect different results.
	OtherResult *Combinations `json:"other_result"`

	// Noun names the tuples: "pair", "triple" and so on.
	Noun string `json:"noun"`
	// Possible and Impossible are the tuples of shared values that became so.
	// Missing and Covered need both suites.
	Possible   Tuples `json:"now_possible"`
	Impossible Tuples `json:"now_impossible"`
	Missing    Tuples `json:"now_missing"`
	Covered    Tuples `json:"now_covered"`

	// Rows are the tests that were added, dropped or changed. Invalid became so, and Retest are due to be run again.
	Rows    []Change `json:"rows"`
	Invalid []Change `json:"now_invalid"`
	Retest  []Change `json:"retest"`
}

// Kind is what happened to something.
type Kind string

// The kinds of change.
const (
	Added   Kind = "added"
	Removed Kind = "removed"
	Changed Kind = "changed"
)

// The details of a factor or value that has changed its role.
const (
	NowResult        = "now an expected result"
	NowInput         = "now an input"
	NowNegative      = "now a negative value"
	NoLongerNegative = "no longer a negative value"
)

// Change is one factor, value, rule or row that differs.
type Change struct {
	Kind Kind `json:"kind"`
	// Name is a factor's name, "Factor=value", a rule's text or a row's ID.
	Name   string `json:"name"`
	Detail string `json:"detail,omitempty"`
	// Row is the key of a row of the second suite, where HasRow is set.
	Row    suite.Key `json:"-"`
	HasRow bool      `json:"-"`

	// matters says that a changed factor or value makes the models allow different rows.
	matters bool
}

// Tuples counts some tuples, and lists the first of them.
type Tuples struct {
	Count  int64   `json:"count"`
	Listed []Tuple `json:"listed"`
}

// Tuple is a tuple of the second model, with its names.
type Tuple struct {
	Tuple model.Tuple `json:"-"`
	// Text is the tuple in brief, and Values maps each factor to its value.
	Text   string            `json:"text"`
	Values map[string]string `json:"values"`
}

// Combinations is the rows that one model allows and the other does not.
type Combinations struct {
	// Count is nil where they are too hard to count.
	Count *big.Int `json:"count"`
	// Example is the part of one such row that Rule reads. Rule is the text of a rule of the other model that it breaks.
	Example string `json:"example"`
	Rule    string `json:"rule"`
}

// Compare lists the changes from one side to the other. A fault of either model is a model.Diagnostics.
func Compare(ctx context.Context, before, after Side, o Options) (*Changes, error) {
	if before.Model == nil || after.Model == nil {
		return nil, errors.New("each side of a comparison needs a model")
	}
	var err error
	if after.Problem == nil {
		if after.Problem, err = engine.CompileLenient(ctx, after.Model, o.Strength); err != nil {
			return nil, err
		}
	}
	if before.Problem == nil && before.Model == after.Model {
		before.Problem = after.Problem
	}
	if before.Problem == nil {
		if before.Problem, err = engine.CompileLenient(ctx, before.Model, o.Strength); err != nil {
			return nil, err
		}
	}
	forward := match(before.Model, after.Model)
	if o.Edited && before.Suite != nil && after.Suite != nil {
		forward.matchValuesByRows(before.Suite, after.Suite)
	}
	c := &comparison{
		Changes: newChanges(after.Problem.Noun()), before: before, after: after,
		forward: forward, backward: forward.reversed(), listed: cmp.Or(o.Listed, 1000),
	}
	if c.Equivalent = before.Model == after.Model; !c.Equivalent {
		if err := c.compareModels(ctx); err != nil {
			return nil, err
		}
	}
	return c.Changes, c.compareCoverage(ctx)
}

// newChanges has empty lists, so that none is null in JSON.
func newChanges(noun string) *Changes {
	none, noTuples := []Change{}, Tuples{Listed: []Tuple{}}
	return &Changes{
		Noun: noun, Factors: none, Values: none, Rules: none, Settings: none, Rows: none, Invalid: none, Retest: none,
		Possible: noTuples, Impossible: noTuples, Missing: noTuples, Covered: noTuples,
	}
}

// comparison is one call of Compare.
type comparison struct {
	*Changes
	before, after     Side
	forward, backward *matching
	listed            int
}

func (c *comparison) compareCoverage(ctx context.Context) error {
	var oldRows, newRows []model.Row
	suites := c.before.Suite != nil && c.after.Suite != nil
	if suites {
		oldRows, newRows = withoutResults(c.before.Model, c.before.Suite.Values()), c.after.Suite.Values()
	}
	was, err := c.before.Problem.Audit(ctx, oldRows)
	if err != nil {
		return err
	}
	is, err := c.after.Problem.Audit(ctx, newRows)
	if err != nil {
		return err
	}
	wasState := func(t model.Tuple) engine.State {
		if old, shared := c.backward.tuple(t); shared {
			return was.State(old)
		}
		return engine.NotRequired
	}
	reachable := func(state engine.State) bool { return state == engine.Covered || state == engine.Missing }
	if c.before.Problem != c.after.Problem {
		c.collect(ctx, &c.Possible, c.forward.tuples(was.Tuples(engine.Impossible, 0)),
			func(t model.Tuple) bool { return reachable(is.State(t)) })
		c.collect(ctx, &c.Impossible, is.Tuples(engine.Impossible, 0), func(t model.Tuple) bool { return reachable(wasState(t)) })
	}
	if suites {
		c.collect(ctx, &c.Missing, is.Tuples(engine.Missing, 0), func(t model.Tuple) bool { return wasState(t) != engine.Missing })
		c.collect(ctx, &c.Covered, c.forward.tuples(was.Tuples(engine.Missing, 0)),
			func(t model.Tuple) bool { return is.State(t) == engine.Covered })
		c.compareRows(was, is)
	}
	return ctx.Err()
}

// withoutResults blanks the expected results, so that rows from before a change of those still count for their inputs.
func withoutResults(m *model.Model, rows []model.Row) []model.Row {
	rows = slices.Clone(rows)
	for f, factor := range m.Factors {
		for r, row := range rows {
			if factor.Result && row != nil {
				rows[r] = slices.Clone(row)
				rows[r][f] = model.Any
			}
		}
	}
	return rows
}

func (c *comparison) collect(ctx context.Context, into *Tuples, tuples iter.Seq[model.Tuple], wanted func(model.Tuple) bool) {
	m := c.after.Model
	for t := range tuples {
		if ctx.Err() != nil {
			return
		}
		if !wanted(t) {
			continue
		}
		if into.Count++; len(into.Listed) < c.listed {
			text := m.Brief(t)
			if len(t) == 1 {
				text = m.Describe(t)
			}
			into.Listed = append(into.Listed, Tuple{t, text, m.Named(t.Row(len(m.Factors)))})
		}
	}
}
