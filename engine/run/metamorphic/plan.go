package metamorphic

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/relation"
)

// Plan is a sound file with its cases read, ready to run.
type Plan struct {
	File  *relation.File
	Place Place
	Seed  uint64
	// Families has the cases of each CASE statement.
	Families []Family
	Warnings model.Diagnostics

	domains []*domain
	// placeholders are the names that commands may use.
	placeholders []string
	program      *program
	mutants      []*program
	transforms   map[*relation.Change]*program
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
	p := &Plan{File: f, Place: place, Seed: seed, placeholders: []string{relation.InputName},
		transforms: map[*relation.Change]*program{}}
	var faults model.Diagnostics
	for _, c := range f.Cases {
		cases, err := p.load(ctx, c)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			faults = append(faults, relation.Fault(c.Span, err.Error(), ""))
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

// random gives each purpose numbers of its own, so that no statement changes what another tries.
func (p *Plan) random(purpose ...string) *rand.Rand {
	hash := fnv.New64a()
	fmt.Fprint(hash, strings.Join(purpose, "\n"))
	return rand.New(rand.NewPCG(p.Seed, hash.Sum64()))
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
				faults = append(faults, relation.Fault(name.Span, "no case has a column or setting "+expr.Bracket(name.Text),
					remedy))
			}
		}
	}
	return faults
}

func (p *Plan) warn() {
	warn := func(at model.Span, problem, remedy string) {
		p.Warnings = append(p.Warnings, relation.Warning(at, problem, remedy))
	}
	if !slices.ContainsFunc(p.File.Checks, (*relation.Check).IsAnchor) {
		warn(model.Span{}, "there is no anchor, so a constant program would pass every relation that allows equal outputs",
			"add a case whose output you know, as in ANCHOR "+p.Families[0].Name+" THEN [field] = 12;")
	}
	for i, name := range p.placeholders {
		if i != tableSlot && !p.program.template.Uses(i) {
			warn(p.program.at, "the program is never given the setting "+name, "add {"+name+"} to RUN")
		}
	}
	for _, a := range p.File.Assignments() {
		if values := p.missedValues(a); values != nil {
			warn(a.Name.Span, fmt.Sprintf("%q is not one of the model's values of %s", a.Value, a.Name.Text),
				relation.Alternatives(a.Value, values))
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

// Paths lists the tables, models and suites that the cases were read from.
func (p *Plan) Paths() []string {
	var paths []string
	for _, name := range p.File.Paths() {
		paths = append(paths, p.Place.path(name))
	}
	return paths
}
