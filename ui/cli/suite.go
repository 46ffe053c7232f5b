package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/model/suite"
)

// openedSuite reads the table of a suite's file, to which rows may be added.
func openedSuite(cmd *cobra.Command, bound *model.Binding, path string) *suite.Suite {
	s := suite.From(bound).Reserving(suite.LastID(path)...)
	// The other warnings are the binding's, and the caller's to print.
	warn(cmd, slices.DeleteFunc(s.Faults.In(displayName(path)), func(d model.Diagnostic) bool {
		return d.Code != suite.CodeOtherResults
	}))
	return s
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
		fmt.Fprintf(cmd.ErrOrStderr(),
			"%s: the model now gives %s another outcome (%s); an earlier result there no longer counts\n",
			name, model.Plural(len(changed), "row"), firstNames(changed))
	}
	return next
}

// checkRenamedColumns looks for a factor that seems to have been renamed. Filling it in
// would put other values beside the old ones, after which --rename comes too late.
func checkRenamedColumns(s *suite.Suite, name string) error {
	renames := s.LikelyRenames()
	if renames == nil {
		return nil
	}
	title, factor := renames[0].Title, renames[0].Factor
	return model.Diagnostic{
		File: name, Severity: model.Error,
		Problem: fmt.Sprintf("there is no column %s, but the column %s holds its values", factor, title),
		Remedy: fmt.Sprintf("if it was renamed, use generate --keep with --rename %s; if not, add an empty column %s",
			process.Quote([]string{title + "=" + factor}), factor),
	}
}
