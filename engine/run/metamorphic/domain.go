package metamorphic

import (
	"context"
	"slices"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/expr"
	"pairlab/model/file"
	"pairlab/model/pict"
	"pairlab/model/relation"
)

// domain is a model, as the values that settings or columns can take and the rules between them.
type domain struct {
	problem *engine.Problem
	// ofColumns says that a row of the model is a row of a table.
	ofColumns bool
	// inputs are the factors that are not results, and names their names.
	inputs []model.FactorID
	names  []string
}

func (p *Plan) loadDomain(ctx context.Context, c *relation.Case) (*domain, error) {
	data, err := p.Place.read(c.Model.Text)
	if err != nil {
		return nil, err
	}
	text, err := file.Decode(data, p.Place.Encoding)
	if err != nil {
		return nil, err
	}
	source := pict.Parse(text.Content, pict.Options{})
	if err := source.Diagnostics.In(p.Place.path(c.Model.Text)).Err(); err != nil {
		return nil, err
	}
	d, strength := &domain{ofColumns: c.Draw != nil}, c.Strength
	if d.ofColumns || c.Suite.Text != "" {
		strength = 1 // only the rules are needed
	}
	if d.problem, err = engine.Compile(ctx, source.Model, strength); err != nil {
		return nil, err
	}
	for f, factor := range source.Model.Factors {
		if !factor.Result {
			d.inputs, d.names = append(d.inputs, model.FactorID(f)), append(d.names, factor.Name)
		}
	}
	p.domains = append(p.domains, d)
	return d, nil
}

// domainOf is the model that knows a setting or a column of a case: the case's
// own, or else the first in the file with such a factor. It may be nil.
func (p *Plan) domainOf(c *Case, name string, ofColumns bool) *domain {
	for _, d := range append([]*domain{c.domain}, p.domains...) {
		if d != nil && d.ofColumns == ofColumns && relation.Index(d.names, name) >= 0 {
			return d
		}
	}
	return nil
}

// missedValues gives a factor's values if a word that is assigned to it is in no model.
// A number may well lie between or beyond a model's.
func (p *Plan) missedValues(a relation.Assignment) (values []string) {
	if _, isNumber := expr.ParseNumber(a.Value); isNumber || a.Fresh {
		return nil
	}
	for _, d := range p.domains {
		if at := relation.Index(d.names, a.Name.Text); at >= 0 {
			if d.problem.Model.Find(d.inputs[at], a.Value) >= 0 {
				return nil
			}
			values = append(values, d.values(a.Name.Text)...)
		}
	}
	return values
}

func (d *domain) spell(row model.Row) []string {
	cells := make([]string, len(d.inputs))
	for i, f := range d.inputs {
		cells[i] = d.problem.Model.Factors[f].Values[row[f]].Name
	}
	return cells
}

func (d *domain) values(name string) []string {
	return d.problem.Model.Factors[d.inputs[relation.Index(d.names, name)]].ValueNames()
}

// forbids reports whether a change takes values that the rules allow to ones that they do not.
func (d *domain) forbids(ctx context.Context, names, before, after []string) bool {
	return d != nil && !d.allows(ctx, names, after) && d.allows(ctx, names, before)
}

// allows reports whether the rules let these named values stand together.
func (d *domain) allows(ctx context.Context, names, values []string) bool {
	m := d.problem.Model
	row, foreign := model.BlankRow(len(m.Factors)), map[model.FactorID]string{}
	for i, f := range d.inputs {
		if at := relation.Index(names, d.names[i]); at >= 0 {
			if row[f] = m.Find(f, values[at]); row[f] == model.Unknown {
				row[f], foreign[f] = model.Any, values[at]
			}
		}
	}
	return d.problem.Rules.NewSession(ctx).Completable(row) && (len(foreign) == 0 || obeysWith(*m, row, foreign))
}

// obeysWith judges values that the model does not list, such as a stepped
// weight, by reading its rules again as if it did.
func obeysWith(m model.Model, row model.Row, foreign map[model.FactorID]string) bool {
	m.Factors = slices.Clone(m.Factors)
	for f, name := range foreign {
		values := &m.Factors[f].Values
		row[f], *values = model.ValueID(len(*values)), append(slices.Clone(*values), model.Value{Name: name})
	}
	resolver := expr.Resolver{Scope: expr.NewScope(&m), Lenient: true, Silent: true}
	for _, rule := range m.Rules {
		tree, fault := expr.NewParser(rule.Text, 0, len(rule.Text), expr.Dialect{}).Rule()
		if fault != nil || !rule.Active() {
			continue
		}
		meaning, _ := resolver.Resolve(tree)
		if meaning != nil && !slices.ContainsFunc(model.Mentions(meaning),
			func(f model.FactorID) bool { return row[f] < 0 }) && !meaning.Holds(row) {
			return false
		}
	}
	return true
}

// ownSpelling writes a value as the model does, so that "Yes" for "yes" is no change.
func (d *domain) ownSpelling(name, value string) string {
	if d == nil {
		return value
	}
	m, f := d.problem.Model, d.inputs[relation.Index(d.names, name)]
	if id := m.Find(f, value); id >= 0 {
		return m.Factors[f].Values[id].Name
	}
	return value
}
