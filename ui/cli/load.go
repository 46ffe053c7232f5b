package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/model"
	"pairlab/model/acts"
	"pairlab/model/machine/source"
	"pairlab/model/pict"
	"pairlab/model/table"
)

// modelFile is a model in any of the forms that the commands take: PICT, ACTS,
// or a table with each factor's values in a column.
type modelFile struct {
	*pict.Source
	// name is what diagnostics call the file.
	name string
	// tests are the rows that an ACTS file asks to keep; nil if there are none.
	tests *model.Table
	// fromTable says that the model was taken from a table's columns.
	fromTable bool
}

// readModel reads a model and leaves its diagnostics to the caller.
func readModel(cmd *cobra.Command, path string) (*modelFile, error) {
	if _, isTable := table.FormatOf(path); isTable {
		return importTable(cmd, path)
	}
	if strings.EqualFold(filepath.Ext(path), ".rel") {
		return nil, fmt.Errorf("%s holds relations, not a model; pairlab relate %[1]s checks them, and -o FILE.html writes their report", path)
	}
	text, err := readText(cmd, path)
	if err != nil {
		return nil, err
	}
	name := displayName(path)
	if source.Recognize(path, func() string { return text.Content }) {
		return nil, fmt.Errorf("%s is a state machine, not a model of factors; pairlab tour %s writes its tests", name, path)
	}
	if !acts.Detect(text.Content) {
		return &modelFile{Source: pict.Parse(text.Content, pict.Options{}), name: name}, nil
	}
	imported, err := acts.ToPICT(text.Content)
	if err != nil {
		return nil, inFile(err, name)
	}
	warn(cmd, imported.Warnings.In(name))
	return &modelFile{Source: imported.Source(), name: name, tests: imported.Tests}, nil
}

func importTable(cmd *cobra.Command, path string) (*modelFile, error) {
	m, _, err := inferModel(cmd, path)
	if err != nil {
		return nil, err
	}
	text, err := pict.Format(m)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &modelFile{Source: pict.Parse(text, pict.Options{}), name: path + " (as PICT)", fromTable: true}, nil
}

// loadModelFile reads a model that must have no errors, and prints its warnings.
func loadModelFile(cmd *cobra.Command, path string) (*modelFile, error) {
	loaded, err := readModel(cmd, path)
	if err != nil {
		return nil, err
	}
	diagnostics := loaded.Diagnostics.In(loaded.name)
	warn(cmd, diagnostics)
	if !loaded.fromTable {
		warnOfSlips(cmd, loaded.Slips().In(loaded.name))
	}
	return loaded, diagnostics.Err()
}

// warnOfSlips leaves weights to check, and keeps a habit that runs through a whole model from filling the terminal.
func warnOfSlips(cmd *cobra.Command, slips model.Diagnostics) {
	const shown = 5
	slips = slices.DeleteFunc(slips, func(d model.Diagnostic) bool { return d.Code == pict.CodeWeight })
	warn(cmd, slips[:min(len(slips), shown)])
	if more := len(slips) - shown; more > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "and %s; pairlab check lists them all\n", model.Plural(more, "more warning"))
	}
}

func loadModel(cmd *cobra.Command, path string) (*model.Model, error) {
	loaded, err := loadModelFile(cmd, path)
	if err != nil {
		return nil, err
	}
	return loaded.Model, nil
}

var errInputTwice = errors.New("standard input can be the model or the suite, not both; name a file for one")

func isPICT(path string) bool { return strings.EqualFold(filepath.Ext(path), ".pict") }

// loadSuite reads MODEL SUITE, or a SUITE alone, whose columns then give the model.
func loadSuite(cmd *cobra.Command, args []string) (*model.Model, *model.Suite, *table.Sheet, error) {
	if len(args) == 1 {
		if isPICT(args[0]) {
			return nil, nil, nil, fmt.Errorf("%s is a model; name a suite after it, as in: %s %s suite.tsv", args[0], cmd.CommandPath(), args[0])
		}
		m, sheet, err := inferModel(cmd, args[0])
		if err != nil {
			return nil, nil, nil, err
		}
		suite, err := bind(cmd, m, sheet, args[0])
		return m, suite, sheet, err
	}
	if args[0] == standardInput && args[1] == standardInput {
		return nil, nil, nil, errInputTwice
	}
	if isPICT(args[1]) && !isPICT(args[0]) {
		return nil, nil, nil, fmt.Errorf("the model comes first, as in: %s %s %s", cmd.CommandPath(), args[1], args[0])
	}
	m, err := loadModel(cmd, args[0])
	if err != nil {
		return nil, nil, nil, err
	}
	suite, sheet, err := readSuite(cmd, m, args[1])
	return m, suite, sheet, err
}

// firstNames keeps a note about many names to one line.
func firstNames(names []string) string {
	const shown = 8
	if len(names) > shown {
		return strings.Join(names[:shown], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}

// inferModel takes a model from a table's columns, and says so.
func inferModel(cmd *cobra.Command, path string) (*model.Model, *table.Sheet, error) {
	sheet, err := readSheet(cmd, path, nil)
	if err != nil {
		return nil, nil, err
	}
	m := model.Infer(&sheet.Table)
	if len(m.Factors) == 0 {
		return nil, nil, fmt.Errorf("%s: no column has values that could be a factor's; name the factors in the header, with values below", displayName(path))
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "%s: the model is taken from its columns: %s (%s), no rules\n",
		displayName(path), model.Plural(len(m.Factors), "factor"), firstNames(m.FactorNames()))
	return m, sheet, nil
}

// inFile names the file in an error that is made of diagnostics.
func inFile(err error, name string) error {
	if diagnostics := model.DiagnosticsOf(err); diagnostics != nil {
		return diagnostics.In(name)
	}
	return err
}
