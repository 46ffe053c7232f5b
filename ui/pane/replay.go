package pane

import (
	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Replay shows the pair map as the first rows leave it. Its cursor is their number.
type Replay struct {
	widget.Axis
	// Played is the coverage of those rows, once it is known.
	Played *factordoc.Coverage
	chart  pairMap
}

// Move implements widget.Cursor. The page keys scroll the map.
func (p *Replay) Move(motion widget.Motion) {
	if motion == widget.PageUp || motion == widget.PageDown {
		p.chart.grid().Move(motion)
	} else {
		p.Axis.Move(alongRows(motion))
	}
}

// Lines is the height for a heading and the map.
func (p *Replay) Lines() int { return max(p.chart.lines+mapHeader+mapLegend+1, 9) }

// Added counts the pairs that the last row played was the first to cover.
func (p *Replay) Added() int64 {
	if len(p.Played.Rows) == 0 {
		return 0
	}
	return p.Played.Audit.OnlyHere[len(p.Played.Rows)-1]
}

// Draw draws the pane.
func (p *Replay) Draw(c widget.Canvas) {
	if p.Played == nil || len(engine.Inputs(p.Played.Model)) < 2 {
		c.Hint("The pair map fills here row by row, once there are two factors and a suite.")
		return
	}
	scene := &Scene{Spot: Spotlight{Model: p.Played.Model}}
	heading := widget.S(theme.Bold, "No row yet: ").Append(widget.KeyHint("right", "plays the first"))
	if played := len(p.Played.Rows); played > 0 {
		row := &p.Played.Rows[played-1]
		scene.Spot.Row = row
		heading = widget.S(theme.Accent|theme.Bold, row.ID+" adds "+model.Plural(p.Added(), "pair")+": ").
			Add(theme.Literal, p.Played.Model.Brief(row.Values.Tuple()))
	}
	c.Text(2, 0, heading)

	c = c.Below(1)
	c.Focused = false
	p.chart.prepare(p.Played)
	p.chart.fit(c)
	if !p.chart.heat {
		// There is no list here to leave room for.
		p.chart.layOut(c, p.chart.inputs)
	}
	p.chart.draw(c, scene)
}
