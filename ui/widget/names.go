package widget

import (
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const ellipsis = "…"

// Names shortens the names of one set so that they stay distinct. Whatever its ellipses stand for, a short form fits
// only its own name and names that go on from it, so no two are shortened to the same text, even at different widths.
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

// Short is the name if it fits. Otherwise it is its start ("home pu…"), or the part that tells it from
// similar names ("Third…only", "…fire and…"), or at worst its start and a number ("Th…#12"). Only a width too small for that
// number can leave two names alike.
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
	// The word in which the name first differs reads best, then any later word, then any part.
	words, differs := wordStarts(name), n.sharedStart(name)
	first := max(sort.SearchInts(words, differs+1)-1, 0)
	if first+1 < len(words) && words[first+1] == differs+1 {
		first++
	}
	for _, starts := range [][]int{words[min(first, len(words)):], words, glyphStarts(name)} {
		for _, at := range starts {
			for _, form := range withPart(name, at, width) {
				if n.fitsOnly(form, name) {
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

// sharedStart is the length of the longest start that a name has in common with another.
func (n *Names) sharedStart(name string) (longest int) {
	place, _ := slices.BinarySearch(n.sorted, name)
	for _, other := range n.sorted[max(place-1, 0):min(place+2, len(n.sorted))] {
		shared := 0
		for other != name && shared < min(len(name), len(other)) && name[shared] == other[shared] {
			shared++
		}
		longest = max(longest, shared)
	}
	return longest
}

// withPart lists the short forms that show a name from an offset on. Its start shows too if enough of that fits to be read.
func withPart(name string, at, width int) (forms []string) {
	const leastStart = 4
	part := name[at:]
	if Width(part) >= width {
		if width < 4 {
			return nil
		}
		return []string{ellipsis + cutEnd(part, width-1)}
	}
	start := strings.TrimRight(head(name[:at], width-1-Width(part)), " ")
	if Width(start) >= leastStart {
		return []string{start + ellipsis + part}
	}
	return []string{ellipsis + part, start + ellipsis + part}
}

// fitsOnly reports whether a short form can only mean this name, or one that starts with it.
func (n *Names) fitsOnly(form, name string) bool {
	parts := strings.Split(form, ellipsis)
	first, _ := slices.BinarySearch(n.sorted, parts[0])
	for _, other := range n.sorted[first:] {
		if !strings.HasPrefix(other, parts[0]) {
			break
		}
		if !strings.HasPrefix(other, name) && goesOnAs(other[len(parts[0]):], parts[1:]) {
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
