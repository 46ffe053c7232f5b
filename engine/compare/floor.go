package compare

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/dustin/go-humanize/english"

	"pairlab/engine"
	"pairlab/engine/internal/coverage"
	"pairlab/engine/internal/rules"
	"pairlab/model"
)

// Floor is a proved least number of rows that needs no list of all the tuples:
// valid rows can hold so many combinations of Factors, and each holds one.
type Floor struct {
	Rows    *big.Int
	Factors []model.FactorID
}

// Explain gives the argument.
func (f *Floor) Explain(m *model.Model) string {
	names := make([]string, len(f.Factors))
	for i, factor := range f.Factors {
		names[i] = m.Factors[factor].Name
	}
	return fmt.Sprintf("Valid rows can hold at least %s combinations of %s. Each must be covered, and a row holds only one of them.",
		model.Grouped(f.Rows), english.WordSeries(names, "and"))
}

// mostChecked bounds the questions to the rules. What has been counted by then is still a floor.
const mostChecked = 50_000

// asksForAll reports whether a suite must cover each tuple that some valid row holds. Sub-models and
// orders ask for fewer, and so may rules that allow a tuple only beside a negative value.
func asksForAll(m *model.Model) bool {
	negative := func(v model.Value) bool { return v.Negative }
	return len(m.Groups) == 0 && !slices.ContainsFunc(m.Factors, func(f model.Factor) bool {
		return f.Order != model.DefaultStrength || len(m.Rules) > 0 && slices.ContainsFunc(f.Values, negative)
	})
}

// floorOf counts the combinations of the t largest inputs. It is nil if they may not all be asked for.
func floorOf(ctx context.Context, p *engine.Problem, t model.Strength) *Floor {
	m := p.Model
	if !asksForAll(m) {
		return nil
	}
	// Among factors of one size, those that no rule restricts have the most combinations.
	worth := func(f model.FactorID) int {
		if p.Rules.Free(f) {
			return 2*len(m.Factors[f].Values) + 1
		}
		return 2 * len(m.Factors[f].Values)
	}
	largest := slices.SortedStableFunc(slices.Values(coverage.Inputs(m)), func(f, g model.FactorID) int { return worth(g) - worth(f) })[:t]
	slices.Sort(largest)

	floor, ruled := &Floor{Rows: big.NewInt(1), Factors: largest}, map[int][]model.FactorID{}
	for _, f := range largest {
		if p.Rules.Free(f) {
			floor.Rows.Mul(floor.Rows, big.NewInt(int64(len(m.Factors[f].Values))))
		} else {
			ruled[p.Rules.ComponentOf(f)] = append(ruled[p.Rules.ComponentOf(f)], f)
		}
	}
	for _, factors := range ruled {
		walk := combinationWalk{p.Rules.NewSession(ctx), p.Rules.Sizes(), model.BlankRow(len(m.Factors)), mostChecked}
		floor.Rows.Mul(floor.Rows, big.NewInt(max(walk.count(factors), 1)))
	}
	return floor
}

type combinationWalk struct {
	session *rules.Session
	sizes   []int
	row     model.Row
	checks  int
}

// count counts the ways to fill some blank cells of the row that valid rows have.
func (w *combinationWalk) count(blank []model.FactorID) (total int64) {
	if len(blank) == 0 {
		return 1
	}
	for v := 0; v < w.sizes[blank[0]] && w.checks > 0; v++ {
		w.row[blank[0]], w.checks = model.ValueID(v), w.checks-1
		if w.session.Completable(w.row) {
			total += w.count(blank[1:])
		}
	}
	w.row[blank[0]] = model.Any
	return total
}
