package tour

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pairlab/model"
	"pairlab/model/machine"
)

// Tour is a set of tests that meets a goal.
type Tour struct {
	Level Level
	Tests []Test
	// Sequences counts what the level covers: states, transitions or N-switch sequences.
	Sequences int
	// Stranded are the transitions that lie in no sequence, because a dead end
	// comes too soon. The tour takes them too, in StrandedSteps steps.
	Stranded      []machine.TransitionID
	StrandedSteps int
	// Checks counts the steps that check an ignored event.
	Checks int
	// Steps is the length of all tests together. No tour has fewer than Bound.
	Steps, Bound int
	// Conditional counts the transitions with a condition for the tester, which may take steps that the machine does not show.
	Conditional int

	coverage *Coverage
}

// Minimal reports whether it is proved that no tour has fewer steps.
func (t *Tour) Minimal() bool { return t.Steps == t.Bound }

// Size words the tour's length, and how it stands to the least possible.
func (t *Tour) Size() string {
	claim := "the minimum"
	if !t.Minimal() {
		claim = "at least " + model.Plural(t.Bound, "step") + " are needed"
	} else if t.Conditional > 0 {
		claim += ", if the conditions take no extra steps"
	}
	return fmt.Sprintf("%s in %s (%s)", model.Plural(t.Steps, "step"), model.Plural(len(t.Tests), "test"), claim)
}

// Design finds the tour with the fewest steps, and among those the fewest
// tests. That is exact for transitions and N-switch sequences. With variables, for states, for
// the gaps in kept tests and under a length cap the problem is NP-hard, and the
// search does a fixed amount of work; Bound then says how good the result is.
func Design(ctx context.Context, m *machine.Machine, goal Goal) (*Tour, error) {
	if goal.MaxLength < 0 {
		return nil, errors.New("the length of a test cannot be negative")
	}
	kept, err := Audit(m, goal.Keep, goal.Level)
	if err != nil {
		return nil, err
	}
	t := &Tour{Level: goal.Level, Sequences: kept.Total, Stranded: kept.Stranded, Conditional: m.Conditional(), coverage: kept}
	var checks []machine.Cell
	if goal.CheckIgnored {
		checks = kept.uncheckedCells(goal.Keep)
	}
	if err := kept.checkCap(checks, goal.MaxLength); err != nil {
		return nil, err
	}
	design := kept.designPlain
	if kept.reach != nil {
		design = kept.designGuarded
	}
	if t.Tests, t.Bound, err = design(ctx, goal.MaxLength); err != nil {
		return nil, err
	}
	for _, test := range t.Tests {
		if len(test.Steps) <= int(goal.Level) {
			t.StrandedSteps += len(test.Steps)
		}
	}
	sortTests(t.Tests)
	t.Tests = kept.addChecks(t.Tests, checks, goal.MaxLength)
	t.Checks, t.Bound, t.Steps = len(checks), t.Bound+len(checks), CountSteps(t.Tests)
	return t, nil
}

// designPlain finds the tests of a machine with no variables, and a bound on their steps.
func (c *Coverage) designPlain(ctx context.Context, maxLength int) (all []Test, bound int, err error) {
	for _, part := range c.parts() {
		tests, steps, err := part.design(ctx, maxLength)
		if err != nil {
			return nil, 0, err
		}
		all, bound = append(all, tests...), bound+steps
	}
	return all, bound, nil
}

// part is a job, and the way from its walks back to tests.
type part struct {
	*job
	test func(walk) Test
}

func (p part) design(ctx context.Context, maxLength int) (tests []Test, bound int, err error) {
	found, err := p.solve(ctx)
	if err == nil && maxLength > 0 {
		found.walks, err = newCapper(p.job, maxLength).fit(ctx, found)
	}
	for _, w := range found.walks {
		if t := p.test(w); len(t.Steps) > 0 {
			tests = append(tests, t)
		}
	}
	return tests, found.bound, err
}

// parts gives the jobs that cover what is missing. A test that takes a stranded
// transition is too short to hold any sequence, so those are a job of their own.
func (c *Coverage) parts() []part {
	needed := make([]bool, len(c.counted))
	for item := range needed {
		needed[item] = c.isMissing(Item(item))
	}
	if c.Level == AllStates {
		return []part{c.sequences.statesPart(needed)}
	}
	parts := []part{c.sequences.part(c.Level, needed)}
	if len(c.Stranded) > 0 {
		stranded := make([]bool, len(c.sequences.layers[0].head))
		for i, t := range c.Stranded {
			stranded[t] = c.holders[len(c.counted)+i] == 0
		}
		parts = append(parts, c.sequences.part(AllTransitions, stranded))
	}
	return parts
}

func (q *sequences) part(level Level, needed []bool) part {
	l := q.layers[level]
	return part{
		&job{digraph: &l.digraph, entries: l.entries, entryCost: int(level), needed: needed},
		func(w walk) Test { return q.test(level, w) },
	}
}

// statesPart splits each state into a way in and a way out, so that visiting it is taking a free edge.
func (q *sequences) statesPart(needed []bool) part {
	bottom := q.layers[0]
	j := &job{digraph: &digraph{first: []edge{0}}}
	var transitions []edge
	add := func(tail, head node, transition edge, need bool) {
		j.addEdge(tail, head)
		transitions = append(transitions, transition)
		j.needed = append(j.needed, need)
		j.free = append(j.free, transition < 0)
	}
	linked := slices.Repeat([]node{-1}, bottom.nodes())
	for s := range node(bottom.nodes()) {
		add(2*s, 2*s+1, -1, needed[s])
		j.endNode()
		linked[s] = s
		for e := bottom.first[s]; e < bottom.first[s+1]; e++ {
			if to := bottom.head[e]; linked[to] != s {
				linked[to] = s
				add(2*s+1, 2*to, e, false)
			}
		}
		j.endNode()
	}
	for _, s := range bottom.entries {
		j.entries = append(j.entries, 2*s)
	}
	return part{j, func(w walk) Test {
		steps := walk{entry: w.entry / 2}
		for _, e := range w.edges {
			if transitions[e] >= 0 {
				steps.edges = append(steps.edges, transitions[e])
			}
		}
		return q.test(AllTransitions, steps)
	}}
}

// checkCap refuses a cap that leaves something out of reach, and names the least that does not.
func (c *Coverage) checkCap(checks []machine.Cell, maxLength int) error {
	if maxLength == 0 {
		return nil
	}
	needs := 0
	if c.reach == nil {
		for _, p := range c.parts() {
			needs = max(needs, newCapper(p.job, maxLength).deepest())
		}
	} else if er := c.errand(c.reach.sure, maxLength); len(er.nearest) > 0 {
		needs = er.farthest()
	}
	approach := c.approaches()
	for i, cell := range checks {
		if i == 0 || checks[i-1].State != cell.State {
			needs = max(needs, len(approach(cell.State).Steps)+1)
		}
	}
	if needs > maxLength {
		return TooShort{maxLength, needs}
	}
	return nil
}
