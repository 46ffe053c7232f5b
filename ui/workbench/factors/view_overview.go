package factors

import (
	"context"
	"fmt"
	"strconv"

	"github.com/dustin/go-humanize"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const overviewTab = "Overview"

// factorBlock sums up the pairs between two runs of factors.
type factorBlock struct {
	Missing, Impossible int64
	// Worst is the two factors in it that miss the most, or else have the most impossible pairs.
	Worst []model.FactorID
	worst [2]int64
}

func (b *factorBlock) add(other factorBlock) {
	b.Missing, b.Impossible = b.Missing+other.Missing, b.Impossible+other.Impossible
	if b.Worst == nil || other.worst[0] > b.worst[0] || other.worst[0] == b.worst[0] && other.worst[1] > b.worst[1] {
		b.Worst, b.worst = other.Worst, other.worst
	}
}

// survey is a model's pairs in blocks, finer than any screen. Each pair is counted once, above the diagonal.
type survey struct {
	coverage *factordoc.Coverage
	inputs   []model.FactorID
	// run is how many factors a block spans.
	run    int
	blocks [][]factorBlock
}

// surveySide is the most blocks along a side.
const surveySide = 200

// newSurvey visits every two factors, so it belongs in a job.
func newSurvey(ctx context.Context, c *factordoc.Coverage) *survey {
	s := &survey{coverage: c, inputs: engine.Inputs(c.Model)}
	s.run = max(ceilDiv(len(s.inputs), surveySide), 1)
	for range ceilDiv(len(s.inputs), s.run) {
		s.blocks = append(s.blocks, make([]factorBlock, ceilDiv(len(s.inputs), s.run)))
	}
	for i := 0; i < len(s.inputs) && ctx.Err() == nil; i++ {
		for j := i + 1; j < len(s.inputs); j++ {
			block, tally := &s.blocks[i/s.run][j/s.run], c.Among(s.inputs[i], s.inputs[j])
			if block.Worst == nil || tally.Missing+tally.Impossible > 0 {
				block.add(factorBlock{tally.Missing, tally.Impossible, []model.FactorID{s.inputs[i], s.inputs[j]}, [2]int64{tally.Missing, tally.Impossible}})
			}
		}
	}
	return s
}

// overviewView shows all the pairs of a large model at once, however small the pane.
type overviewView struct {
	widget.Grid
	*scene
	pairs   *pairsView
	surveys jobs.Value[*factordoc.Coverage, *survey]
	survey  *survey
	// cells are the survey's blocks, merged to fit: so many down and across make one.
	cells        [][]factorBlock
	down, across int
	mostMissing  int64
}

// Needless reports whether the heat map can show the whole model by itself.
func (p *overviewView) Needless() bool { return len(p.doc.Model().Factors) <= mostInModelOrder }

func (p *overviewView) merge(down, across int) {
	if p.cells != nil && p.down == down && p.across == across {
		return
	}
	side := len(p.survey.blocks)
	p.down, p.across, p.mostMissing, p.cells = down, across, 0, make([][]factorBlock, ceilDiv(side, down))
	for y := range p.cells {
		p.cells[y] = make([]factorBlock, ceilDiv(side, across))
	}
	for y, line := range p.survey.blocks {
		for x, block := range line {
			if cell := &p.cells[y/down][x/across]; block.Worst != nil {
				cell.add(block)
				p.mostMissing = max(p.mostMissing, cell.Missing)
			}
		}
	}
}

// Block is the one under the cursor.
func (p *overviewView) Block() (factorBlock, bool) {
	y, x := p.Index(), p.Column()-1
	if y >= len(p.cells) || x < 0 || x >= len(p.cells[y]) || p.survey.coverage.Model != p.doc.Model() {
		return factorBlock{}, false
	}
	return p.cells[y][x], p.cells[y][x].Worst != nil
}

// Place names the factors of the block under the cursor.
func (p *overviewView) Place() string {
	return p.span(p.Index(), p.down) + " × " + p.span(p.Column()-1, p.across)
}

func (p *overviewView) span(cell, blocks int) string {
	s := p.survey
	first, last := cell*blocks*s.run, min((cell+1)*blocks*s.run, len(s.inputs))-1
	name := s.coverage.Model.Factors[s.inputs[first]].Name
	if first == last {
		return name
	}
	return name + " to " + s.coverage.Model.Factors[s.inputs[last]].Name
}

// Draw draws the pane.
func (p *overviewView) Draw(c widget.Canvas) {
	if p.survey == nil || len(p.survey.inputs) < 2 || !counted(p.doc.Coverage(2)) {
		drawUncounted(c, p.scene, 2)
		return
	}
	s, digits := p.survey, len(strconv.Itoa(len(p.survey.coverage.Model.Factors)))
	label, width := 2*digits+1, max(digits, heatCell)
	p.merge(ceilDiv(len(s.blocks), max(c.H-1-mapLegend, 1)), ceilDiv(len(s.blocks), max((c.W-label-3)/(width+1), 1)))
	number := func(place int) string { return strconv.Itoa(int(s.inputs[min(place, len(s.inputs)-1)]) + 1) }
	columns := []widget.Column{{Width: label}}
	for x := range p.cells[0] {
		columns = append(columns, widget.Column{Title: widget.S(theme.Name, number(x*p.across*s.run)), Width: width, Centre: true})
	}
	drawLegend(c.Line(len(p.cells)+1), &spotlight{}, heatLegend())
	p.Grid.Draw(c.Sub(0, 0, c.W, len(p.cells)+1), widget.Table{Columns: columns, Fixed: 1, Rows: len(p.cells), Dense: true, Cell: func(y, x int) widget.Text {
		if x == 0 {
			return widget.S(theme.Name, number(y*p.down*s.run)+"-"+number((y+1)*p.down*s.run-1))
		}
		return p.mark(p.cells[y][x-1])
	}})
}

// mark is hotter as the block is nearer to the worst.
func (p *overviewView) mark(b factorBlock) widget.Text {
	switch {
	case b.Worst == nil:
		return nil
	case b.Missing > 0:
		return missingMark(b.Missing, p.mostMissing*3/2)
	}
	return coveredMark(b.Impossible)
}

func (p *overviewView) Tab() workbench.View {
	return workbench.View{
		Name: overviewTab, Draw: p.Draw, Cursor: p, Hidden: p.Needless,
		Keys: []workbench.Key{{
			Keys: []string{"enter"}, Name: "open worst cell", Footer: true, Run: p.openBlock,
			Disabled: workbench.Unless(p.Block, "the cursor is on no block"),
			Help:     "Go down to the values of the two factors in the block that miss the most.",
		}},
	}
}

func (p *overviewView) openBlock() {
	block, _ := p.Block()
	p.pairs.Open(block.Worst)
	p.shell.Focus(pairsTab)
}

// Advice implements workbench.Advisor.
func (p *overviewView) Advice() widget.Text {
	block, ok := p.Block()
	if !ok {
		return widget.S(theme.Muted, "Factors by number. Each pair is counted once, above the diagonal.")
	}
	return widget.Plain(fmt.Sprintf("%s missing, %s impossible in ", humanize.Comma(block.Missing), humanize.Comma(block.Impossible))).Add(theme.Name, p.Place())
}

// Observe keeps the survey up to date while it shows.
func (p *overviewView) Observe() {
	pairs := p.doc.Coverage(2)
	if !counted(pairs) {
		return
	}
	latest, _ := p.surveys.Get(p.shell.Scheduler, pairs, func(ctx context.Context) *survey { return newSurvey(ctx, pairs) })
	if latest != p.survey {
		p.survey, p.cells = latest, nil
	}
}
