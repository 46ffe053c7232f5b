package greedy

import (
	"context"
	"slices"

	"pairlab/model"
)

// Drafts wraps partial rows, each of which can be completed.
func (p *Plan) Drafts(ctx context.Context, rows []model.Row) ([]Draft, error) {
	session := p.goal.Rules.NewSession(ctx)
	drafts := make([]Draft, len(rows))
	for r, row := range rows {
		drafts[r] = Draft{Cells: slices.Clone(row), Witness: slices.Clone(row)}
		if !row.Complete() {
			session.Complete(drafts[r].Witness, nil)
		}
	}
	return drafts, session.Err()
}

// Admit makes drafts of an array that was built without regard to the rules, and
// whose symbols number each factor's live values. A cell that would break a rule,
// or has a symbol too high, is left blank.
func (p *Plan) Admit(ctx context.Context, array []model.Row) []Draft {
	values := make([][]model.ValueID, len(p.sizes))
	for _, c := range p.choices[alwaysBit+1:] {
		if p.goal.Rules.Live(c.Factor, c.Value) {
			values[c.Factor] = append(values[c.Factor], c.Value)
		}
	}
	session, example := p.goal.Rules.NewSession(ctx), p.goal.Rules.Example()
	drafts := make([]Draft, 0, len(array))
	choice := make(model.Tuple, 1)
	for _, row := range array {
		if ctx.Err() != nil {
			break
		}
		d := Draft{Cells: model.BlankRow(len(row)), Witness: slices.Clone(example)}
		for _, f := range p.order {
			if row[f] >= 0 && int(row[f]) < len(values[f]) {
				choice[0] = model.Choice{Factor: f, Value: values[f][row[f]]}
				session.Extend(d.Cells, d.Witness, choice)
			}
		}
		drafts = append(drafts, d)
	}
	return drafts
}
