package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"pairlab/model"
	"pairlab/model/file"
	"pairlab/model/table"
)

func writeJSON[T any](cmd *cobra.Command, value T) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// output is where a command's table goes, and in which format.
type output struct {
	path   string
	format table.Format
}

func outputFlags(cmd *cobra.Command) *output {
	o := &output{}
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write to `FILE`; its extension picks the format")
	cmd.Flags().Func("format", "write as `NAME`: "+table.FormatNames(), func(name string) (err error) {
		o.format, err = table.ParseFormat(name)
		return err
	})
	completeWith(cmd, "format", convertAll(table.Formats, func(f table.Format) string { return string(f) })...)
	return o
}

func (o *output) toFile() bool { return o.path != "" && o.path != standardInput }

// chosenFormat is empty where neither --format nor an extension names one.
func (o *output) chosenFormat() table.Format {
	if o.format != "" {
		return o.format
	}
	format, _ := table.FormatOf(o.path)
	return format
}

// check refuses, before any work is done, an output that would fail or would
// replace one of the inputs.
func (o *output) check(inputs ...string) error {
	if !o.toFile() {
		if o.format == table.XLSX && isTerminal(os.Stdout) {
			return errors.New("a workbook cannot be shown in a terminal; add -o FILE.xlsx")
		}
		return nil
	}
	if _, err := os.Stat(filepath.Dir(o.path)); err != nil {
		return fmt.Errorf("%s: there is no folder %s; make it, or pick another name", o.path, filepath.Dir(o.path))
	}
	for _, input := range inputs {
		if sameFile(input, o.path) {
			return fmt.Errorf("%s: the output would replace this input; pick another name", o.path)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// write gives the table in the chosen format or, with none, as PICT prints it.
func (o *output) write(cmd *cobra.Command, t *model.Table) error {
	format := o.chosenFormat()
	if format == "" {
		return o.writeBytes(cmd, table.Plain(t))
	}
	data, err := table.Write(t, format)
	if err != nil {
		return err
	}
	return o.writeBytes(cmd, data)
}

func (o *output) writeBytes(cmd *cobra.Command, data []byte) error {
	if o.toFile() {
		return file.Save(o.path, data)
	}
	_, err := cmd.OutOrStdout().Write(data)
	return err
}
