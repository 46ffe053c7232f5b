package coverage

import (
	"context"
	"math/rand/v2"

	"pairlab/engine/internal/rules"
	"pairlab/model"
)

const (
	// maxWitnesses bounds the valid rows that a prover keeps. Beyond it a look
	// through them would cost more than a proof.
	maxWitnesses = 1024
	// witnessEffort bounds witnesses times the cost of the rules.
	witnessEffort = 1 << 23
)

// prover decides whether some valid row holds a tuple, cheapest way first: a
// row found earlier holds it; one of its values rules out another; a search
// for a random row, kept as a witness for the tuples to come. Once it has
// enough of those, it repairs the last row instead, which proves less for less.
type prover struct {
	set     *rules.Set
	session *rules.Session
	sizes   []int
	rng     *rand.Rand
	// first numbers the values of all factors in one sequence.
	first []int

	witnesses, enough int
	// holders gives, by value, the witnesses that hold it. firstHolders repeats the
	// first word of each, which settles most pairs, where the cache can keep it.
	holders      []Bits
	firstHolders []uint64
	// rulesOut gives, by value, the values that it rules out by propagation; nil until needed.
	rulesOut []Bits

	// met gives, by value, the values of each row that a repair for a pair has brought it into; nil until then.
	met []Bits
	// inLast is the values of the last row.
	inLast Bits

	row, last model.Row
	changes   []model.Choice
	// credit is the work left before the next look at the context.
	credit int
	failed bool
}

func newProver(ctx context.Context, set *rules.Set) *prover {
	p := &prover{
		set: set, session: set.NewSession(ctx), sizes: set.Sizes(), rng: rand.New(rand.NewPCG(1, 1)),
		first: set.FirstValues(), row: set.Example(), last: set.Example(),
		enough: min(maxWitnesses, witnessEffort/set.Cost()),
	}
	values := p.first[len(p.sizes)]
	p.holders, p.rulesOut = make([]Bits, values), make([]Bits, values)
	p.firstHolders = make([]uint64, values)
	p.met, p.inLast = make([]Bits, values), NewBits(values)
	for f, v := range p.last {
		p.inLast.Set(p.first[f] + int(v))
	}
	return p
}

// stopped counts a step of work, and reports whether the answers are no longer wanted.
func (p *prover) stopped() bool {
	p.credit--
	if p.credit < 0 {
		p.credit, p.failed = pollInterval, p.session.Err() != nil
	}
	return p.failed
}

func (p *prover) number(c model.Choice) int { return p.first[c.Factor] + int(c.Value) }

func (p *prover) reachable(t model.Tuple) bool {
	for _, c := range t {
		if !p.set.Live(c.Factor, c.Value) {
			return false
		}
	}
	if len(t) == 1 {
		return true
	}
	return !p.clashes(t) && (p.witnessed(t) || p.prove(t))
}

func (p *prover) witnessed(t model.Tuple) bool {
	for w, word := range p.holders[p.number(t[0])] {
		for _, c := range t[1:] {
			word &= p.holders[p.number(c)][w]
		}
		if word != 0 {
			return true
		}
	}
	return false
}

func (p *prover) clashes(t model.Tuple) bool {
	for i, c := range t[:len(t)-1] {
		out := p.rulesOut[p.number(c)]
		if out == nil {
			out = p.propagate(c)
		}
		for _, other := range t[i+1:] {
			if out.Has(p.number(other)) {
				return true
			}
		}
	}
	return false
}

func (p *prover) propagate(c model.Choice) Bits {
	p.credit = 0
	out := NewBits(len(p.rulesOut))
	p.rulesOut[p.number(c)] = out
	p.session.Begin()
	p.session.Choose(c)
	for _, f := range p.set.Components()[p.set.ComponentOf(c.Factor)] {
		for v := range p.sizes[f] {
			if !p.session.Open(f, model.ValueID(v)) {
				out.Set(p.first[f] + v)
			}
		}
	}
	return out
}

func (p *prover) prove(t model.Tuple) bool {
	p.credit = 0
	if p.witnesses == p.enough {
		return p.repair(t)
	}
	for f := range p.row {
		p.row[f] = model.Any
	}
	for _, c := range t {
		p.row[c.Factor] = c.Value
	}
	if !p.session.CompleteRandom(p.row, p.rng) {
		return false
	}
	p.keep(p.row)
	return true
}

// repair proves a tuple by changing the last row. The row gathers rare values as it
// goes, so one repair for a pair proves many more, which are noted.
func (p *prover) repair(t model.Tuple) (found bool) {
	pair := len(t) == 2
	if pair && (p.hasMet(t[0], t[1]) || p.hasMet(t[1], t[0])) {
		return true
	}
	p.changes, found = p.session.Repair(p.last, t, nil, p.changes)
	for _, c := range p.changes {
		p.inLast.Clear(p.first[c.Factor] + int(p.last[c.Factor]))
		p.inLast.Set(p.number(c))
		p.last[c.Factor] = c.Value
	}
	if pair {
		for _, c := range p.changes {
			p.meet(p.number(c))
		}
	}
	return found
}

func (p *prover) hasMet(c, other model.Choice) bool {
	met := p.met[p.number(c)]
	return met != nil && met.Has(p.number(other))
}

func (p *prover) meet(value int) {
	if p.met[value] == nil {
		p.met[value] = NewBits(len(p.met))
	}
	for w, word := range p.inLast {
		p.met[value][w] |= word
	}
}

func (p *prover) keep(witness model.Row) {
	for _, component := range p.set.Components() {
		for _, f := range component {
			holders := p.holders[p.first[f]:p.first[f+1]]
			if p.witnesses%64 == 0 {
				for v := range holders {
					holders[v] = append(holders[v], 0)
				}
			}
			holders[witness[f]].Set(p.witnesses)
			p.firstHolders[p.first[f]+int(witness[f])] = holders[witness[f]][0]
		}
	}
	p.witnesses++
}
