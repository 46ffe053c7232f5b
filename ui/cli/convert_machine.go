package cli

import (
	"errors"
	"fmt"

	"pairlab/engine/tour"
	"pairlab/model/machine/source"
)

func machineForms() []string {
	return convertAll(source.Views(), func(view source.View) string { return view.Name })
}

func (c *conversion) view() source.View {
	if view, named := source.ViewNamed(c.form); named {
		return view
	}
	return source.ViewFor(c.out.path)
}

// wantsMachine reports whether the call asks for what only a machine can give.
func (c *conversion) wantsMachine() bool {
	_, named := source.ViewNamed(c.form)
	flags := c.cmd.Flags()
	return named || c.view().Text != nil || flags.Changed(switchFlag) || flags.Changed(withinFlag) || flags.Changed(diagramFlag)
}

func (c *conversion) writeMachine() error {
	view := c.view()
	level, err := levelOf(c.cmd)
	switch {
	case err != nil:
		return err
	case level > tour.AllTransitions && view.Name != "matrix":
		return errors.New("--switch is for --to matrix")
	case view.Text != nil && c.out.format != "":
		return fmt.Errorf("--format is for tables, and %s is a diagram", view.Title)
	}
	m, err := loadMachine(c.cmd, c.path)
	if err != nil {
		return err
	}
	if view.Text != nil {
		return c.out.writeBytes(c.cmd, []byte(view.Text(m)))
	}
	t, err := view.Table(m, int(level))
	if err != nil {
		return err
	}
	return c.out.write(c.cmd, t)
}
