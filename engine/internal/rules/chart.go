package rules

import (
	"context"
	"sync"

	"pairlab/model"
)

const (
	// A session may spend one step on charts for each workPerChartStep of work that
	// they would have saved it, so that rules which need none never pay for one.
	workPerChartStep = 20
	firstChartSteps  = 1 << 14
	mostChartSteps   = 1 << 24
	// A component past both limits, such as a feature model, has no chart of a useful size.
	maxChartFactors, maxChartClauses = 64, 256
	// Fewer clauses than this, without gates, are easy without one.
	leastChartClauses = 32
)

// chart is a decision diagram of all the rules of one component. Each fork asks
// for one factor, and no path asks twice, so a walk finds a valid row or shows that
// there is none in at most one visit to each fork. A search by clauses can take far
// longer on sums, counts and long chains of comparisons.
type chart struct {
	root  fork
	forks []forkData
	// steps is what it took to draw.
	steps int
}

// fork is a position in chart.forks, or one of the two ends.
type fork int32

const (
	accepted fork = -1
	refused  fork = -2
)

type forkData struct {
	factor model.FactorID
	next   []fork
}

// chartSlot shares a component's chart among sessions.
type chartSlot struct {
	sync.Mutex
	// clauses is nil for a component that is not worth a chart.
	clauses []clause
	chart   *chart
	// tooFew is the most steps known not to be enough.
	tooFew int
}

// planCharts makes the slots. A component without gates must have so many clauses to get a chart.
func (s *Set) planCharts(leastClauses int) {
	s.charts = make([]chartSlot, len(s.components))
	counts, gated := make([]int, len(s.components)), make([]bool, len(s.components))
	for _, c := range s.clauses {
		if len(c.factors) > 0 {
			component := s.componentOf[c.factors[0]]
			counts[component], gated[component] = counts[component]+1, gated[component] || c.gated
		}
	}
	for _, c := range s.clauses {
		if len(c.factors) == 0 {
			continue
		}
		component := s.componentOf[c.factors[0]]
		vast := len(s.components[component]) > maxChartFactors && counts[component] > maxChartClauses
		if !vast && (gated[component] || counts[component] >= leastClauses) {
			s.charts[component].clauses = append(s.charts[component].clauses, c)
		}
	}
}

// chartWithin returns a component's chart if it can be drawn in so many steps. The
// answer does not depend on what other sessions have asked.
func (s *Set) chartWithin(ctx context.Context, component, steps int) *chart {
	slot := &s.charts[component]
	slot.Lock()
	defer slot.Unlock()
	if slot.chart == nil && slot.clauses != nil && steps > slot.tooFew {
		if slot.chart = s.drawChart(ctx, slot.clauses, steps); slot.chart == nil && ctx.Err() == nil {
			slot.tooFew = steps
		}
	}
	if slot.chart == nil || slot.chart.steps > steps {
		return nil
	}
	return slot.chart
}

func (s *Set) drawChart(ctx context.Context, clauses []clause, steps int) *chart {
	r, drawn := newRestrictor(s.clone()), &chart{}
	known := map[literal]fork{always: accepted, never: refused}
	var draw func(literal) fork
	draw = func(rest literal) fork {
		at, done := known[rest]
		if done || r.effort > steps || ctx.Err() != nil {
			return at
		}
		data := forkData{factor: r.pivot(rest)}
		at = refused
		for v := range model.ValueID(s.sizes[data.factor]) {
			next := draw(r.given(rest, model.Choice{Factor: data.factor, Value: v}))
			data.next = append(data.next, next)
			if next != refused {
				at = accepted
			}
		}
		if at != refused {
			at = fork(len(drawn.forks))
			drawn.forks = append(drawn.forks, data)
		}
		known[rest] = at
		return at
	}
	drawn.root = draw(r.allOf(clauses))
	if r.effort > steps || ctx.Err() != nil {
		return nil
	}
	drawn.steps = r.effort
	return drawn
}

// charter is a session's state for using charts.
type charter struct {
	// struggle is the work that charts might have saved, and chartSteps what that allows.
	struggle   int64
	chartSteps int
	// charts has those in use, by component, and askedAt the steps at the last try for one.
	charts  []*chart
	askedAt []int
	// blocked marks the forks from which the walk at hand has failed.
	blocked marks
}

// struggled notes the work since some moment as work that a chart might have saved.
func (s *Session) struggled(since int64) {
	s.struggle += s.Work() - since
	for next := max(firstChartSteps, 4*s.chartSteps); next <= mostChartSteps && s.struggle >= int64(next)*workPerChartStep; next *= 4 {
		s.chartSteps = next
	}
}

// chartOf returns nil for as long as a component has no chart that is worth its cost.
func (s *Session) chartOf(component int) *chart {
	if s.chartSteps == 0 {
		return nil
	}
	if s.charts == nil {
		s.charts, s.askedAt = make([]*chart, len(s.set.components)), make([]int, len(s.set.components))
	}
	if s.charts[component] == nil && s.askedAt[component] < s.chartSteps {
		s.charts[component], s.askedAt[component] = s.set.chartWithin(s.ctx, component, s.chartSteps), s.chartSteps
	}
	return s.charts[component]
}

// accepts follows a complete row to its end.
func (c *chart) accepts(row model.Row) bool {
	at := c.root
	for at >= 0 {
		at = c.forks[at].next[row[c.forks[at].factor]]
	}
	return at == accepted
}

// gatesHold reports whether a row passes some clauses with gates, all of one
// component. Where a chart stands in for them, it speaks for the whole component.
func (s *Session) gatesHold(risks []risk, row model.Row) bool {
	if len(risks) == 0 {
		return true
	}
	component := s.set.componentOf[s.set.clauses[risks[0].clause].factors[0]]
	if chart := s.chartOf(component); chart != nil {
		s.effort += valueCost * int64(len(s.set.components[component]))
		return chart.accepts(row)
	}
	defer s.struggled(s.Work())
	return s.allSatisfied(risks, row)
}

// walk finds a path that keeps the cells of a row where it can, and changes only
// those that may be. It calls change for each, and only if there is such a path.
func (s *Session) walk(c *chart, row model.Row, may func(model.FactorID) bool, change func(model.Choice)) bool {
	s.blocked.reset(len(c.forks))
	var from func(fork) bool
	from = func(at fork) bool {
		if at < 0 || !s.blocked.add(int(at)) {
			return at == accepted
		}
		s.effort += gateCost
		f, next := c.forks[at].factor, c.forks[at].next
		if from(next[row[f]]) {
			return true
		}
		if !may(f) {
			return false
		}
		s.effort += valueCost * int64(len(next))
		for i := range next {
			if v := (i + s.turn) % len(next); v != int(row[f]) && from(next[v]) {
				change(model.Choice{Factor: f, Value: model.ValueID(v)})
				return true
			}
		}
		return false
	}
	return from(c.root)
}
