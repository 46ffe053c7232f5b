package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/model"
)

func searchFlags(cmd *cobra.Command) *engine.Options {
	o := &engine.Options{}
	const effortUsage = "the `AMOUNT` of search: quick (stop at the first complete suite), normal or deep (default normal)"
	cmd.Flags().Func("effort", effortUsage, func(text string) (err error) {
		o.Effort, err = engine.ParseEffort(strings.ToLower(text))
		return err
	})
	cmd.Flags().Func("time", "search for a `DURATION` such as 10s, in place of --effort; it stops early at the minimum",
		func(text string) (err error) {
			if o.Time, err = time.ParseDuration(text); err != nil || o.Time <= 0 {
				return errors.New("give a time with its unit, such as 500ms, 10s or 2m")
			}
			return nil
		})
	cmd.Flags().Func("seed", "use the seed `N`; another seed gives another suite", func(text string) (err error) {
		if o.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return errors.New("give a whole number, 0 or more")
		}
		return nil
	})
	exclusive(cmd, "effort", "time", "both say how long to search; leave one out")
	budgetFlags(cmd, o)
	negativesFlag(cmd)
	completeWith(cmd, "effort", "quick", "normal", "deep")
	return o
}

// search generates a suite, with a progress line on a terminal.
func search(cmd *cobra.Command, problem *engine.Problem, options engine.Options) (*engine.Suite, error) {
	progress := newProgress()
	defer progress.clear()
	progress.show(fmt.Sprintf("covering %s…", model.Plural(problem.Space.Reachable, problem.Noun())))
	if progress.terminal != nil {
		options.Progress = func(s *engine.Suite) {
			progress.show(model.Plural(len(s.Rows), "row") + ", looking for fewer; Ctrl-C stops and keeps these")
		}
	}
	suite, err := problem.Generate(cmd.Context(), options)
	if errors.Is(err, engine.ErrOutOfTime) {
		err = errOutOfTime
	}
	return suite, err
}

var errOutOfTime = fmt.Errorf("%w; give a longer --time, or leave it out", engine.ErrOutOfTime)

// compileFor prepares a model for a search. The time that this takes counts towards --time.
func compileFor(cmd *cobra.Command, m *model.Model, strength model.Strength, options *engine.Options) (*engine.Problem, error) {
	if m = withNegatives(cmd, m); options.Time == 0 {
		return engine.Compile(cmd.Context(), m, strength)
	}
	start := time.Now()
	ctx, cancel := context.WithTimeout(cmd.Context(), options.Time+engine.Grace)
	defer cancel()
	problem, err := engine.Compile(ctx, m, strength)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errOutOfTime
	}
	options.Time = max(options.Time-time.Since(start), time.Millisecond)
	return problem, err
}

// describeSuite is the line that says what a search made.
func describeSuite(cmd *cobra.Command, problem *engine.Problem, suite *engine.Suite, kept []model.Row) string {
	text := problem.SummaryOf(cmd.Context(), suite, kept).String()
	if valid := len(kept) - len(suite.Rejected) - len(suite.Shared); len(kept) > 0 {
		text += fmt.Sprintf("; %d kept, %d added", valid, len(suite.Rows)-valid)
	}
	return text
}
