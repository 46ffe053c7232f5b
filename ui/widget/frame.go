package widget

import (
	"image"
	"slices"
	"strings"

	"pairlab/ui/theme"
)

// Frame is the cells of one whole screen, and what a click on each does.
type Frame struct {
	width, height int
	cells         []cell
	// Of the targets only the topmost hears a click; of the regions, each.
	targets, regions []target
	anchor           image.Rectangle
}

// cell holds one glyph; the cell that a wide glyph spills into has no text.
type cell struct {
	text  string
	style theme.Style
}

type target struct {
	area   image.Rectangle
	origin image.Point
	click  func(x, y int)
}

// Reset blanks the frame at a size, and returns the canvas that covers it.
func (f *Frame) Reset(width, height int) Canvas {
	f.width, f.height = max(width, 0), max(height, 0)
	f.cells = slices.Grow(f.cells[:0], f.width*f.height)[:f.width*f.height]
	for i := range f.cells {
		f.cells[i] = cell{text: " "}
	}
	f.targets, f.regions, f.anchor = f.targets[:0], f.regions[:0], image.Rectangle{}
	return Canvas{W: f.width, H: f.height, frame: f, clip: image.Rect(0, 0, f.width, f.height)}
}

// Click runs the handler that was drawn last at a place, if there is one.
func (f *Frame) Click(x, y int) {
	for _, t := range slices.Backward(f.targets) {
		if image.Pt(x, y).In(t.area) {
			t.click(x-t.origin.X, y-t.origin.Y)
			break
		}
	}
	for _, t := range f.regions {
		if image.Pt(x, y).In(t.area) {
			t.click(x, y)
		}
	}
}

// Cover makes all that is drawn so far deaf to the mouse, as under a dialog.
func (f *Frame) Cover() { f.targets, f.regions = f.targets[:0], f.regions[:0] }

// Anchor is where the focused pane's cursor was drawn; empty if nowhere.
func (f *Frame) Anchor() image.Rectangle { return f.anchor }

// Render returns the frame as lines for a terminal.
func (f *Frame) Render(t *theme.Theme) string {
	return f.render(image.Rect(0, 0, f.width, f.height), t)
}

func (f *Frame) render(area image.Rectangle, t *theme.Theme) string {
	var b strings.Builder
	b.Grow(2 * area.Dx() * area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if y > area.Min.Y {
			b.WriteByte('\n')
		}
		var style theme.Style
		for x, c := range f.row(y)[area.Min.X:area.Max.X] {
			if x == 0 || c.style != style {
				style = c.style
				b.WriteString(t.Sequence(style))
			}
			b.WriteString(c.text)
		}
		b.WriteString(t.Reset())
	}
	return b.String()
}

func (f *Frame) row(y int) []cell { return f.cells[y*f.width : (y+1)*f.width] }

// set draws a glyph, and blanks what is left of any wide glyph that it lands on.
func (f *Frame) set(x, y int, g glyph, style theme.Style) {
	row := f.row(y)
	start := x
	for row[start].text == "" {
		start--
	}
	for i := start; i < x; i++ {
		row[i].text = " "
	}
	for i := x + g.width; i < len(row) && row[i].text == ""; i++ {
		row[i].text = " "
	}
	row[x] = cell{g.text, style.Over(row[x].style.Ground())}
	for i := 1; i < g.width; i++ {
		row[x+i] = cell{style: row[x].style}
	}
}
