package machines

import (
	"fmt"
	"strings"

	"pairlab/engine/tour"
	"pairlab/model"
	"pairlab/model/machine"
	"pairlab/model/machine/statetable"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// matrixView is the relation matrix, from-state by to-state, or a power of it.
type matrixView struct {
	widget.Grid
	mode *Mode
	// level picks the power. It follows the level of the tests whenever that changes.
	level, followed tour.Level

	measured memo[matrixKey, *matrixCells]
}

type matrixKey struct {
	machine *machine.Machine
	level   tour.Level
}

// matrixCells is one power of one machine's matrix. It has only the rows that have been in view.
type matrixCells struct {
	matrixKey
	columns []widget.Column
	rows    map[int][]string
	total   string
}

// mostPaths bounds the sequences of one cell that are lit or spelt out.
const mostPaths = 200

func (p *matrixView) Tab() workbench.View {
	m := p.mode
	return workbench.View{
		Name: matrixTab, Draw: p.draw, Cursor: p, Text: func(row int) string { return m.machine().States[row].Name },
		Keys: []workbench.Key{
			{Keys: []string{"enter"}, Name: "list sequences", Footer: true, Disabled: m.needState, Run: p.list,
				Help: "List the sequences that the cell counts."},
			{Keys: []string{"+"}, Name: "raise power", Label: label("power"), Footer: true,
				Run:  func() { p.level = min(p.level+1, tour.MaxSwitch) },
				Help: "Count sequences that are one transition longer. Power 2 counts the 1-switch sequences."},
			{Keys: []string{"-"}, Name: "lower power", Run: func() { p.level = max(p.level-1, tour.AllTransitions) },
				Help: "Count sequences that are one transition shorter."},
		},
	}
}

// Len implements widget.Cursor.
func (p *matrixView) Len() int { return len(p.mode.machine().States) }

func (p *matrixView) power() int { return int(p.level) + 1 }

func (p *matrixView) follow(level tour.Level) {
	if level != p.followed {
		p.level, p.followed = max(level, tour.AllTransitions), level
	}
}

func (p *matrixView) selected() (from, to machine.StateID) {
	p.SetLen(p.Len())
	return machine.StateID(p.Index()), machine.StateID(p.Scrolled(p.Len()))
}

func (p *matrixView) paths() [][]machine.TransitionID {
	if p.Len() == 0 {
		return nil
	}
	from, to := p.selected()
	return p.mode.machine().Paths(from, to, p.power(), mostPaths)
}

func (p *matrixView) Light(spot *spotlight) {
	if p.Len() > 0 {
		spot.state, _ = p.selected()
	}
}

func (p *matrixCells) row(from int) []string {
	if p.rows[from] == nil {
		p.rows[from] = statetable.MatrixRow(p.machine, machine.StateID(from), int(p.level))
	}
	return p.rows[from]
}

// smallMatrix is the most states for which each cell is measured.
const smallMatrix = 100

func measureMatrix(key matrixKey) *matrixCells {
	p := &matrixCells{matrixKey: key, rows: map[int][]string{}, total: "the events that lead from state to state"}
	shown, power := key.machine, int(key.level)+1
	if power > 1 {
		p.total = fmt.Sprintf("%ss: %s in the diagram", key.level.Noun(), model.Grouped(tour.Count(shown, key.level)))
	}
	p.columns = []widget.Column{nameColumn(shown, "from ╲ to")}
	for to, state := range shown.States {
		width := widget.Width(state.Name)
		if len(shown.States) > smallMatrix {
			width = max(width, 4, power)
		} else {
			for from := range shown.States {
				width = max(width, widget.Width(p.row(from)[to]))
			}
		}
		p.columns = append(p.columns, widget.Column{Title: widget.S(theme.Name, state.Name), Width: min(width, widestColumn),
			Right: power > 1})
	}
	return p
}

func (p *matrixView) draw(c widget.Canvas) {
	if p.Len() == 0 {
		p.mode.hint(c, "Which state leads to which, by which events. Its powers count the longer sequences.")
		return
	}
	cells := p.measured.get(matrixKey{p.mode.machine(), p.level}, measureMatrix)
	name := "M"
	if p.power() > 1 {
		name += strings.Map(func(r rune) rune { return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[r-'0'] }, fmt.Sprint(p.power()))
	}
	c.Inset(2).Text(0, 0, widget.S(theme.Keyword|theme.Bold, name).Add(theme.Plain, "  "+cells.total))
	p.Draw(c.Below(1), widget.Table{Columns: cells.columns, Fixed: 1, Rows: p.Len(), Cell: func(row, column int) widget.Text {
		switch {
		case column == 0:
			return widget.S(theme.Name|theme.Bold, cells.machine.States[row].Name)
		case cells.row(row)[column-1] == "":
			return widget.S(theme.Muted, theme.GlyphImpossible)
		case p.power() > 1 && cells.row(row)[column-1] == "0":
			return widget.S(theme.Muted, "0")
		case p.power() == 1:
			return widget.S(theme.Literal, cells.row(row)[column-1])
		}
		return widget.S(theme.Bold, cells.row(row)[column-1])
	}})
}

func (p *matrixView) Advice() widget.Text {
	paths := p.paths()
	if p.Len() == 0 {
		return nil
	}
	shown := p.mode.machine()
	if from, to := p.selected(); paths == nil {
		return widget.S(theme.Muted, fmt.Sprintf("No path of %s leads from %s to %s.", model.Plural(p.power(), "step"),
			shown.States[from].Name, shown.States[to].Name))
	}
	var parts []widget.Text
	for _, path := range paths[:min(len(paths), 8)] {
		parts = append(parts, pathText(shown, path...))
	}
	return widget.Join(";  ", parts...)
}

func (p *matrixView) list() {
	paths := p.paths()
	if paths == nil {
		p.mode.shell.Warn("this cell has no sequence")
		return
	}
	var text widget.Text
	for _, path := range paths {
		text = append(append(text, pathText(p.mode.machine(), path...)...), widget.Span{Text: "\n"})
	}
	title := model.Plural(len(paths), p.level.Noun())
	if len(paths) == mostPaths {
		title = "The first " + title
	}
	p.mode.shell.Show(title, text)
}
