package tour

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"pairlab/engine/internal/partition"
	"pairlab/model"
)

// job asks for the cheapest walks that begin at entries and take each needed
// edge: the directed rural postman problem, with free restarts.
type job struct {
	*digraph
	entries []node
	// entryCost is the steps that lead up to an entry.
	entryCost int
	needed    []bool
	// free marks the edges that are not steps; nil if each is one.
	free []bool
}

// walk is a test as a job sees it.
type walk struct {
	entry node
	edges []edge
}

// plan is a job's answer. No answer has fewer steps than bound.
type plan struct {
	walks []walk
	bound int
}

func (j *job) cost(e edge) int {
	if j.free != nil && j.free[e] {
		return 0
	}
	return 1
}

const (
	// stepCost outweighs any number of tests, which cost 1: fewest steps first, then fewest tests.
	stepCost int64 = 1 << 24
	// barredCost keeps a flow off an arc wherever there is another way.
	barredCost = stepCost << 24
	// searchWork is how many arcs the search for a connected flow may handle in
	// all. It is a count and not a time, so that each run gives the same tests.
	searchWork = 400_000
)

// postman solves a job as a circulation. After the job's edges come an arc from
// each node to the finish, one from the finish to the restart, and one from
// there to each entry.
//
// The flow is the answer if it hangs together, as it does when each edge is
// needed. Otherwise some arc into each loose part must be used too, which is a
// hard choice in general: branch and bound tries them in turn.
type postman struct {
	*job
	*network
	restart node
	lower   []int32

	best     []int32
	bestCost int64
	work     int
}

func newPostman(j *job) *postman {
	finish, restart := node(j.nodes()), node(j.nodes()+1)
	arcs := make([]arc, 0, len(j.head)+j.nodes()+1+len(j.entries))
	lower := make([]int32, cap(arcs))
	for e, head := range j.head {
		arcs = append(arcs, arc{j.tail[e], head, int64(j.cost(edge(e))) * stepCost})
		if j.needed[e] {
			lower[e] = 1
		}
	}
	for n := range finish {
		arcs = append(arcs, arc{n, finish, 0})
	}
	// Without a forced restart, a closed circuit would not pay to be entered.
	lower[len(arcs)] = 1
	arcs = append(arcs, arc{finish, restart, 1})
	for _, n := range j.entries {
		arcs = append(arcs, arc{restart, n, int64(j.entryCost) * stepCost})
	}
	return &postman{job: j, network: newNetwork(j.nodes()+2, arcs), restart: restart, lower: lower}
}

func (j *job) solve(ctx context.Context) (plan, error) {
	if !slices.Contains(j.needed, true) {
		return plan{}, nil
	}
	p := newPostman(j)
	bound, err := p.patch(ctx)
	if err == nil && p.bestCost > bound {
		p.work = 0
		err = p.search(ctx)
		if p.work < searchWork {
			bound = p.bestCost
		}
	}
	if err != nil {
		return plan{}, err
	}
	if steps := int(p.bestCost / stepCost); steps > MaxSteps {
		return plan{}, tooLong(steps)
	}
	return plan{p.walks(), int(bound / stepCost)}, nil
}

func tooLong(steps int) error {
	return fmt.Errorf("the tour takes %s or more, over the limit of %s; ask for fewer switches, or tour one composite state",
		model.Plural(steps, "step"), model.Plural(MaxSteps, "step"))
}

// relax finds the cheapest flow, and for each loose part of it the arcs that lead in, cheapest first.
func (p *postman) relax(ctx context.Context) (flow []int32, cost int64, doors [][]int32, err error) {
	p.work += len(p.arcs)
	if flow, err = p.circulate(ctx, p.lower); err != nil {
		return nil, 0, nil, err
	}
	parts := partition.New[node](int(p.restart) + 1)
	for id, a := range p.arcs {
		if flow[id] > 0 {
			cost += int64(flow[id]) * a.cost
			parts.Join(a.head, a.tail)
		}
	}
	loose := map[node]int{}
	for id, a := range p.arcs {
		if flow[id] == 0 {
			continue
		}
		if part := parts.Root(a.head); part != parts.Root(p.restart) && loose[part] == 0 {
			doors = append(doors, nil)
			loose[part] = len(doors)
		}
	}
	for id := 0; id < len(p.arcs) && doors != nil; id++ {
		a := p.arcs[id]
		if part := parts.Root(a.head); loose[part] > 0 && part != parts.Root(a.tail) {
			doors[loose[part]-1] = append(doors[loose[part]-1], int32(id))
		}
	}
	for _, arcs := range doors {
		slices.SortStableFunc(arcs, func(a, b int32) int { return cmp.Compare(p.reducedCost(a), p.reducedCost(b)) })
	}
	return flow, cost, doors, nil
}

// patch finds a first answer by forcing the cheapest way into each loose part
// until none is left. It returns the cost before any forcing, which is a lower bound.
func (p *postman) patch(ctx context.Context) (bound int64, err error) {
	needed := slices.Clone(p.lower)
	defer func() { p.lower = needed }()
	for round := 0; ; round++ {
		flow, cost, doors, err := p.relax(ctx)
		if round == 0 {
			bound = cost
		}
		if err != nil || doors == nil {
			p.best, p.bestCost = flow, cost
			return bound, err
		}
		for _, arcs := range doors {
			p.lower[arcs[0]] = 1
		}
		// Fixing the flow as it stands makes the parts only grow, so that a long patching ends soon.
		if p.work > searchWork {
			for e := range p.head {
				p.lower[e] = max(p.lower[e], min(flow[e], 1))
			}
		}
	}
}

// search improves on the best answer, until it is proved the best or the work is spent.
func (p *postman) search(ctx context.Context) error {
	flow, cost, doors, err := p.relax(ctx)
	if err != nil || cost >= p.bestCost {
		return err
	}
	if doors == nil {
		p.best, p.bestCost = flow, cost
		return nil
	}
	choices := slices.MinFunc(doors, func(a, b []int32) int { return len(a) - len(b) })
	atLeast := make([]int64, len(choices))
	for i, id := range choices {
		atLeast[i] = cost + p.reducedCost(id)
	}
	for i, id := range choices {
		if atLeast[i] >= p.bestCost || p.work >= searchWork {
			break
		}
		p.lower[id] = 1
		if err := p.search(ctx); err != nil {
			return err
		}
		// Each answer with this arc has now been seen.
		p.lower[id] = 0
		p.arcs[id].cost += barredCost
		defer func() { p.arcs[id].cost -= barredCost }()
	}
	return nil
}

// relaxed is the cost of the cheapest flow, whether it hangs together or not. No walks have fewer steps.
func (j *job) relaxed(ctx context.Context) (steps int, err error) {
	if !slices.Contains(j.needed, true) {
		return 0, nil
	}
	_, cost, _, err := newPostman(j).relax(ctx)
	return int(cost / stepCost), err
}

// quickWalks solves the job if a few rounds of patching are enough; nil otherwise.
func (j *job) quickWalks(ctx context.Context) []walk {
	const rounds = 6
	p := newPostman(j)
	for range rounds {
		flow, cost, doors, err := p.relax(ctx)
		if err != nil || cost/stepCost > MaxSteps {
			break
		}
		if doors == nil {
			p.best = flow
			return p.walks()
		}
		for _, arcs := range doors {
			p.lower[arcs[0]] = 1
		}
	}
	return nil
}
