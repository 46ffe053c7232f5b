package html

import (
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"pairlab/engine"
	"pairlab/engine/compare"
	"pairlab/model"
)

// How much counting the page's script may do when a row is removed, as engine.Audit.Work gives it.
// It does more for what the suite was asked to cover, and for pairs, than for a figure beside those.
const (
	mostWork, mostSideWork = 60_000_000, 3_000_000
	// mostTuples bounds the sets of tuples that the page carries.
	mostTuples = 1 << 25
)

// measure is the suite's coverage of one kind of tuple. The engine has decided all that
// takes rules; the script only counts again as rows are removed.
type measure struct {
	// ID is that of its figure on the page.
	ID   string `json:"id"`
	Noun string `json:"noun"`
	// Asked marks what the suite is meant to cover.
	Asked bool `json:"asked"`
	// Remark follows the percentage of any other measure.
	Remark string `json:"remark"`
	engine.Tally
	// Audit is nil where it is too large to count again.
	Audit *engine.Export `json:"audit"`
	// Curve and Random count what is covered after each test, and on average after as many random rows. They may be nil.
	Curve  []int64   `json:"curve"`
	Random []float64 `json:"random"`
}

const pairsID = "pair-count"

// measuresOf gives the measure that was asked for, and then those of pairs and triples where they differ from it.
func measuresOf(ctx context.Context, asked, pairs *engine.Audit) ([]*measure, error) {
	curves, err := compare.Curves(ctx, asked.Problem, asked.Rows)
	if err != nil {
		return nil, err
	}
	measures := []*measure{newMeasure(asked, mostWork)}
	measures[0].ID, measures[0].Asked = "asked-count", true
	find := func(a *engine.Audit, limit int64) *measure {
		i := slices.IndexFunc(measures, func(m *measure) bool { return m.Noun == a.Problem.Noun() && m.Tally == a.Tally() })
		if i < 0 {
			i, measures = len(measures), append(measures, newMeasure(a, limit))
			if strength := asked.Problem.Strength; strength != model.Exhaustive && strength < a.Problem.Strength {
				measures[i].Remark = ", not required"
			}
		}
		return measures[i]
	}
	find(pairs, mostWork).ID = pairsID
	for _, curve := range curves {
		audit, err := auditAt(ctx, asked, curve.Strength)
		if err != nil {
			return nil, err
		}
		m := find(audit, mostSideWork)
		m.Curve, m.Random = curve.Suite, curve.Random
	}
	for _, m := range measures[1:] {
		// Two figures of one name would seem to disagree.
		if m.Noun == measures[0].Noun {
			m.Noun, m.Remark = "input "+m.Noun, ", counting only those between inputs"
		}
	}
	return measures, nil
}

func newMeasure(a *engine.Audit, limit int64) *measure {
	m := &measure{ID: a.Problem.Noun() + "s-figure", Noun: a.Problem.Noun(), Tally: a.Tally()}
	if a.Work() <= limit && m.Reachable()+m.Impossible <= mostTuples {
		m.Audit = new(a.Export())
	}
	return m
}

func auditAt(ctx context.Context, audit *engine.Audit, strength model.Strength) (*engine.Audit, error) {
	problem, err := audit.Problem.At(ctx, strength)
	if err != nil {
		return nil, err
	}
	return problem.Audit(ctx, audit.Rows)
}

func (m *measure) figure() figure {
	f := figure{
		ID: m.ID, Value: humanize.Comma(m.Covered) + "/" + humanize.Comma(m.Reachable()), Label: m.Noun + "s",
		Note: m.Percent() + m.Remark,
	}
	if m.Asked {
		f.Tone = toneOf(m.Missing == 0)
		f.Note = fmt.Sprintf("%s: %s missing, %s impossible", m.Percent(), humanize.Comma(m.Missing), humanize.Comma(m.Impossible))
	}
	return f
}
