package model

import (
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/rivo/uniseg"
)

// Argument is a reason that a reader can check: a claim, why it holds, and a list with a sum.
type Argument struct {
	// Claim is one sentence: "No suite has fewer than 28 rows."
	Claim string `json:"claim"`
	// Reason says why, and leads to the list if there is one: "No row can serve two of these lines:"
	Reason string         `json:"reason"`
	Lines  []ArgumentLine `json:"lines,omitempty"`
}

// ArgumentLine is one item of an argument's list.
type ArgumentLine struct {
	Text string `json:"text"`
	// Rows is what the line adds to the sum. A line with 0 only explains, and shows no figure.
	Rows int `json:"rows"`
	// Lines, if any, say how Rows comes about.
	Lines []ArgumentLine `json:"lines,omitempty"`
}

// Sum adds up the lines.
func (a Argument) Sum() (rows int) {
	for _, line := range a.Lines {
		rows += line.Rows
	}
	return rows
}

// Sentence is the whole argument on one line, for places that have no room for a list.
func (a Argument) Sentence() string {
	text := strings.TrimSpace(a.Claim + " " + a.Reason)
	if len(a.Lines) == 0 {
		return text
	}
	return text + " " + inOneLine(a.Lines) + "."
}

func inOneLine(lines []ArgumentLine) string {
	items := make([]string, len(lines))
	for i, line := range lines {
		if items[i] = line.Text; line.Rows > 0 {
			items[i] += " (" + Plural(line.Rows, "row") + ")"
		}
		if len(line.Lines) > 0 {
			items[i] += " [" + inOneLine(line.Lines) + "]"
		}
	}
	return strings.Join(items, "; ")
}

// Layout writes the argument as lines of plain text, at most width columns wide unless one word is wider.
// The figures that make up the sum stand in a column on the right, with the sum below them.
// The figures of the lines under a line stand in a column to the left of that.
func (a Argument) Layout(width int) []string {
	out := wrapWords(a.Claim+" "+a.Reason, width, "", "")
	sum := humanize.Comma(int64(a.Sum()))
	column := len(sum) + 2
	list := listLines(nil, a.Lines, 0, width, column)
	right := 0
	for _, line := range list {
		right = max(right, uniseg.StringWidth(line.text)+column*(line.depth+1))
	}
	for _, line := range list {
		out = append(out, alignRight(line.text, line.figure, right-column*line.depth))
	}
	if len(a.Lines) > 1 && a.Sum() > 0 {
		out = append(out, alignRight("  in all", sum, right))
	}
	return out
}

// listLine is one printed line of a list.
type listLine struct {
	text, figure string
	depth        int
}

func listLines(list []listLine, lines []ArgumentLine, depth, width, column int) []listLine {
	indent := strings.Repeat("  ", depth+1)
	for _, line := range lines {
		for _, text := range wrapWords(line.Text, width-column*(depth+1), indent, indent+"  ") {
			list = append(list, listLine{text: text, depth: depth})
		}
		if line.Rows > 0 && len(list) > 0 {
			list[len(list)-1].figure = humanize.Comma(int64(line.Rows))
		}
		list = listLines(list, line.Lines, depth+1, width, column)
	}
	return list
}

func alignRight(text, figure string, width int) string {
	if figure == "" {
		return text
	}
	return text + strings.Repeat(" ", max(2, width-uniseg.StringWidth(text)-len(figure))) + figure
}

// wrapWords breaks a text between words. The first line starts with first, and the others with rest.
func wrapWords(text string, width int, first, rest string) (lines []string) {
	for word := range strings.FieldsSeq(Printable(text)) {
		switch last := len(lines) - 1; {
		case last < 0:
			lines = append(lines, first+word)
		case uniseg.StringWidth(lines[last])+1+uniseg.StringWidth(word) > width:
			lines = append(lines, rest+word)
		default:
			lines[last] += " " + word
		}
	}
	return lines
}
