package machine

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Label is the text on an arrow, taken apart as "event [guard] / action".
type Label struct{ Event, Guard, Action string }

// lineBreaks are the ways in which diagrams break a label's line.
var lineBreaks = []string{`\n`, "<br>", "<br/>", "<br />", "<BR>", "<BR/>"}

// OneLine turns the line breaks of a label or description into spaces.
func OneLine(text string) string {
	if strings.ContainsAny(text, `\<`) {
		for _, lineBreak := range lineBreaks {
			text = strings.ReplaceAll(text, lineBreak, " ")
		}
	}
	if strings.Contains(text, "  ") || strings.ContainsAny(text, "\t\r\n") {
		return strings.Join(strings.Fields(text), " ")
	}
	return strings.TrimSpace(text)
}

var markup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)</?(?:[biusw]|em|strong|code|small|big|sub|sup|del|plain|center)(?::[#\w]+)?>|` +
		`</?(?:color|back|size|font|span)\b[^<>]*>|<(?:[&$]|img:)[^<>]+>|\*\*(\S[^*]*)\*\*`)
})

// Unmarked drops what only styles a diagram's text, such as <b> and <color:red>, and puts it on one line.
func Unmarked(text string) string {
	if strings.Contains(text, "<") || strings.Contains(text, "**") {
		text = markup().ReplaceAllString(text, "$1")
	}
	return OneLine(text)
}

// ParseLabel takes a label apart. Brackets and slashes inside parentheses belong to the event.
func ParseLabel(text string) Label {
	text = OneLine(text)
	end := eventEnd(text)
	label := Label{Event: strings.TrimSpace(text[:end])}
	slash := end + indexOutside(text[end:], "/")
	if guard := strings.TrimSpace(text[end:slash]); guard != "" {
		label.Guard = guard
		if strings.Count(guard, "[") == 1 && strings.HasSuffix(guard, "]") {
			label.Guard = strings.TrimSpace(guard[1 : len(guard)-1])
		}
	}
	if slash < len(text) {
		label.Action = strings.TrimSpace(text[slash+1:])
	}
	return label
}

// CutEvent splits a label into its event and the rest, which stays as written.
func CutEvent(text string) (event, rest string) {
	text = OneLine(text)
	end := eventEnd(text)
	return strings.TrimSpace(text[:end]), text[end:]
}

// eventEnd finds where a label's guard or action begins, or len(text).
func eventEnd(text string) int {
	for at := 0; ; {
		at += indexOutside(text[at:], "[/")
		if at == len(text) {
			return at
		}
		length := nameGoesOn(text[:at], text[at:])
		if length == 0 {
			return at
		}
		at += length
	}
}

var (
	httpMethods = []string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
	// slashedWords are listed, since "coin/unlock" and "a/b" are an event and an action.
	slashedWords = []string{"I/O", "N/A", "R/W", "Y/N", "TCP/IP", "AND/OR", "ON/OFF"}
)

// nameGoesOn measures how much of rest, which begins with a bracket or a slash, is still the
// event's name: as in "buffer[0] full", "I/O error", "GET /users", "1/2" and "<b>stop</b>".
func nameGoesOn(before, rest string) int {
	last := before[strings.LastIndexByte(before, ' ')+1:]
	next, after, _ := strings.Cut(rest, " ")
	switch following, _ := utf8.DecodeRuneInString(after); {
	case rest[0] == '[':
		if last == "" || !strings.HasSuffix(next, "]") || !unicode.IsLetter(following) {
			return 0
		}
	case strings.HasSuffix(last, "<"):
		return 1
	case isDigitAt(last, len(last)-1) && isDigitAt(next, 1):
		return 1
	case strings.HasSuffix(last, ":") && strings.HasPrefix(next, "//"):
	case last == "" && next != "/" && slices.Contains(httpMethods, strings.TrimSpace(before)):
	case !slices.Contains(slashedWords, strings.ToUpper(last+next)):
		return 0
	}
	return len(next)
}

func isDigitAt(text string, i int) bool {
	return i >= 0 && i < len(text) && text[i] >= '0' && text[i] <= '9'
}

// SplitOutside cuts text at each of the separators that stands outside brackets.
func SplitOutside(text, separators string) []string {
	var parts []string
	for {
		end := indexOutside(text, separators)
		if part := strings.TrimSpace(text[:end]); part != "" {
			parts = append(parts, part)
		}
		if end == len(text) {
			return parts
		}
		text = text[end+1:]
	}
}

// indexOutside finds the first of some ASCII marks outside all brackets, or len(text).
func indexOutside(text, marks string) int {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(marks, c) >= 0:
			return i
		case c == '(' || c == '[':
			depth++
		case (c == ')' || c == ']') && depth > 0:
			depth--
		}
	}
	return len(text)
}

// String puts the label together again.
func (l Label) String() string {
	text := l.Event
	if l.Guard != "" {
		text += " [" + l.Guard + "]"
	}
	if l.Action != "" {
		text += " / " + l.Action
	}
	return strings.TrimSpace(text)
}

// joinLabels labels a path through a choice. What the branch says is a condition
// on the event that led to it.
func joinLabels(first, branch string) string {
	if first == "" || branch == "" {
		return first + branch
	}
	a, b := ParseLabel(first), ParseLabel(branch)
	return Label{a.Event, Join(" and ", a.Guard, b.Event, b.Guard), Join(", ", a.Action, b.Action)}.String()
}
