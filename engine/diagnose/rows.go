package diagnose

import (
	"context"
	"fmt"
	"slices"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// rowMaker builds valid rows that stay clear of known causes, whose rows would
// fail and teach nothing.
type rowMaker struct {
	ctx   context.Context
	model *model.Model
	// inputs are the factors that are not results.
	inputs []model.FactorID
	// usual lists each factor's values that can be brought into a row. A negative
	// value cannot: the program would refuse the row and so hide any fault.
	usual [][]model.ValueID
	plain *rules.Session
	// sessions has one for each set of causes; nil where they leave no row.
	sessions map[string]*rules.Session
}

func newRowMaker(ctx context.Context, m *model.Model, set *rules.Set) *rowMaker {
	r := &rowMaker{
		ctx: ctx, model: m, usual: make([][]model.ValueID, len(m.Factors)),
		plain: set.NewSession(ctx), sessions: map[string]*rules.Session{},
	}
	for f, factor := range m.Factors {
		if factor.Result {
			continue
		}
		r.inputs = append(r.inputs, model.FactorID(f))
		for v, value := range factor.Values {
			if !value.Negative && set.Live(model.FactorID(f), model.ValueID(v)) {
				r.usual[f] = append(r.usual[f], model.ValueID(v))
			}
		}
	}
	return r
}

func (r *rowMaker) valid(row model.Row) bool {
	return row != nil && !slices.Contains(row, model.Unknown) && r.plain.Completable(row)
}

// inputsOf copies a row without its results, which follow from the rest and cause nothing.
func (r *rowMaker) inputsOf(row model.Row) model.Row {
	inputs := model.BlankRow(len(row))
	for _, f := range r.inputs {
		inputs[f] = row[f]
	}
	return inputs
}

// draft is a row being built, which can always be completed.
type draft struct {
	maker   *rowMaker
	session *rules.Session
}

// begin starts a row that holds the tuple and none of the causes, if there is one.
func (r *rowMaker) begin(tuple model.Tuple, causes []model.Tuple) (draft, bool) {
	session := r.avoiding(causes)
	if session == nil {
		return draft{}, false
	}
	session.Begin()
	return draft{r, session}, session.Choose(tuple...)
}

// take gives the factor the first of the values that still fits; Any if none does.
func (d draft) take(f model.FactorID, values ...model.ValueID) model.ValueID {
	for _, v := range values {
		if v >= 0 && d.session.Open(f, v) && d.session.Choose(model.Choice{Factor: f, Value: v}) {
			return v
		}
	}
	return model.Any
}

func (d draft) finish() model.Row { return d.maker.inputsOf(d.session.Draft()) }

func (r *rowMaker) avoiding(causes []model.Tuple) *rules.Session {
	if len(causes) == 0 {
		return r.plain
	}
	key := fmt.Sprint(causes)
	session, known := r.sessions[key]
	if known {
		return session
	}
	stricter := *r.model
	stricter.Rules = slices.Clone(stricter.Rules)
	for _, cause := range causes {
		stricter.Rules = append(stricter.Rules, model.Rule{Expr: cause.Forbidden()})
	}
	if set, err := rules.Compile(r.ctx, &stricter); err == nil { // else each valid row holds a cause
		session = set.NewSession(r.ctx)
	}
	r.sessions[key] = session
	return session
}
