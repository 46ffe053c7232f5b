package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/engine/diff"
	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/model/suite"
	"pairlab/model/table"
)

const (
	renameFlag      = "rename"
	dropInvalidFlag = "drop-invalid"
)

// keptSuite is the suite that generate adds to; it may have no rows.
type keptSuite struct {
	// Suite is as it was read, after any renames. rows has their new outcomes too.
	*suite.Suite
	rows *suite.Suite
	name string
	// sheet is nil unless the rows have a file of their own.
	sheet *table.Sheet
	// options are those of the search; tests gives the place of each row that it is to keep.
	options *engine.Options
	tests   []int
}

// addRenameFlag adds the flags that carry a change of the model into the kept rows.
func addRenameFlag(cmd *cobra.Command) {
	cmd.Flags().Bool(dropInvalidFlag, false, "with --keep, drop the invalid rows that hold no result, note or pin")
	cmd.Flags().StringArray(renameFlag, nil,
		"rename a value (`FACTOR:OLD=NEW`) or a factor (OLD=NEW) in the kept rows; may be repeated")
}

func (g *generation) readKept(loaded *modelFile) (*keptSuite, error) {
	m := loaded.Model
	renames, _ := g.cmd.Flags().GetStringArray(renameFlag)
	switch {
	case g.keep != "":
		return g.readKeptFile(m, renames)
	case len(renames) > 0:
		return nil, wrongCall(g.cmd, errors.New("--rename changes the rows of a suite; name it with --keep"))
	case loaded.tests != nil && g.orthogonal == "":
		return &keptSuite{Suite: suite.Read(m, loaded.tests), name: loaded.name, options: g.options}, nil
	}
	return &keptSuite{Suite: suite.Of(m, nil), options: g.options}, nil
}

func (g *generation) readKeptFile(m *model.Model, texts []string) (*keptSuite, error) {
	var renames []suite.Rename
	options := table.Options{Model: m}
	for _, text := range texts {
		rename, err := suite.ParseRename(m, text)
		if err != nil {
			return nil, fmt.Errorf("--rename %s: %w", text, err)
		}
		if renames = append(renames, rename); rename.Factor == "" {
			options.Columns = append(options.Columns, rename.From)
		}
	}
	sheet, err := readTable(g.cmd, g.keep, options)
	if err != nil {
		return nil, err
	}
	k := &keptSuite{name: displayName(g.keep), sheet: sheet, options: g.options}
	renamed, unused := suite.Renamed(m, &sheet.Table, renames)
	for _, rename := range unused {
		fmt.Fprintf(g.cmd.ErrOrStderr(), "%s: warning: there is no %q to rename\n", k.name, rename.From)
	}
	bound := m.Bind(renamed)
	k.Suite = openedSuite(g.cmd, bound, g.keep)
	faults := bound.Faults.In(k.name)
	if at := slices.IndexFunc(faults, func(d model.Diagnostic) bool { return d.Code == model.CodeAmbiguousTable }); at >= 0 {
		return nil, faults[at]
	}
	// No script counts on the places of a workbook's columns.
	if sheet.Format == table.XLSX {
		k.Suite = k.WithFactorsTogether()
	}
	if err := checkRenamedColumns(k.Suite, k.name); err != nil {
		return nil, err
	}
	// The columns that are missing are about to be added.
	warn(g.cmd, slices.DeleteFunc(faults, func(d model.Diagnostic) bool { return d.Code == model.CodeMissingColumn }))
	return k, nil
}

// rewrites reports whether the output is the kept file, or another of its format, and so keeps its style.
func (g *generation) rewrites(kept *keptSuite) bool {
	if kept.sheet == nil || g.template != "" || !g.out.toFile() {
		return false
	}
	return g.out.chosenFormat() == kept.sheet.Format || g.out.format == "" && sameFile(g.keep, g.out.path)
}

// keep lists the tests for the engine to keep, with the outcomes that the rules now give them.
// Under a budget, a partial row with no ID or text only asks for "some row with these values".
func (k *keptSuite) keep(cmd *cobra.Command, problem *engine.Problem) (keep []model.Row) {
	k.rows = withOutcomes(cmd, problem, k.Suite, k.name)
	if drop, _ := cmd.Flags().GetBool(dropInvalidFlag); drop {
		k.dropInvalid(cmd.Context(), problem)
	}
	for at, row := range k.rows.Rows {
		if !row.IsTest() {
			continue
		}
		if k.options.Rows > 0 && !row.Kept() && !k.rows.HasID(at) && !row.Values.Complete() {
			k.options.Shareable = append(k.options.Shareable, len(keep))
		}
		k.tests, keep = append(k.tests, at), append(keep, row.Values)
	}
	return keep
}

func (k *keptSuite) dropInvalid(ctx context.Context, problem *engine.Problem) {
	audit, err := problem.Audit(ctx, k.rows.Values())
	if err != nil {
		return // it was cancelled, which the search reports
	}
	rows := slices.Clone(k.rows.Rows)
	for _, invalid := range audit.Invalid {
		rows[invalid.Row].Removed = !rows[invalid.Row].Kept()
	}
	k.rows = k.rows.Reserving(k.rows.IDs()...).WithRows(rows)
}

// merged leaves each kept row where it stood, with its blanks filled, and puts the new rows after them.
func (k *keptSuite) merged(found *engine.Suite) *suite.Suite {
	rows := slices.Clone(k.rows.Rows)
	var fresh []model.Row
	for i, values := range found.Rows {
		if origin := found.Origins[i]; origin.Source == engine.Kept {
			at := k.tests[origin.Index]
			rows[at] = k.rows.Completed(rows[at], values)
		} else {
			fresh = append(fresh, values)
		}
	}
	for _, shared := range found.Shared {
		rows[k.tests[shared]].Removed = true
	}
	return k.rows.WithRows(rows).Append(fresh)
}

// report ends a call that has written the merged suite: it says which kept rows are invalid, and what has changed.
func (k *keptSuite) report(g *generation, problem *engine.Problem, merged *suite.Suite, found *engine.Suite) (err error) {
	if g.rewrites(k) {
		if err := merged.SaveLastID(g.out.path, merged.Reserved()); err != nil {
			return err
		}
	}
	// The report is owed after Ctrl-C too.
	ctx := context.WithoutCancel(g.cmd.Context())
	if len(found.Rejected) > 0 {
		err = k.reportInvalid(ctx, g.cmd, problem)
	}
	if g.keep == "" {
		return err
	}
	before := diff.Side{Model: k.Model, Suite: k.Suite, Problem: problem}
	changes, failure := diff.Compare(ctx, before, diff.Side{Model: k.Model, Suite: merged, Problem: problem},
		diff.Options{Listed: 1})
	if failure != nil {
		return failure
	}
	summary := changes.Summary()
	if len(changes.Retest) > 0 {
		summary += " (" + firstNames(convertAll(changes.Retest, func(c diff.Change) string { return c.Name })) + ")"
	}
	fmt.Fprintf(g.cmd.ErrOrStderr(), "compared with %s: %s\n", k.name, model.Printable(summary))
	return err
}

// reportInvalid says why each invalid row, which stays in the output as it was, covers nothing.
func (k *keptSuite) reportInvalid(ctx context.Context, cmd *cobra.Command, problem *engine.Problem) error {
	audit, err := problem.Audit(ctx, k.rows.Values())
	if err != nil {
		return err
	}
	// Rows with the same fault share one message.
	var faults model.Diagnostics
	others, places := map[int][]string{}, map[string]int{}
	note := func(row int, fault model.Diagnostic) {
		cause := strings.TrimPrefix(fault.Problem, k.Name(row))
		if at, seen := places[cause]; seen {
			others[at] = append(others[at], k.Name(row))
			return
		}
		places[cause], faults = len(faults), append(faults, fault)
	}
	unknown, droppable := map[int]model.Diagnostics{}, 0
	for _, fault := range k.Faults {
		unknown[fault.Span.Line] = append(unknown[fault.Span.Line], fault)
	}
	for _, invalid := range audit.Invalid {
		row := k.rows.Rows[invalid.Row]
		for _, fault := range unknown[row.Line] {
			note(invalid.Row, fault)
		}
		if delete(unknown, row.Line); invalid.Cause != engine.UnknownValue {
			note(invalid.Row, model.Diagnostic{
				Span: model.Span{Line: row.Line}, Problem: k.Name(invalid.Row) + " " + invalid.Text,
				Remedy: "fix or remove the row",
			})
		}
		if !row.Kept() {
			droppable++
		}
	}
	out := cmd.ErrOrStderr()
	for at, fault := range faults.In(k.name) {
		if fmt.Fprintln(out, fault.Error()); others[at] != nil {
			fmt.Fprintf(out, "  the same in %s: %s\n", model.Plural(len(others[at]), "more row"), firstNames(others[at]))
		}
	}
	fmt.Fprintf(out, "%s left in place, covering nothing", model.Plural(len(audit.Invalid), "invalid row"))
	if droppable > 0 {
		fmt.Fprintf(out, "; --%s drops the %d with no result or note", dropInvalidFlag, droppable)
	}
	fmt.Fprintln(out)
	if rename := k.likelyRename(); rename != "" {
		fmt.Fprintf(out, "if a value was renamed, rename it in the rows too, as in: --rename %s\n",
			model.Printable(process.Quote([]string{rename})))
	}
	return errFallsShort
}

// likelyRename pairs the first unknown value with a value of its factor that no kept row has; "" if there is none.
func (k *keptSuite) likelyRename() string {
	for f, factor := range k.Model.Factors {
		at := slices.IndexFunc(k.rows.Rows, func(r suite.Row) bool { return r.IsTest() && r.Values[f] == model.Unknown })
		if at < 0 {
			continue
		}
		used := map[model.ValueID]bool{}
		for _, row := range k.rows.Rows {
			if row.IsTest() {
				used[row.Values[f]] = true
			}
		}
		for v, value := range factor.Values {
			if !used[model.ValueID(v)] {
				return factor.Name + ":" + k.rows.Cell(at, model.FactorID(f)) + "=" + value.Name
			}
		}
	}
	return ""
}
