package harness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pairlab/engine/run/process"
	"pairlab/model"
)

// commandLine makes a row's command. Its names are the factors, then the row's
// ID, then the suite's other columns.
type commandLine struct {
	model     *model.Model
	suite     *model.Suite
	command   process.Command
	template  *process.Template
	variables *process.Variables
	// columns are the suite's other columns.
	columns []int
	// carried names one of them that the command uses; an extra row has no text for it.
	carried string
}

func newCommandLine(m *model.Model, suite *model.Suite, command process.Command) (*commandLine, error) {
	names := append(m.FactorNames(), model.IDColumn)
	line := &commandLine{model: m, suite: suite, command: command, variables: process.NewVariables(names)}
	line.variables.Plain[len(m.Factors)] = ""
	id := suite.Column(model.IDColumn)
	for column, title := range suite.Table.Header {
		if column != id && !slices.Contains(suite.Columns, column) {
			names, line.columns = append(names, title), append(line.columns, column)
		}
	}
	var err error
	if line.template, err = process.ParseTemplate(command.Args, names); err != nil {
		return nil, err
	}
	for name := len(m.Factors) + 1; name < len(names); name++ {
		if line.template.Uses(name) {
			line.carried = names[name]
		}
	}
	return line, nil
}

// values gives each value's first name, without a negative mark.
func (l *commandLine) values(id string, row model.Row) []string {
	values := make([]string, len(row)+1+len(l.columns))
	for _, c := range row.Tuple() {
		values[c.Factor] = l.model.Factors[c.Factor].Values[c.Value].Name
	}
	values[len(row)] = id
	return values
}

// suiteValues is values, with the aliases and other columns that the row's cells hold.
func (l *commandLine) suiteValues(id string, row model.Row, cells []string) []string {
	values := l.values(id, row)
	for _, c := range row.Tuple() {
		value, column := &l.model.Factors[c.Factor].Values[c.Value], l.suite.Columns[c.Factor]
		if column < 0 || len(value.Aliases) == 0 {
			continue
		}
		written := l.model.Key(strings.TrimPrefix(strings.TrimSpace(cells[column]), l.model.Mark(value)))
		if at := slices.IndexFunc(value.Aliases, func(alias string) bool { return l.model.Key(alias) == written }); at >= 0 {
			values[c.Factor] = value.Aliases[at]
		}
	}
	for i, column := range l.columns {
		values[len(row)+1+i] = cells[column]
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
			notes = append(notes, fmt.Sprintf("%s is given as $%s only, since its own name is taken in the environment", factor.Name, l.variables.Prefixed[f]))
		}
	}
	if l.carried != "" {
		notes = append(notes, fmt.Sprintf("no extra rows can be run to isolate a failure, since they would have no {%s}", l.carried))
	}
	return notes
}
