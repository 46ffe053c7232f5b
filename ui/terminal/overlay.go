package terminal

import (
	"image"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Overlay lays a block of styled text over another, which Lip Gloss v1 cannot do.
// The block must not be wider than what is under it; lines beyond the bottom are dropped.
func Overlay(under, block string, at image.Point) string {
	if under == "" || block == "" {
		return under
	}
	lines := strings.Split(under, "\n")
	for i, piece := range strings.Split(block, "\n") {
		if y := at.Y + i; y >= 0 && y < len(lines) {
			lines[y] = splice(lines[y], piece, at.X)
		}
	}
	return strings.Join(lines, "\n")
}

func splice(line, piece string, x int) string {
	end, width := x+ansi.StringWidth(piece), ansi.StringWidth(line)
	left, right := ansi.Truncate(line, x, ""), ""
	if end < width {
		// Half of a wide character becomes a space.
		if right = ansi.TruncateLeft(line, end, ""); ansi.StringWidth(right) > width-end {
			right = " " + ansi.TruncateLeft(line, end+1, "")
		}
	}
	return left + strings.Repeat(" ", max(x-ansi.StringWidth(left), 0)) + piece + right
}
