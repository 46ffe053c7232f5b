package expr

import (
	"errors"
	"math/big"
	"slices"

	"pairlab/model"
)

// plainBudget bounds the steps that spelling out one rule may take. It allows
// a few megabytes of text, which is already more than PICT can work with.
const plainBudget = 2_000_000

var errTooManyCases = errors.New("this rule has too many cases to be written in plain PICT")

// Plain restates a condition without arithmetic or counting, as conditions that must all hold.
//
// A comparison becomes a bound on a sum, and a sum is split in halves: it is at
// most k when, for each total a of the first half, that half is below a or the
// second is at most k - a. Listing valid rows would grow exponentially with the
// number of summands, but this grows like n^(log n). The result is a conjunction
// of choices, the shape from which PICT derives its exclusions most cheaply.
func (s *Scope) Plain(e model.Expr) ([]model.Expr, error) {
	p := planner{model: s.model, row: make(model.Row, len(s.model.Factors))}
	plain := p.restate(e, true)
	if p.exhausted(0) {
		return nil, errTooManyCases
	}
	if all, ok := plain.(model.And); ok {
		return all, nil
	}
	return []model.Expr{plain}, nil
}

type planner struct {
	model *model.Model
	row   model.Row
	steps int
}

func (p *planner) exhausted(more int) bool {
	p.steps += more
	return p.steps > plainBudget
}

// restate gives a plain condition that holds exactly when the truth of e is as wanted.
func (p *planner) restate(e model.Expr, wanted bool) model.Expr {
	each := func(operands []model.Expr, all bool) model.Expr {
		parts := make([]model.Expr, len(operands))
		for i, operand := range operands {
			parts[i] = p.restate(operand, wanted)
		}
		if all {
			return allOf(parts...)
		}
		return anyOf(parts...)
	}
	switch e := e.(type) {
	case model.Not:
		return p.restate(e.Operand, !wanted)
	case model.And:
		return each(e, wanted)
	case model.Or:
		return each(e, !wanted)
	case model.Compare:
		return p.comparison(e, wanted)
	}
	if wanted {
		return e
	}
	return model.Not{Operand: e}
}

func (p *planner) comparison(c model.Compare, wanted bool) model.Expr {
	difference := model.Arithmetic{Left: c.Left, Operator: model.Subtract, Right: c.Right}
	// side bounds the difference (or with sign -1 its opposite) by zero.
	side := func(sign int64, strict bool) model.Expr {
		whole := p.join(p.summands(difference, big.NewRat(sign, 1)))
		return p.upTo(whole, whole.rank(new(big.Rat), strict))
	}
	accepts := func(order int) bool { return c.Relation.Accepts(order) == wanted }
	var bounded model.Expr
	switch below, equal, above := accepts(-1), accepts(0), accepts(1); {
	case below && above:
		bounded = anyOf(side(1, true), side(-1, true))
	case below:
		bounded = side(1, !equal)
	case above:
		bounded = side(-1, !equal)
	default:
		bounded = allOf(side(1, false), side(-1, false))
	}
	var defined []model.Expr
	for _, part := range p.summands(difference, big.NewRat(1, 1)) {
		defined = append(defined, part.defined)
	}
	if wanted {
		return allOf(allOf(defined...), bounded)
	}
	return anyOf(p.restate(allOf(defined...), false), bounded)
}

// allOf and anyOf join conditions, flattening them and folding what is always or never true.
func allOf(parts ...model.Expr) model.Expr { return joined[model.And, model.Or](parts) }

func anyOf(parts ...model.Expr) model.Expr { return joined[model.Or, model.And](parts) }

type junction interface {
	~[]model.Expr
	model.Expr
}

func joined[Same, Dual junction](parts []model.Expr) model.Expr {
	var flat Same
	for _, part := range parts {
		if dual, ok := part.(Dual); ok && len(dual) == 0 {
			return dual
		}
		if same, ok := part.(Same); ok {
			flat = append(flat, same...)
		} else {
			flat = append(flat, part)
		}
	}
	if len(flat) == 1 {
		return flat[0]
	}
	return slices.Clip(flat)
}
