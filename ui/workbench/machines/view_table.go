package machines

import (
	"slices"
	"strings"

	"pairlab/model/machine"
	"pairlab/ui/diagram"
	machinedoc "pairlab/ui/document/machines"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

// tableView is the state table: states by events, with the next state in each cell.
type tableView struct {
	widget.Grid
	mode *Mode
	// columns and ambiguous are kept, since a machine may have thousands of events.
	columns   memo[*machine.Machine, []widget.Column]
	ambiguous memo[*machine.Review, map[machine.Cell]bool]
}

// widestColumn is where a long name or cell is cut.
const widestColumn = 36

// Len implements widget.Cursor.
func (p *tableView) Len() int { return len(p.mode.machine().States) }

func (p *tableView) selected() (machine.Cell, bool) {
	shown := p.mode.machine()
	p.SetLen(p.Len())
	event := p.Scrolled(len(shown.Events))
	return machine.Cell{State: machine.StateID(p.Index()), Event: machine.EventID(event)}, p.Len() > 0 && len(shown.Events) > 0
}

func (p *tableView) show(cell machine.Cell) {
	p.Select(int(cell.State))
	if cell.Event != none {
		p.SelectScrolled(int(cell.Event))
	}
}

func (p *tableView) Advice() widget.Text {
	if cell, ok := p.selected(); ok {
		return p.mode.cellAdvice(cell)
	}
	return nil
}

func (p *tableView) Light(spot *spotlight) {
	p.mode.tests.light(spot)
	if cell, ok := p.selected(); ok {
		spot.state, spot.event = cell.State, cell.Event
		if ids := p.mode.machine().At(cell); len(ids) == 1 {
			spot.transition = ids[0]
		}
	}
}

func nameColumn(shown *machine.Machine, title string) widget.Column {
	width := widget.Width(title)
	for i := range shown.States {
		width = max(width, widget.Width(shown.States[i].Name))
	}
	return widget.Column{Title: widget.S(theme.Muted, title), Width: min(width, widestColumn/2)}
}

func (p *tableView) content() widget.Table {
	shown := p.mode.machine()
	return widget.Table{Columns: p.columns.get(shown, tableColumns), Fixed: 1, Rows: len(shown.States), Cell: p.cell}
}

func ambiguousCells(review *machine.Review) map[machine.Cell]bool {
	cells := map[machine.Cell]bool{}
	for _, f := range review.Ambiguous {
		cells[f.Cell] = true
	}
	return cells
}

func tableColumns(shown *machine.Machine) []widget.Column {
	columns := []widget.Column{nameColumn(shown, "State")}
	for _, event := range shown.Events {
		title := widget.Plain(" ").Append(labelText(event))
		columns = append(columns, widget.Column{Title: title, Width: min(max(title.Width(), len(" N/A")), widestColumn)})
	}
	widths := map[machine.Cell]int{}
	for id, t := range shown.Transitions {
		cell, column := machine.Cell{State: t.From, Event: t.Event}, &columns[1+t.Event]
		widths[cell] += widget.Width(shown.Target(machine.TransitionID(id)).String()) + len("; ")
		column.Width = min(max(column.Width, widths[cell]), widestColumn)
	}
	return columns
}

func tableLegend() widget.Text {
	return widget.S(theme.Warn|theme.Bold, "?").Add(theme.Muted, " undecided  ").Add(theme.Plain, "-").Add(theme.Muted,
		" ignored  N/A cannot happen  ").
		Add(theme.Warn|theme.Bold, theme.GlyphLit).Add(theme.Muted, " test")
}

func (p *tableView) draw(c widget.Canvas) {
	content := p.content()
	if content.Rows == 0 || len(content.Columns) == 1 {
		p.mode.hint(c, "Each state gets a row here, and each event a column. Add them in pane 1.")
		return
	}
	if content.Rows+2 <= c.H {
		c.Inset(2).Text(0, min(content.Rows+2, c.H-1), tableLegend())
	}
	p.Draw(c, narrowed(content, c.W))
}

// narrowed cuts the widest columns of a table that does not fit, so that several events show. The line below the
// panes has the whole cell.
func narrowed(t widget.Table, width int) widget.Table {
	const eventsInView, narrowest = 4, 12
	if t.Width(false) <= width {
		return t
	}
	share := max((width-t.Columns[0].Width)/min(len(t.Columns)-1, eventsInView)-4, narrowest)
	t.Columns = slices.Clone(t.Columns)
	for i := 1; i < len(t.Columns); i++ {
		t.Columns[i].Width = min(t.Columns[i].Width, max(share, t.Columns[i].Title.Width()))
	}
	return t
}

func (p *tableView) cell(row, column int) widget.Text {
	shown, spot := p.mode.machine(), &p.mode.spot
	if column == 0 {
		if !shown.States[row].Reachable {
			return widget.S(theme.Muted, shown.States[row].Name)
		}
		return widget.S(theme.Name|theme.Bold, shown.States[row].Name)
	}
	cell := machine.Cell{State: machine.StateID(row), Event: machine.EventID(column - 1)}
	ids := shown.At(cell)
	var text widget.Text
	for i, id := range ids[:min(len(ids), widestColumn)] {
		text = text.Append(p.target(id))
		if i+1 < len(ids) {
			text = text.Add(theme.Muted, ";")
		}
	}
	switch verdict := shown.Verdict(cell); {
	case p.ambiguous.get(p.mode.doc.Review(), ambiguousCells)[cell]:
		return widget.S(theme.Warn|theme.Bold, theme.GlyphWarning).Append(text)
	case ids != nil:
		return text
	case spot.checks[cell]:
		text = widget.S(theme.Warn|theme.Bold, theme.GlyphLit).Add(theme.Good, string(verdict))
	case verdict == machine.Undecided:
		text = widget.S(theme.Warn|theme.Bold, " ? ")
	case verdict == machine.Never:
		text = widget.S(theme.Muted, " "+string(verdict))
	default:
		text = widget.Plain(" " + string(verdict))
	}
	if cell == (machine.Cell{State: spot.state, Event: spot.event}) {
		return text.With(theme.Lit)
	}
	return text
}

// target is one transition in its cell, after a mark that tells its look without colour.
func (p *tableView) target(id machine.TransitionID) widget.Text {
	target := p.mode.machine().Target(id)
	text := widget.Join(" ", widget.S(theme.Name, target.State), optional(theme.Plain, target.Rest))
	look := p.mode.transitionLook(id)
	if look == diagram.Current && p.mode.shell.Focused() == tableTab {
		look = p.mode.restingLook(id)
	}
	switch look {
	case diagram.Current:
		return widget.S(theme.Accent|theme.Bold, theme.GlyphCursor).Append(text.With(theme.Bold | theme.Lit))
	case diagram.Missing:
		return missingMark().Append(text.With(theme.Bad))
	case diagram.Lit:
		return widget.S(theme.Warn|theme.Bold, theme.GlyphLit).Append(text.With(theme.Good))
	case diagram.Idle:
		text = text.With(theme.Muted)
	}
	return widget.Plain(" ").Append(text)
}

func (p *tableView) Tab() workbench.View {
	m := p.mode
	needCell := need(m, p.selected, "the table needs a state and an event")
	return workbench.View{
		Name: tableTab, Draw: p.draw, Cursor: p, Why: m.whyTransition,
		Text: func(row int) string { return m.machine().States[row].Name },
		Keys: append(append([]workbench.Key{
			{Keys: []string{"enter", "e"}, Name: "edit cell", Label: label("edit"), Footer: true, Disabled: needCell,
				Run:  func() { cell, _ := p.selected(); m.editCell(cell, true) },
				Help: "Type the next state, with any [guard] or / action; put a semicolon between several."},
		}, m.verdictKeys(p.selected)...),
			workbench.Key{Keys: []string{"d", "delete"}, Name: "clear cell", Label: label("clear"), Footer: true,
				Disabled: needCell,
				Run:      func() { cell, _ := p.selected(); m.decide(machine.Undecided, cell) },
				Help:     "Make the cell undecided."}),
	}
}

func (m *Mode) editCell(cell machine.Cell, inPlace bool) {
	shown := m.machine()
	state, event := shown.States[cell.State].Name, shown.Events[cell.Event]
	m.draft(draft{
		Prompt: workbench.Prompt{
			Title: shown.DescribeCell(cell) + " →", Text: strings.TrimPrefix(shown.CellText(cell), string(machine.Undecided)),
			InPlace:  inPlace,
			Hint:     "The next state, as Full [guard] / action; or - for ignored, or N/A for cannot happen.",
			Complete: listCompleter(shown.StateNames(), []string{string(machine.Ignored), string(machine.Never)}),
		},
		step: "edit " + shown.DescribeCell(cell), emptyEdits: true,
		edit:   func(text string) machinedoc.Edit { return machinedoc.SetCell(state, event, text) },
		follow: func(string) { m.table.find(state, event) },
	})
}

// find takes the cursor to a cell by its names, since an edit may reorder the table.
func (p *tableView) find(state, event string) {
	if cell, known := p.mode.machine().Cell(state, event); known {
		p.show(cell)
	}
}

func (m *Mode) cellAdvice(cell machine.Cell) widget.Text {
	shown := m.machine()
	state, event := widget.S(theme.Name|theme.Bold, shown.States[cell.State].Name), labelText(shown.Events[cell.Event])
	switch ids, verdict := shown.At(cell), shown.Verdict(cell); {
	case len(ids) == 1:
		return m.transitionAdvice(ids[0])
	case len(ids) > 1:
		return state.Add(theme.Muted, " × ").Append(event).Add(theme.Plain, ": "+shown.CellText(cell))
	case verdict == machine.Ignored:
		return state.Add(theme.Plain, " ignores ").Append(event).Add(theme.Plain, ": it can occur, and changes nothing")
	case verdict == machine.Never:
		return event.Add(theme.Plain, " cannot happen in ").Append(state)
	}
	return widget.S(theme.Warn|theme.Bold, "? ").Add(theme.Plain, "What does ").Append(event).Add(theme.Plain,
		" do in ").Append(state).
		Add(theme.Plain, "? ").Append(widget.KeyHint("enter", "names the next state"))
}
