package engine

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"

	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// TooLargeError refuses a request whose tuples would not fit in memory.
type TooLargeError = coverage.TooLargeError

// The codes of the diagnostics for a model with nothing to combine, and
// for rules that ask for different expected results in one row.
const (
	CodeNoInputs     model.Code = "no-inputs"
	CodeOutcomeClash            = rules.CodeOutcomeClash
)

// Problem is a model prepared for work at one strength.
type Problem struct {
	Model *model.Model
	// Strength is a number no higher than that of the inputs, or model.Exhaustive.
	Strength model.Strength
	Rules    *rules.Set
	// Space holds the tuples to cover, and counts the reachable and impossible ones.
	Space *coverage.Space

	// plain caches the results of At by strength, for all problems of one Compile.
	plain *sync.Map
	bound cached[Bound]
	valid cached[*big.Int]
}

// Compile prepares a model at a strength, which shrinks to the number of inputs
// if it is higher. A fault of the model, such as rules that contradict each
// other, is model.Diagnostics; a request too large for memory is a *TooLargeError.
func Compile(ctx context.Context, m *model.Model, t model.Strength) (*Problem, error) {
	p, err := CompileLenient(ctx, m, t)
	if err != nil {
		return nil, err
	}
	clash, err := rules.OutcomeClash(ctx, m)
	if err = cmp.Or(err, clash.Err()); err != nil {
		return nil, err
	}
	return p, nil
}

// CompileLenient is Compile without the error CodeOutcomeClash. As in PICT, inputs
// for which the rules ask for two different expected results are then impossible.
func CompileLenient(ctx context.Context, m *model.Model, t model.Strength) (*Problem, error) {
	if t < model.Exhaustive {
		return nil, fmt.Errorf("%d is not a strength; use a number from 1 up", t)
	}
	if len(coverage.Inputs(m)) == 0 {
		return nil, model.Diagnostics{{
			Severity: model.Error, Code: CodeNoInputs,
			Problem: "the model has no input factor", Remedy: "add a line such as Browser: Chrome, Firefox",
		}}
	}
	set, err := rules.Compile(ctx, m)
	if err != nil {
		return nil, err
	}
	space, err := coverage.New(ctx, m, set, t)
	if err != nil {
		return nil, err
	}
	p := &Problem{Model: m, Strength: coverage.Resolve(m, t), Rules: set, Space: space, plain: &sync.Map{}}
	special := func(f model.Factor) bool { return f.Result || f.Order != 0 }
	if len(m.Groups) == 0 && !m.NegativesOnce && !slices.ContainsFunc(m.Factors, special) {
		p.plain.Store(p.Strength, p)
	}
	return p, nil
}

// At returns the problem of covering all tuples of t inputs under the same
// rules, whatever sub-models and orders say: all pairs, say, or all triples.
func (p *Problem) At(ctx context.Context, t model.Strength) (*Problem, error) {
	t = coverage.Resolve(p.Model, t)
	if known, ok := p.plain.Load(t); ok {
		return known.(*Problem), nil
	}
	space, err := coverage.NewPlain(ctx, p.Model, p.Rules, t)
	if err != nil {
		return nil, err
	}
	known, _ := p.plain.LoadOrStore(t, &Problem{Model: p.Model, Strength: t, Rules: p.Rules, Space: space, plain: p.plain})
	return known.(*Problem), nil
}

// Noun names the problem's tuples: "pair", "triple" and so on, or "tuple" where
// sub-models or orders mix strengths.
func (p *Problem) Noun() string {
	index := p.Space.Index
	for s := range coverage.ScopeID(index.Scopes()) {
		scope := index.Scope(s)
		if len(scope) == index.Width() {
			break
		}
		// An expected result, or a negative value that is wanted once, is counted along with the rest.
		f := p.Model.Factors[scope[0]]
		if along := f.Result || p.Model.NegativesOnce && hasNegative(f); len(scope) > 1 || !along {
			return "tuple"
		}
	}
	if p.Strength == model.Exhaustive {
		return coverage.Noun(p.Strength)
	}
	return coverage.Noun(model.Strength(index.Width()))
}

// Combinations counts the combinations of the inputs, and those that the rules
// allow. valid is nil where that is too hard to count.
func (p *Problem) Combinations(ctx context.Context) (all, valid *big.Int) {
	all = big.NewInt(1)
	for _, f := range coverage.Inputs(p.Model) {
		all.Mul(all, big.NewInt(int64(len(p.Model.Factors[f].Values))))
	}
	if valid = p.valid.get(ctx, p.countValid); valid != nil {
		valid = new(big.Int).Set(valid)
	}
	return all, valid
}

func (p *Problem) countValid(ctx context.Context) *big.Int {
	valid := new(big.Int)
	for _, goal := range p.Space.Goals {
		count, ok := goal.Rules.Count(ctx)
		if !ok {
			return nil
		}
		valid.Add(valid, count)
	}
	return valid
}

// RandomSuite returns n valid rows drawn at random, which may repeat.
func (p *Problem) RandomSuite(ctx context.Context, n int, seed uint64) ([]model.Row, error) {
	session, rng := p.Rules.NewSession(ctx), rand.New(rand.NewPCG(seed, 0))
	rows := make([]model.Row, n)
	for i := range rows {
		rows[i] = model.BlankRow(len(p.Model.Factors))
		if !session.CompleteRandom(rows[i], rng) {
			return nil, session.Err()
		}
		for f := range rows[i] {
			if p.Model.Factors[f].Result {
				rows[i][f] = model.Any
			}
		}
		p.resolve(session, rows[i])
	}
	return rows, session.Err()
}

// Resolve returns a copy of a row in which each blank result has the value that
// the other cells force, where they force one.
func (p *Problem) Resolve(ctx context.Context, row model.Row) model.Row {
	resolved, session := slices.Clone(row), p.Rules.NewSession(ctx)
	if !p.fits(row) {
		return resolved
	}
	if p.resolve(session, resolved); session.Err() != nil {
		return slices.Clone(row)
	}
	return resolved
}

func (p *Problem) resolve(session *rules.Session, row model.Row) {
	for f := range row {
		if factor := p.Model.Factors[f]; !factor.Result || factor.Helper || row[f] != model.Any {
			continue
		}
		var allowed []model.ValueID
		for v := 0; v < len(p.Model.Factors[f].Values) && len(allowed) < 2; v++ {
			if row[f] = model.ValueID(v); session.Completable(row) {
				allowed = append(allowed, row[f])
			}
		}
		if row[f] = model.Any; len(allowed) == 1 {
			row[f] = allowed[0]
		}
	}
}

// fits reports whether a row has a cell for each factor, each blank or a value of it.
func (p *Problem) fits(row model.Row) bool {
	return len(row) == len(p.Model.Factors) && p.firstUnknown(row) < 0
}

func (p *Problem) firstUnknown(row model.Row) int {
	for f, v := range row {
		if v < model.Any || int(v) >= len(p.Model.Factors[f].Values) {
			return f
		}
	}
	return -1
}

// HasPositiveRow reports whether the rules allow a row with no negative value.
func (p *Problem) HasPositiveRow(ctx context.Context) bool {
	if !slices.ContainsFunc(p.Model.Factors, hasNegative) {
		return true
	}
	_, err := rules.CompileVariant(ctx, p.Model, rules.Variant{Negatives: rules.NoNegative})
	return err == nil
}

func hasNegative(f model.Factor) bool {
	return slices.ContainsFunc(f.Values, func(v model.Value) bool { return v.Negative })
}

// TuplesAt counts the tuples of a strength, possible or not, without listing them.
func (p *Problem) TuplesAt(t model.Strength) float64 { return coverage.PlainSize(p.Model, p.Rules, t) }
