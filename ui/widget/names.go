package widget

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const ellipsis = "…"

// Names shortens the names of one set so that they stay distinct. A short form fits its own name alone,
// whatever its ellipses stand for, so no two names are shortened to the same text, even at different widths.
type Names struct {
	// sorted has each name once. Those with a common start stand together.
	sorted []string
	short  map[shortening]string
}

type shortening struct {
	name  string
	width int
}

// NewNames takes all the names that may be on screen together.
func NewNames(names []string) *Names {
	return &Names{sorted: slices.Compact(slices.Sorted(slices.Values(names))), short: map[shortening]string{}}
}

// Short is the name if it fits. Otherwise it is its start ("home pu…"), or its start and the part that tells it from
// similar names ("Th…only"), or at worst its start and a number ("Th…#12"). Only a width too small for that number
// can leave two names alike.
func (n *Names) Short(name string, width int) string {
	if Width(name) <= width {
		return name
	}
	key := shortening{name, width}
	short, known := n.short[key]
	if !known {
		short = n.shorten(name, width)
		n.short[key] = short
	}
	return short
}

func (n *Names) shorten(name string, width int) string {
	if start := cutEnd(name, width); width < 2 || n.fitsOnly(start, name) {
		return Fit(start, width)
	}
	// Words read best, so the parts that start one are tried first.
	for _, starts := range [][]int{wordStarts(name), glyphStarts(name)} {
		for kept := max((width-1)/3, 1); kept >= 0; kept-- {
			for _, at := range starts {
				if form, ok := withPart(name, at, kept, width); ok && n.fitsOnly(form, name) {
					return form
				}
			}
		}
	}
	place, _ := slices.BinarySearch(n.sorted, name)
	number := ellipsis + "#" + strconv.Itoa(place+1)
	if Width(number) > width {
		return Fit(name, width)
	}
	return head(name, width-Width(number)) + number
}

// withPart is at least kept cells of a name's start, an ellipsis, and as much as fits of the name from an offset on.
func withPart(name string, at, kept, width int) (form string, ok bool) {
	part, room := name[at:], width-kept-1
	if Width(part) > room {
		if room < 3 {
			return "", false
		}
		part = cutEnd(part, room)
	}
	start := strings.TrimRight(head(name, width-1-Width(part)), " ")
	return start + ellipsis + part, len(start) < at
}

// fitsOnly reports whether no other name could be meant by a short form.
func (n *Names) fitsOnly(form, name string) bool {
	parts := strings.Split(form, ellipsis)
	first, _ := slices.BinarySearch(n.sorted, parts[0])
	for _, other := range n.sorted[first:] {
		if !strings.HasPrefix(other, parts[0]) {
			break
		}
		if other != name && goesOnAs(other[len(parts[0]):], parts[1:]) {
			return false
		}
	}
	return true
}

// goesOnAs reports whether a text has the parts in order, and ends with the last.
func goesOnAs(text string, parts []string) bool {
	if len(parts) == 0 {
		return text == ""
	}
	for _, part := range parts[:len(parts)-1] {
		var found bool
		if _, text, found = strings.Cut(text, part); !found {
			return false
		}
	}
	return strings.HasSuffix(text, parts[len(parts)-1])
}

// Wrap breaks a name into at most two lines, between words where it can, and shortens what still does not fit.
func (n *Names) Wrap(name string, width int) []string {
	if Width(name) <= width {
		return []string{name}
	}
	if at, need := bestBreak(name); at > 0 {
		first, second := cutEnd(strings.TrimRight(name[:at], " "), width), cutEnd(name[at:], width)
		// Any words may be missing at the break, so it counts as an ellipsis.
		if need <= width || n.fitsOnly(first+ellipsis+second, name) {
			return []string{first, second}
		}
	} else if start := cutEnd(name, width); Width(name) == len(name) && n.fitsOnly(start, name) {
		return []string{start}
	}
	for room := 2 * width; room > width; room-- {
		short := n.Short(name, room)
		if size, _ := prefix(short, width); Width(short[size:]) <= width {
			return []string{short[:size], short[size:]}
		}
	}
	return []string{n.Short(name, width)}
}

// WrappedWidth is the least width at which Wrap shows a name whole.
func WrappedWidth(name string) int {
	at, need := bestBreak(name)
	if at == 0 && need != len(name) {
		return min(need, (need+3)/2) // scripts without spaces break anywhere
	}
	return need
}

// bestBreak is the start of the word that makes two lines most even, or 0, and the width of the longer line.
func bestBreak(name string) (at, width int) {
	width = Width(name)
	for _, start := range wordStarts(name) {
		if need := max(Width(strings.TrimRight(name[:start], " ")), Width(name[start:])); need < width {
			at, width = start, need
		}
	}
	return at, width
}

// cutEnd ends a text that is too wide with an ellipsis, and leaves no space before that.
func cutEnd(text string, width int) string {
	if Width(text) <= width {
		return text
	}
	return strings.TrimRight(head(text, width-1), " ") + ellipsis
}

// head is as much of a text as fits.
func head(text string, width int) string {
	size, _ := prefix(text, width)
	return text[:size]
}

// mostStarts bounds the work on a name that is a whole paragraph.
const mostStarts = 100

// glyphStarts lists the offsets of the last glyphs of a text, but not of its first.
func glyphStarts(text string) (starts []int) {
	at := 0
	for g := range glyphs(text) {
		if at > 0 {
			starts = append(starts, at)
		}
		at += g.size
	}
	return starts[max(len(starts)-mostStarts, 0):]
}

// wordStarts lists where words begin: after a space or a mark such as "-" or "_", and at the capital in camelCase.
func wordStarts(text string) []int {
	return slices.DeleteFunc(glyphStarts(text), func(at int) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		here, _ := utf8.DecodeRuneInString(text[at:])
		return here == ' ' || !strings.ContainsRune(" -_./:,", before) && (!unicode.IsLower(before) || !unicode.IsUpper(here))
	})
}
