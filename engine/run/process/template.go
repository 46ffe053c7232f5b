package process

import (
	"errors"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/table"
)

// Template is a command line in which {Name} stands for a value, as in a
// table.Template. Each argument stays one argument, whatever the values hold.
type Template struct {
	// args has each argument, split at each shellVariable.
	args [][]*table.Template
}

// shellVariable begins text that is left for a shell to expand, as in sh -c 'echo "${Name}"'.
const shellVariable = "${"

// ParseTemplate finds the placeholders in a program and its arguments.
func ParseTemplate(args, names []string) (*Template, error) {
	t := &Template{args: make([][]*table.Template, len(args))}
	for i, arg := range args {
		for text := range strings.SplitSeq(arg, shellVariable) {
			part, err := table.ParseTemplate(text, names)
			if d, ok := errors.AsType[model.Diagnostic](err); ok {
				d.Span = model.Span{} // a place within a part of an argument would mislead
				return nil, d
			} else if err != nil {
				return nil, err
			}
			t.args[i] = append(t.args[i], part)
		}
	}
	return t, nil
}

// Fill returns the arguments for one value of each name.
func (t *Template) Fill(values []string) []string {
	args := make([]string, len(t.args))
	for i, parts := range t.args {
		texts := make([]string, len(parts))
		for j, part := range parts {
			texts[j] = part.Fill(values)
		}
		args[i] = strings.Join(texts, shellVariable)
	}
	return args
}

// Uses reports whether a placeholder stands for the name at this position.
func (t *Template) Uses(name int) bool {
	return slices.ContainsFunc(t.args, func(parts []*table.Template) bool {
		return slices.ContainsFunc(parts, func(part *table.Template) bool { return part.Uses(name) })
	})
}
