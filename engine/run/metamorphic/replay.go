package metamorphic

import (
	"context"
	"fmt"
	"slices"

	"pairlab/model/relation"
)

// Saved is a counterexample from an earlier run.
type Saved struct {
	Pair
	// Check is a title, and Mutant is empty for the program itself.
	Check, Mutant, Case string
	// MadeBy is the text of the change that made the new input.
	MadeBy string
}

// Replay judges a saved pair again, under each check with its title. If the
// relation's change has been edited since, the new input is no longer one that it
// speaks of, so the relation is tried afresh on the old input.
func (p *Plan) Replay(ctx context.Context, o Options, s Saved) (*Report, error) {
	prog, origin := p.program, &Case{Name: s.Case, Input: s.Old}
	if s.Mutant != "" {
		at := slices.IndexFunc(p.mutants, func(m *program) bool { return m.mutant == s.Mutant })
		if at < 0 {
			return nil, fmt.Errorf("the counterexample is for the mutant %s, which is gone or turned off", s.Mutant)
		}
		prog = p.mutants[at]
	}
	checks := slices.DeleteFunc(slices.Clone(p.File.Checks), func(c *relation.Check) bool { return c.Title() != s.Check })
	if len(checks) == 0 {
		return nil, fmt.Errorf("the counterexample is for %s, which is gone or turned off", s.Check)
	}
	if name := p.lacks(s.Old, prog, checks); name != "" {
		return nil, fmt.Errorf("the counterexample has no %s, which the file now needs; run it without --replay", name)
	}
	if checks[0].IsAnchor() {
		s.New = Input{}
	}
	return p.perform(ctx, o, func(ctx context.Context, r *run, report *Report) {
		for _, check := range checks {
			if !check.IsAnchor() && check.Change.Text != s.MadeBy {
				report.Results = append(report.Results, r.examine(ctx, check, r.trialsOn(origin, prog, check)))
				continue
			}
			t, result := trial{program: prog, check: check, origin: origin}, Result{Check: check}
			f := r.judge(ctx, t, s.Pair, repeatBoth)
			if result.add(f.outcome); f.outcome == violated || f.outcome == erred {
				result.Example = r.example(t, f)
			}
			report.Results = append(report.Results, result)
		}
	})
}

// lacks names something that the program or a check needs, and that an input does not have.
func (p *Plan) lacks(in Input, prog *program, checks []*relation.Check) string {
	for i, name := range p.placeholders {
		if prog.template.Uses(i) && in.setting(name) < 0 && (i != tableSlot || in.Table == nil) {
			return name
		}
	}
	for _, check := range checks {
		for _, name := range check.Inputs() {
			if !in.has(name.Text) {
				return name.Text
			}
		}
	}
	return ""
}
