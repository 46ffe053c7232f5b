package relations

import (
	"fmt"
	"slices"

	"pairlab/engine/run/metamorphic"
	"pairlab/model/relation"
	"pairlab/ui/report/verdict"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// The table's columns. After the mutants comes what each check says, if there is room.
const (
	nameColumn = iota
	programColumn
	firstMutantColumn
)

func (m *Mode) drawChecks(c widget.Canvas) {
	b := &m.board
	if len(b.checks) == 0 {
		c.Inset(1).Paragraph(0, widget.S(theme.Muted, "a adds a relation, e.g.\n").Append(highlight(exampleRelation)))
		return
	}
	// Until there are results, what the checks say is worth more than empty columns.
	names := []string{"", "program"}
	for _, mutant := range b.mutants {
		if b.report != nil {
			names = append(names, mutant.Name)
		}
	}
	lit := m.selection().check
	table := widget.Table{Fixed: 1, Rows: len(b.checks), Lit: func(row int) bool { return m.leader == mutantsView && b.checks[row] == lit }}
	table.Cell = func(row, column int) widget.Text {
		switch column {
		case nameColumn:
			return m.title(b.checks[row])
		case len(names):
			return body(b.checks[row])
		}
		return m.cellText(b.cell(row, column))
	}
	const widest, leastBody = 24, 18
	for column, name := range names {
		width := widget.Width(name)
		for row := range b.checks {
			width = max(width, table.Cell(row, column).Width())
		}
		table.Columns = append(table.Columns, widget.Column{Title: m.columnTitle(column, name), Width: min(width, widest), Centre: column >= firstMutantColumn})
	}
	room := c.W - table.Width(c.Projector) - 3
	table.Dense = room < -3
	if room >= leastBody {
		table.Columns = append(table.Columns, widget.Column{Title: widget.Plain("says"), Width: room})
	}
	m.checks.Draw(c, table)
}

// columnTitle colours a mutant by its fate, which its list also words.
func (m *Mode) columnTitle(column int, name string) widget.Text {
	if column < firstMutantColumn {
		return widget.Plain(name)
	}
	mutant, _ := m.board.mutant(m.board.mutants[column-firstMutantColumn].Statement)
	return m.greyIfStale(widget.S(fateTones[mutant.Fate()], name))
}

var (
	verdictTones = map[metamorphic.Verdict]theme.Style{
		metamorphic.Passed: theme.Good, metamorphic.Failed: theme.Bad | theme.Bold, metamorphic.Errored: theme.Bad, metamorphic.NotExercised: theme.Warn,
	}
	fateTones = map[metamorphic.Fate]theme.Style{
		metamorphic.Killed: theme.Good, metamorphic.Survived: theme.Bad | theme.Bold, metamorphic.Inconclusive: theme.Warn, metamorphic.NotJudged: theme.Muted,
	}
)

func verdictText(v metamorphic.Verdict) widget.Text {
	return widget.S(verdictTones[v], verdict.Glyph(v)+" "+string(v))
}

func (m *Mode) cellText(cell selection) widget.Text {
	result, known := m.board.result(cell)
	switch {
	case !known && cell.mutant != nil:
		return nil
	case cell.check.Off:
		return offNote
	case !known:
		return widget.S(theme.Muted, "not run")
	case cell.mutant == nil:
		return m.greyIfStale(verdictText(result.Verdict()))
	case result.Failed > 0:
		return m.greyIfStale(widget.S(theme.Good|theme.Bold, verdict.Kill(result)))
	case result.Errors > 0:
		return m.greyIfStale(widget.S(theme.Warn, verdict.Kill(result)))
	}
	return widget.S(theme.Muted, verdict.Kill(result))
}

// greyIfStale greys a result that the file has outrun.
func (m *Mode) greyIfStale(text widget.Text) widget.Text {
	if m.board.outdated {
		return widget.S(theme.Muted, text.String())
	}
	return text
}

func body(s *relation.Statement) widget.Text {
	text := verdict.Body(s)
	if s.Off {
		return widget.S(theme.Muted|theme.Strike, text)
	}
	return highlight(text)
}

func (m *Mode) offCount() string {
	if off := slices.DeleteFunc(slices.Clone(m.board.checks), func(s *relation.Statement) bool { return !s.Off }); len(off) > 0 {
		return fmt.Sprintf("%d off", len(off))
	}
	return ""
}
