package factors

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"

	"pairlab/ui/pane"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

func (m *Mode) overviewView() workbench.View {
	return workbench.View{
		Name: overviewView, Draw: m.overview.Draw, Cursor: &m.overview, Hidden: m.overview.Needless,
		Keys: []workbench.Key{{
			Keys: []string{"enter"}, Name: "open worst cell", Footer: true, Run: m.openBlock,
			Disabled: workbench.Unless(m.overview.Block, "the cursor is on no block"),
			Help:     "Go down to the values of the two factors in the block that miss the most.",
		}},
	}
}

func (m *Mode) openBlock() {
	block, _ := m.overview.Block()
	m.pairs.Open(block.Worst)
	m.shell.Focus(pairsView)
}

func (m *Mode) blockAdvice() widget.Text {
	block, ok := m.overview.Block()
	if !ok {
		return widget.S(theme.Muted, "Factors by number. Each pair is counted once, above the diagonal.")
	}
	return widget.Plain(fmt.Sprintf("%s missing, %s impossible in ", humanize.Comma(block.Missing), humanize.Comma(block.Impossible))).Add(theme.Name, m.overview.Place())
}

// survey keeps the Overview up to date while it shows.
func (m *Mode) survey() {
	pairs := m.doc.Coverage(2)
	if !m.shell.Showing(overviewView) || pairs == m.surveyed || pairs == nil || pairs.Audit == nil {
		return
	}
	m.surveyed = pairs
	m.shell.Start("survey", func(ctx context.Context, _ *workbench.Job) func() {
		survey := pane.NewSurvey(ctx, pairs)
		return func() { m.overview.Show(survey) }
	})
}
