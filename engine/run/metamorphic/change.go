package metamorphic

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"pairlab/model/relation"
	"pairlab/model/table"
)

// MaxChanges is the most changes that one relation makes to one case; more are sampled.
const MaxChanges = 1000

// change is one way to alter a case. It knows rows by their origin, so that it
// can be made again to whatever part of the case shrinking leaves.
type change struct {
	// row is the origin of the row that it is about, or NoRow.
	row int
	// apply is given that row's position.
	apply func(ctx context.Context, in Input, row int) (Pair, error)
}

// Pair is an input before and after a change.
type Pair struct {
	Old, New Input
	// Change says in words what was done.
	Change string
	// Row is the position in Old of the row that the change is about, or NoRow.
	Row int
	// Names maps each fresh name back to the one that it replaced.
	Names map[string]string

	// forbidden says that New breaks a model's rules.
	forbidden bool
}

// changes lists what a relation does to a case that has all that it names.
func (r *run) changes(check *relation.Check, c *Case) []change {
	ch, random := check.Change, r.random(check.Name, c.Name)
	switch {
	case ch == nil:
		return []change{{NoRow, func(context.Context, Input, int) (Pair, error) { return Pair{}, nil }}}
	case ch.Verb == relation.Rename:
		return []change{{NoRow, func(_ context.Context, in Input, _ int) (Pair, error) { return rename(in, ch.Names) }}}
	case ch.Verb == relation.Set, ch.Verb == relation.Vary, ch.Verb == relation.Step:
		return r.valueChanges(ch, c, random)
	case c.Table == nil:
		return nil
	case ch.Verb == relation.Permute:
		return permutations(c.Table, ch.EveryPair, random)
	case ch.Verb == relation.Drop:
		return eachRow(c.Rows(), random, dropRow)
	case ch.Verb == relation.Add:
		return eachRow(c.Rows(), random, func(ctx context.Context, in Input, row int) (Pair, error) {
			return r.addRow(ctx, c, in, row, ch.Values)
		})
	}
	return []change{{NoRow, func(ctx context.Context, in Input, _ int) (Pair, error) {
		return r.transform(ctx, r.transforms[ch], in)
	}}}
}

// sample gives the numbers below n in order: all, or MaxChanges of them.
func sample(n int, random *rand.Rand) []int {
	if n <= MaxChanges {
		return upTo(n)
	}
	chosen := map[int]bool{}
	for len(chosen) < MaxChanges {
		chosen[random.IntN(n)] = true
	}
	return slices.Sorted(maps.Keys(chosen))
}

func eachRow(rows int, random *rand.Rand, apply func(context.Context, Input, int) (Pair, error)) []change {
	var all []change
	for _, row := range sample(rows, random) {
		all = append(all, change{row, apply})
	}
	return all
}

func dropRow(_ context.Context, in Input, row int) (Pair, error) {
	changed, err := in.pick(slices.Delete(upTo(in.Rows()), row, row+1))
	return Pair{New: changed, Change: fmt.Sprintf("row %d dropped", row+1)}, err
}

func (r *run) addRow(ctx context.Context, c *Case, in Input, row int, values []relation.Assignment) (Pair, error) {
	cells, pair := slices.Clone(in.Table.Rows[row]), Pair{Change: fmt.Sprintf("a row added, made from row %d", row+1)}
	var rules *domain
	for _, a := range values {
		column := in.column(a.Name.Text)
		if column < 0 {
			return pair, fmt.Errorf("%s is a setting, and ADD ROW takes columns", a.Name.Text)
		}
		if cells[column] = a.Value; a.Fresh {
			cells[column] = freshNames(in, []string{in.Table.Rows[row][column]})[0]
		}
		rules = cmp.Or(rules, r.domainOf(c, a.Name.Text, true))
	}
	var err error
	pair.forbidden = rules.forbids(ctx, in.Table.Header, in.Table.Rows[row], cells)
	pair.New, err = in.withRows(append(slices.Clip(in.Table.Rows), cells), append(slices.Clip(in.Origins), in.Origins[row]))
	return pair, err
}

func (r *run) transform(ctx context.Context, p *program, in Input) (Pair, error) {
	call := r.call(p, in)
	call.onStdin = true
	pair := Pair{Change: "the table through " + call.args[0]}
	stdout, _, err := r.output(ctx, call, firstRun)
	if err != nil {
		return pair, fmt.Errorf("the transformation failed: %w", err)
	}
	changed, err := ReadInput("its output"+in.Extension, []byte(stdout), r.Place.Encoding)
	if format, _ := table.FormatOf(in.Extension); err != nil {
		return pair, fmt.Errorf("the transformation must print a %s: %w", strings.TrimSpace(string(format)+" table"), err)
	}
	pair.New, pair.New.Settings = changed, in.Settings
	return pair, nil
}
