package uml

import (
	"iter"
	"strings"
	"unicode"
)

// line is a line of a file: its text without the margin, where that starts, and
// where the whole line begins and the next one does.
type line struct {
	text            string
	at, begin, next int
}

// isMargin reports whether a character may stand before a statement: a space, or the mark of a Markdown quotation.
func isMargin(r rune) bool { return unicode.IsSpace(r) || r == '>' }

func margin(text string) string { return text[:len(text)-len(strings.TrimLeftFunc(text, isMargin))] }

// quotation is the part of a margin that makes its line a quotation, as "> ".
func quotation(margin string) string {
	end := strings.LastIndexByte(margin, '>') + 1
	if end > 0 && strings.HasPrefix(margin[end:], " ") {
		end++
	}
	return margin[:end]
}

// lineStart is where the line holding an offset begins.
func lineStart(text string, at int) int { return strings.LastIndexAny(text[:at], "\r\n") + 1 }

func lines(text string, start, end int) iter.Seq[line] {
	return func(yield func(line) bool) {
		for begin := start; begin < end; {
			next := end
			if i := strings.IndexAny(text[begin:end], "\r\n"); i >= 0 {
				next = begin + i + 1
				if strings.HasPrefix(text[next-1:end], "\r\n") {
					next++
				}
			}
			at := begin + len(margin(text[begin:next]))
			if !yield(line{strings.TrimSpace(text[at:next]), at, begin, next}) {
				return
			}
			begin = next
		}
	}
}

// statementLines yields a block's lines. In PlantUML, one that ends in a backslash goes on in the next.
func statementLines(text string, block Block) iter.Seq[line] {
	return func(yield func(line) bool) {
		var open line
		for l := range lines(text, block.Start, block.End) {
			goesOn := strings.HasSuffix(l.text, `\`) && !strings.HasSuffix(l.text, `\\`)
			if open.text != "" {
				l.text, l.at, l.begin = strings.TrimSpace(text[open.at:l.next]), open.at, open.begin
			}
			open = line{}
			if block.Dialect == PlantUML && goesOn && l.next < block.End && len(l.text) <= maxLine {
				open = l
			} else if !yield(l) {
				return
			}
		}
	}
}
