package factors

import (
	"context"
	"fmt"
	"slices"

	"pairlab/engine"
	"pairlab/engine/compare"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/pane"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// whyPicture explains the cursor of a view that sums the suite up.
func (m *Mode) whyPicture() (question, bool) {
	class := &m.class
	switch m.shell.Focused() {
	case pairsView:
		if cell, ok := m.pairs.Cell(); ok {
			return whyCell(m.doc.Coverage(2), cell), true
		}
	case curveView:
		if class.curve.Len() > 0 {
			return whyCurve(class.curve.Curves(), class.curve.Index()), true
		}
	case compareView:
		if design, ok := class.comparison.Design(); ok {
			return whyDesign(class.compared, design), true
		}
	case replayView:
		if played := class.replay.Played; played != nil && len(played.Rows) > 0 {
			return whyAdded(played, class.replay.Added()), true
		}
	case balanceView:
		return stated("What balance is", widget.Plain(balanceWords)), true
	}
	return question{}, false
}

const balanceWords = "A covering suite has each pair at least once. In an orthogonal array, any two factors show each of their pairs " +
	"equally often, which is what comparing averages needs. Balance is the share of the pairs in the rows that could stay if that were asked for."

func whyCell(pairs *factordoc.Coverage, cell []model.FactorID) question {
	f, g, tally := pairs.Model.Factors[cell[0]], pairs.Model.Factors[cell[1]], pairs.Among(cell...)
	return stated("Why "+f.Name+" × "+g.Name, widget.Plain(fmt.Sprintf(
		"%s has %s and %s has %d, which makes %s: %d covered, %d missing and %d impossible.\n\nEnter opens the cell, and w then explains any one pair.",
		f.Name, model.Plural(len(f.Values), "value"), g.Name, len(g.Values), model.Plural(len(f.Values)*len(g.Values), "pair"),
		tally.Covered, tally.Missing, tally.Impossible)))
}

func whyCurve(curves []compare.Curve, last int) question {
	var text widget.Text
	for _, curve := range curves {
		text = text.Add(theme.Bold, fmt.Sprintf("%d of the %s", curve.Suite[last], model.Plural(curve.Reachable, "reachable "+curve.Noun))).
			Add(theme.Plain, fmt.Sprintf(" are covered by then; by as many random rows, %d.\n", curve.Random[last]))
	}
	return stated("After "+model.Plural(last+1, "row"), text.Add(theme.Plain,
		"\nThe curve flattens because later rows repeat more of what is covered. Random rows take no care to avoid that. They are one draw of valid rows, always the same."))
}

func whyAdded(played *factordoc.Coverage, added int64) question {
	last := len(played.Rows) - 1
	return question{"Why " + played.Rows[last].ID + " adds " + model.Plural(added, "pair"), func(context.Context) (answer, error) {
		if added == 0 {
			return answer{text: widget.Plain("It is removed or invalid, or the rows before it hold each of its pairs.")}, nil
		}
		pairs := take(played.Only(last))
		return answer{text: widget.Plain("No row before it holds:").Append(listTuples(played.Model, pairs, int(added)))}, nil
	}}
}

func whyDesign(of *model.Model, design compare.Design) question {
	if floor := design.Floor; floor != nil {
		return stated("Why "+pane.DesignName(design)+" takes at least "+pane.Magnitude(floor.Rows)+" rows",
			widget.Plain(floor.Explain(of)+"\n\nThe real number may be far higher. A suite was "+sentence(design.Note)))
	}
	if design.Size == nil {
		words := "It is still being worked out."
		if design.Final {
			words = sentence(design.Note)
		}
		return stated("Why there is no figure", widget.Plain(words))
	}
	title := "Why " + pane.DesignName(design) + " takes " + pane.Magnitude(design.Size) + " rows"
	switch {
	case design.Orthogonal:
		return stated(title, widget.Plain("It is "+sentence(design.Note)+"\n\n"+balanceWords))
	case design.Strength == model.Exhaustive:
		words := "The numbers of values of all the factors multiply"
		if slices.ContainsFunc(of.Rules, func(r model.Rule) bool { return r.Active() }) {
			words += ", and the rows that break a rule are left out"
		}
		return stated(title, widget.Plain(sentence(words)))
	}
	return question{title, func(ctx context.Context) (answer, error) {
		problem, err := engine.Compile(ctx, of, design.Strength)
		if err != nil {
			return answer{}, err
		}
		return answer{text: boundWords(of, problem.StrongBound(ctx, nil, design.Rows), len(design.Rows))}, nil
	}}
}
