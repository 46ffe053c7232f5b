package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/suite"
)

// openedSuite reads the table of a suite's file, to which rows may be added.
func openedSuite(bound *model.Binding, path string) *suite.Suite {
	return suite.From(bound).Reserving(suite.LastID(path)...)
}

// withOutcomes gives the rows the outcomes that the rules now derive, and names those that had another.
func withOutcomes(cmd *cobra.Command, problem *engine.Problem, s *suite.Suite, name string) *suite.Suite {
	next := s.WithOutcomes(suite.Row.IsTest, func(row model.Row) model.Row { return problem.Resolve(cmd.Context(), row) })
	var changed []string
	for i, old := range s.Rows {
		if !slices.EqualFunc(old.Values, next.Rows[i].Values,
			func(was, is model.ValueID) bool { return was == is || was == model.Any }) {
			changed = append(changed, s.Name(i))
		}
	}
	if changed != nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: the model now gives %s another outcome (%s); an earlier result there no longer counts\n",
			name, model.Plural(len(changed), "row"), firstNames(changed))
	}
	return next
}
