package verdict

import (
	"slices"
	"strings"

	"pairlab/engine/run/metamorphic"
	"pairlab/model"
	"pairlab/model/relation"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// Role is what a piece of a counterexample is, and so how it is shown.
type Role string

// The roles.
const (
	Ordinary Role = ""
	Heading  Role = "heading"
	Label    Role = "label"
	// Changed is what the relation changed in the input, and Wrong what it finds wrong in the output.
	Changed Role = "changed"
	Wrong   Role = "wrong"
)

// Piece is printable text that is padded to its column.
type Piece struct {
	Text string
	Role Role
}

// Side is half a line.
type Side []Piece

func (s Side) String() string {
	var text strings.Builder
	for _, piece := range s {
		text.WriteString(piece.Text)
	}
	return strings.TrimRight(text.String(), " ")
}

// Line is one line of the old side and of the new.
type Line struct{ Old, New Side }

// Has reports whether a piece of either side has the role.
func (l Line) Has(role Role) bool {
	return slices.ContainsFunc(slices.Concat(l.Old, l.New), func(p Piece) bool { return p.Role == role })
}

// Differs reports whether the line shows a change or a fault.
func (l Line) Differs() bool { return l.Has(Changed) || l.Has(Wrong) }

// Mark stands between the sides, so that no difference is told by colour alone.
func (l Line) Mark() string {
	switch {
	case l.Has(Wrong):
		return theme.GlyphMissing
	case l.Has(Changed):
		return "→"
	}
	return "│"
}

// A saved counterexample has all that these limits leave out.
const (
	mostRows  = 200
	mostItems = 12
	widest    = 60
)

// Sides lays a counterexample out as both inputs, then both outputs. An anchor has no new side.
func Sides(e *metamorphic.Example) []Line {
	paired, mapped := !e.Check.IsAnchor(), ""
	if len(e.Names) > 0 {
		mapped = ", mapped back"
	}
	heading := func(what, note string) Line {
		if !paired {
			return Line{Old: Side{{strings.ToUpper(what[:1]) + what[1:], Heading}}}
		}
		return Line{Side{{"OLD " + what, Heading}}, Side{{"NEW " + what + note, Heading}}}
	}
	lines := slices.Concat([]Line{heading("input", "")}, tableLines(e), settingLines(e))
	if outputs := outputLines(e); outputs != nil {
		lines = slices.Concat(lines, []Line{heading("output", mapped)}, outputs)
	}
	return lines
}

func piece(text string, role Role) Piece {
	return Piece{widget.Fit(model.Printable(text), widest), role}
}

func roleIf(holds bool, role Role) Role {
	if holds {
		return role
	}
	return Ordinary
}

// zip aligns the columns of each side, and sets the sides beside each other.
func zip(before, after []Side) []Line {
	align(before)
	align(after)
	lines := make([]Line, max(len(before), len(after)))
	for i, side := range before {
		lines[i].Old = side
	}
	for i, side := range after {
		lines[i].New = side
	}
	return lines
}

func align(sides []Side) {
	widths := map[int]int{}
	for _, side := range sides {
		for i, p := range side {
			widths[i] = max(widths[i], widget.Width(p.Text))
		}
	}
	for _, side := range sides {
		for i := range len(side) - 1 {
			side[i].Text = widget.Pad(side[i].Text, widths[i]+1)
		}
	}
}

func tableLines(e *metamorphic.Example) []Line {
	dropped := e.New.Table != nil && e.New.Rows() < e.Old.Rows()
	before := tableSides(e.Old, func(row, _ int) bool { return dropped && row == e.Row })
	if dropped && e.Row >= 0 {
		// A gap keeps the other rows beside their twins.
		after := tableSides(e.New, noCell)
		return zip(before, slices.Insert(after, min(1+e.Row, len(after)), nil))
	}
	return zip(before, tableSides(e.New, func(row, column int) bool {
		if row >= e.Old.Rows() || column >= len(e.Old.Table.Header) {
			return true
		}
		moved := e.Check.Change.Verb == relation.Permute && !slices.Equal(e.New.Table.Rows[row], e.Old.Table.Rows[row])
		return moved || e.New.Table.Rows[row][column] != e.Old.Table.Rows[row][column]
	}))
}

func noCell(_, _ int) bool { return false }

func tableSides(in metamorphic.Input, changed func(row, column int) bool) []Side {
	if in.Table == nil {
		return nil
	}
	sides := []Side{nil}
	for _, name := range in.Table.Header {
		sides[0] = append(sides[0], piece(name, Label))
	}
	for row, cells := range in.Table.Rows[:min(in.Rows(), mostRows)] {
		var side Side
		for column, cell := range cells {
			side = append(side, piece(cell, roleIf(changed(row, column), Changed)))
		}
		sides = append(sides, side)
	}
	if in.Rows() > mostRows {
		sides = append(sides, Side{{"…", Ordinary}})
	}
	return sides
}

func settingLines(e *metamorphic.Example) []Line {
	var before, after []Side
	for _, s := range e.Old.Settings {
		before = append(before, Side{piece(s.Name, Label), piece(s.Value, Ordinary)})
	}
	for _, s := range e.New.Settings {
		after = append(after, Side{piece(s.Name, Label), piece(s.Value, roleIf(!slices.Contains(e.Old.Settings, s), Changed))})
	}
	return zip(before, after)
}

func outputLines(e *metamorphic.Example) []Line {
	names := slices.Clone(e.OldOutput.Keys())
	for _, name := range e.NewOutput.Keys() {
		if !slices.Contains(e.OldOutput.Keys(), name) {
			names = append(names, name)
		}
	}
	var before, after []Side
	for _, name := range names {
		wrong := slices.ContainsFunc(e.Fields, func(path string) bool {
			return strings.HasPrefix(model.Fold(path)+".", model.Fold(name)+".")
		})
		old, changed := fieldLines(e.OldOutput, name), fieldLines(e.NewOutput, name)
		// Two long lists are shown from just before where they part.
		alike := 0
		for alike < min(len(old), len(changed)) && old[alike] == changed[alike] {
			alike++
		}
		if wrong && alike > mostItems/2 {
			old, changed = append([]string{"…"}, old[alike-1:]...), append([]string{"…"}, changed[alike-1:]...)
		}
		lines := min(max(len(old), len(changed)), mostItems)
		before = append(before, fieldSides(name, old, lines, wrong && e.Check.IsAnchor())...)
		after = append(after, fieldSides(name, changed, lines, wrong)...)
	}
	return zip(before, after)
}

func fieldLines(output relation.Value, name string) []string {
	if v, ok := output.Field(name); ok {
		return v.Lines()
	} else if output.Keys() != nil {
		return []string{"(absent)"}
	}
	return nil
}

func fieldSides(name string, texts []string, lines int, wrong bool) []Side {
	sides := make([]Side, lines)
	for i, text := range texts[:min(len(texts), lines)] {
		if i == lines-1 && len(texts) > lines {
			text = "… " + model.Plural(len(texts)-i, "more line")
		}
		sides[i], name = Side{piece(name, Label), piece(text, roleIf(wrong, Wrong))}, ""
	}
	return sides
}

// Widths are how many cells the old and the new sides need.
func Widths(lines []Line) (before, after int) {
	for _, line := range lines {
		before, after = max(before, widget.Width(line.Old.String())), max(after, widget.Width(line.New.String()))
	}
	return before, after
}

// WithoutLikeOutputs leaves out the fields that the check has no quarrel with.
func WithoutLikeOutputs(lines []Line) (kept []Line) {
	headings := 0
	for _, line := range lines {
		if line.Has(Heading) {
			headings++
		}
		if headings < 2 || line.Has(Heading) || line.Differs() {
			kept = append(kept, line)
		}
	}
	return kept
}

// Data lays a family out: its first table or, for cases without one, a row of settings for each.
func Data(f metamorphic.Family) []Side {
	first := f.Cases[0]
	sides := tableSides(first.Input, noCell)
	if first.Table == nil {
		sides = []Side{nil}
		for _, s := range first.Settings {
			sides[0] = append(sides[0], piece(s.Name, Label))
		}
		for _, c := range f.Cases[:min(len(f.Cases), mostRows)] {
			var side Side
			for _, s := range c.Settings {
				side = append(side, piece(s.Value, Ordinary))
			}
			sides = append(sides, side)
		}
	}
	if align(sides); len(f.Cases) > 1 && (first.Table != nil || len(f.Cases) > mostRows) {
		sides = append(sides, Side{{"… " + Shape(f) + " in all", Ordinary}})
	}
	return sides
}
