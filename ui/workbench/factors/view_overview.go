package factors

import (
	"context"
	"strconv"

	"pairlab/engine"
	"pairlab/model"
	factordoc "pairlab/ui/document/factors"
	"pairlab/ui/jobs"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const (
	overviewTab = "Overview"
	// mostValuesMapped is as many values as the map of pairs can be scrolled through with ease.
	mostValuesMapped = 100
	// An overview's cell has a mark and two digits, and its labels keep some room.
	overviewPitch, overviewLabel = 4, 20
)

// overviewView sums up the pairs of a model of hundreds of values by runs of factors, so that all of it shows at once.
type overviewView struct {
	stairs
	*scene
	pairs   *pairsView
	surveys jobs.Value[surveySize, *survey]
	survey  *survey
}

// surveySize asks for a survey with at most so many runs of factors.
type surveySize struct {
	coverage *factordoc.Coverage
	runs     int
}

// survey has a block for each two runs of factors. Each pair is counted once, below the diagonal.
type survey struct {
	coverage *factordoc.Coverage
	inputs   []model.FactorID
	// run is how many factors a run has.
	run    int
	blocks [][]factorBlock
}

type factorBlock struct {
	engine.Tally
	// worst is the two factors in it that miss the most, and worstMissing how many.
	worst        [2]model.FactorID
	worstMissing int64
	used         bool
}

// newSurvey visits every two factors, so it belongs in a job.
func newSurvey(ctx context.Context, size surveySize) *survey {
	s := &survey{coverage: size.coverage, inputs: engine.Inputs(size.coverage.Model)}
	s.run = max(ceilDiv(len(s.inputs), size.runs), 1)
	for line := range ceilDiv(len(s.inputs), s.run) {
		s.blocks = append(s.blocks, make([]factorBlock, line+1))
	}
	for i := 0; i < len(s.inputs) && ctx.Err() == nil; i++ {
		for j := i + 1; j < len(s.inputs); j++ {
			b, tally := &s.blocks[j/s.run][i/s.run], s.coverage.Among(s.inputs[i], s.inputs[j])
			b.Covered, b.Missing, b.Impossible = b.Covered+tally.Covered, b.Missing+tally.Missing, b.Impossible+tally.Impossible
			if !b.used || tally.Missing > b.worstMissing {
				b.used, b.worst, b.worstMissing = true, [2]model.FactorID{s.inputs[i], s.inputs[j]}, tally.Missing
			}
		}
	}
	return s
}

func (s *survey) name(run int) string {
	first, last := s.inputs[run*s.run], s.inputs[min((run+1)*s.run, len(s.inputs))-1]
	if first == last {
		return s.coverage.Model.Factors[first].Name
	}
	return s.coverage.Model.Factors[first].Name + " to " + s.coverage.Model.Factors[last].Name
}

func (p *overviewView) Tab() workbench.View {
	return workbench.View{
		Name: overviewTab, Draw: p.Draw, Cursor: p, Hidden: p.needless,
		Headline: func() workbench.Headline { return tupleHeadline(p.doc.Coverage(2), pairNoun(p.doc)) },
		Keys: []workbench.Key{{
			Keys: []string{"enter"}, Name: "show in the map", Footer: true, Run: p.showWorst,
			Disabled: workbench.Unless(p.block, "the cursor is on no pairs"),
			Help:     "Go to the map of values, at the two factors of this cell that miss the most.",
		}},
	}
}

func (p *overviewView) needless() bool {
	values := 0
	for _, factor := range p.doc.Model().Factors {
		values += len(factor.Values)
	}
	return values <= mostValuesMapped
}

// block is the one under the cursor. The stairs have one step more than there are runs,
// and a run stands on the step after its own, so that it meets itself too.
func (p *overviewView) block() (factorBlock, bool) {
	if !p.has(p.line, p.column) || p.survey.coverage.Model != p.doc.Model() {
		return factorBlock{}, false
	}
	block := p.survey.blocks[p.line-1][p.column]
	return block, block.used
}

// Draw draws the pane.
func (p *overviewView) Draw(c widget.Canvas) {
	pairs := p.doc.Coverage(2)
	if counted(pairs) {
		size := surveySize{pairs, max(min(c.H-mapLegend-1, (c.W-overviewLabel)/overviewPitch), 1)}
		latest, _ := p.surveys.Get(p.shell.Scheduler, size, func(ctx context.Context) *survey { return newSurvey(ctx, size) })
		p.adopt(latest)
	}
	if !counted(pairs) || p.survey == nil {
		drawUncounted(c, p.scene, 2)
		return
	}
	c = c.Inset(1)
	c.Text(0, 0, widget.S(theme.Bold, "Missing pairs, by groups of factors"))
	p.draw(c, stairsLook{
		pitch: overviewPitch, tall: 1, crosshair: c.Focused,
		label: func(line int) widget.Text {
			if line == 0 {
				return nil
			}
			return widget.S(theme.Name, p.survey.name(line-1))
		},
		cell: func(c widget.Canvas, line, column int) { p.survey.blocks[line-1][column].paint(c) },
	})
}

func (p *overviewView) adopt(latest *survey) {
	if latest != p.survey && latest != nil {
		groups := make([][]step, len(latest.blocks)+1)
		for i := range groups {
			groups[i] = make([]step, 1)
		}
		p.survey = latest
		p.setSteps(groups, len(groups))
	}
}

func (b factorBlock) paint(c widget.Canvas) {
	switch {
	case b.Missing >= 100:
		mapCell{}.paintAs(c, widget.Span{Text: "99+", Style: theme.Bold | theme.Heat3})
	case b.Missing > 0:
		mapCell{}.paintAs(c, widget.Span{Text: theme.GlyphMissing + strconv.FormatInt(b.Missing, 10), Style: theme.Bold | theme.Heat2})
	case b.Covered > 0:
		mapCell{state: engine.Covered, rows: 2}.paint(c)
	case b.used:
		mapCell{state: engine.Impossible}.paint(c)
	}
}

// showWorst goes to the first missing pair of the block's worst two factors, or else to their first pair.
func (p *overviewView) showWorst() {
	block, _ := p.block()
	c := p.survey.coverage
	pair := model.Tuple{{Factor: block.worst[0]}, {Factor: block.worst[1]}}
	for _, a := range choicesOf(c.Model, block.worst[:1]) {
		for _, b := range choicesOf(c.Model, block.worst[1:]) {
			if c.State(pair) != engine.Missing && c.State(model.Tuple{a, b}) == engine.Missing {
				pair = model.Tuple{a, b}
			}
		}
	}
	p.pairs.show(pair)
}

// Advice implements workbench.Advisor.
func (p *overviewView) Advice() widget.Text {
	block, ok := p.block()
	if !ok {
		return nil
	}
	return widget.S(theme.Name, p.survey.name(p.column)+" × "+p.survey.name(p.line-1)).
		Add(theme.Plain, ": "+tallyWords(block.Tally))
}
