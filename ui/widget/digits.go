package widget

import "strings"

// The large digits, each four cells wide, in the order of largeCharacters.
const largeCharacters = "0123456789/%?CAUGHTMISED"

// LargeHeight is how many lines large digits take.
const LargeHeight = 3

var largeRows = [LargeHeight]string{
	"█▀█ ▀█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█   █ ▀ █ ▀▀█ █▀▀ █▀█ █ █ █▀▀ █ █ ▀█▀ █▄█ ▀█▀ █▀▀ █▀▀ █▀▄ ",
	"█ █  █  █▀▀  ▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█ ▄▀  ▄▀   ▀  █   █▀█ █ █ █ █ █▀█  █  █ █  █  ▀▀█ █▀  █ █ ",
	"▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀ ▀   ▀ ▀  ▀  ▀▀▀ ▀ ▀ ▀▀▀ ▀▀▀ ▀ ▀  ▀  ▀ ▀ ▀▀▀ ▀▀▀ ▀▀▀ ▀▀  ",
}

// LargeDigits spells a figure such as "9/12" in three lines that the back of a
// room can read. It leaves out characters other than digits,
// "/", "%", "?" and the letters of CAUGHT and MISSED.
func LargeDigits(figure string) (lines [LargeHeight]string) {
	for y, row := range largeRows {
		cells := []rune(row)
		for _, r := range figure {
			if i := strings.IndexRune(largeCharacters, r); i >= 0 {
				lines[y] += string(cells[4*i : 4*i+4])
			}
		}
	}
	return lines
}
