package metamorphic

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"pairlab/engine/run/process"
	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/relation"
)

// program is the program under test, a mutant or a transformation.
type program struct {
	// mutant is empty unless it is one.
	mutant   string
	at       model.Span
	template *process.Template
	timeout  time.Duration
	// statuses are the exit statuses other than 0 that it answers with.
	statuses []int
}

// tableSlot is the place of {input} among a plan's placeholders.
const tableSlot = 0

func (p *Plan) prepareCommands() (faults model.Diagnostics) {
	prepare := func(name string, command relation.Command, statuses ...int) *program {
		prepared, err := p.prepare(name, command, statuses)
		if d, ok := errors.AsType[model.Diagnostic](err); ok {
			faults = append(faults, d)
		}
		return prepared
	}
	p.program = prepare("", p.File.Run, p.File.Output.Statuses...)
	for _, check := range p.File.Checks {
		if !check.IsAnchor() && check.Change.Verb == relation.Transform {
			p.transforms[check.Change] = prepare("", check.Change.Command)
		}
	}
	for _, mutant := range p.File.Mutants {
		p.mutants = append(p.mutants, prepare(mutant.Name, mutant.Run, p.File.Output.Statuses...))
	}
	return faults
}

// prepare makes sure that every case can fill a command's placeholders.
func (p *Plan) prepare(mutant string, command relation.Command, statuses []int) (*program, error) {
	if first := command.Args[0]; len(command.Args) == 1 && strings.Contains(first.Text, " ") && first.Text[0] != '{' &&
		!p.Place.has(first.Text) {
		return nil, relation.Fault(first.Span, "no program is named "+first.Text,
			`there is no shell to split it, so give each argument quotes of its own, as in "./program" "--fast" {input}`)
	}
	for _, arg := range command.Args {
		template, err := process.ParseTemplate([]string{arg.Text}, p.placeholders)
		if d, ok := errors.AsType[model.Diagnostic](err); ok {
			return nil, relation.Fault(arg.Span, arg.Text+" names a setting that no case has", d.Remedy)
		}
		for i, name := range p.placeholders {
			for _, family := range p.Families {
				switch c := family.Cases[0]; {
				case !template.Uses(i), c.setting(name) >= 0, i == tableSlot && c.Table != nil:
				case i == tableSlot:
					return nil, relation.Fault(arg.Span, "the case "+family.Name+" has no table for {input}",
						`give it one with FROM "file"`)
				default:
					return nil, relation.Fault(arg.Span, fmt.Sprintf("the case %s has no setting %s", family.Name, name),
						"give it one with WITH "+expr.Bracket(name)+` = "value"`)
				}
			}
		}
	}
	template, err := process.ParseTemplate(command.Words(), p.placeholders)
	return &program{mutant, command.Args[0].Span, template, cmp.Or(command.Timeout, p.File.Run.Timeout), statuses}, err
}

func (p *Plan) commands() []relation.Command {
	commands := []relation.Command{p.File.Run}
	for _, check := range p.File.Checks {
		if p.transforms[check.Change] != nil {
			commands = append(commands, check.Change.Command)
		}
	}
	for _, mutant := range p.File.Mutants {
		commands = append(commands, mutant.Run)
	}
	return commands
}

// Commands spells each command that a run would start, with its placeholders.
func (p *Plan) Commands() (lines []string) {
	for _, command := range p.commands() {
		lines = append(lines, process.Quote(command.Words()))
	}
	return lines
}

// MissingPrograms finds the commands that could not start, and starts none.
// It passes over a program that a setting names.
func (p *Plan) MissingPrograms() (faults model.Diagnostics) {
	for _, command := range p.commands() {
		first := command.Args[0]
		if why := (process.Command{Args: command.Words(), Dir: p.Place.Folder}).WhyMissing(); why != "" &&
			!strings.Contains(first.Text, "{") {
			faults = append(faults, relation.Fault(first.Span, why, ""))
		}
	}
	return faults
}
