package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/table"
)

// generation is one call of generate.
type generation struct {
	cmd        *cobra.Command
	strength   *model.Strength
	options    *engine.Options
	out        *output
	keep       string
	template   string
	groupBy    []string
	orthogonal orthogonality
	// filled is the template once it has been read; nil if there is none.
	filled *table.Template
}

func generateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate MODEL",
		Short: "Write the smallest suite that can be found",
		Long: "generate writes a suite in which every row obeys the rules and every possible pair is covered.\n" +
			"The model is a PICT, ACTS or DIMACS file, a GitHub Actions workflow,\n" +
			"or a table with each factor's values in a column.\n\n" +
			"The same command always gives the same suite, except with --time.\n" +
			"Ctrl-C during the search writes the best complete suite so far.",
		Example: "  pairlab generate shop.pict\n  pairlab generate shop.pict -t 3 --time 10s -o shop.xlsx\n" +
			"  pairlab generate shop.pict --keep shop.csv -o shop.csv\n" +
			"  pairlab generate shop.pict --format cases -o cases.json\n" +
			"  pairlab generate ci.yml --format github-include\n" +
			"  pairlab generate trip.pict --template 'Book {Hotel} for {Name}'",
		Args: cobra.ExactArgs(1),
	}
	g := &generation{cmd: cmd, strength: strengthFlag(cmd), options: searchFlags(cmd), out: outputFlags(cmd)}
	flags := cmd.Flags()
	flags.StringVar(&g.keep, "keep", "", "keep each row and column of `SUITE`, and add the fewest rows that cover what it misses")
	addRenameFlag(cmd)
	flags.Var(&g.orthogonal, "orthogonal",
		"write an orthogonal array, in which all pairs appear equally often; with =nearest, the closest suite if none fits")
	flags.Lookup("orthogonal").NoOptDefVal = string(exactArray)
	flags.StringArrayVar(&g.groupBy, "group-by", nil,
		"order rows so that `FACTOR` changes as rarely as possible; may be repeated")
	flags.StringVar(&g.template, "template", "",
		"write `TEXT` for each row, with each {Factor}, {ID} and {Expected} filled in; @FILE reads it from a file")
	exclusive(cmd, "template", "format", "a template writes its own text; for a table of texts, name it with -o")
	exclusive(cmd, "keep", "orthogonal", "an orthogonal array has no room for other rows; leave one out")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return g.run(args[0]) }
	return cmd
}

func (g *generation) run(path string) error {
	if err := g.out.check(path); err != nil {
		return err
	}
	if path == standardInput && g.keep == standardInput {
		return errInputTwice
	}
	loaded, err := loadModelFile(g.cmd, path)
	if err != nil {
		return err
	}
	m := loaded.Model
	kept, err := g.readKept(loaded)
	if err != nil {
		return err
	}
	if err := g.prepareOutput(loaded, kept); err != nil {
		return err
	}
	if g.options.GroupBy, err = factorsNamed(m, g.groupBy); err != nil {
		return err
	}
	problem, err := compileFor(g.cmd, m, *g.strength, g.options)
	if err != nil {
		return inFile(err, loaded.name)
	}
	g.options.Keep = kept.keep(g.cmd, problem)
	suite, about, err := g.build(problem)
	if err != nil {
		return err
	}
	if g.orthogonal == "" && g.options.Rows == 0 && g.options.Coverage == 0 {
		g.out.strength, g.out.shrunk = problem.Strength, g.options.Effort != engine.Quick
	}
	merged := kept.merged(suite)
	if err := g.write(merged.Table(), kept); err != nil {
		return err
	}
	fmt.Fprintln(g.cmd.ErrOrStderr(), about)
	return kept.report(g, problem, merged, suite)
}

// build makes the suite, and a line about it.
func (g *generation) build(problem *engine.Problem) (*engine.Suite, string, error) {
	if g.orthogonal != "" {
		return g.balanced(problem)
	}
	suite, err := search(g.cmd, problem, *g.options)
	if err != nil {
		return nil, "", err
	}
	return suite, describeSuite(g.cmd, problem, suite, g.options.Keep), nil
}

func factorsNamed(m *model.Model, names []string) (factors []model.FactorID, err error) {
	for _, name := range names {
		factor, ok := m.Factor(strings.TrimSpace(name))
		if !ok {
			if nearest, near := model.Nearest(name, m.FactorNames()); near {
				return nil, fmt.Errorf("the model has no factor %q; the nearest is %q", name, nearest)
			}
			return nil, fmt.Errorf("the model has no factor %q; it has %s", name, firstNames(m.FactorNames()))
		}
		factors = append(factors, factor)
	}
	return factors, nil
}
