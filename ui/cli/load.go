package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/model"
	"pairlab/model/load"
	"pairlab/model/pict"
	"pairlab/model/table"
	"pairlab/model/workflow"
)

// modelFile is a model from a file in any format.
type modelFile struct {
	*pict.Source
	// name is what diagnostics call the file.
	name string
	// tests are the rows that the file asks to keep; nil if there are none.
	tests *model.Table
	// fromTable says that the model was taken from a table's columns.
	fromTable bool
	// suite is the file's own suite; nil if it has none.
	suite *table.Sheet
	// matrix is nil unless the file is a workflow.
	matrix *workflow.Matrix
}

// readModel reads a model and leaves its diagnostics to the caller.
func readModel(cmd *cobra.Command, path string) (*modelFile, error) {
	return readModelBy(cmd, path, (*load.File).Model)
}

func readModelBy(cmd *cobra.Command, path string, read func(*load.File) (*load.Model, error)) (*modelFile, error) {
	f, err := openFile(cmd, path)
	if err != nil {
		return nil, err
	}
	m, err := read(f)
	if err != nil {
		return nil, err
	}
	warn(cmd, m.Warnings)
	if m.Inferred {
		saySheet(cmd, path, m.Suite)
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: the model is taken from its columns: %s (%s), no rules\n",
			f.Name, model.Plural(len(m.Model.Factors), "factor"), firstNames(m.Model.FactorNames()))
	}
	return &modelFile{Source: m.Source, name: m.Name, tests: m.Kept, fromTable: m.Inferred, suite: m.Suite, matrix: m.Matrix}, nil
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
		warnOfMistakes(cmd, loaded.Slips().In(loaded.name))
	}
	return loaded, diagnostics.Err()
}

// warnOfMistakes leaves weights to check, and keeps a habit that runs through a whole model from filling the terminal.
func warnOfMistakes(cmd *cobra.Command, slips model.Diagnostics) {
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

// loadSuite reads MODEL SUITE, or one file that is both.
func loadSuite(cmd *cobra.Command, args []string) (*model.Model, *model.Binding, *table.Sheet, error) {
	loaded, bound, sheet, err := loadSuiteFiles(cmd, args)
	if err != nil {
		return nil, nil, nil, err
	}
	return loaded.Model, bound, sheet, nil
}

// loadSuiteFiles is loadSuite for a command that must know where the model came from.
func loadSuiteFiles(cmd *cobra.Command, args []string) (*modelFile, *model.Binding, *table.Sheet, error) {
	switch {
	case len(args) == 1:
		return loadSuiteAlone(cmd, args[0])
	case args[0] == standardInput && args[1] == standardInput:
		return nil, nil, nil, errInputTwice
	case isPICT(args[1]) && !isPICT(args[0]):
		return nil, nil, nil, fmt.Errorf("the model comes first, as in: %s %s %s", cmd.CommandPath(), args[1], args[0])
	}
	loaded, err := loadModelFile(cmd, args[0])
	if err != nil {
		return nil, nil, nil, err
	}
	bound, sheet, err := readSuite(cmd, loaded.Model, args[1])
	return loaded, bound, sheet, err
}

// firstNames keeps a note about many names to one line.
func firstNames(names []string) string {
	const shown = 8
	if len(names) > shown {
		return strings.Join(names[:shown], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}

// loadSuiteAlone reads a table, whose columns give the model, or a model that has tests of its own.
func loadSuiteAlone(cmd *cobra.Command, path string) (*modelFile, *model.Binding, *table.Sheet, error) {
	loaded, err := readModelBy(cmd, path, (*load.File).ModelWithSuite)
	if err != nil {
		return nil, nil, nil, err
	}
	if loaded.suite == nil {
		return nil, nil, nil, fmt.Errorf("%s is a model; name a suite after it, as in: %s %s suite.tsv",
			displayName(path), cmd.CommandPath(), path)
	}
	suite, err := bind(cmd, loaded.Model, loaded.suite, path)
	return loaded, suite, loaded.suite, err
}

// inFile names the file in an error that is made of diagnostics.
func inFile(err error, name string) error {
	if diagnostics := model.DiagnosticsOf(err); diagnostics != nil {
		return diagnostics.In(name)
	}
	return err
}
