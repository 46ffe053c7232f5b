package metamorphic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"pairlab/engine/runner"
	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/file"
	"pairlab/model/relation"
)

// Place is where a .rel file's tables, models and commands are found.
type Place struct {
	// Folder is what paths are relative to, and where commands run.
	Folder string
	// FS, if set, holds the files instead, as for a sample.
	FS       fs.FS
	Encoding file.Encoding
}

func (p Place) path(name string) string {
	if p.FS != nil || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Folder, name)
}

func (p Place) read(name string) ([]byte, error) {
	if p.FS != nil {
		return fs.ReadFile(p.FS, name)
	}
	return file.Read(p.path(name))
}

// has reports whether a program is in the folder or on the search path.
func (p Place) has(program string) bool {
	_, inFolder := os.Stat(p.path(program))
	_, onPath := exec.LookPath(program)
	return inFolder == nil || onPath == nil
}

// Plan is a sound file with its cases read, ready to run.
type Plan struct {
	File  *relation.File
	Place Place
	Seed  uint64
	// Families has the cases of each CASE statement.
	Families []Family
	Warnings model.Diagnostics

	domains []*domain
	// placeholders are the names that commands may use; the first is the table's.
	placeholders []string
	program      *program
	mutants      []*program
	transforms   map[*relation.Change]*program
}

// Family is the cases that one statement gives.
type Family struct {
	*relation.Case
	Cases []*Case
}

// Case is one original input.
type Case struct {
	Name string
	Input
	// domain is the model that the case came from, or nil.
	domain *domain
}

// Load reads the tables and models that a file names. What is wrong comes as
// model.Diagnostics, in which those about the .rel file itself have no File.
func Load(ctx context.Context, f *relation.File, place Place, seed uint64) (*Plan, error) {
	if err := f.Diagnostics.Err(); err != nil {
		return nil, err
	}
	p := &Plan{File: f, Place: place, Seed: seed, placeholders: []string{relation.InputName}, transforms: map[*relation.Change]*program{}}
	var faults model.Diagnostics
	for _, c := range f.Cases {
		cases, err := p.load(ctx, c)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			faults = append(faults, fault(c.Span, err.Error(), ""))
			continue
		}
		p.Families = append(p.Families, Family{c, cases})
		for _, name := range cases[0].settingNames() {
			if relation.Index(p.placeholders, name) < 0 {
				p.placeholders = append(p.placeholders, name)
			}
		}
	}
	if faults == nil {
		faults = append(p.prepareCommands(), p.checkNames()...)
	}
	if faults != nil {
		return nil, faults
	}
	p.warn()
	return p, nil
}

func fault(at model.Span, problem, remedy string) model.Diagnostic {
	return model.Diagnostic{Span: at, Severity: model.Error, Code: relation.Code, Problem: problem, Remedy: remedy}
}

// random gives each purpose numbers of its own, so that no statement changes what another tries.
func (p *Plan) random(purpose ...string) *rand.Rand {
	hash := fnv.New64a()
	fmt.Fprint(hash, strings.Join(purpose, "\n"))
	return rand.New(rand.NewPCG(p.Seed, hash.Sum64()))
}

func (p *Plan) prepareCommands() (faults model.Diagnostics) {
	prepare := func(name string, command relation.Command, statuses ...int) *program {
		prepared, err := p.prepare(name, command, statuses)
		if d := (model.Diagnostic{}); errors.As(err, &d) {
			faults = append(faults, d)
		}
		return prepared
	}
	p.program = prepare("", p.File.Run, p.File.Output.Statuses...)
	for _, check := range p.File.Checks {
		if check.Change != nil && check.Change.Verb == relation.Transform {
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
	if first := command.Args[0]; len(command.Args) == 1 && strings.Contains(first.Text, " ") && first.Text[0] != '{' && !p.Place.has(first.Text) {
		return nil, fault(first.Span, "no program is named "+first.Text, `there is no shell to split it, so give each argument quotes of its own, as in "./program" "--fast" {input}`)
	}
	for _, arg := range command.Args {
		template, err := runner.ParseTemplate([]string{arg.Text}, p.placeholders)
		if d := (model.Diagnostic{}); errors.As(err, &d) {
			return nil, fault(arg.Span, arg.Text+" names a setting that no case has", d.Remedy)
		}
		for i, name := range p.placeholders {
			for _, family := range p.Families {
				switch c := family.Cases[0]; {
				case !template.Uses(i), c.setting(name) >= 0, i == 0 && c.Table != nil:
				case i == 0:
					return nil, fault(arg.Span, "the case "+family.Name+" has no table for {input}", `give it one with FROM "file"`)
				default:
					return nil, fault(arg.Span, fmt.Sprintf("the case %s has no setting %s", family.Name, name), "give it one with WITH "+expr.Bracket(name)+` = "value"`)
				}
			}
		}
	}
	template, err := runner.ParseTemplate(command.Words(), p.placeholders)
	return &program{mutant, command.Args[0].Span, template, cmp.Or(command.Timeout, p.File.Run.Timeout), statuses}, err
}

// Names lists the settings and columns of all cases.
func (p *Plan) Names() (names []string) {
	for _, family := range p.Families {
		if t := family.Cases[0].Table; t != nil {
			names = append(names, t.Header...)
		}
		names = append(names, family.Cases[0].settingNames()...)
	}
	return names
}

func (p *Plan) checkNames() (faults model.Diagnostics) {
	known := p.Names()
	for _, check := range p.File.Checks {
		for _, name := range check.Inputs() {
			if relation.Index(known, name.Text) < 0 {
				remedy := relation.Suggest(name.Text, known, "add it to a case.") + " An output is OLD [name] or NEW [name]"
				if relation.Index(p.File.Fields(), name.Text) >= 0 {
					remedy = fmt.Sprintf("for the output, write OLD %[1]s or NEW %[1]s", expr.Bracket(name.Text))
				}
				faults = append(faults, fault(name.Span, "no case has a column or setting "+expr.Bracket(name.Text), remedy))
			}
		}
	}
	return faults
}

func (p *Plan) warn() {
	warn := func(at model.Span, problem, remedy string) {
		d := fault(at, problem, remedy)
		d.Severity = model.Warning
		p.Warnings = append(p.Warnings, d)
	}
	if !slices.ContainsFunc(p.File.Checks, func(c *relation.Check) bool { return c.Kind == relation.AnchorKind }) {
		warn(model.Span{}, "there is no anchor, so a constant program would pass every relation that allows equal outputs",
			"add a case whose output you know, as in ANCHOR "+p.Families[0].Name+" THEN [field] = 12;")
	}
	for i, name := range p.placeholders {
		if i > 0 && !p.program.template.Uses(i) {
			warn(p.program.at, "the program is never given the setting "+name, "add {"+name+"} to RUN")
		}
	}
	for _, a := range p.File.Assignments() {
		if values := p.missedValues(a); values != nil {
			warn(a.Name.Span, fmt.Sprintf("%q is not one of the model's values of %s", a.Value, a.Name.Text), relation.Suggest(a.Value, values, ""))
		}
	}
}

// Cases lists every original input.
func (p *Plan) Cases() []*Case {
	var all []*Case
	for _, family := range p.Families {
		all = append(all, family.Cases...)
	}
	return all
}

// Commands spells each command that a run would start, with its placeholders.
func (p *Plan) Commands() []string {
	commands := []string{runner.Quote(p.File.Run.Words())}
	for _, check := range p.File.Checks {
		if p.transforms[check.Change] != nil {
			commands = append(commands, runner.Quote(check.Change.Command.Words()))
		}
	}
	for _, mutant := range p.File.Mutants {
		commands = append(commands, runner.Quote(mutant.Run.Words()))
	}
	return commands
}

// Paths lists the tables, models and suites that the cases were read from.
func (p *Plan) Paths() []string {
	var paths []string
	for _, name := range p.File.Paths() {
		paths = append(paths, p.Place.path(name))
	}
	return paths
}
