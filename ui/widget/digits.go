package widget

// LargeHeight is how many lines large digits take.
const LargeHeight = 3

// largeCharacters has those of a figure, and the letters of CAUGHT and MISSED.
var largeCharacters = map[rune][LargeHeight]string{
	'0': {"█▀█", "█ █", "▀▀▀"},
	'1': {"▀█ ", " █ ", "▀▀▀"},
	'2': {"▀▀█", "█▀▀", "▀▀▀"},
	'3': {"▀▀█", " ▀█", "▀▀▀"},
	'4': {"█ █", "▀▀█", "  ▀"},
	'5': {"█▀▀", "▀▀█", "▀▀▀"},
	'6': {"█▀▀", "█▀█", "▀▀▀"},
	'7': {"▀▀█", "  █", "  ▀"},
	'8': {"█▀█", "█▀█", "▀▀▀"},
	'9': {"█▀█", "▀▀█", "▀▀▀"},
	'/': {"  █", "▄▀ ", "▀  "},
	'%': {"▀ █", "▄▀ ", "▀ ▀"},
	'?': {"▀▀█", " ▀ ", " ▀ "},
	'C': {"█▀▀", "█  ", "▀▀▀"},
	'A': {"█▀█", "█▀█", "▀ ▀"},
	'U': {"█ █", "█ █", "▀▀▀"},
	'G': {"█▀▀", "█ █", "▀▀▀"},
	'H': {"█ █", "█▀█", "▀ ▀"},
	'T': {"▀█▀", " █ ", " ▀ "},
	'M': {"█▄ ▄█", "█ ▀ █", "▀   ▀"},
	'I': {"▀█▀", " █ ", "▀▀▀"},
	'S': {"█▀▀", "▀▀█", "▀▀▀"},
	'E': {"█▀▀", "█▀ ", "▀▀▀"},
	'D': {"█▀▄", "█ █", "▀▀ "},
}

// LargeDigits spells a figure such as "9/12" in three lines that the back of a
// room can read. It leaves out the characters that it has no shape for.
func LargeDigits(figure string) (lines [LargeHeight]string) {
	for _, r := range figure {
		if shape, known := largeCharacters[r]; known {
			for y := range lines {
				lines[y] += shape[y] + " "
			}
		}
	}
	return lines
}
