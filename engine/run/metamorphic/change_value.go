package metamorphic

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"pairlab/model/expr"
	"pairlab/model/relation"
)

// valueChanges lists what SET, VARY or STEP does: to a setting, or to a column in each row in turn.
func (r *run) valueChanges(ch *relation.Change, c *Case, random *rand.Rand) []change {
	rows := []int{NoRow}
	if slices.ContainsFunc(ch.Names, func(name relation.Word) bool { return c.setting(name.Text) < 0 }) {
		rows = c.Origins
	}
	name, choices := ch.Names[0].Text, []string{""}
	if ch.Verb == relation.Vary {
		choices = r.choices(c, name)
	}
	var all []change
	for _, n := range sample(len(rows)*len(choices), random) {
		row, choice := rows[n/len(choices)], choices[n%len(choices)]
		if ch.Verb == relation.Vary && !leadsTo(c.value(name, row), choice, ch.Direction, choices) {
			continue
		}
		all = append(all, change{row, func(ctx context.Context, in Input, row int) (Pair, error) {
			values, err := newValues(ch, in.value(name, row), choice)
			if err != nil {
				return Pair{}, err
			}
			return r.assign(ctx, c, in, row, values)
		}})
	}
	return all
}

// value is a setting, or else a cell of the row.
func (in Input) value(name string, row int) string {
	if at := in.setting(name); at >= 0 {
		return in.Settings[at].Value
	}
	return in.Table.Rows[row][in.column(name)]
}

// choices are the values of the model or, where there is none, those that the cases have.
func (r *run) choices(c *Case, name string) []string {
	isColumn := c.setting(name) < 0
	if d := r.domainOf(c, name, isColumn); d != nil {
		return d.values(name)
	}
	var values []string
	if isColumn {
		values = c.Table.Cells(c.column(name))
	} else {
		for _, other := range r.Cases() {
			if other.setting(name) >= 0 {
				values = append(values, other.value(name, NoRow))
			}
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// leadsTo reports whether a step goes in the direction: by size between numbers, and else by place in the list.
func leadsTo(from, to string, direction relation.Direction, list []string) bool {
	x, isNumber := expr.ParseNumber(from)
	y, isNumberToo := expr.ParseNumber(to)
	at := relation.Index(list, from)
	order := cmp.Compare(slices.Index(list, to), at)
	switch {
	case isNumber && isNumberToo:
		order = y.Cmp(x)
	case at < 0 || isNumber != isNumberToo:
		return direction == relation.EitherWay
	}
	return order != 0 && (direction == relation.EitherWay || order == int(direction))
}

func newValues(ch *relation.Change, present, choice string) ([]relation.Assignment, error) {
	switch ch.Verb {
	case relation.Set:
		return ch.Values, nil
	case relation.Step:
		number, ok := expr.ParseNumber(present)
		if !ok {
			return nil, fmt.Errorf("%s is %q, which is not a number, so STEP cannot change it", ch.Names[0].Text, present)
		}
		if choice = present; ch.By.Sign() != 0 {
			choice = relation.Decimal(new(big.Rat).Add(number, ch.By))
		}
	}
	return []relation.Assignment{{Name: ch.Names[0], Value: choice}}, nil
}

func (r *run) assign(ctx context.Context, c *Case, in Input, row int, values []relation.Assignment) (pair Pair, err error) {
	var (
		words                  []string
		cells                  []string
		ofSettings, ofTheTable *domain
	)
	if pair.New = in; row != NoRow {
		cells = slices.Clone(in.Table.Rows[row])
	}
	for _, a := range values {
		name, isColumn := a.Name.Text, in.setting(a.Name.Text) < 0
		d := r.domainOf(c, name, isColumn)
		value := d.ownSpelling(name, a.Value)
		words = append(words, fmt.Sprintf("%s from %s to %s", name, in.value(name, row), value))
		if isColumn {
			cells[in.column(name)], ofTheTable = value, cmp.Or(ofTheTable, d)
		} else {
			pair.New, ofSettings = pair.New.with(name, value), cmp.Or(ofSettings, d)
		}
	}
	pair.Change = strings.Join(words, ", ")
	pair.forbidden = ofSettings.forbids(ctx, in.settingNames(), in.settingValues(), pair.New.settingValues())
	if row != NoRow {
		pair.Change += fmt.Sprintf(" in row %d", row+1)
		pair.forbidden = pair.forbidden || ofTheTable.forbids(ctx, in.Table.Header, in.Table.Rows[row], cells)
		rows := slices.Clone(in.Table.Rows)
		rows[row] = cells
		pair.New, err = pair.New.withRows(rows, in.Origins)
	}
	return pair, err
}
