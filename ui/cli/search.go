package cli

import (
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
	cmd.Flags().Func("effort", "search for a fixed `AMOUNT` of work: quick (the first complete suite), normal or deep (default normal)", func(text string) (err error) {
		o.Effort, err = engine.ParseEffort(strings.ToLower(text))
		return err
	})
	cmd.Flags().Func("time", "search for a `DURATION` such as 10s instead, or until the minimum is reached", func(text string) (err error) {
		if o.Time, err = time.ParseDuration(text); err != nil || o.Time <= 0 {
			return errors.New("give a time with its unit, such as 500ms, 10s or 2m")
		}
		return nil
	})
	cmd.Flags().Func("seed", "another `N` gives another suite", func(text string) (err error) {
		if o.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return errors.New("give a whole number, 0 or more")
		}
		return nil
	})
	exclusive(cmd, "effort", "time", "each says how long to search; leave one out")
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
			progress.show(fmt.Sprintf("%s, looking for fewer (at least %d); Ctrl-C takes these", model.Plural(len(s.Rows), "row"), s.Bound.Rows))
		}
	}
	return problem.Generate(cmd.Context(), options)
}

// compileFor prepares a model for a search. The time that this takes counts towards --time.
func compileFor(cmd *cobra.Command, m *model.Model, strength model.Strength, options *engine.Options) (*engine.Problem, error) {
	return engine.Compile(cmd.Context(), m, strength)
}

// describeSuite is the line that says what a search made.
func describeSuite(cmd *cobra.Command, problem *engine.Problem, suite *engine.Suite, kept []model.Row) string {
	text := problem.SummaryOf(cmd.Context(), suite, kept).String()
	if valid := len(kept) - len(suite.Rejected); len(kept) > 0 {
		text += fmt.Sprintf("; %d kept, %d added", valid, len(suite.Rows)-valid)
	}
	return text
}
