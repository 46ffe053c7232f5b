package factors

import (
	"cmp"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/pict"
	"pairlab/ui/theme"
	"pairlab/ui/widget"
)

// commentOn is the comment that belongs to a factor or a rule: the lines right above it, and any inside it.
// The comment that opens the file is its title, and belongs to nothing. Lines that only draw a ruler are left out.
func commentOn(source *pict.Source, span model.Span) string {
	comments := source.Comments
	byStart := func(c pict.Comment, offset int) int { return cmp.Compare(c.Span.Start, offset) }
	first, _ := slices.BinarySearchFunc(comments, span.Start, byStart)
	end, _ := slices.BinarySearchFunc(comments, span.End, byStart)
	inside := first
	for line := span.Line; first > 0 && comments[first-1].Span.Line == line-1; line-- {
		first--
	}
	if len(source.Model.Factors) > 0 && first == 0 && span.Start == source.Model.Factors[0].Span.Start {
		first = inside
	}
	var lines []string
	for _, comment := range comments[first:end] {
		text := strings.Trim(comment.Text, "#-=*_~ \t")
		if text != "" && !strings.HasPrefix("# "+comment.Text, pict.TemporaryMark) {
			lines = append(lines, text)
		}
	}
	return strings.Join(lines, "\n")
}

// commentText is a comment as the panes show it, or nil if it is empty.
func commentText(comment string) widget.Text {
	if comment == "" {
		return nil
	}
	return widget.S(theme.Muted, "# "+strings.Join(strings.Fields(comment), " "))
}
