package factors

import (
	"context"
	"time"

	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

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

func (m *Mode) replayKeys() []workbench.Key {
	step := func(motion widget.Motion) func() { return func() { m.class.replay.Move(motion) } }
	return []workbench.Key{
		{Keys: []string{"space"}, Name: "next row", Footer: true, Run: step(widget.Right), Help: "Play one more row, as right does."},
		{Keys: []string{"backspace"}, Name: "row back", Footer: true, Run: step(widget.Left), Help: "Take the last row back, as left does."},
		{Keys: []string{"enter"}, Name: "play or pause", Label: m.autoplayLabel, Footer: true, Run: m.toggleAutoplay, Help: "Play the rows on their own, or pause that."},
		{Keys: []string{"esc"}, Name: "stop stepping", Label: func() string { return "stop" }, Footer: true, Run: m.toggleReplay, Help: "Go back to the map of the whole suite."},
	}
}

func (m *Mode) autoplayLabel() string {
	if m.shell.Running(autoplayJob) {
		return "pause"
	}
	return "play"
}

func (m *Mode) toggleReplay() {
	if m.shell.Showing(replayView) {
		m.shell.Reveal(pairsView)
		m.shell.Focus(suiteView)
		return
	}
	m.class.replay.Select(0)
	m.shell.Focus(replayView)
}

func (m *Mode) toggleAutoplay() {
	replay := &m.class.replay
	var advance func()
	wait := func() {
		m.shell.After(autoplayJob, min(max(autoplayLength/time.Duration(replay.Len()+1), fastestRow), slowestRow), advance)
	}
	advance = func() {
		replay.Move(widget.Right)
		if replay.Index() < replay.Len()-1 {
			wait()
		}
	}
	switch {
	case m.shell.Running(autoplayJob):
		m.shell.Cancel(autoplayJob)
	case replay.Index() == replay.Len()-1:
		replay.Select(0)
		wait()
	default:
		advance()
	}
}

// followReplay keeps the replay and the suite's cursor together, and audits the rows played.
func (m *Mode) followReplay() {
	replay := &m.class.replay
	if !m.shell.Showing(replayView) {
		m.shell.Cancel(autoplayJob)
		m.scene.Played, replay.Played, m.class.replayed = 0, nil, replayPoint{}
		return
	}
	replay.SetLen(len(m.doc.Rows()) + 1)
	if row, ok := m.suite.Row(); ok && m.shell.Focused() == suiteView {
		replay.Select(row + 1)
	} else {
		m.suite.Select(max(replay.Index()-1, 0))
	}
	m.scene.Played = max(replay.Index(), 1)
	point := replayPoint{m.settled(2), replay.Index()}
	if point.pairs == nil || point == m.class.replayed {
		return
	}
	m.class.replayed = point
	m.shell.Start("replay", func(ctx context.Context, _ *workbench.Job) func() {
		played, err := point.pairs.Prefix(ctx, point.rows)
		return func() {
			replay.Played = played
			m.shell.Fail(err)
		}
	})
}

// classHeader makes the header's figures those of the rows played, during a replay.
func (m *Mode) classHeader(header workbench.Header) workbench.Header {
	if played := m.class.replay.Played; played != nil && m.shell.Showing(replayView) {
		header.Headline = headline(played)
		header.More = []widget.Text{gauge(played).Add(goalTone(played)|theme.Bold, "pairs "+fraction(played)).
			Add(theme.Plain, " after "+model.Plural(len(played.Rows), "row"))}
	}
	return header
}
