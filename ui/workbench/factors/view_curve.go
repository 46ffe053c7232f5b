package factors

import (
	"context"
	"fmt"
	"strings"

	"pairlab/engine/compare"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const curveTab = "Curve"

// curveView charts coverage against rows run, beside a random suite. Its cursor is a number of rows, less one.
type curveView struct {
	widget.Axis
	*scene
	traced jobs.Value[*factordoc.Coverage, tracedCurves]
	curves []compare.Curve
	// moved is unset while the cursor stays where most pairs are covered.
	moved bool
}

type tracedCurves struct {
	curves []compare.Curve
	err    error
}

func (p *curveView) Tab() workbench.View {
	return workbench.View{Name: curveTab, Draw: p.Draw, Cursor: p, Headline: p.headline, Keys: []workbench.Key{{
		Keys: []string{"enter"}, Name: "use as budget", Label: p.budgetLabel, Footer: true, Disabled: p.needRows,
		Run:  func() { p.setBudget(p.Index() + 1) },
		Help: "Search for the best suite of this many rows. It covers more than the first rows of the complete suite.",
	}}}
}

func (p *curveView) budgetLabel() string { return "best " + model.Plural(p.Index()+1, "row") }

func (p *curveView) needRows() string {
	if p.Len() == 0 {
		return "there is no curve yet"
	}
	return p.needValidModel()
}

func (p *curveView) headline() workbench.Headline {
	if p.Len() == 0 {
		return workbench.Headline{}
	}
	curve := p.curves[0]
	figure := widget.Span{Text: fmt.Sprintf("%d/%d", curve.Suite[p.Index()], curve.Reachable), Style: theme.Accent}
	return workbench.Headline{Figure: figure, Noun: curve.Noun + "s"}
}

// Advice implements workbench.Advisor.
func (p *curveView) Advice() widget.Text {
	if p.Len() == 0 {
		return nil
	}
	return widget.Plain("Time for only " + model.Plural(p.Index()+1, "test") + "? ").
		Append(widget.KeyHint("enter", "searches for the best ones"))
}

// Observe keeps the curves up to date while they show.
func (p *curveView) Observe() {
	p.doc.BestFirst()
	switch goal := p.settled(p.doc.Strength()); {
	case goal != nil:
		traced, _ := p.traced.Get(p.shell.Scheduler, goal, func(ctx context.Context) tracedCurves {
			curves, err := compare.Curves(ctx, goal.Problem, goal.Audit.Rows)
			return tracedCurves{curves, err}
		})
		p.Show(traced.curves)
	case !p.doc.Busy():
		p.Show(nil)
	}
}

// Show gives the pane the curves of pairs and, if there is one, of triples.
func (p *curveView) Show(curves []compare.Curve) {
	const most = 0.75
	p.curves = curves
	if len(curves) == 0 {
		p.SetLen(0)
		return
	}
	p.SetLen(len(curves[0].Suite))
	if rows, reached := curves[0].RowsFor(most); !p.moved && reached {
		p.Select(rows - 1)
	} else if !p.moved {
		p.Axis.Move(widget.Last)
	}
}

// Move implements widget.Cursor.
func (p *curveView) Move(motion widget.Motion) {
	p.moved = true
	p.Axis.Move(alongRows(motion))
}

// summary says what the rows up to the cursor give, at as many strengths as fit.
func (p *curveView) summary(width int) widget.Text {
	text := widget.Plain("The first ").Add(theme.Bold, model.Plural(p.Index()+1, "row")).Add(theme.Plain, " give ")
	if p.Index() == 0 {
		text = widget.Plain("The first row gives ")
	}
	for i, curve := range p.curves {
		more := text.Add(theme.Plain, strings.Repeat(", ", i)).
			Add(theme.Good|theme.Bold, model.Percent(curve.Suite[p.Index()], curve.Reachable)).
			Add(theme.Plain, " of "+curve.Noun+"s")
		if i == 0 || more.Width() <= width {
			text = more
		}
	}
	return text
}

// legend names the bars, with their shares at the cursor. Short of room, that of pairs
// leaves its own share to the summary, and that of triples leaves "random" to its neighbour.
func (p *curveView) legend(curve compare.Curve, width int) widget.Text {
	own, random := model.Percent(curve.Suite[p.Index()], curve.Reachable)+" ", curve.RandomShare(p.Index()+1)
	spell := func(own, random string) widget.Text {
		return widget.S(theme.Good, "█").Add(theme.Bold, " "+curve.Noun+"s ").Add(theme.Good, own).Add(theme.Muted, "▒ "+random)
	}
	switch full := spell(own+" ", "random "+random); {
	case full.Width() <= width:
		return full
	case curve.Strength == 2:
		return spell("", "random "+random)
	}
	return spell(own, random)
}

// The widths of a chart's scale, and of the narrowest chart that has room for its legend.
const scaleWidth, leastChart = 5, 22

// Draw draws the pane.
func (p *curveView) Draw(c widget.Canvas) {
	if _, traced, _ := p.traced.Last(); traced.err != nil {
		c.Hint("There is no curve: " + traced.err.Error())
		return
	}
	if p.Len() == 0 {
		p.hintUntilShown(c, "How coverage grows with each row shows here, once there are two factors and a suite.")
		return
	}
	c = c.Inset(1)
	c.Text(0, 0, p.summary(c.W))
	shown := p.curves[:max(min(len(p.curves), c.W/leastChart), 1)]
	for i, curve := range shown {
		width := (c.W + 1) / len(shown)
		p.drawChart(c.Sub(i*width, 1, width-1, c.H-1), curve)
	}
}

// drawChart draws a legend, then two bars for each number of rows, or for as many numbers as fit.
func (p *curveView) drawChart(c widget.Canvas, curve compare.Curve) {
	c.Text(0, 0, p.legend(curve, c.W))
	plot := c.Sub(scaleWidth, 1, c.W-scaleWidth, c.H-2)
	if plot.H < 1 || plot.W < 2 {
		return
	}
	for y := range plot.H {
		c.Put(scaleWidth-1, 1+y, theme.Faint, "│")
	}
	c.Put(0, 1, theme.Muted, "100%")
	c.Put(0, c.H-1, theme.Muted, "rows")
	stride := ceilDiv(p.Len(), plot.W/2)
	groups := ceilDiv(p.Len(), stride)
	pitch, rowsAt := plot.W/groups, func(group int) int { return min((group+1)*stride, p.Len()) }
	bar, axis := max((pitch-1)/2, 1), c.Sub(scaleWidth, c.H-1, plot.W, 1)
	cursor := theme.GlyphCursor + count(p.Index()+1)
	cursorAt := min(p.Index()/stride*pitch, axis.W-widget.Width(cursor))
	labelEvery := ceilDiv(len(count(p.Len()))+1, pitch)
	for group := range groups {
		last, x := rowsAt(group)-1, group*pitch
		drawBar(plot.Sub(x, 0, bar, plot.H), curve.Suite[last], curve.Reachable, designedBar)
		drawBar(plot.Sub(x+bar, 0, bar, plot.H), int64(curve.Random[last]), curve.Reachable, randomBar)
		c.Sub(scaleWidth+x, 1, pitch, c.H).OnClick(func(int, int) { p.moved = true; p.Select(last) })
		label := count(last + 1)
		if end := x + len(label); (group+1)%labelEvery == 0 && end <= axis.W &&
			(end < cursorAt || x > cursorAt+widget.Width(cursor)) {
			axis.Put(x, 0, theme.Muted, label)
		}
	}
	axis.Put(cursorAt, 0, theme.Accent|theme.Bold|c.CursorGround(), cursor)
}

// barLook is the glyph that fills a bar, and the tone of its top, which can only be solid.
type barLook struct {
	body widget.Span
	top  theme.Style
}

var (
	designedBar = barLook{widget.Span{Text: "█", Style: theme.Good}, theme.Good}
	randomBar   = barLook{widget.Span{Text: "▒", Style: theme.Muted}, theme.Faint}
)

// drawBar fills a canvas from below, to an eighth of a line. Only a whole reaches the top.
func drawBar(c widget.Canvas, part, whole int64, look barLook) {
	tops := []rune(" ▁▂▃▄▅▆▇")
	eighths := int(int64(c.H*len(tops)) * part / max(whole, 1))
	for y := c.H - 1; eighths > 0; y, eighths = y-1, eighths-len(tops) {
		cell := look.body
		if eighths < len(tops) {
			cell = widget.Span{Text: string(tops[eighths]), Style: look.top}
		}
		c.Put(0, y, cell.Style, strings.Repeat(cell.Text, c.W))
	}
}

// Why implements explainer.
func (p *curveView) Why() (question, bool) {
	if p.Len() == 0 {
		return question{}, false
	}
	return whyCurve(p.curves, p.Index()), true
}

func whyCurve(curves []compare.Curve, last int) question {
	var text widget.Text
	for _, curve := range curves {
		text = text.Add(theme.Bold, fmt.Sprintf("%d of the %s", curve.Suite[last],
			model.Plural(curve.Reachable, "reachable "+curve.Noun))).
			Add(theme.Plain, fmt.Sprintf(" are covered; the same number of random rows cover %.0f on average.\n", curve.Random[last]))
	}
	return stated("After "+model.Plural(last+1, "row"), text.Add(theme.Plain,
		"\nThe curve flattens because later rows repeat more of what is covered. Random rows repeat even more."))
}

// Report implements reporter.
func (p *curveView) Report(figures workbench.Figures) {
	if !p.shell.Showing(curveTab) || p.Len() == 0 {
		return
	}
	figures["curve.rows"] = fmt.Sprint(p.Index() + 1)
	for _, curve := range p.curves {
		figures["curve."+curve.Noun+"s"] = model.Percent(curve.Suite[p.Index()], curve.Reachable)
		figures["random."+curve.Noun+"s"] = curve.RandomShare(p.Index() + 1)
	}
}
