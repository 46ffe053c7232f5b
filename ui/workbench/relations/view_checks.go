package relations

import (
	"fmt"
	"slices"

	"pairlab/model/relation"
	relationdoc "pairlab/ui/document/relations"
	"pairlab/ui/report/verdict"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
	"pairlab/ui/workbench"
)

const exampleRelation = "RELATION order: PERMUTE ROWS THEN SAME;"

// The table's columns. After the mutants comes what each check says, if there is room.
const (
	nameColumn = iota
	programColumn
	firstMutantColumn
)

// checksView has a row for each check, and a column for the program and for each mutant.
type checksView struct {
	widget.Grid
	*scene
}

func (v *checksView) Tab() workbench.View {
	return workbench.View{
		Name: checksTab, Title: v.offCount, Draw: v.draw, Cursor: &v.Grid, Light: v.leading(checksTab, exampleTab),
		Keys:  (&editor{v.scene, "check", func() string { return "RELATION " }, v.here}).Keys(),
		Lines: func() int { return max(len(v.doc.Board().Checks), 2) + 1 },
		Text:  func(i int) string { return v.doc.Board().Checks[i].Text },
	}
}

func (v *checksView) here() (*relation.Statement, bool) {
	checks := v.doc.Board().Checks
	if v.SetLen(len(checks)); len(checks) == 0 {
		return nil, false
	}
	return checks[v.Index()], true
}

func (v *checksView) cell(row, column int) relationdoc.Cell {
	b := v.doc.Board()
	cell := relationdoc.Cell{Check: b.Checks[row]}
	if at := column - firstMutantColumn; at >= 0 && at < len(b.Mutants) {
		cell.Mutant = b.Mutants[at].Statement
	}
	return cell
}

func (v *checksView) draw(c widget.Canvas) {
	b := v.doc.Board()
	if len(b.Checks) == 0 {
		c.Inset(1).Paragraph(0, widget.S(theme.Muted, "Press a to add a relation, e.g.\n").Append(highlight(exampleRelation)))
		return
	}
	// Until there are results, what the checks say is worth more than empty columns.
	names := []string{"", "program"}
	for _, mutant := range b.Mutants {
		if b.Report != nil {
			names = append(names, mutant.Name)
		}
	}
	lit := v.selection().Check
	table := widget.Table{Fixed: 1, Rows: len(b.Checks)}
	table.Lit = func(row int) bool { return v.lead == mutantsTab && b.Checks[row] == lit }
	table.Cell = func(row, column int) widget.Text {
		switch column {
		case nameColumn:
			return v.title(b.Checks[row])
		case len(names):
			return body(b.Checks[row])
		}
		return v.cellText(v.cell(row, column))
	}
	const widest, leastBody = 24, 18
	for column, name := range names {
		width := widget.Width(name)
		for row := range b.Checks {
			width = max(width, table.Cell(row, column).Width())
		}
		table.Columns = append(table.Columns, widget.Column{
			Title: v.columnTitle(column, name), Width: min(width, widest), Centre: column >= firstMutantColumn,
		})
	}
	room := c.W - table.Width(c.Projector) - 3
	table.Dense = room < -3
	if room >= leastBody {
		table.Columns = append(table.Columns, widget.Column{Title: widget.Plain("says"), Width: room})
	}
	v.Draw(c, table)
}

// columnTitle colours a mutant by its fate, which its list also words.
func (v *checksView) columnTitle(column int, name string) widget.Text {
	if column < firstMutantColumn {
		return widget.Plain(name)
	}
	mutant, _ := v.doc.Board().Mutant(v.doc.Board().Mutants[column-firstMutantColumn].Statement)
	return v.greyIfOutOfDate(widget.S(fateTones[mutant.Fate()], name))
}

func (v *checksView) cellText(cell relationdoc.Cell) widget.Text {
	result, known := v.doc.Board().Result(cell)
	switch {
	case !known && cell.Mutant != nil:
		return nil
	case cell.Check.Off:
		return offNote
	case !known:
		return widget.S(theme.Muted, "not run")
	case cell.Mutant == nil:
		return v.greyIfOutOfDate(verdictText(result.Verdict()))
	case result.Failed > 0:
		return v.greyIfOutOfDate(widget.S(theme.Good|theme.Bold, verdict.Kill(result)))
	case result.Errors > 0:
		return v.greyIfOutOfDate(widget.S(theme.Warn, verdict.Kill(result)))
	}
	return widget.S(theme.Muted, verdict.Kill(result))
}

func body(s *relation.Statement) widget.Text {
	text := verdict.Body(s)
	if s.Off {
		return widget.S(theme.Muted|theme.Strike, text)
	}
	return highlight(text)
}

func (v *checksView) offCount() string {
	off := slices.DeleteFunc(slices.Clone(v.doc.Board().Checks), func(s *relation.Statement) bool { return !s.Off })
	if len(off) > 0 {
		return fmt.Sprintf("%d off", len(off))
	}
	return ""
}
