package metamorphic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/relation"
	"pairlab/model/table"
)

// load gives one or more cases.
func (p *Plan) load(ctx context.Context, c *relation.Case) (cases []*Case, err error) {
	switch {
	case c.Table.Text != "":
		cases, err = p.loadTable(c)
	case c.Draw != nil:
		cases, err = p.drawTables(ctx, c)
	case c.Model.Text != "":
		cases, err = p.loadRows(ctx, c)
	default:
		cases = []*Case{{}}
	}
	for i, one := range cases {
		if one.Name = c.Name; len(cases) > 1 {
			one.Name += " " + strconv.Itoa(i+1)
		}
		for _, a := range c.Settings {
			one.Input = one.with(a.Name.Text, a.Value)
		}
	}
	return cases, err
}

func (p *Plan) loadTable(c *relation.Case) ([]*Case, error) {
	data, err := p.Place.read(c.Table.Text)
	if err != nil {
		return nil, err
	}
	in, err := ReadInput(p.Place.path(c.Table.Text), data, p.Place.Encoding)
	if err != nil {
		return nil, err
	}
	// A workbook or a Markdown table is written as its variants will be, so that they differ from it only by their change.
	in, err = in.pick(in.Origins)
	return []*Case{{Input: in}}, err
}

func (p *Plan) loadRows(ctx context.Context, c *relation.Case) ([]*Case, error) {
	d, err := p.loadDomain(ctx, c)
	if err != nil {
		return nil, err
	}
	rows, err := p.suite(ctx, c, d)
	cases := make([]*Case, len(rows))
	for i, row := range rows {
		cases[i] = &Case{domain: d}
		for j, value := range d.spell(row) {
			cases[i].Settings = append(cases[i].Settings, Setting{d.names[j], value})
		}
	}
	return cases, err
}

func (p *Plan) suite(ctx context.Context, c *relation.Case, d *domain) ([]model.Row, error) {
	if c.Suite.Text == "" {
		suite, err := d.problem.Generate(ctx, engine.Options{Seed: p.Seed})
		if err != nil {
			return nil, err
		}
		return suite.Rows, nil
	}
	name := p.Place.path(c.Suite.Text)
	data, err := p.Place.read(c.Suite.Text)
	if err != nil {
		return nil, err
	}
	sheet, err := table.Read(name, data, table.Options{Encoding: p.Place.Encoding, Columns: d.names})
	if err != nil {
		return nil, err
	}
	suite := d.problem.Model.Bind(&sheet.Table)
	if len(suite.Rows) == 0 {
		return nil, errors.New(name + " has no rows; leave SUITE out to have them generated")
	}
	for i, row := range suite.Rows {
		blank := slices.ContainsFunc(d.inputs, func(f model.FactorID) bool { return row[f] < 0 })
		if blank || !d.allows(ctx, d.names, d.spell(row)) {
			return nil, fmt.Errorf("%s:%d: this is not a whole, valid row of %s; pairlab audit says why", name, sheet.Line(i),
				c.Model.Text)
		}
	}
	return suite.Rows, nil
}

func (p *Plan) drawTables(ctx context.Context, c *relation.Case) ([]*Case, error) {
	d, err := p.loadDomain(ctx, c)
	if err != nil {
		return nil, err
	}
	draw, random := c.Draw, p.random("draw", c.Name)
	format, values := cmp.Or(draw.Format, table.TSV), map[string][]string{}
	for _, name := range d.names {
		values[name] = d.values(name)
	}
	blank := Input{Table: &model.Table{Header: d.names}, Extension: format.Extension(), write: table.ForProgram(format, values)}
	if draw.Key.Text != "" {
		if blank.has(draw.Key.Text) {
			return nil, fmt.Errorf("%s is a factor of %s, so it cannot be the KEY; name a new column", draw.Key.Text,
				c.Model.Text)
		}
		blank.Table.Header = slices.Concat([]string{draw.Key.Text}, d.names)
	}
	var cases []*Case
	for range draw.Tables {
		drawn, err := d.problem.RandomSuite(ctx, draw.LeastRows+random.IntN(draw.MostRows-draw.LeastRows+1), random.Uint64())
		if err != nil {
			return nil, err
		}
		rows := make([][]string, len(drawn))
		for i, row := range drawn {
			if rows[i] = d.spell(row); draw.Key.Text != "" {
				rows[i] = slices.Insert(rows[i], 0, "R"+strconv.Itoa(i+1))
			}
		}
		in, err := blank.withRows(rows, upTo(len(rows)))
		if err != nil {
			return nil, err
		}
		cases = append(cases, &Case{Input: in, domain: d})
	}
	return cases, nil
}
