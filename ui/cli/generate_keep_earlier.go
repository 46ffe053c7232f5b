package cli

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/suite"
	"pairlab/model/table"
)

func (g *generation) spareResults(m *model.Model) error {
	if info, err := os.Stat(g.out.path); err != nil || !info.Mode().IsRegular() || g.keep != "" {
		return nil //nolint:nilerr // no file, so nothing to lose
	}
	sheet, err := readTable(g.cmd, g.out.path, table.Options{Model: m})
	if err != nil {
		return nil //nolint:nilerr // no table, so no results
	}
	if title, found := suite.UserText(m, &sheet.Table); found {
		return fmt.Errorf("%s: a new suite would lose the text in its column %s; add --keep %[1]s to build on it, or delete it first", g.out.path, title)
	}
	return nil
}

func (k *keptSuite) tests() []model.Row {
	k.rows = k.Suite
	return slices.DeleteFunc(k.Values(), func(row model.Row) bool { return row == nil })
}

func (k *keptSuite) arrange(found *engine.Suite) *suite.Suite { return k.merged(found) }

func (k *keptSuite) Extend(_ *model.Model, merged *suite.Suite) *model.Table {
	if merged == nil {
		return &model.Table{Header: k.Header()}
	}
	return merged.Table()
}

func (k *keptSuite) reportOutdated(*cobra.Command, *model.Model, *suite.Suite) {}

func (k *keptSuite) reportRejected(cmd *cobra.Command, problem *engine.Problem, found *engine.Suite) error {
	return k.report(&generation{cmd: cmd, out: &output{}}, problem, k.merged(found), found)
}
