package factors

import (
	"slices"

	"pairlab/engine"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/widget"
)

const (
	// A list beside the map is cramped below roomyList columns, and useless below narrowList.
	narrowList, roomyList, mostListWidth = 18, 34, 64
	// A list below the map needs leastListLines, and would like listLines.
	leastListLines, listLines = 4, 7
	// mostRowLines is as many of a row's factors as are worth the suite's room.
	mostRowLines = 16
)

// emptyMap is the model's map with no figures, for measuring. It is made again only when the model changes.
func (s *scene) emptyMap() *pairMap {
	s.mapShape.prepare(&factordoc.Coverage{Model: s.doc.Model()}, noChoice)
	return &s.mapShape
}

// Least is the height for one row's pairs. A tiny model's map, and a projector's, want all of Lines.
func (p *pairsView) Least() int {
	if _, tiny := p.emptyMap().grid(p.shell.WidthOf(pairsTab)-narrowList, mostGridSteps); tiny || p.shell.Projector() {
		return p.Lines()
	}
	return p.rowLines()
}

func (p *pairsView) rowLines() int {
	return max(min(len(engine.Inputs(p.doc.Model())), mostRowLines), leastListLines+mapLegend+gridHeader)
}

// Lines is the height for the map and the list.
func (p *pairsView) Lines() int {
	shape, width := p.emptyMap(), p.shell.WidthOf(pairsTab)-1
	if len(shape.inputs) < 2 {
		return p.rowLines()
	}
	if grid, tiny := shape.grid(width-narrowList, mostGridSteps); tiny {
		if grid.tall = p.tallest(len(grid.filled)); grid.tall == 2 && !p.shell.Projector() {
			grid.tall = 1
		}
		return max(grid.height(), listLines+1)
	}
	row := rowMap{pairMap: shape, pitch: 2, lines: min(len(shape.inputs), mostRowLines)}
	if width-row.width() < roomyList {
		return row.lines + mapLegend + listLines
	}
	if p.shell.Projector() {
		return row.lines*p.tallest(row.lines) + mapLegend
	}
	return max(row.lines+mapLegend, listLines+1)
}

// tallest is how high the cells can be in a map of so many lines, with the suite's first rows still in view.
func (p *pairsView) tallest(lines int) int {
	// The borders, the legend and the heads of the map and the suite take these lines.
	const taken, mostRows = 8, 6
	return max(min((p.shell.RoomHeight()-taken-mostRows)/lines, tallestCell), 1)
}

func beside(c widget.Canvas, width int) (left, right widget.Canvas) {
	return c.Sub(0, 0, width, c.H), c.Sub(width, 0, min(c.W-width, mostListWidth), c.H)
}

func above(c widget.Canvas, height int) (top, bottom widget.Canvas) {
	return c.Sub(0, 0, c.W, height), c.Below(height)
}

// placeGrid finds room for the list and the grid of a tiny model, if there is any.
func (p *pairsView) placeGrid(c widget.Canvas) (chart, list widget.Canvas, fits bool) {
	for _, listWidth := range []int{max(roomyList, c.W/3), roomyList - 10, narrowList + 2} {
		if _, fits := p.chart.grid(c.W-listWidth, c.H); fits {
			chart, list = beside(c, c.W-listWidth)
			return chart, list, true
		}
	}
	grid, fits := p.chart.grid(c.W, c.H-leastListLines-mapLegend)
	chart, list = above(c, grid.height())
	return chart, list, fits
}

// placeMap gives the list the room beside the whole map, or else, if it has news, some lines below it.
// In a small pane they take turns.
func (p *pairsView) placeMap(c widget.Canvas, onList bool) (chart, list widget.Canvas) {
	for _, pitch := range []int{2, 1} {
		if width := p.chart.width(pitch); c.W-width >= roomyList && !p.chart.ofOneValue() {
			return beside(c, max(width, min(c.W-roomyList, 2*c.W/3)))
		}
	}
	switch {
	case p.chart.coverage.Missing == 0 && !onList:
	case c.W >= 3*roomyList+roomyList/2:
		return beside(c, c.W-max(roomyList, min(c.W/3, mostListWidth)))
	case c.H >= 2*leastListLines+2:
		return above(c, min(c.H-max(c.H/5, leastListLines), p.chart.height()))
	case onList:
		return above(c, 0)
	}
	return above(c, c.H)
}

// placeRow chooses the roomiest map of a row that leaves the list room too.
func (p *pairsView) placeRow(c widget.Canvas) (row rowMap, chart, list widget.Canvas) {
	lines := len(p.chart.inputs)
	if lines > c.H {
		lines = max(c.H-mapLegend, 1)
	}
	var choices []rowMap
	if c.Projector {
		for pitch := widestPitch; pitch > 3; pitch-- {
			choices = append(choices, rowMap{&p.chart, pitch, max(min((c.H-mapLegend)/lines, pitch/2, tallestCell), 1), true, lines})
		}
	}
	choices = append(
		choices,
		rowMap{&p.chart, 3, 1, true, lines},
		rowMap{&p.chart, 3, 1, false, lines},
		rowMap{&p.chart, 2, 1, false, lines},
	)
	within := func(width int) int {
		return slices.IndexFunc(choices, func(r rowMap) bool { return r.width() <= width })
	}
	if i := within(c.W - roomyList); i >= 0 {
		chart, list = beside(c, choices[i].width()+1)
		return choices[i], chart, list
	}
	row = choices[len(choices)-1]
	if c.H-lines < leastListLines && c.W-row.width() >= narrowList {
		// Only the longest value reaches into the list's margin.
		chart, list = beside(c, row.width())
		return row, chart, c.Sub(row.width()-1, 0, list.W+1, c.H)
	}
	if i := within(c.W); i >= 0 {
		row = choices[i]
	}
	if row.tall = 1; len(p.chart.inputs) > c.H-leastListLines {
		row.lines = max(c.H-leastListLines-mapLegend, 1)
	}
	chart, list = above(c, min(row.lines+mapLegend, c.H-leastListLines))
	return row, chart, list
}
