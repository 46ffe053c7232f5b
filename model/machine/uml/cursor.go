package uml

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"pairlab/model/machine"
)

// extent is a stretch of the file's text, in bytes.
type extent struct{ start, end int }

// token is a piece of a statement and its place.
type token struct {
	text string
	extent
}

// cursor reads one statement from left to right. A copy of it is a bookmark.
type cursor struct {
	rest string
	at   int
	// hashes is set where # may be part of an ID, as in Mermaid.
	hashes bool
}

func (c *cursor) take(n int) token {
	t := token{c.rest[:n], extent{c.at, c.at + n}}
	c.rest, c.at = c.rest[n:], c.at+n
	return t
}

func (c *cursor) skipSpace() {
	c.take(len(c.rest) - len(afterSpace(c.rest)))
}

// afterSpace runs before each token, so the usual cases go without decoding.
func afterSpace(text string) string {
	for text != "" && text[0] == ' ' {
		text = text[1:]
	}
	if text == "" || text[0] > ' ' && text[0] < utf8.RuneSelf {
		return text
	}
	return strings.TrimLeftFunc(text, unicode.IsSpace)
}

// sees reports whether a mark comes next, after any spaces.
func (c *cursor) sees(mark string) bool {
	return strings.HasPrefix(afterSpace(c.rest), mark)
}

// accept takes a mark if it comes next.
func (c *cursor) accept(mark string) bool {
	if !c.sees(mark) {
		return false
	}
	c.skipSpace()
	c.take(len(mark))
	return true
}

// acceptIf keeps what read has taken only if it succeeds.
func (c *cursor) acceptIf(read func(*cursor) bool) bool {
	before := *c
	found := read(c)
	if !found {
		*c = before
	}
	return found
}

// acceptWord takes a whole word, in any letter case, if it comes next.
func (c *cursor) acceptWord(word string) bool {
	return c.acceptIf(func(c *cursor) bool { return strings.EqualFold(c.name().text, word) })
}

// between takes what stands between two marks, if the first comes next.
func (c *cursor) between(opener, closer string) (token, bool) {
	ahead := *c
	if !ahead.accept(opener) || !strings.Contains(ahead.rest, closer) {
		return token{}, false
	}
	inner := ahead.take(strings.Index(ahead.rest, closer))
	ahead.take(len(closer))
	*c = ahead
	return inner, true
}

// remainder takes all that is left, without the spaces around it.
func (c *cursor) remainder() token {
	c.skipSpace()
	return c.take(len(strings.TrimRightFunc(c.rest, unicode.IsSpace)))
}

func (c *cursor) done() bool { return strings.TrimLeft(strings.TrimSpace(c.rest), ";") == "" }

// name takes a state's ID, or [*]. It is empty if none comes next.
func (c *cursor) name() token {
	c.skipSpace()
	if strings.HasPrefix(c.rest, machine.Terminal) {
		return c.take(len(machine.Terminal))
	}
	n := 0
	for n < len(c.rest) {
		r, size := utf8.DecodeRuneInString(c.rest[n:])
		if endsName(r) || r == '#' && (n == 0 || !c.hashes) {
			break
		}
		if r == '-' && (n == 0 || arrowLength(c.rest[n:]) > 0) {
			break
		}
		n += size
	}
	return c.take(n)
}

func endsName(r rune) bool {
	switch r {
	case ':', ';', '{', '}', '[', ']', '<', '>', '"', ',':
		return true
	}
	return unicode.IsSpace(r)
}

// longestArrow bounds the search for an arrow's head, which has a colour and a line style at most.
const longestArrow = 100

// arrowLength measures the arrow at the start of a text, as "-->", "-left->",
// "-[#red,dashed]->" or "<--". It is 0 if there is none.
func arrowLength(text string) int {
	c := cursor{rest: text[:min(len(text), longestArrow)]}
	dashes := func() int { return len(c.take(len(c.rest) - len(strings.TrimLeft(c.rest, "-"))).text) }
	backwards := strings.HasPrefix(text, "<-") && c.accept("<")
	if dashes() == 0 {
		return 0
	}
	plain := c.at
	style := func() {
		if strings.HasPrefix(c.rest, "[") && !strings.HasPrefix(c.rest, machine.Terminal) {
			c.between("[", "]")
		}
	}
	style()
	word := strings.ToLower(c.rest[:len(c.rest)-len(strings.TrimLeftFunc(c.rest, unicode.IsLetter))])
	for _, direction := range []string{"left", "right", "up", "down"} {
		if word != "" && strings.HasPrefix(direction, word) {
			c.take(len(word))
		}
	}
	style()
	switch closed := dashes() > 0; {
	case backwards && closed:
		return c.at
	case backwards:
		return plain
	case strings.HasPrefix(c.rest, ">"):
		return c.at + 1
	}
	return 0
}

// arrow takes an arrow; its text is empty if none comes next.
func (c *cursor) arrow() token {
	c.skipSpace()
	return c.take(arrowLength(c.rest))
}

// decorations takes the classes, colours, links, tags and stereotypes after a state's
// ID, and returns the last stereotype.
func (c *cursor) decorations() (stereotype token) {
	for {
		inner, marked := c.between("<<", ">>")
		if !marked {
			inner, marked = c.between("[[", "]]")
		}
		switch {
		case marked:
			stereotype = inner
		case c.accept(":::"), strings.HasPrefix(c.rest, " $") && c.accept("$"):
			c.name()
		case c.accept("#"):
			c.take(strings.IndexAny(c.rest+" ", " \t{"))
		default:
			return stereotype
		}
	}
}
