package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/load"
	"pairlab/model/table"
)

const (
	encodingFlag = "encoding"
	sheetFlag    = "sheet"
	jobFlag      = "job"
	// standardInput is the file name that reads standard input.
	standardInput = "-"
)

func encodingOf(cmd *cobra.Command) file.Encoding {
	name, _ := cmd.Flags().GetString(encodingFlag)
	return file.Encoding(name)
}

func loadOptions(cmd *cobra.Command) load.Options {
	sheet, _ := cmd.Flags().GetString(sheetFlag)
	job, _ := cmd.Flags().GetString(jobFlag)
	return load.Options{Encoding: encodingOf(cmd), Sheet: sheet, Job: job}
}

// displayName is a path as messages give it.
func displayName(path string) string {
	if path == standardInput {
		return "stdin"
	}
	return path
}

func readBytes(cmd *cobra.Command, path string) ([]byte, error) {
	type result struct {
		data []byte
		err  error
	}
	// A read from a terminal or a pipe may block for good, and Ctrl-C must still end it.
	done := make(chan result, 1)
	go func() {
		var r result
		if path == standardInput {
			r.data, r.err = file.ReadAll(displayName(path), cmd.InOrStdin())
		} else {
			r.data, r.err = file.Read(path)
		}
		done <- r
	}()
	select {
	case r := <-done:
		return r.data, r.err
	case <-cmd.Context().Done():
		return nil, cmd.Context().Err()
	}
}

func readText(cmd *cobra.Command, path string) (file.Text, error) {
	data, err := readBytes(cmd, path)
	if err != nil {
		return file.Text{}, err
	}
	return file.Decode(data, encodingOf(cmd))
}

// openFile reads a file and recognises its format.
func openFile(cmd *cobra.Command, path string) (*load.File, error) {
	data, err := readBytes(cmd, path)
	if err != nil {
		return nil, err
	}
	return load.Open(displayName(path), data, loadOptions(cmd))
}

func readSheet(cmd *cobra.Command, path string, columns []string) (*table.Sheet, error) {
	return readTable(cmd, path, table.Options{Columns: columns})
}

func readTable(cmd *cobra.Command, path string, o table.Options) (*table.Sheet, error) {
	f, err := openFile(cmd, path)
	if err != nil {
		return nil, err
	}
	sheet, err := f.Table(o)
	if err != nil {
		return nil, err
	}
	saySheet(cmd, path, sheet)
	return sheet, nil
}

// saySheet names the sheet that was read, if the workbook has others and none was asked for.
func saySheet(cmd *cobra.Command, path string, sheet *table.Sheet) {
	if sheet.Name != "" && !cmd.Flags().Changed(sheetFlag) {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: reading the sheet %q; --sheet NAME picks another\n", displayName(path), sheet.Name)
	}
}

// readSuite reads a suite against a model. It prints what is amiss in the
// header; the faults of cells are the caller's to report.
func readSuite(cmd *cobra.Command, m *model.Model, path string) (*model.Binding, *table.Sheet, error) {
	sheet, err := readTable(cmd, path, table.Options{Model: m})
	if err != nil {
		return nil, nil, err
	}
	suite, err := bind(cmd, m, sheet, path)
	return suite, sheet, err
}

func bind(cmd *cobra.Command, m *model.Model, sheet *table.Sheet, path string) (*model.Binding, error) {
	suite := m.Bind(&sheet.Table)
	suite.Faults = suite.Faults.In(displayName(path))
	for _, fault := range suite.Faults {
		if fault.Code == model.CodeAmbiguousTable {
			return nil, fault
		}
	}
	warn(cmd, suite.Faults)
	return suite, nil
}

// warn prints the warnings among the diagnostics.
func warn(cmd *cobra.Command, diagnostics model.Diagnostics) {
	for _, d := range diagnostics {
		if d.Severity == model.Warning {
			fmt.Fprintln(cmd.ErrOrStderr(), d.Error())
		}
	}
}
