package rules

import "pairlab/model"

// program is a formula in the form that a solver reads. Each node is a
// variable, defined in both directions, so that a value for each factor settles
// them all. That a factor has at most one value is built into propagation.
type program struct {
	*formula
	// facts hold from the start.
	facts []literal
	// implied lists what each literal makes true through clauses of two.
	implied [][]literal
	// long holds the other clauses, each as its length and then its literals.
	long []literal
	// valueOf is the factor of each literal that excludes other values of it.
	valueOf []model.FactorID
}

// widestExcluded is the most values a factor may have for each of its sets to
// exclude the others directly. That only speeds propagation, and is quadratic.
const widestExcluded = 256

// newProgram translates a formula. If guards is not nil, a clause applies only
// while the guard of its rule is true.
func newProgram(f *formula, guards map[model.RuleID]literal) *program {
	p := &program{formula: f, facts: []literal{always}}
	p.implied = make([][]literal, 2*len(f.nodes))
	p.valueOf = make([]model.FactorID, 2*len(f.nodes))
	for l := range p.valueOf {
		p.valueOf[l] = noFactor
	}
	var defined marks
	defined.reset(len(f.nodes))
	for _, c := range f.clauses {
		f.walk(c.literals, &defined, p.define)
		if guards == nil {
			p.require(c.literals...)
		} else {
			p.require(append([]literal{guards[c.rule].not()}, c.literals...)...)
		}
	}
	for factor, size := range f.sizes {
		if size > 2 {
			p.requireOneValue(model.FactorID(factor))
		}
	}
	return p
}

func (p *program) require(literals ...literal) {
	switch len(literals) {
	case 0:
		p.facts = append(p.facts, never)
	case 1:
		p.facts = append(p.facts, literals[0])
	case 2:
		a, b := literals[0], literals[1]
		p.implied[a.not()] = append(p.implied[a.not()], b)
		p.implied[b.not()] = append(p.implied[b.not()], a)
	default:
		p.long = append(append(p.long, literal(len(literals))), literals...)
	}
}

func (p *program) requireOneValue(f model.FactorID) {
	values := make([]literal, p.sizes[f])
	for v := range values {
		values[v] = p.is(f, model.ValueID(v))
		p.valueOf[values[v]] = f
	}
	p.require(values...)
}

func (p *program) define(index int) {
	self, n := literal(2*index), p.nodes[index]
	if n.operands != nil {
		p.equate(self, n.operands)
	}
	if len(n.values) < 2 {
		return
	}
	noneOf := make([]literal, len(n.values))
	for i, v := range n.values {
		noneOf[i] = p.is(n.factor, v).not()
	}
	p.equate(self.not(), noneOf)
	if p.sizes[n.factor] <= widestExcluded {
		for _, v := range complement(n.values, p.sizes[n.factor]) {
			p.require(self.not(), p.is(n.factor, v).not())
		}
	}
}

// equate makes a literal true exactly when all the operands are.
func (p *program) equate(l literal, operands []literal) {
	for _, operand := range operands {
		p.require(l.not(), operand)
	}
	p.require(append(negations(operands), l)...)
}
