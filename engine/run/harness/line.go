package harness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/model/suite"
)

// commandLine makes a row's command. Its names are the factors, then the row's
// ID, then the suite's other columns.
type commandLine struct {
	model     *model.Model
	suite     *suite.Suite
	command   process.Command
	template  *process.Template
	variables *process.Variables
	fields    []suite.Field
	// ownColumn names a column of the user's that the command uses; an extra row has no text for it.
	ownColumn string
}

// Names lists what a command may put in braces.
func Names(s *suite.Suite) []string {
	names := append(s.Model.FactorNames(), model.IDColumn)
	for _, field := range s.Fields() {
		names = append(names, field.Title)
	}
	return names
}

func newCommandLine(s *suite.Suite, command process.Command) (*commandLine, error) {
	names, id := Names(s), len(s.Model.Factors)
	line := &commandLine{model: s.Model, suite: s, command: command, variables: process.NewVariables(names[:id+1]),
		fields: s.Fields()}
	line.variables.Plain[id] = ""
	var err error
	if line.template, err = process.ParseTemplate(command.Args, names); err != nil {
		return nil, err
	}
	for i, field := range line.fields {
		if derived := field.Expected && s.ExpectsOnlyOutcomes(); line.template.Uses(id+1+i) && !derived {
			line.ownColumn = field.Title
		}
	}
	return line, nil
}

// values gives each value's first name, without a negative mark.
func (l *commandLine) values(id string, row model.Row) []string {
	values := make([]string, len(row)+1+len(l.fields))
	for _, c := range row.Tuple() {
		values[c.Factor] = l.model.Factors[c.Factor].Values[c.Value].Name
	}
	values[len(row)] = id
	for i, field := range l.fields {
		if field.Expected {
			values[len(row)+1+i] = l.suite.OutcomeText(row)
		}
	}
	return values
}

// suiteValues is values, with the aliases and other columns that a row of the suite holds.
func (l *commandLine) suiteValues(id string, row model.Row, at int) []string {
	values := l.values(id, row)
	for _, c := range row.Tuple() {
		value := &l.model.Factors[c.Factor].Values[c.Value]
		if len(value.Aliases) == 0 {
			continue
		}
		written := l.model.Key(strings.TrimPrefix(strings.TrimSpace(l.suite.Cell(at, c.Factor)), l.model.Mark(value)))
		if alias := slices.IndexFunc(value.Aliases,
			func(alias string) bool { return l.model.Key(alias) == written }); alias >= 0 {
			values[c.Factor] = value.Aliases[alias]
		}
	}
	for i, field := range l.fields {
		values[len(row)+1+i] = cmp.Or(l.suite.Text(at, field), values[len(row)+1+i])
	}
	return values
}

func (l *commandLine) fill(values []string) process.Command {
	command := l.command
	command.Args = l.template.Fill(values)
	command.Env = slices.Concat(command.Env, l.variables.Fill(values))
	return command
}

func (l *commandLine) call(values []string) string {
	var settings strings.Builder
	for f := range l.model.Factors {
		if !l.template.Uses(f) {
			fmt.Fprintf(&settings, "%s=%s ", cmp.Or(l.variables.Plain[f], l.variables.Prefixed[f]), process.Quote(values[f:f+1]))
		}
	}
	return settings.String() + process.Quote(l.template.Fill(values))
}

func (l *commandLine) notes() []string {
	var notes []string
	for f, factor := range l.model.Factors {
		if l.variables.Plain[f] == "" && !l.template.Uses(f) {
			notes = append(notes, fmt.Sprintf("%s is given as $%s only, since its own name is taken in the environment",
				factor.Name, l.variables.Prefixed[f]))
		}
	}
	if l.ownColumn != "" {
		notes = append(notes, fmt.Sprintf("no extra rows can be run to isolate a failure, since they would have no {%s}",
			l.ownColumn))
	}
	return notes
}
