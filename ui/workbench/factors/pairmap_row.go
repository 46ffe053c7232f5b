package factors

import (
	"context"
	"slices"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// ownTuples are the tuples that one row alone has or, once it is removed, that it took with it.
type ownTuples struct {
	coverage *factordoc.Coverage
	row      *factordoc.Row
	// first holds as many of them as anyone would read.
	first []model.Tuple
	total int64
}

// rowIn is a row of one audit.
type rowIn struct {
	coverage *factordoc.Coverage
	index    int
}

// ownTuplesOf looks at every set of factors, so it belongs in a job.
func ownTuplesOf(ctx context.Context, of rowIn) ownTuples {
	own := ownTuples{coverage: of.coverage, row: &of.coverage.Rows[of.index]}
	if !own.row.Removed {
		own.first, own.total = take(of.coverage.Only(of.index)), of.coverage.Audit.OnlyHere[of.index]
		return own
	}
	for gap := range of.coverage.Gaps(own.row.Values) {
		if own.total++; own.total <= mostListed {
			own.first = append(own.first, slices.Clone(gap))
		} else if ctx.Err() != nil {
			break
		}
	}
	return own
}

// cursorRowIn finds the row under the suite's cursor in an audit.
func (s *scene) cursorRowIn(c *factordoc.Coverage) (rowIn, bool) {
	index, ok := s.suite.Row()
	if !ok || len(c.Rows) == 0 {
		return rowIn{}, false
	}
	if audited, known := c.Index(s.doc.Rows()[index].Key); known {
		index = audited
	}
	index = min(index, len(c.Rows)-1)
	return rowIn{c, index}, len(c.Rows[index].Values) == len(c.Model.Factors)
}

// rowMap shows one row's own pairs, each with the number of rows that have it.
// Its size depends on the model alone, so that it stands still as the cursor moves.
type rowMap struct {
	*pairMap
	pitch, tall int
	// named leaves room for each factor's whole name. Without it, a name gets what its line has left.
	named bool
	// lines is how many factors show.
	lines int
}

// width has room for the longest value of each factor.
func (r rowMap) width() (width int) {
	line, factorWidth := -1, 0
	for i, s := range r.steps {
		switch {
		case s.heading && r.named:
			line, factorWidth = line+1, r.widths[i]+1
		case s.heading:
			line++
		default:
			width = max(width, min(line, r.lines-1)*r.pitch+r.widths[i]+factorWidth)
		}
	}
	return width
}

// factors chooses those to show: all if they fit, and else first those of the row's own pairs.
// These are the same before and after the row is removed.
func (r rowMap) factors(own ownTuples) []model.FactorID {
	if len(r.inputs) <= r.lines {
		return r.inputs
	}
	var chosen []model.FactorID
	add := func(f model.FactorID) {
		if len(chosen) < r.lines && !slices.Contains(chosen, f) {
			chosen = append(chosen, f)
		}
	}
	if own.coverage != nil && own.coverage.Model == r.coverage.Model {
		for _, choice := range slices.Concat(own.first...) {
			add(choice.Factor)
		}
	}
	for _, f := range r.inputs[:r.lines] {
		add(f)
	}
	slices.Sort(chosen)
	return chosen
}

func (r rowMap) draw(c widget.Canvas, row *factordoc.Row, own ownTuples, shorten func(name string, width int) string) {
	var groups [][]step
	for _, f := range r.factors(own) {
		groups = append(groups, []step{{Choice: model.Choice{Factor: f, Value: row.Values[f]}}})
	}
	var s stairs
	s.setSteps(groups, len(groups))
	s.draw(c, stairsLook{
		pitch: r.pitch, tall: r.tall,
		label: func(line int) widget.Text {
			const gap, shortest = " ", 4
			choice, m := s.steps[line].Choice, r.coverage.Model
			label, name := r.labelOf(choice), m.Factors[choice.Factor].Name
			// A value such as 15 or yes needs its factor, even a shortened one.
			unclear := choice.Value < 0 || m.Brief(model.Tuple{choice}) != m.Label(choice.Factor, choice.Value)
			if room := c.W - 1 - line*r.pitch - label.Width() - len(gap); room >= widget.Width(name) || unclear && room >= shortest {
				return label.Add(theme.Muted, gap+shorten(name, room))
			}
			return label
		},
		cell: func(c widget.Canvas, line, column int) {
			if a, b := s.steps[column].Choice, s.steps[line].Choice; a.Value >= 0 && b.Value >= 0 {
				cell := cellOf(r.coverage, model.Tuple{a, b})
				cell.lit = c.Projector && cell.rows == 1 && !row.Removed
				cell.paintCount(c)
			}
		},
	})
	notes := []widget.Text{widget.S(theme.Muted, "Pairs of "+row.ID+", and how many rows have each.")}
	if r.pitch == 2 {
		notes = append(notes, widget.S(theme.Muted, "+ is 10 or more."))
	}
	if c.Projector {
		notes = slices.Insert(cellLegend(true, mapCell{}), 1, legendEntry(widget.Span{Text: "▇▇", Style: theme.Accent}, "only in "+row.ID))
	}
	if r.lines < len(r.inputs) {
		notes = slices.Insert(notes, 0, widget.S(theme.Muted, count(r.lines)+" of "+model.Plural(len(r.inputs), "factor")+"."))
	}
	drawLegend(c.Line(r.lines*r.tall), notes...)
}

func (r rowMap) labelOf(choice model.Choice) widget.Text {
	m, label := r.coverage.Model, widget.S(theme.Muted, "(any)")
	switch choice.Value {
	case model.Any:
	case model.Unknown:
		label = widget.S(theme.Bad, theme.GlyphUnknown)
	default:
		// In its own colour, a value that is a number does not read as a count.
		label = valueText(m, choice.Factor, choice.Value).With(theme.Literal | theme.Bold)
	}
	return label
}
