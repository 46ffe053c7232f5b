package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pairlab/model"
	"pairlab/model/table"
)

// The forms that a model can be written in.
const (
	plainForm = "pict"
	fullForm  = "pairlab"
)

// conversion is one call of convert.
type conversion struct {
	cmd  *cobra.Command
	path string
	form string
	out  *output
}

func convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert FILE",
		Short: "Write a model, a suite or a state machine in another form",
		Long: "convert writes a file in another form. Choose the form with --to, or with the extension of -o.\n\n" +
			"  A model    becomes a file that PICT can read: rules that calculate or count are rewritten as plain rules.\n" +
			"             With --to " + fullForm + " they stay as they are.\n" +
			"  A table    becomes a table in another format. With --to " + plainForm + " it becomes a model, with a factor\n" +
			"             for each column.\n" +
			"  A machine  becomes a diagram, a state table, a list of transitions or a matrix, with no composite states.",
		Example: "  pairlab convert tcas.xml -o tcas.pict\n  pairlab convert shop.xlsx --format markdown\n" +
			"  pairlab convert door.xlsx -o door.mmd\n  pairlab convert door.mmd --to matrix --switch 1",
		Args: cobra.ExactArgs(1),
	}
	c := &conversion{cmd: cmd}
	forms := append([]string{plainForm, fullForm}, machineForms()...)
	cmd.Flags().Func("to", "write as `FORM`: "+strings.Join(forms, ", "), func(name string) error {
		if c.form = strings.ToLower(name); !slices.Contains(forms, c.form) {
			return fmt.Errorf("choose from %s; for a table's format, use --format", strings.Join(forms, ", "))
		}
		return nil
	})
	completeWith(cmd, "to", forms...)
	c.out = outputFlags(cmd)
	cmd.Flags().Int(switchFlag, 0, "with --to matrix, count the `N`-switch sequences")
	machinePartFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		c.path = args[0]
		return c.run()
	}
	return cmd
}

func (c *conversion) run() error {
	if err := c.out.check(c.path); err != nil {
		return err
	}
	c.out.sources = []string{c.path}
	_, isTable := table.FormatOf(c.path)
	wantsModel := c.form == plainForm || c.form == fullForm || isPICT(c.out.path)
	switch {
	case wantsModel && !isTable && isMachine(c.path):
		return fmt.Errorf("%s is a state machine, which has no PICT form; choose from %s", c.path,
			strings.Join(machineForms(), ", "))
	case wantsModel:
		return c.writeModel()
	case c.wantsMachine() || isMachine(c.path):
		return c.writeMachine()
	case isTable || (c.path == standardInput && c.out.chosenFormat() != ""):
		return c.writeTable()
	}
	return c.writeModel()
}

func (c *conversion) writeTable() error {
	sheet, err := readSheet(c.cmd, c.path, nil)
	if err != nil {
		return err
	}
	return c.out.write(c.cmd, &sheet.Table)
}

func (c *conversion) writeModel() error {
	if c.out.chosenFormat() != "" {
		return errors.New("a model is written as PICT text, not as a table; for its suite, use pairlab generate")
	}
	if slices.Contains([]string{".cnf", ".dimacs", ".xml"}, strings.ToLower(filepath.Ext(c.out.path))) {
		return fmt.Errorf("%s: a model is written as PICT text; end the name in .pict", c.out.path)
	}
	loaded, err := loadModelFile(c.cmd, c.path)
	if err != nil {
		return err
	}
	text := loaded.Text
	if c.form != fullForm {
		if text, err = loaded.Plain(); err != nil {
			return inFile(err, loaded.name)
		}
	}
	if loaded.tests != nil {
		fmt.Fprintf(c.cmd.ErrOrStderr(), "%s: warning: the model leaves out the %s that this file asks every suite to keep\n",
			displayName(c.path), model.Plural(len(loaded.tests.Rows), "row"))
	}
	if loaded.matrix != nil && len(loaded.matrix.ExtraKeys()) > 0 {
		fmt.Fprintf(c.cmd.ErrOrStderr(), "%s: warning: the model leaves out the keys that only include gives (%s)\n",
			displayName(c.path), firstNames(loaded.matrix.ExtraKeys()))
	}
	return c.out.writeBytes(c.cmd, []byte(text))
}
