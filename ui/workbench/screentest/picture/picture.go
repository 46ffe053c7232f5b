// Package picture draws a terminal frame as SVG, for the docs and for looking at screens.
package picture

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
)

// The size of a cell and of the margin, in pixels, for a 15-pixel monospaced font.
const cellWidth, cellHeight, baseline, margin = 9, 18, 14, 10

// SVG draws a frame, with its escape sequences, as a terminal of the given size shows it.
func SVG(frame string, width, height int, dark bool) []byte {
	terminal := vt.NewEmulator(width, height)
	// An emulator that is open accepts any bytes.
	_, _ = terminal.WriteString(strings.ReplaceAll(strings.TrimSuffix(frame, "\n"), "\n", "\r\n"))
	ink, paper := "#24292f", "#ffffff"
	if dark {
		ink, paper = "#e4e4e4", "#14161b"
	}
	var grounds, glyphs bytes.Buffer
	for y := range height {
		for x := range width {
			if cell := terminal.CellAt(x, y); cell != nil && cell.Width > 0 {
				drawCell(&grounds, &glyphs, cell, margin+x*cellWidth, margin+y*cellHeight, ink, paper)
			}
		}
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-size="15" `+
		`font-family="DejaVu Sans Mono, Menlo, Consolas, monospace"><rect width="100%%" height="100%%" rx="6" fill="%s"/>`+
		`<g shape-rendering="crispEdges">%s</g>%s</svg>`+"\n",
		width*cellWidth+2*margin, height*cellHeight+2*margin, paper, grounds.Bytes(), glyphs.Bytes())
}

func drawCell(grounds, glyphs *bytes.Buffer, cell *uv.Cell, x, y int, ink, paper string) {
	style := cell.Style
	front, back := hex(style.Fg, ink), hex(style.Bg, paper)
	if style.Attrs&uv.AttrReverse != 0 {
		front, back = back, front
	}
	bar := func(top, height int, fill string) {
		fmt.Fprintf(grounds, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, x, top, cell.Width*cellWidth, height, fill)
	}
	if back != paper {
		bar(y, cellHeight, back)
	}
	if style.Underline != uv.UnderlineNone {
		bar(y+baseline+2, 1, front)
	}
	if style.Attrs&uv.AttrStrikethrough != 0 {
		bar(y+cellHeight/2, 1, front)
	}
	if strings.TrimSpace(cell.Content) == "" {
		return
	}
	weight := ""
	if style.Attrs&uv.AttrBold != 0 {
		weight = ` font-weight="bold"`
	}
	fmt.Fprintf(glyphs, `<text x="%d" y="%d" fill="%s"%s>%s</text>`, x, y+baseline, front, weight, html.EscapeString(cell.Content))
}

func hex(c color.Color, otherwise string) string {
	if c == nil {
		return otherwise
	}
	red, green, blue, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", red>>8, green>>8, blue>>8)
}
