package metamorphic

import (
	"context"
	"fmt"
	"slices"

	"pairlab/model/relation"
)

// outcome is what became of one pair.
type outcome uint8

const (
	held outcome = iota
	violated
	erred
	unmet
	unchanged
	forbidden
)

// trial is one program under one check, on one change of one case.
type trial struct {
	program *program
	check   *relation.Check
	origin  *Case
	change  change
}

// finding is a trial made on its case, or on a part of it.
type finding struct {
	Pair
	outcome outcome
	facts   relation.Facts
	err     error
}

// care says which inputs of a pair are run twice.
type care uint8

const (
	repeatNone care = iota
	repeatOld
	repeatBoth
)

func (r *run) try(ctx context.Context, t trial, in Input, c care) finding {
	row := NoRow
	if t.change.row != NoRow {
		if row = slices.Index(in.Origins, t.change.row); row < 0 {
			return finding{outcome: unchanged}
		}
	}
	if !t.check.If.MayHold(r.facts(in, row)) {
		return finding{outcome: unmet}
	}
	pair, err := t.change.apply(ctx, in, row)
	pair.Old, pair.Row = in, row
	switch {
	case err != nil:
		return finding{Pair: pair, outcome: erred, err: err}
	case pair.forbidden:
		return finding{outcome: forbidden}
	}
	return r.judge(ctx, t, pair, c)
}

func (r *run) facts(in Input, row int) relation.Facts {
	return relation.Facts{
		Input: func(name string) (relation.Value, bool) { return in.lookUp(name, row) },
		Rows:  in.Rows(), Tolerance: r.File.Output.Tolerance,
	}
}

func (r *run) judge(ctx context.Context, t trial, pair Pair, c care) finding {
	f, isRelation := finding{Pair: pair, facts: r.facts(pair.Old, pair.Row)}, !t.check.IsAnchor()
	if isRelation && r.call(r.program, pair.Old).fingerprint() == r.call(r.program, pair.New).fingerprint() {
		return f.ends(unchanged, nil)
	}
	ask := func(in Input, twice bool) answer {
		if twice {
			return r.stableAnswer(ctx, r.call(t.program, in))
		}
		return r.answer(ctx, r.call(t.program, in), firstRun)
	}
	before := ask(pair.Old, c >= repeatOld)
	if f.facts.Old = before.fields; before.err != nil {
		return f.ends(erred, before.err)
	}
	if !t.check.If.MayHold(f.facts) {
		return f.ends(unmet, nil)
	}
	if isRelation {
		after := ask(pair.New, c == repeatBoth)
		if f.facts.New = after.fields.Renamed(pair.Names); after.err != nil {
			return f.ends(erred, fmt.Errorf("on the new input: %w", after.err))
		}
	}
	if met, err := t.check.If.Holds(f.facts); !met || err != nil {
		return f.ends(unmet, err)
	}
	holds, err := t.check.Then.Holds(f.facts)
	if !holds {
		return f.ends(violated, err)
	}
	return f.ends(held, err)
}

// ends gives the finding its outcome, which an error overrides.
func (f finding) ends(o outcome, err error) finding {
	if f.outcome, f.err = o, err; err != nil {
		f.outcome = erred
	}
	return f
}
