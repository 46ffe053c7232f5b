package costs

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/dustin/go-humanize"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/pict"
)

// Cost is what one change does to the size of the suite.
type Cost struct {
	Change
	// Rows is the size after the change, and Saved how many fewer that is. It is negative for more rows.
	Rows  int `json:"rows"`
	Saved int `json:"saved"`
	// Exact says that both sizes are proved to be the minimum. Otherwise a longer search could give another figure.
	Exact bool `json:"exact"`
	// RulesOff counts the rules that deleting the factor or value turns off.
	RulesOff int `json:"rules_off,omitempty"`

	// place is the change's turn, which settles ties.
	place int
}

// Free reports whether the change adds something for nothing.
func (c Cost) Free() bool { return c.Adds() && c.Saved >= 0 }

// Effect is the figure in words: "6 fewer", "about 2 more", "no change" or "free".
func (c Cost) Effect() string {
	about := "about "
	if c.Exact {
		about = ""
	}
	switch {
	case c.Free():
		return "free"
	case c.Saved > 0:
		return about + humanize.Comma(int64(c.Saved)) + " fewer"
	case c.Saved < 0:
		return about + humanize.Comma(int64(-c.Saved)) + " more"
	}
	return "no change"
}

func (c Cost) String() string { return c.Change.String() + ": " + c.Effect() }

// Report is the costs of a model, in order: what saves the most, what can be added for nothing,
// what takes more rows, and what changes nothing.
type Report struct {
	// Rows is the size of the model's suite as it is.
	Rows  int    `json:"rows"`
	Costs []Cost `json:"costs"`
	// Of all the Changes, Planned are to be tried and Tried have been. One that the model cannot take has no cost.
	Tried   int `json:"tried"`
	Planned int `json:"planned"`
	Changes int `json:"changes"`
}

// Options says which suite is meant.
type Options struct {
	Strength model.Strength
	Seed     uint64
	// Progress is given the report so far, after each change, on the goroutine that called Of.
	Progress func(Report)
}

const (
	// largeModel is the number of tuples from which each search takes seconds. Quick searches would not do:
	// their sizes vary by more than most changes save.
	largeModel = 20_000
	// At most so many changes are tried, the likeliest first.
	mostChanges, mostInLargeModel = 200, 16
	mostWorkers                   = 4
)

// Of works out the costs of a model. The result is the same on any number of cores.
func Of(ctx context.Context, source *pict.Source, o Options) (Report, error) {
	problem, err := engine.Compile(ctx, source.Model, o.Strength)
	if err != nil {
		return Report{}, err
	}
	t, changes := trial{source: source, strength: o.Strength, search: engine.Options{Seed: o.Seed}}, changesOf(source.Model)
	report := Report{Changes: len(changes), Planned: min(len(changes), mostChanges), Costs: []Cost{}}
	if problem.Space.Reachable > largeModel {
		report.Planned = min(len(changes), mostInLargeModel)
	}
	if t.base, err = problem.Generate(ctx, t.search); err != nil {
		return Report{}, err
	}
	report.Rows = len(t.base.Rows)
	for cost := range t.tryAll(ctx, changes[:report.Planned]) {
		if report.Tried++; cost != nil {
			at, _ := slices.BinarySearchFunc(report.Costs, *cost, rank)
			report.Costs = slices.Insert(slices.Clone(report.Costs), at, *cost)
		}
		if o.Progress != nil && ctx.Err() == nil {
			o.Progress(report)
		}
	}
	if ctx.Err() != nil {
		return Report{}, ctx.Err()
	}
	return report, nil
}

func rank(a, b Cost) int {
	group := func(c Cost) int {
		return slices.Index([]bool{c.Saved > 0 && !c.Adds(), c.Free(), c.Saved < 0, true}, true)
	}
	size := func(c Cost) int {
		if c.Free() {
			return 0
		}
		return max(c.Saved, -c.Saved)
	}
	return cmp.Or(cmp.Compare(group(a), group(b)), cmp.Compare(size(b), size(a)), cmp.Compare(a.place, b.place))
}

// trial is a model and its suite, against which changes are measured.
type trial struct {
	source   *pict.Source
	strength model.Strength
	search   engine.Options
	base     *engine.Suite
}

// tryAll sends a result for each change as it is ready, and closes the channel at the end or soon after the context ends.
func (t trial) tryAll(ctx context.Context, changes []Change) <-chan *Cost {
	places, results := make(chan int, len(changes)), make(chan *Cost, len(changes))
	for place := range changes {
		places <- place
	}
	close(places)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), mostWorkers) {
		workers.Go(func() {
			for place := range places {
				if ctx.Err() == nil {
					results <- t.try(ctx, changes[place], place)
				}
			}
		})
	}
	go func() {
		workers.Wait()
		close(results)
	}()
	return results
}

// try gives nil for a change that the model cannot take, such as deleting a factor's only value.
func (t trial) try(ctx context.Context, change Change, place int) *Cost {
	changed, err := change.Apply(t.source)
	if err != nil || changed.Diagnostics.Err() != nil {
		return nil
	}
	problem, err := engine.Compile(ctx, changed.Model, t.strength)
	if err != nil {
		return nil
	}
	suite, err := problem.Generate(ctx, t.search)
	if err != nil {
		return nil
	}
	cost := &Cost{
		Change: change, place: place,
		Rows: len(suite.Rows), Saved: len(t.base.Rows) - len(suite.Rows), Exact: t.base.Minimum() && suite.Minimum(),
	}
	if change.Kind != WithoutRule {
		cost.RulesOff = activeRules(t.source.Model) - activeRules(changed.Model)
	}
	return cost
}

func activeRules(m *model.Model) (n int) {
	for _, rule := range m.Rules {
		if rule.Active() {
			n++
		}
	}
	return n
}
