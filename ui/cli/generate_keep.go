package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/table"
)

// keptSuite is the suite that generate adds to; it may have no rows.
type keptSuite struct {
	*model.Suite
	name string
	// sheet is nil unless the rows have a file of their own.
	sheet *table.Sheet
}

func (g *generation) readKept(loaded *modelFile) (*keptSuite, error) {
	m := loaded.Model
	switch {
	case g.keep != "":
		suite, sheet, err := readSuite(g.cmd, m, g.keep)
		return &keptSuite{suite, displayName(g.keep), sheet}, err
	case loaded.tests != nil && g.orthogonal == "":
		return &keptSuite{Suite: m.Bind(loaded.tests), name: loaded.name}, nil
	}
	return &keptSuite{Suite: m.Bind(m.Table(nil))}, nil
}

// rewrites reports whether the output is the kept file, or another of its format, and so keeps its style.
func (g *generation) rewrites(kept *keptSuite) bool {
	if kept.sheet == nil || g.template != "" || !g.out.toFile() {
		return false
	}
	return g.out.chosenFormat() == kept.sheet.Format || g.out.format == "" && sameFile(g.keep, g.out.path)
}

// spareResults refuses to write a fresh suite over one in which people have recorded results or notes.
func (g *generation) spareResults(m *model.Model) error {
	if info, err := os.Stat(g.out.path); err != nil || !info.Mode().IsRegular() || g.keep != "" {
		return nil //nolint:nilerr // no file, so nothing to lose
	}
	sheet, err := readTable(g.cmd, g.out.path, table.Options{Model: m})
	if err != nil {
		return nil //nolint:nilerr // no table, so no results
	}
	if title, found := m.Annotated(&sheet.Table); found {
		return fmt.Errorf("%s: a new suite would lose the text in its column %s; add --keep %[1]s to build on it, or delete it first", g.out.path, title)
	}
	return nil
}

// testRows lists where the tests stand among headings and remarks, which must not be filled in.
func (k *keptSuite) testRows() (rows []int) {
	for i := range k.Rows {
		if !k.IsNote(i) {
			rows = append(rows, i)
		}
	}
	return rows
}

func (k *keptSuite) tests() (tests []model.Row) {
	for _, i := range k.testRows() {
		tests = append(tests, k.Rows[i])
	}
	return tests
}

// arrange puts each kept row where it stood, with nil for a note or a rejected row, and the new rows after them.
func (k *keptSuite) arrange(suite *engine.Suite) []model.Row {
	rows, places := make([]model.Row, len(k.Rows)), k.testRows()
	for i, row := range suite.Rows {
		if origin := suite.Origins[i]; origin.Source == engine.Kept {
			rows[places[origin.Index]] = row
		} else {
			rows = append(rows, row)
		}
	}
	return rows
}

// reportOutdated names the rows to run again. Their Result cells, like all of a kept suite's text, stay as they were.
func (k *keptSuite) reportOutdated(cmd *cobra.Command, m *model.Model, rows []model.Row) {
	ids := k.Outdated(m, rows)
	if len(ids) == 0 {
		return
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "%s: warning: %s got new values since the result was recorded (%s); run them again\n",
		k.name, model.Plural(len(ids), "row"), firstNames(ids))
}

// reportRejected says why each invalid row, which stays in the output as it was, covers nothing.
func (k *keptSuite) reportRejected(cmd *cobra.Command, problem *engine.Problem, suite *engine.Suite) error {
	if len(suite.Rejected) == 0 {
		return nil
	}
	// The report is owed after Ctrl-C too.
	audit, err := problem.Audit(context.WithoutCancel(cmd.Context()), k.Rows)
	if err != nil {
		return err
	}
	unknown := map[int]model.Diagnostics{}
	for _, fault := range k.Faults.In(k.name) {
		unknown[fault.Span.Line] = append(unknown[fault.Span.Line], fault)
	}
	for _, invalid := range audit.Invalid {
		line := k.Table.Line(invalid.Row)
		faults := unknown[line]
		delete(unknown, line)
		if invalid.Cause != engine.UnknownValue {
			faults = append(faults, model.Diagnostic{
				File: k.name, Span: model.Span{Line: line}, Problem: k.ID(invalid.Row) + " " + invalid.Text,
				Remedy: "mend or remove the row",
			})
		}
		if len(faults) > 0 {
			fmt.Fprintln(cmd.ErrOrStderr(), faults.Error())
		}
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "%s left in place, covering nothing\n", model.Plural(len(audit.Invalid), "invalid row"))
	return errFallsShort
}
