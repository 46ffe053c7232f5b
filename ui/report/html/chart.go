package html

import (
	"fmt"
	"strings"

	"pairlab/engine/compare"
	"pairlab/model"
)

// The plot area, in the units of the chart's viewBox in suite.html.
const (
	plotLeft, plotWidth = 44.0, 420.0
	plotTop, plotHeight = 12.0, 170.0
	// mostPoints is about one for each unit of width.
	mostPoints = 400
)

// chart is a curve ready to draw.
type chart struct {
	Noun, Caption string
	Rows          int
	// Suite and Random are the points of two polylines.
	Suite, Random string
}

func newChart(c compare.Curve) chart {
	rows := len(c.Suite)
	early := (rows + 1) / 2
	if n, ok := c.RowsFor(0.8); ok && n < rows {
		early = n
	}
	share := func(covered int64) string { return model.Percent(covered, c.Reachable) }
	return chart{
		Noun: c.Noun, Rows: rows, Suite: points(c.Suite, c.Reachable), Random: points(c.Random, c.Reachable),
		Caption: fmt.Sprintf("Running the first %s gives %s of %ss, and all %d give %s. As many random rows give %s.",
			model.Plural(early, "row"), share(c.Suite[early-1]), c.Noun, rows, share(c.Suite[rows-1]), share(c.Random[rows-1])),
	}
}

func points(covered []int64, reachable int64) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%g,%g", plotLeft, plotTop+plotHeight)
	for i, count := range covered {
		if i%(len(covered)/mostPoints+1) == 0 || i == len(covered)-1 {
			x := plotLeft + plotWidth*float64(i+1)/float64(len(covered))
			y := plotTop + plotHeight*(1-float64(count)/float64(max(reachable, 1)))
			fmt.Fprintf(&text, " %.1f,%.1f", x, y)
		}
	}
	return text.String()
}
