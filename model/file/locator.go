package file

import (
	"sort"
	"strings"
	"unicode/utf8"

	"pairlab/model"
)

// Locator turns byte offsets into lines and columns. It is for one goroutine.
type Locator struct {
	content    string
	lineStarts []int
	// last lets rising offsets on one long line cost no more than the line.
	last model.Span
}

// NewLocator indexes the lines of a text.
func NewLocator(content string) *Locator {
	starts := make([]int, 1, strings.Count(content, "\n")+2)
	for line := range strings.Lines(content) {
		if strings.HasSuffix(line, "\n") {
			starts = append(starts, starts[len(starts)-1]+len(line))
		}
	}
	return &Locator{content: content, lineStarts: starts}
}

// Span locates the bytes from start up to end.
func (l *Locator) Span(start, end int) model.Span {
	line := sort.SearchInts(l.lineStarts, start+1)
	from, column := l.lineStarts[line-1], 1
	if l.last.Line == line && l.last.Start <= start {
		from, column = l.last.Start, l.last.Column
	}
	column += utf8.RuneCountInString(l.content[min(from, len(l.content)):min(start, len(l.content))])
	l.last = model.Span{Start: start, End: end, Line: line, Column: column}
	return l.last
}
