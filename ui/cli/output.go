package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/model"
	"pairlab/model/export"
	"pairlab/model/file"
	"pairlab/model/load"
	"pairlab/model/save"
	"pairlab/model/table"
	"pairlab/model/workflow"
	"pairlab/ui/report/junit"
)

func writeJSON[T any](cmd *cobra.Command, value T) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

const forceFlag = "force"

// output is where a command's result goes, and in which format.
type output struct {
	path   string
	format table.Format
	// model is the one whose suite is written; nil for any other output.
	model  *model.Model
	matrix *workflow.Matrix
	// strength is set where the table is a generated suite, complete at that strength.
	strength model.Strength
	shrunk   bool
	// results says that the command records which tests pass.
	results bool
	// sources are the files whose text is copied into the output.
	sources []string
	// settled says that the file may be replaced: the command has read it, or has written it before.
	settled bool
}

func outputFlags(cmd *cobra.Command) *output {
	o := &output{}
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write to `FILE`; its extension picks the format")
	cmd.Flags().Func("format", "write as `NAME`: "+strings.Join(export.Names(), ", "), func(name string) (err error) {
		o.format, err = export.ParseFormat(name)
		return err
	})
	completeWith(cmd, "format", export.Names()...)
	return o
}

// addForceFlag gives --force to a command that writes files.
func addForceFlag(cmd *cobra.Command) {
	if cmd.Flags().Lookup("output") != nil {
		cmd.Flags().Bool(forceFlag, false, "replace a file even if it holds notes, results or other work")
	}
}

func (o *output) toFile() bool { return o.path != "" && o.path != standardInput }

// chosenFormat is empty where neither --format nor an extension names one.
func (o *output) chosenFormat() table.Format { return cmp.Or(o.format, export.FormatFor(o.path)) }

// check refuses, before any work is done, an output that would fail or would
// replace one of the inputs. The first input is the model.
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
	for i, input := range inputs {
		if sameFile(input, o.path) && file.IsStored(o.path) {
			return fmt.Errorf("%s: the output would replace this input; pick another name", o.path)
		}
		if i > 0 {
			o.sources = append(o.sources, input)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// ofTable is the table in the chosen format or, with none, as PICT prints it.
func (o *output) ofTable(t *model.Table) save.Output {
	suite := export.Suite{Table: t, Model: o.model, Matrix: o.matrix}
	return save.Output{Suite: suite, Format: o.chosenFormat(), Results: o.results, Strength: o.strength, Shrunk: o.shrunk}
}

func (o *output) write(cmd *cobra.Command, t *model.Table) error { return o.deliver(cmd, o.ofTable(t)) }

func (o *output) writeBytes(cmd *cobra.Command, data []byte) error {
	return o.deliver(cmd, save.Output{Data: data})
}

// expect refuses, before any work is done, a file that an output like this one may not replace.
func (o *output) expect(cmd *cobra.Command, like save.Output) error {
	if !o.toFile() {
		return nil
	}
	return withWayOut(cmd, o.target(cmd).Check(like))
}

// expectResults is expect for a model's suite with the results of a run.
func (o *output) expectResults(cmd *cobra.Command, m *model.Model, t *model.Table) error {
	o.model, o.results = m, true
	return o.expect(cmd, o.ofTable(t))
}

// expectJUnit is expect for a JUnit report.
func (o *output) expectJUnit(cmd *cobra.Command) error {
	empty, err := junit.Marshal(junit.Suite{})
	return cmp.Or(err, o.expect(cmd, save.Output{Data: empty}))
}

func (o *output) deliver(cmd *cobra.Command, out save.Output) (err error) {
	if o.toFile() {
		err = o.target(cmd).Write(out)
		o.settled = o.settled || err == nil
		return withWayOut(cmd, err)
	}
	if out.Data == nil && out.Table != nil {
		if out.Data, err = out.Bytes(out.Format); err != nil {
			return err
		}
	}
	_, err = cmd.OutOrStdout().Write(out.Data)
	return err
}

func (o *output) target(cmd *cobra.Command) save.Target {
	force, _ := cmd.Flags().GetBool(forceFlag)
	call := cmd.Name()
	for _, source := range o.sources {
		if sameFile(source, o.path) {
			// The file is the user's own, so no later call may take it for a mere output.
			call = ""
			break
		}
		if absolute, err := filepath.Abs(source); err == nil && source != "" {
			call += "\n" + absolute
		}
	}
	return save.Target{Path: o.path, Call: call, Force: force || o.settled, Options: load.Options{Encoding: encodingOf(cmd)}}
}

// withWayOut adds the options that get past a refusal.
func withWayOut(cmd *cobra.Command, err error) error {
	if _, refused := errors.AsType[*table.NotInPlace](err); refused {
		return fmt.Errorf("%w; write a new file with -o NAME.csv", err)
	}
	loss, refused := errors.AsType[*save.Loss](err)
	switch keep := cmd.Flags().Lookup("keep"); {
	case !refused:
		return err
	case loss.IsSuite && keep != nil && !keep.Changed:
		return fmt.Errorf("%w; add --keep %s to keep your work, or --force to replace it", err, loss.Path)
	}
	return fmt.Errorf("%w; pick another name, or add --force to replace it", err)
}
