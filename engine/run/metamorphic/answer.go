package metamorphic

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"pairlab/model/relation"
)

// answer is a run's output as fields, or why there is none.
type answer struct {
	fields relation.Value
	err    error
}

func (r *run) answer(ctx context.Context, c call, a attempt) answer {
	stdout, status, err := r.output(ctx, c, a)
	if err != nil {
		return answer{err: err}
	}
	fields, err := r.File.Output.Read(stdout, status, &r.sightings)
	return answer{fields, err}
}

// stableAnswer runs a call twice, and has an error unless both runs agree.
func (r *run) stableAnswer(ctx context.Context, c call) answer {
	kept := r.stable.get(c.fingerprint(), func() *answer {
		first := r.answer(ctx, c, firstRun)
		if first.err == nil {
			first.err = r.instability(first, r.answer(ctx, c, secondRun))
		}
		if first.err == nil && r.result(ctx, c, firstRun).stdout.path != "" {
			return nil // there was no room for its text, so there is none for its fields
		}
		return &first
	})
	if kept == nil {
		return r.answer(ctx, c, firstRun)
	}
	return *kept
}

func (r *run) instability(first, second answer) error {
	if second.err != nil {
		return fmt.Errorf("%w: it answered once, and then: %w", errUnstable, second.err)
	}
	differing := r.File.Output.Tolerance.Differing(first.fields, second.fields)
	if differing == nil {
		return nil
	}
	remedy := cmp.Or(r.File.Output.OrderHint(first.fields, second.fields, differing),
		"IGNORE such a field in OUTPUT, or use --jobs 1 if runs share a file")
	return fmt.Errorf("%w: two runs on one input differ in %s; %s", errUnstable, strings.Join(differing, ", "), remedy)
}
