package rules

import (
	"context"
	"slices"

	"pairlab/model"
)

const (
	// sketchConflicts is how long one search of a sketch goes on before it gives up.
	sketchConflicts = 2000
	// widestSketchedGate is the most factors that a clause with gates may read. Wider
	// ones are sums and counts, of which propagation sees too little.
	widestSketchedGate = 12
	// largestSketchedFactor is the most values of a factor in a diagram. Rules over larger ones are comparisons, as a rule.
	largestSketchedFactor = 12
)

// Sketch builds rows by unit propagation, with one search at the end of each. That is far
// quicker than a draft, which keeps a whole valid row at each choice. It shows the
// consequences of its choices as bitsets. It belongs to one goroutine.
type Sketch struct {
	// Open is the values that the choices do not rule out, and Fixed those that they force.
	Open, Fixed []uint64

	set    *Set
	solver *solver
	// bitOf gives the bit of the value that a literal stands for, or -1.
	bitOf   []int32
	factors []model.FactorID
	// baseOpen and baseFixed are the bitsets with nothing chosen, which follow from so many facts.
	baseOpen, baseFixed []uint64
	facts               int
	// read is how much of the trail the bitsets show, as long as the solver has had so many conflicts.
	read, conflicts int
}

// SuitsSketch reports whether propagation sees most of what the rules imply.
func (s *Set) SuitsSketch() bool {
	large := func(f model.FactorID) bool { return s.sizes[f] > largestSketchedFactor }
	return !slices.ContainsFunc(s.clauses, func(c clause) bool {
		if s.inDiagram(c) {
			return c.gated || slices.ContainsFunc(c.factors, large)
		}
		return c.gated && len(c.factors) > widestSketchedGate
	})
}

func (s *Set) inDiagram(c clause) bool { return len(c.factors) > 0 && s.diagramOf(c.factors[0]) != nil }

// widestProgram is the program with the plain clauses of the diagrams too. It lacks only their clauses with gates.
func (s *Set) widestProgram() *program {
	if s.diagrams == nil {
		return s.program
	}
	f := *s.formula
	f.clauses = slices.DeleteFunc(slices.Clone(s.clauses), func(c clause) bool { return c.gated && s.inDiagram(c) })
	p := newProgram(&f, nil)
	for _, factor := range s.constrained {
		for v := range model.ValueID(s.sizes[factor]) {
			if !s.Live(factor, v) {
				p.require(s.is(factor, v).not())
			}
		}
	}
	return p
}

// NewSketch starts a sketch whose bitsets have a bit for each of some values, in their order.
func (s *Set) NewSketch(ctx context.Context, values []model.Choice) *Sketch {
	words := (len(values) + 63) / 64
	k := &Sketch{
		set: s, solver: newSolver(ctx, s.widestProgram()), bitOf: slices.Repeat([]int32{-1}, 2*len(s.nodes)), facts: -1,
		Open: make([]uint64, words), Fixed: make([]uint64, words), baseOpen: make([]uint64, words), baseFixed: make([]uint64, words),
	}
	k.solver.maxConflicts = sketchConflicts
	for bit, c := range values {
		if k.baseOpen[bit/64] |= 1 << (bit % 64); s.sizes[c.Factor] == 1 {
			k.baseFixed[bit/64] |= 1 << (bit % 64)
		} else {
			k.bitOf[s.is(c.Factor, c.Value)] = int32(bit)
		}
	}
	for f := range s.sizes {
		k.factors = append(k.factors, model.FactorID(f))
	}
	k.reread()
	return k
}

// Err says why the sketch has stopped: the context is done, or a search took too long.
func (k *Sketch) Err() error {
	if k.solver.err != nil {
		return k.solver.err
	}
	return k.solver.ctx.Err()
}

// Work is the effort spent so far, as for a Session.
func (k *Sketch) Work() int64 { return k.solver.effort }

// Conflicts counts the dead ends met so far.
func (k *Sketch) Conflicts() int { return k.solver.conflicts }

// Clear takes back all choices.
func (k *Sketch) Clear() {
	k.solver.retract(0)
	k.reread()
}

// Add makes some choices, unless propagation shows that no valid row holds them and the earlier ones.
func (k *Sketch) Add(choices ...model.Choice) bool {
	s := k.solver
	depth, added := len(s.assumed), true
	for _, c := range choices {
		if l := k.set.is(c.Factor, c.Value); !s.isTrue[l] && (s.isFalse(l) || !s.assume(l)) {
			s.retract(depth)
			added = false
			break
		}
	}
	if s.conflicts != k.conflicts || len(s.assumed) == 0 {
		k.reread()
	} else {
		k.note(k.Open, k.Fixed, s.trail[k.read:])
		k.read = len(s.trail)
	}
	return added
}

// reread builds the bitsets again, since learning from a conflict changes the trail.
func (k *Sketch) reread() {
	s := k.solver
	facts := len(s.trail)
	if len(s.levels) > 0 {
		facts = s.levels[0]
	}
	if facts != k.facts {
		k.note(k.baseOpen, k.baseFixed, s.trail[:facts])
	}
	copy(k.Open, k.baseOpen)
	copy(k.Fixed, k.baseFixed)
	k.note(k.Open, k.Fixed, s.trail[facts:])
	k.facts, k.read, k.conflicts = facts, len(s.trail), s.conflicts
	s.effort += int64(20 + len(k.Open)/2)
}

func (k *Sketch) note(open, fixed []uint64, trail []literal) {
	for _, l := range trail {
		if bit := k.bitOf[l]; bit >= 0 {
			fixed[bit>>6] |= 1 << (bit & 63)
		}
		if bit := k.bitOf[l.not()]; bit >= 0 {
			open[bit>>6] &^= 1 << (bit & 63)
		}
	}
	k.solver.effort += 3 * int64(len(trail))
}

// Finish writes a valid row, with prefer's values where it can; prefer may be nil. The row holds each
// choice that some valid row holds together with the earlier ones that it holds.
// Clear must follow. It reports false only if Err is set.
func (k *Sketch) Finish(row, prefer model.Row) bool {
	s := k.solver
	for s.effort += valueCost * int64(len(k.factors)); !s.solve(k.factors, prefer, row); {
		if s.err != nil || s.broken {
			return false
		}
		// The search ended on the first choice that the earlier ones refute.
		s.assumed = slices.Delete(s.assumed, len(s.levels), len(s.levels)+1)
	}
	return true
}
