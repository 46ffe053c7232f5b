package factors

import (
	"context"
	"fmt"
	"time"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const replayTab = "Replay"

// replayView shows the pair map as the first rows leave it. Its cursor is their number.
type replayView struct {
	widget.Axis
	*scene
	prefix jobs.Value[replayPoint, *factordoc.Coverage]
	// Played is the coverage of those rows, once it is known.
	Played *factordoc.Coverage
	chart  pairMap
}

// replayPoint is a number of rows of one audit.
type replayPoint struct {
	pairs *factordoc.Coverage
	rows  int
}

const (
	autoplayJob = "autoplay"
	// A whole replay takes about autoplayLength, unless its rows would pass faster than fastestRow or slower than slowestRow.
	autoplayLength, fastestRow, slowestRow = 15 * time.Second, 40 * time.Millisecond, time.Second
)

func (p *replayView) Tab() workbench.View {
	return workbench.View{
		Name:   replayTab,
		Draw:   p.Draw,
		Cursor: p,
		Lines:  p.Lines,
		Hidden: func() bool { return true },
		Keys:   p.replayKeys(),
	}
}

// Move implements widget.Cursor. The page keys scroll the map.
func (p *replayView) Move(motion widget.Motion) {
	if motion == widget.PageUp || motion == widget.PageDown {
		p.chart.Move(motion)
	} else {
		p.Axis.Move(alongRows(motion))
	}
}

// Lines is the height for a heading and the map.
func (p *replayView) Lines() int { return 1 + p.emptyMap().height() }

// Added counts the pairs that the last row played was the first to cover.
func (p *replayView) Added() int64 {
	if len(p.Played.Rows) == 0 {
		return 0
	}
	return p.Played.Audit.OnlyHere[len(p.Played.Rows)-1]
}

// Draw draws the pane.
func (p *replayView) Draw(c widget.Canvas) {
	if p.Played == nil || len(engine.Inputs(p.Played.Model)) < 2 {
		c.Hint("The pair map fills here row by row, once there are two factors and a suite.")
		return
	}
	spot := &spotlight{Model: p.Played.Model}
	heading := widget.S(theme.Bold, "No row yet: ").Append(widget.KeyHint("right", "plays the first"))
	if played := len(p.Played.Rows); played > 0 {
		spot.Row = &p.Played.Rows[played-1]
		heading = widget.S(theme.Accent|theme.Bold, spot.Row.ID+" adds "+model.Plural(p.Added(), "pair")+": ").
			Add(theme.Literal, p.Played.Model.Brief(spot.Row.Values.Tuple()))
	}
	c = c.Inset(1)
	c.Text(0, 0, heading)
	p.chart.prepare(p.Played, noChoice)
	p.chart.draw(c.Below(1), spot, false)
}

func (p *replayView) replayKeys() []workbench.Key {
	step := func(motion widget.Motion) func() { return func() { p.Move(motion) } }
	return []workbench.Key{
		{Keys: []string{"space"}, Name: "next row", Footer: true, Run: step(widget.Right), Help: "Play one more row, as right does."},
		{
			Keys:   []string{"backspace"},
			Name:   "row back",
			Footer: true,
			Run:    step(widget.Left),
			Help:   "Take the last row back, as left does.",
		},
		{
			Keys:   []string{"enter"},
			Name:   "play or pause",
			Label:  p.autoplayLabel,
			Footer: true,
			Run:    p.toggleAutoplay,
			Help:   "Play the rows on their own, or pause that.",
		},
		{
			Keys:   []string{"esc"},
			Name:   "stop stepping",
			Label:  func() string { return "stop" },
			Footer: true,
			Run:    p.toggle,
			Help:   "Go back to the map of the whole suite.",
		},
	}
}

func (p *replayView) autoplayLabel() string {
	if p.shell.Running(autoplayJob) {
		return "pause"
	}
	return "play"
}

func (p *replayView) toggle() {
	if p.shell.Showing(replayTab) {
		p.shell.Reveal(pairsTab)
		p.shell.Focus(suiteTab)
		return
	}
	p.Select(0)
	p.shell.Focus(replayTab)
}

func (p *replayView) toggleAutoplay() {
	var advance func()
	wait := func() {
		p.shell.After(autoplayJob, min(max(autoplayLength/time.Duration(p.Len()+1), fastestRow), slowestRow), advance)
	}
	advance = func() {
		p.Move(widget.Right)
		if p.Index() < p.Len()-1 {
			wait()
		}
	}
	switch {
	case p.shell.Running(autoplayJob):
		p.shell.Cancel(autoplayJob)
	case p.Index() == p.Len()-1:
		p.Select(0)
		wait()
	default:
		advance()
	}
}

// header makes the header's figures those of the rows played, during a replay.
func (p *replayView) header(header workbench.Header) workbench.Header {
	if played := p.Played; played != nil && p.shell.Showing(replayTab) {
		header.Headline = headline(played)
		header.More = []widget.Text{gauge(played).Add(goalTone(played)|theme.Bold, "pairs "+fraction(played)).
			Add(theme.Plain, " after "+model.Plural(len(played.Rows), "row"))}
	}
	return header
}

// Release implements releaser.
func (p *replayView) Release() {
	p.shell.Cancel(autoplayJob)
	p.played, p.Played = 0, nil
}

// Observe keeps the replay and the suite's cursor together, and audits the rows played.
func (p *replayView) Observe() {
	p.SetLen(len(p.doc.Rows()) + 1)
	if row, ok := p.suite.Row(); ok && p.shell.Focused() == suiteTab {
		p.Select(row + 1)
	} else {
		p.suite.Select(max(p.Index()-1, 0))
	}
	p.played = max(p.Index(), 1)
	point := replayPoint{p.settled(2), p.Index()}
	if point.pairs == nil {
		return
	}
	if played, current := p.prefix.Get(p.shell.Scheduler, point, func(ctx context.Context) *factordoc.Coverage {
		played, _ := point.pairs.Prefix(ctx, point.rows) // it fails only when cancelled
		return played
	}); current {
		p.Played = played
	}
}

// Why implements explainer.
func (p *replayView) Why() (question, bool) {
	if p.Played == nil || len(p.Played.Rows) == 0 {
		return question{}, false
	}
	return whyAdded(p.Played, p.Added()), true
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

// Report implements reporter.
func (p *replayView) Report(figures workbench.Figures) {
	if p.Played != nil {
		figures["replay.rows"], figures["replay.pairs"] = fmt.Sprint(len(p.Played.Rows)), fraction(p.Played)
		figures["replay.added"] = fmt.Sprint(p.Added())
	}
}
