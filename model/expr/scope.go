package expr

import (
	"math/big"
	"slices"
	"sync"

	"pairlab/model"
)

// Scope is what the names in rules refer to: a model's factors, indexed so
// that each look-up takes constant time. Goroutines may share it.
type Scope struct {
	model   *model.Model
	factors map[string]model.FactorID
	domains []domain
}

// domain is one factor's values as comparisons see them, built on first use.
type domain struct {
	once   sync.Once
	id     model.FactorID
	factor *model.Factor
	values []datum
	// named finds values by first name, or failing that by alias.
	named map[string][]model.ValueID
	// word is the first positive value that is no number; -1 makes the factor numeric.
	word model.ValueID
	// mixed marks a numeric factor with a negative value that is no number.
	mixed bool
	// twins are two values that are spelt differently and are the same number.
	twins []model.ValueID

	exactOnce sync.Once
	exact     []*big.Rat
}

// NewScope indexes a model's factors, which must not change afterwards.
func NewScope(m *model.Model) *Scope {
	s := &Scope{model: m, factors: make(map[string]model.FactorID, len(m.Factors)), domains: make([]domain, len(m.Factors))}
	for id := range slices.Backward(m.Factors) {
		s.factors[m.Key(m.Factors[id].Name)] = model.FactorID(id)
	}
	return s
}

// Factor finds a factor by name.
func (s *Scope) Factor(name string) (model.FactorID, bool) {
	if id, ok := s.factors[name]; ok {
		return id, true
	}
	id, ok := s.factors[s.model.Key(name)]
	return id, ok
}

// Numeric reports whether rules compare the factor's values as numbers.
func (s *Scope) Numeric(f model.FactorID) bool { return s.domain(f).numeric() }

// Literal writes a value as a rule names it.
func (s *Scope) Literal(f model.FactorID, v model.ValueID) string {
	d := s.domain(f)
	if value := d.values[v]; d.numeric() && value.numeric {
		return value.text
	}
	return Quote(d.values[v].text)
}

// Named lists the values of a factor that a literal stands for.
func (s *Scope) Named(f model.FactorID, literal *Node) []model.ValueID {
	d, wanted := s.domain(f), s.datum(literal.Text)
	if ids, ok := d.named[wanted.key]; ok || literal.Kind != NumberNode || !d.numeric() {
		return ids
	}
	return d.where(func(v datum) bool { return v.ordered() && wanted.ordered() && compareNumbers(v, wanted) == 0 })
}

func (s *Scope) datum(text string) datum {
	number, numeric := ParseFloat(text)
	return datum{text: text, key: s.model.Key(text), number: number, numeric: numeric}
}

func (s *Scope) domain(f model.FactorID) *domain {
	d := &s.domains[f]
	d.once.Do(func() {
		d.id, d.factor, d.word = f, &s.model.Factors[f], -1
		s.indexValues(d)
		if d.numeric() {
			d.findTwins()
		}
	})
	return d
}

func (s *Scope) indexValues(d *domain) {
	d.values = make([]datum, len(d.factor.Values))
	d.named = make(map[string][]model.ValueID, len(d.values))
	for id, value := range d.factor.Values {
		v := s.datum(value.Name)
		d.values[id] = v
		d.named[v.key] = append(d.named[v.key], model.ValueID(id))
		switch {
		case v.numeric || d.word >= 0:
		case value.Negative:
			d.mixed = true
		default:
			d.word = model.ValueID(id)
		}
	}
	for id, value := range d.factor.Values {
		for _, alias := range value.Aliases {
			if key := s.model.Key(alias); d.named[key] == nil {
				d.named[key] = []model.ValueID{model.ValueID(id)}
			}
		}
	}
}

func (d *domain) numeric() bool { return d.word < 0 }

func (d *domain) findTwins() {
	ids := d.where(datum.ordered)
	slices.SortStableFunc(ids, func(a, b model.ValueID) int { return compareNumbers(d.values[a], d.values[b]) })
	for i := 1; i < len(ids); i++ {
		if a, b := d.values[ids[i-1]], d.values[ids[i]]; a.key != b.key && compareNumbers(a, b) == 0 {
			d.twins = ids[i-1 : i+1]
			return
		}
	}
}

// where lists the values that pass a test.
func (d *domain) where(test func(datum) bool) []model.ValueID {
	var ids []model.ValueID
	for id, value := range d.values {
		if test(value) {
			ids = append(ids, model.ValueID(id))
		}
	}
	return ids
}

// numbers gives each value's exact number, or nil where it has none.
func (d *domain) numbers() []*big.Rat {
	d.exactOnce.Do(func() {
		d.exact = make([]*big.Rat, len(d.values))
		for id, value := range d.values {
			d.exact[id], _ = ParseNumber(value.text)
		}
	})
	return d.exact
}
